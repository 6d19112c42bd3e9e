//! What runs outside the browser.

mod connection;
mod page;
pub(crate) mod server;
#[cfg(feature = "site")]
pub(crate) mod site;
mod thinkers;
