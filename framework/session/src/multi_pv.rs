//! MultiPV: the best few lines of a position, each found by a search without the moves before it.

use std::cmp::Reverse;

use qipan_core::Report;

use crate::Position;

/// The lines found so far.
#[derive(Clone, Debug, Default)]
pub struct MultiPv(Vec<Report<String>>);

impl MultiPv {
    /// The moves that the next search must not choose, by their places among the legal moves.
    /// `None` once there are `wanted` lines, or no more to find.
    pub fn next_banned(&self, position: &dyn Position, wanted: usize) -> Option<Vec<usize>> {
        let legal = position.legal_moves();
        let is_found = |&place: &usize| self.0.iter().any(|it| *it.best() == legal[place].text);
        (self.0.len() < wanted.min(legal.len()))
            .then(|| (0..legal.len()).filter(is_found).collect())
    }

    /// Adds the answer of that search, which may well be better than an earlier one.
    pub fn add(&mut self, report: Report<String>) {
        let place = self.0.partition_point(|it| Reverse(it.score) <= Reverse(report.score));
        self.0.insert(place, report);
    }

    /// The best first.
    pub fn lines(&self) -> &[Report<String>] {
        &self.0
    }
}
