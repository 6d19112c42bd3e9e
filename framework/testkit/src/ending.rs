//! What is kept of a quick game.

use qipan_core::{BySide, Outcome, Score, Side, View};

use crate::tree::Node;

/// The end of a random game.
pub(crate) struct Ending {
    pub(crate) node: Node,
    pub(crate) plies: usize,
    pub(crate) outcome: Outcome,
    pub(crate) view: View,
    pub(crate) has_moves: bool,
    pub(crate) last_mover: Side,
    pub(crate) guesses: BySide<Option<Guess>>,
}

/// What the evaluation said to one side in one game.
#[derive(Clone, Copy)]
pub(crate) struct Guess {
    /// The last position in which the side was to move.
    pub(crate) node: Node,
    pub(crate) last: Score,
    pub(crate) late_mean: i32,
}

impl Guess {
    /// From the evaluation on each of the side's turns.
    pub(crate) fn of(turns: &[(Node, Score)]) -> Option<Guess> {
        let (&(node, last), late) = (turns.last()?, &turns[turns.len() / 2..]);
        let sum: i64 = late.iter().map(|(_, score)| i64::from(score.points())).sum();
        // In hundredths of a point, so that small units do not round away.
        Some(Guess { node, last, late_mean: (100 * sum / late.len() as i64) as i32 })
    }
}
