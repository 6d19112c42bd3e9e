//! The value that a simulation backs up, and its conversion from and to scores.

use qipan_core::{Score, Side, Tuning};

/// The first side's share of a game's one point.
#[derive(Clone, Copy, Default)]
pub(crate) struct Points(f32);

impl Points {
    pub(crate) fn of(self, side: Side) -> f32 {
        side.pick(self.0, 1.0 - self.0)
    }
}

/// Converts between scores and points.
///
/// The curve is `x / (1 + |x|)`. Its tails are long, so that a side that is far ahead still sees
/// the use of getting further.
#[derive(Clone, Copy)]
pub(crate) struct Scale(f32);

impl Scale {
    pub(crate) fn new(tuning: &Tuning) -> Scale {
        Scale(tuning.score_scale.max(1) as f32)
    }

    /// The points that go with `score`, which is `owner`'s.
    pub(crate) fn points(self, score: Score, owner: Side) -> Points {
        let lead = for_side(score, owner, Side::First).points() as f32;
        let doubt = if score.is_forced() { 0.0 } else { self.0 };
        Points(0.5 + 0.5 * lead / (lead.abs() + doubt))
    }

    pub(crate) fn score(self, points: f32) -> Score {
        let lead = 2.0 * points - 1.0;
        Score::new((self.0 * lead / (1.0 - lead.abs())) as i32)
    }
}

/// `score`, which is `owner`'s, as `side` sees it.
pub(crate) fn for_side(score: Score, owner: Side, side: Side) -> Score {
    if owner == side { score } else { -score }
}
