//! From results to Elo, its interval, and a sequential test.

use std::collections::BTreeMap;
use std::fmt;

use crate::GameResult;
use crate::interval::{Pairs, SPREAD_95};

/// The results of a match so far, for the player named first.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    games: BTreeMap<usize, GameResult>,
}

/// A sequential probability ratio test (SPRT): is the first player `elo1` stronger, or only `elo0`?
/// Either answer is wrong at most one time in twenty.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    /// The difference that would not be worth having.
    pub elo0: f64,
    /// The difference hoped for.
    pub elo1: f64,
}

impl Sprt {
    /// The log-likelihood ratio at which the test decides, either way: ln(0.95 / 0.05).
    pub const BOUND: f64 = 2.944;
}

impl Tally {
    /// Counts a game, in place of any that has its number.
    pub fn add(&mut self, result: &GameResult) {
        self.games.insert(result.number, result.clone());
    }

    /// Whether game `number` has been counted.
    pub fn has(&self, number: usize) -> bool {
        self.games.contains_key(&number)
    }

    /// The games counted.
    pub fn games(&self) -> usize {
        self.games.len()
    }

    fn count(&self, half_points: u8) -> usize {
        self.games.values().filter(|game| game.half_points == half_points).count()
    }

    /// The games won.
    pub fn wins(&self) -> usize {
        self.count(2)
    }

    /// The games drawn.
    pub fn draws(&self) -> usize {
        self.count(1)
    }

    /// The games lost.
    pub fn losses(&self) -> usize {
        self.count(0)
    }

    /// The games that either player forfeited. They count as wins and losses too.
    pub fn forfeits(&self) -> usize {
        self.games.values().filter(|game| game.forfeit.is_some()).count()
    }

    /// The points won: 1 for a win and a half for a draw.
    pub fn points(&self) -> f64 {
        self.wins() as f64 + self.draws() as f64 / 2.0
    }

    /// The share of the points, from 0 to 1.
    pub fn score(&self) -> f64 {
        if self.games.is_empty() { 0.5 } else { self.points() / self.games() as f64 }
    }

    /// The difference in Elo. A clean sweep counts as if half a game had gone the other way.
    pub fn elo(&self) -> f64 {
        let least = 0.5 / (self.games() + 1) as f64;
        elo_of(self.score().clamp(least, 1.0 - least))
    }

    /// The bounds of the 95% interval of [`elo`](Self::elo). After a clean sweep one is infinite.
    pub fn elo_bounds(&self) -> [f64; 2] {
        self.interval().map(elo_of)
    }

    /// The distance from [`elo`](Self::elo) to the farther of its finite [bounds](Self::elo_bounds),
    /// or 0 before any game.
    pub fn elo_margin(&self) -> f64 {
        let distances = self.elo_bounds().map(|bound| (bound - self.elo()).abs());
        distances.into_iter().filter(|it| it.is_finite()).fold(0.0, f64::max)
    }

    /// The log-likelihood ratio of `sprt`, by the normal approximation. The standard error is that of
    /// the interval on the side of the hypotheses, so a few like results do not pass for certainty.
    #[doc(alias = "LLR")]
    pub fn likelihood_ratio(&self, sprt: Sprt) -> f64 {
        let [low, high] = [sprt.elo0, sprt.elo1].map(|elo| 1.0 / (1.0 + 10f64.powf(-elo / 400.0)));
        let (score, between) = (self.score(), low.midpoint(high));
        let error = (self.interval()[usize::from(score < between)] - score) / SPREAD_95;
        (high - low) * (score - between) / error.powi(2)
    }

    pub(crate) fn results(&self) -> impl Iterator<Item = &GameResult> {
        self.games.values()
    }

    /// The games played from each opening, and their half points.
    pub(crate) fn openings(&self) -> Vec<(u8, u8)> {
        let games: Vec<&GameResult> = self.results().collect();
        let pairs = games.chunk_by(|one, other| one.number.div_ceil(2) == other.number.div_ceil(2));
        pairs.map(|pair| (pair.len() as u8, pair.iter().map(|it| it.half_points).sum())).collect()
    }

    fn interval(&self) -> [f64; 2] {
        let mut pairs = Pairs::default();
        self.openings().into_iter().for_each(|(games, half_points)| pairs.add(games, half_points));
        pairs.interval(self.score())
    }
}

fn elo_of(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (score, elo, [low, high]) = (100.0 * self.score(), self.elo(), self.elo_bounds());
        write!(
            f,
            "+{} ={} -{}, {score:.1}%, Elo {elo:+.0} (95%: {low:+.0} to {high:+.0})",
            self.wins(),
            self.draws(),
            self.losses()
        )?;
        if self.forfeits() > 0 { write!(f, ", {} forfeited", self.forfeits()) } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tally(round: &[u8], rounds: usize) -> Tally {
        let mut tally = Tally::default();
        for (number, half_points) in (1..).zip(round.repeat(rounds)) {
            tally.add(&GameResult { number, half_points, forfeit: None });
        }
        tally
    }

    #[test]
    fn three_quarters_of_the_points_is_191_elo() {
        assert_eq!(tally(&[2, 1], 50).elo().round(), 191.0);
        assert_eq!(tally(&[0, 1], 50).elo().round(), -191.0);
    }

    #[test]
    fn the_margin_comes_from_pairs() {
        // 200 pairs, each swept by one side: a standard error of 0.5 / √200, or 48 Elo at 95%.
        assert!((tally(&[2, 2, 0, 0], 100).elo_margin() - 48.5).abs() < 1.0);
        // The same wins and losses, but every opening is won by the same colour twice. No sweep in
        // 200 pairs still allows 2.35% of them (Wilson, with continuity), which is 8.2 Elo.
        assert!((tally(&[2, 0], 200).elo_margin() - 8.2).abs() < 0.3);
    }

    #[test]
    fn four_wins_prove_nothing_and_forty_do() {
        let (few, many) = (tally(&[2], 4), tally(&[2], 40));
        assert!(few.elo_bounds()[0] < 0.0 && few.elo_margin() > few.elo());
        assert!(few.to_string().ends_with(" to +inf)"), "{few}");
        // Wilson's lower bound for 20 of 20 is 83.9%, or 287 Elo, and 242 with its full correction.
        assert!((242.0..287.0).contains(&many.elo_bounds()[0]), "{many}");
        assert_eq!(tally(&[0], 40).elo_bounds()[0], f64::NEG_INFINITY);
    }

    #[test]
    fn a_sweep_and_an_empty_match_give_finite_figures() {
        for tally in [tally(&[2], 10), tally(&[0], 1), Tally::default()] {
            assert!(tally.elo().is_finite() && tally.elo_margin().is_finite());
        }
    }

    #[test]
    fn the_sequential_test_waits_for_evidence() {
        let ratio = |round: &[u8], rounds| {
            tally(round, rounds).likelihood_ratio(Sprt { elo0: 0.0, elo1: 20.0 })
        };
        assert!(ratio(&[2, 2], 2).abs() < Sprt::BOUND);
        assert!(ratio(&[2, 2, 0, 0, 2, 1], 100) > Sprt::BOUND);
        assert!(ratio(&[2, 2, 0, 0], 1000) < -Sprt::BOUND);
    }
}
