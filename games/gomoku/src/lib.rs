//! Gomoku (five in a row) for Qipan, on boards of 5 to 20 lines, under freestyle, standard or
//! renju rules.
//!
//! ```
//! use qipan_core::{Game, Playable, Side};
//! use qipan_gomoku::Gomoku;
//!
//! let mut game = Gomoku::default();
//! for text in Gomoku::split_moves("h8 a1 i8 a2 j8 a3 k8 a4 l8") {
//!     game.apply(game.read_move(text)?);
//! }
//! assert_eq!(game.outcome().unwrap().winner, Some(Side::First));
//! # Ok::<(), qipan_core::Text>(())
//! ```

mod board;
mod features;
mod formats;
mod foul;
mod lines;
mod patterns;
mod playable;
mod point;
mod rule;
mod rules;
mod shape;
mod tactics;
mod threat;

pub use formats::formats;
pub use point::Point;
pub use rules::Gomoku;
