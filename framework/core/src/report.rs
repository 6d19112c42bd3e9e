use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{Budget, Score, Trace};

/// What a search has found so far, or in the end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report<M> {
    /// The best play for both sides. It is never empty. With a forced score, Qipan's searches give
    /// it to the end of the game, unless only a move is wanted on a clock.
    #[doc(alias("PV", "principal variation"))]
    pub line: Vec<M>,
    /// The value of that line for the side to move.
    pub score: Score,
    /// The plies searched; for Monte Carlo tree search, the length of the line.
    pub depth: u32,
    /// The positions visited, or the simulations run.
    pub nodes: u64,
    /// Whether `nodes` counts simulations.
    pub simulated: bool,
    /// The time taken.
    pub elapsed: Duration,
    /// The tree behind it, in the last report of a search that was [watched](crate::Limits::watch).
    pub trace: Option<Box<Trace<M>>>,
}

impl<M> Report<M> {
    /// A report on `line`, which must not be empty, at the cost that `budget` has counted. It
    /// has the score as [shown](Score::shown).
    pub fn new(line: Vec<M>, score: Score, depth: u32, budget: &Budget) -> Report<M> {
        assert!(!line.is_empty(), "a report needs a move");
        let (score, nodes, elapsed) = (score.shown(), budget.nodes(), budget.elapsed());
        Report { line, score, depth, nodes, simulated: false, elapsed, trace: None }
    }

    /// The move to play.
    pub fn best(&self) -> &M {
        &self.line[0]
    }

    /// The same report with its line in another form, such as text, and without its trace.
    pub fn with_line<N>(&self, line: Vec<N>) -> Report<N> {
        let Report { score, depth, nodes, simulated, elapsed, .. } = *self;
        Report { line, score, depth, nodes, simulated, elapsed, trace: None }
    }
}
