//! The 95% interval of a match's score.
//!
//! It is Wilson's interval, for the five results that a pair of games can have. A true score is
//! ruled out if the match lies too far from it, in the standard errors that would hold *if it were
//! true*. The match's own standard error will not do: it shrinks to nothing as one side sweeps.

use std::collections::BTreeMap;

/// Standard errors on each side of a 95% interval.
pub(crate) const SPREAD_95: f64 = 1.96;

/// Pentanomial statistics: how many openings had each number of games, and of half points. The two
/// games of an opening are not independent, so they make one observation.
#[derive(Default)]
pub(crate) struct Pairs(BTreeMap<(u8, u8), u32>);

impl Pairs {
    pub(crate) fn add(&mut self, games: u8, half_points: u8) {
        *self.0.entry((games, half_points)).or_default() += 1;
    }

    /// The lowest and the highest true score that are not ruled out by a match that scored `score`.
    pub(crate) fn interval(&self, score: f64) -> [f64; 2] {
        [0.0, 1.0].map(|end| match self.0.is_empty() || score == end {
            true => end,
            false => bisect(score, end, |truth| self.allows(truth)),
        })
    }

    /// The score test. Of all chances of the five results that have the mean `truth`, the likeliest
    /// divide each result's frequency by `1 + tilt * surplus`. Under them, the variance of the total
    /// surplus comes to that total over the tilt.
    fn allows(&self, truth: f64) -> bool {
        let surpluses = || {
            self.0.iter().map(move |(&(games, half_points), &count)| {
                (f64::from(half_points) / 2.0 - f64::from(games) * truth, f64::from(count))
            })
        };
        let total: f64 = surpluses().map(|(surplus, count)| surplus * count).sum();
        // At the steepest tilt, what chance is left goes to a sweep by the side that did less well.
        let steepest = if total > 0.0 { 0.5 / truth } else { -0.5 / (1.0 - truth) };
        let tilt = bisect(0.0, steepest, |tilt| {
            let tilted =
                surpluses().map(|(surplus, count)| surplus * count / (1.0 + tilt * surplus));
            tilted.sum::<f64>() * total > 0.0
        });
        // The continuity correction: half of the step between one total and the next.
        let has_halves = self.0.keys().any(|(_, half_points)| half_points % 2 == 1);
        let correction = if has_halves { 0.25 } else { 0.5 };
        total.abs() <= correction + SPREAD_95 * (total / tilt).sqrt()
    }
}

/// The point between `inside` and `outside` at which `holds` stops holding.
fn bisect(mut inside: f64, mut outside: f64, holds: impl Fn(f64) -> bool) -> f64 {
    const HALVINGS: usize = 30;
    for _ in 0..HALVINGS {
        let middle = inside.midpoint(outside);
        *if holds(middle) { &mut inside } else { &mut outside } = middle;
    }
    inside.midpoint(outside)
}
