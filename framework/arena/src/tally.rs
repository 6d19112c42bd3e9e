//! From results to Elo, its margin, and a sequential test.

use std::collections::BTreeMap;
use std::fmt;

use crate::GameResult;

/// Standard errors on each side of a 95% interval.
const SPREAD_95: f64 = 1.96;

/// The results of a match so far, for the player named first.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    games: BTreeMap<usize, GameResult>,
}

/// A sequential probability ratio test: is the first player `elo1` stronger, or only `elo0`? Either
/// answer is wrong at most one time in twenty.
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

    /// The share of the points, from 0 to 1.
    pub fn score(&self) -> f64 {
        if self.games.is_empty() {
            0.5
        } else {
            (self.wins() as f64 + self.draws() as f64 / 2.0) / self.games() as f64
        }
    }

    /// The difference in Elo. A clean sweep counts as if half a game had gone the other way.
    pub fn elo(&self) -> f64 {
        self.elo_of(self.score())
    }

    /// Half the width of the 95% interval around [`elo`](Self::elo).
    pub fn elo_margin(&self) -> f64 {
        let reach = SPREAD_95 * self.variance().sqrt();
        (self.elo_of(self.score() + reach) - self.elo_of(self.score() - reach)) / 2.0
    }

    /// The log-likelihood ratio of `sprt`, by the normal approximation.
    pub fn likelihood_ratio(&self, sprt: Sprt) -> f64 {
        let [low, high] = [sprt.elo0, sprt.elo1].map(|elo| 1.0 / (1.0 + 10f64.powf(-elo / 400.0)));
        (high - low) * (2.0 * self.score() - low - high) / (2.0 * self.variance())
    }

    fn elo_of(&self, score: f64) -> f64 {
        let least = 0.5 / (self.games() + 1) as f64;
        let score = score.clamp(least, 1.0 - least);
        400.0 * (score / (1.0 - score)).log10()
    }

    /// The variance of the score. The two games of an opening are not independent, so a pair is one
    /// observation. One imaginary pair, a full point from the mean, keeps a few like results from
    /// passing for certainty.
    fn variance(&self) -> f64 {
        let (games, score): (Vec<&GameResult>, _) = (self.games.values().collect(), self.score());
        let pairs = games.chunk_by(|one, other| one.number.div_ceil(2) == other.number.div_ceil(2));
        let surprise = |pair: &[&GameResult]| {
            pair.iter().map(|game| f64::from(game.half_points) / 2.0 - score).sum::<f64>()
        };
        (1.0 + pairs.map(|pair| surprise(pair).powi(2)).sum::<f64>())
            / (games.len().max(1) as f64).powi(2)
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (score, elo, margin) = (100.0 * self.score(), self.elo(), self.elo_margin());
        write!(
            f,
            "+{} ={} -{}, {score:.1}%, Elo {elo:+.0} ± {margin:.0}",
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
        // The same wins and losses, but every opening is won by the same colour twice.
        assert!(tally(&[2, 0], 200).elo_margin() < 5.0);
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
