//! The rules and notations of xiangqi.

mod notation;
mod repetition;
mod rules;

use qipan_core::{Game, Side};
use qipan_xiangqi::Xiangqi;

fn from(fen: &str, moves: &str) -> Xiangqi {
    qipan_testkit::play_from("", fen, moves)
}

fn result(game: &Xiangqi) -> Option<(Option<Side>, String)> {
    game.outcome().map(|outcome| (outcome.winner, outcome.reason.to_string()))
}

/// The rows of a table of other programs' verdicts.
fn rows<const COLUMNS: usize>(table: &str) -> Vec<[&str; COLUMNS]> {
    let lines = table.lines().filter(|line| !line.starts_with('#')).skip(1);
    let rows: Vec<_> =
        lines.map(|line| line.split('\t').collect::<Vec<_>>().try_into().unwrap()).collect();
    assert!(rows.len() > 100);
    rows
}
