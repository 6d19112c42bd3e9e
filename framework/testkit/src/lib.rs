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
mod examine;
mod features;
mod hints;
mod promise;
mod snapshot;

use qipan_core::{Options, Playable, Spec};

pub use check::{Check, Failure, check};
pub use promise::Promise;
pub use snapshot::{perft_table, playthrough, position, random_moves, refusals};

/// The game after `moves`, from its start.
///
/// # Panics
/// If an option or a move is bad.
#[track_caller]
pub fn play<G: Playable>(options: &str, moves: &str) -> G {
    play_on(G::start(&read_options::<G>(options)), moves)
}

/// The game after `moves`, from the position that the text `position` describes.
///
/// # Panics
/// If an option, the position or a move is bad.
#[track_caller]
pub fn play_from<G: Playable>(options: &str, position: &str, moves: &str) -> G {
    match G::read_position(&read_options::<G>(options), position) {
        Ok(game) => play_on(game, moves),
        Err(reason) => panic!("bad position \"{position}\": {reason}"),
    }
}

#[track_caller]
fn play_on<G: Playable>(mut game: G, moves: &str) -> G {
    for text in G::split_moves(moves) {
        match game.read_move(text) {
            Ok(mv) => drop(game.apply(mv)),
            Err(reason) => panic!("cannot play {text}: {reason}\n{}", game.view()),
        }
    }
    game
}

#[track_caller]
fn read_options<G: Playable>(options: &str) -> Options {
    let info = G::info();
    let read =
        Spec::parse(&format!("{}:{options}", info.name)).and_then(|spec| info.options(&spec));
    read.unwrap_or_else(|error| panic!("{error}"))
}
