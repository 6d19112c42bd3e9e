//! The messages of UGI, UCI, UCCI and Gomocup. Each can be read and written, so that one definition
//! serves both Qipan as an engine and Qipan running other engines.
//!
//! ```
//! use qipan_protocol::uci::{Dialect, Request};
//!
//! let request = Request::read("position startpos moves h2e2").unwrap();
//! assert_eq!(request, Request::Position { fen: None, moves: vec!["h2e2".into()] });
//! assert_eq!(request.write(Dialect::Uci), "position startpos moves h2e2");
//! ```

pub mod gomocup;
mod info;
mod lines;
pub mod uci;
pub mod ugi;

pub use info::Info;
pub use lines::{Line, TooLong, lines};
