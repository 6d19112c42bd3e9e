use qipan_core::{Side, Tactics};

use crate::rules::{LINES, Square, TicTacToe};

/// The searches solve this game without help. The one hint is for the greedy player.
impl Tactics for TicTacToe {
    fn point_worth(&mut self, square: Square, side: Side) -> Option<i32> {
        let through = LINES.into_iter().filter(|line| line & square.bit() != 0);
        Some(through.map(|line| self.promise(line, side)).sum())
    }
}
