//! Setting up a position for a test.

use qipan_core::{Options, Playable, Spec};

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
pub(crate) fn play_on<G: Playable>(mut game: G, moves: &str) -> G {
    for text in G::split_moves(moves) {
        match game.read_move(text) {
            Ok(mv) => drop(game.apply(mv)),
            Err(reason) => panic!("cannot play {text}: {reason}\n{}", game.view()),
        }
    }
    game
}

#[track_caller]
pub(crate) fn read_options<G: Playable>(options: &str) -> Options {
    let info = G::info();
    let read =
        Spec::parse(&format!("{}:{options}", info.name)).and_then(|spec| info.options(&spec));
    read.unwrap_or_else(|error| panic!("{error}"))
}
