//! Iterative deepening: each depth orders the moves for the next, and leaves an answer in hand.

use qipan_core::{Limits, MoveList, Report, Tactics};

use crate::picker::{Picker, Stage};
use crate::search::{MOST_PLIES, Search, Window};

/// Leaves room for quiescence below the deepest search.
const MOST_DEPTH: u32 = MOST_PLIES as u32 - 28;

impl<G: Tactics> Search<'_, G> {
    pub(crate) fn deepen(
        mut self,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Option<Report<G::Move>> {
        let legal = MoveList::legal(&self.game);
        let fallback = *legal.first()?;
        let first_guess = self.first_candidate().unwrap_or(fallback);
        let mut report = Report::new(vec![first_guess], self.evaluate(), 0, &self.budget);

        for depth in 1..=limits.depth.unwrap_or(MOST_DEPTH).min(MOST_DEPTH) {
            let guesses_before = self.guesses;
            self.node(Window::full(), depth as i32, 0);
            let line = self.frames[0].line.clone();
            if self.budget.is_spent() {
                // The old best move went first, so a move that has beaten it is the better one.
                // A loss, though, is not forced while other moves are untried.
                if !line.is_empty() && !self.root_score.is_loss() {
                    report = Report::new(line, self.root_score, report.depth, &self.budget);
                }
                break;
            }
            self.root_move = line.first().copied();
            report = Report::new(line, self.root_score, depth, &self.budget);
            progress(&report);

            let is_solved = self.guesses == guesses_before;
            let end_is_in_sight =
                report.score.plies_to_end().is_some_and(|plies| plies.unsigned_abs() <= depth);
            if is_solved || end_is_in_sight || (limits.move_only && legal.len() == 1) {
                break;
            }
        }
        Some(Report::new(report.line, report.score, report.depth, &self.budget))
    }

    fn first_candidate(&mut self) -> Option<G::Move> {
        let mut picker = Picker::new(self, 0, None, Stage::Quiet);
        let first = picker.next(self);
        picker.finish(self);
        first
    }
}
