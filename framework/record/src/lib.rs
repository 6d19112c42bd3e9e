//! A game as it is kept: a tree of moves with tags and comments, and the files that hold it.
//!
//! A record holds moves as text and knows no rules, so one type serves every game.
//!
//! ```
//! use qipan_record::{Record, Tree, json};
//!
//! let mut record = Record::new("tictactoe");
//! let centre = record.tree.add(Tree::ROOT, "b2");
//! record.tree.add(centre, "a1");
//! record.tree.add(centre, "b1");
//! record.tree.add_comment(centre, "The usual start.");
//!
//! let saved = json::write([&record]);
//! assert_eq!(json::read(&saved)?.next().unwrap()?, record);
//! # Ok::<(), qipan_record::ReadError>(())
//! ```

mod error;
pub mod json;
mod record;
mod tree;

pub use error::ReadError;
pub use record::Record;
pub use tree::{Line, NodeId, Tree};
