//! Text for snapshot tests: short, shaped like a board, and the same whatever order a game lists
//! its moves in.

use qipan_core::{MoveList, Playable, perft, scramble};

use crate::failure::status;
use crate::play::play_on;

const LINE_WIDTH: usize = 80;
/// With more legal moves than this, only their number is given.
const MOST_MOVES_LISTED: usize = 80;

/// The board, and then the side to move with its legal moves, or the result.
pub fn position<G: Playable>(game: &G) -> String {
    let status = match game.outcome().is_none().then(|| sorted_moves(game)) {
        None => status(game),
        Some(moves) if moves.len() > MOST_MOVES_LISTED => {
            format!("{}: {} moves", status(game), moves.len())
        }
        Some(moves) => wrap(status(game) + ":", moves),
    };
    format!("{}\n{status}", game.view())
}

/// A game in three scenes: a third of the way through `moves`, two thirds, and the end. Each has
/// the moves that led to it and its [`position`].
///
/// # Panics
/// If a move is bad.
#[track_caller]
pub fn playthrough<G: Playable>(start: &G, moves: &str) -> String {
    let (mut game, moves, mut scenes) = (start.clone(), G::split_moves(moves), Vec::new());
    for part in moves.chunks(moves.len().div_ceil(3).max(1)) {
        game = play_on(game, &part.join(" "));
        scenes.push(format!("{}\n{}", wrap("After".into(), part), position(&game)));
    }
    scenes.join("\n\n")
}

/// At most `most_plies` random moves from `start`, for a [`playthrough`].
///
/// They are chosen from the moves sorted by text, by arithmetic that is fixed here, so neither a
/// new move order nor a new version of `rand` changes them.
pub fn random_moves<G: Playable>(start: &G, seed: u64, most_plies: usize) -> String {
    let (mut game, mut played, mut bits) = (start.clone(), Vec::new(), seed);
    while game.outcome().is_none() && played.len() < most_plies {
        let mut moves = sorted_moves(&game);
        bits = scramble(bits);
        let text = moves.swap_remove((bits % moves.len() as u64) as usize);
        game = play_on(game, &text);
        played.push(text);
    }
    played.join(" ")
}

/// For each of `moves`, why it is refused, or that it is legal.
pub fn refusals<G: Playable>(game: &G, moves: &str) -> String {
    let answer = |text| match game.read_move(text) {
        Ok(_) => format!("{text}: legal"),
        Err(reason) => format!("{text}: {reason}"),
    };
    G::split_moves(moves).into_iter().map(answer).collect::<Vec<_>>().join("\n")
}

/// The [`perft`] counts from depth 1 to `depth`.
pub fn perft_table<G: Playable>(game: &G, depth: u32) -> String {
    let line = |depth| format!("perft {depth}: {}", perft(&mut game.clone(), depth));
    (1..=depth).map(line).collect::<Vec<_>>().join("\n")
}

fn sorted_moves<G: Playable>(game: &G) -> Vec<String> {
    let mut moves: Vec<String> =
        MoveList::legal(game).iter().map(|&mv| game.move_text(mv)).collect();
    moves.sort_unstable();
    moves
}

fn wrap(heading: String, words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    words.into_iter().fold(heading, |text, word| {
        let line = text.rsplit('\n').next().unwrap_or_default();
        let gap = if line.len() + word.as_ref().len() < LINE_WIDTH { " " } else { "\n  " };
        text + gap + word.as_ref()
    })
}
