//! Tic-tac-toe: the smallest complete Qipan game, and the one to read first.
//!
//! ```
//! use qipan_core::{Game, Playable, perft};
//! use qipan_tictactoe::TicTacToe;
//!
//! let mut game = TicTacToe::default();
//! game.apply(game.read_move("b2")?);
//! assert_eq!(perft(&mut game, 2), 8 * 7);
//! # Ok::<(), qipan_core::Text>(())
//! ```

mod playable;
mod rules;
mod tactics;

pub use rules::{Square, TicTacToe};
