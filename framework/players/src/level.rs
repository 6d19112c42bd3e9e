use std::time::Duration;

use qipan_core::Limits;

/// A strength that means the same in every game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Level {
    Easy,
    Normal,
    Hard,
}

/// One of the two searches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    AlphaBeta,
    Mcts,
}

impl Level {
    /// Below the top, a level is an amount of work, so that it is the same on every machine.
    pub(crate) fn limits(self, method: Method) -> Limits {
        let limits = Limits::default();
        match (self, method) {
            (Level::Easy, Method::AlphaBeta) => limits.depth(1).nodes(2_000),
            (Level::Easy, Method::Mcts) => limits.nodes(100),
            (Level::Normal, Method::AlphaBeta) => limits.depth(4).nodes(50_000),
            (Level::Normal, Method::Mcts) => limits.nodes(3_000),
            (Level::Hard, _) => limits.time(Duration::from_secs(1)),
        }
    }
}
