//! Tests for any game: one call that checks its promises, and text for snapshots.
//!
//! ```
//! use qipan_testkit::{check, perft_table, play, position};
//! use qipan_tictactoe::TicTacToe;
//!
//! check::<TicTacToe>("");
//!
//! let game = play::<TicTacToe>("", "b2 a1 c1 a3 a2");
//! assert_eq!(position(&game), "\
//! 3  O . .
//! 2  X X .
//! 1  O . X
//!    a b c
//! O to move: b1 b3 c2 c3");
//! assert_eq!(perft_table(&game, 2), "perft 1: 4\nperft 2: 12");
//! ```
//!
//! Everywhere here, `options` is what follows the colon in `gomoku:size=9`, and may be empty.

mod check;
mod endings;
mod evaluation;
mod examine;
mod failure;
mod features;
mod gestures;
mod hints;
mod keys;
mod likeness;
mod play;
mod promise;
mod shorten;
mod snapshot;
mod survey;
mod tree;

pub use check::{Check, check};
pub use failure::Failure;
pub use play::{play, play_from};
pub use promise::Promise;
pub use snapshot::{perft_table, playthrough, position, random_moves, refusals};
