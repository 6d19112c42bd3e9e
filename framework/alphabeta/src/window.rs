//! The alpha-beta window.

use qipan_core::Score;

/// The scores that matter: the side to move is sure of `alpha`, and the opponent will not allow
/// `beta` or more.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Window {
    pub(crate) alpha: Score,
    pub(crate) beta: Score,
}

impl Window {
    pub(crate) fn full() -> Window {
        Window { alpha: -Score::INFINITE, beta: Score::INFINITE }
    }

    /// The null window, which only tells whether a score is above `alpha`.
    pub(crate) fn null_above(alpha: Score) -> Window {
        Window { alpha, beta: alpha + 1 }
    }

    /// The same window as the opponent sees it.
    pub(crate) fn flipped(self) -> Window {
        Window { alpha: -self.beta, beta: -self.alpha }
    }

    /// Whether the question is a forced end, which no estimate can answer.
    pub(crate) fn asks_for_proof(self) -> bool {
        self.alpha >= Score::DECISIVE || self.beta <= -Score::DECISIVE
    }

    /// Whether this is a PV node, where an exact score is wanted.
    pub(crate) fn is_pv(self) -> bool {
        self.alpha + 1 < self.beta
    }
}
