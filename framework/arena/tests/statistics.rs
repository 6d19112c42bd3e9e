//! The interval and the sequential test keep their promises, in simulated matches.

use std::collections::HashMap;

use qipan_arena::{Finished, Sprt, Tally};
use qipan_core::Rng;

const MATCHES: usize = 400;
/// One match in twenty may be wrong. This allows two standard errors more, for the luck of the seed.
const MOST_WRONG: usize = MATCHES / 20 + 8;

/// Two players, and how their games go.
#[derive(Clone, Copy, Debug)]
struct Truth {
    score: f64,
    /// The share of draws, out of the most that the score allows.
    draws: f64,
    openings: Openings,
}

#[derive(Clone, Copy, Debug)]
enum Openings {
    Level,
    /// What helps a player in one game of the pair hinders it in the other.
    OneSided,
    /// An opening suits one player whichever side it has.
    Suited,
}

impl Truth {
    fn all(score: f64) -> impl Iterator<Item = Truth> {
        let kinds = [Openings::Level, Openings::OneSided, Openings::Suited].into_iter();
        kinds.flat_map(move |openings| [0.0, 0.8].map(|draws| Truth { score, draws, openings }))
    }

    fn play_pair(self, pairs: &mut Pentanomial, rng: &mut Rng) {
        let mut uniform = || rng.bits() as f64 / u64::MAX as f64;
        let (first, other) = (uniform(), uniform());
        let second = match self.openings {
            Openings::OneSided if uniform() < 0.9 => 1.0 - first,
            Openings::Suited if uniform() < 0.5 => first,
            _ => other,
        };
        let half_of_draws = self.draws * self.score.min(1.0 - self.score);
        let bars = [self.score - half_of_draws, self.score + half_of_draws];
        let half_points = |luck: f64| bars.iter().filter(|&&bar| luck < bar).count();
        pairs[half_points(first) + half_points(second)] += 1;
    }
}

/// How many pairs of games brought each number of half points.
type Pentanomial = [usize; 5];

fn tally(pairs: Pentanomial) -> Tally {
    let mut record = qipan_record::Record::new("any");
    for (name, value) in [("Match", "simulated"), ("Round", "1"), ("Result", "1-0")] {
        record.add_tag(name, value);
    }
    let (mut result, mut tally) = (Finished::from_record(record).unwrap().result, Tally::default());
    let games =
        (0_u8..).zip(pairs).flat_map(|(sum, count)| [sum / 2, sum.div_ceil(2)].repeat(count));
    for game in (1..).zip(games) {
        (result.number, result.half_points) = game;
        tally.add(&result);
    }
    tally
}

#[test]
fn the_interval_holds_the_true_elo_nineteen_times_in_twenty() {
    let (mut rng, mut known, mut all_misses) = (Rng::new(1), HashMap::new(), Vec::new());
    for (score, elo) in [(0.5, 0.0), (0.25, -190.85), (0.9, 381.7), (0.98, 676.08)] {
        for (truth, length) in Truth::all(score).flat_map(|it| [(it, 2), (it, 10), (it, 50)]) {
            let is_missed = |_: &usize| {
                let mut pairs = Pentanomial::default();
                (0..length).for_each(|_| truth.play_pair(&mut pairs, &mut rng));
                let [low, high] = *known.entry(pairs).or_insert_with(|| tally(pairs).elo_bounds());
                !(low..high).contains(&elo)
            };
            let misses = (0..MATCHES).filter(is_missed).count();
            assert!(misses <= MOST_WRONG, "{misses} misses in {length} pairs of {truth:?}");
            all_misses.push(misses);
        }
    }
    // An interval that never misses is too wide to be of use.
    assert!(all_misses.iter().any(|&misses| misses > MATCHES / 40), "{all_misses:?}");
}

#[test]
fn the_sequential_test_errs_at_most_once_in_twenty() {
    let mut rng = Rng::new(1);
    for sprt in
        [(0.0, 150.0), (-200.0, 200.0), (300.0, 700.0)].map(|(elo0, elo1)| Sprt { elo0, elo1 })
    {
        let mut known = HashMap::new();
        for (elo, right_sign) in [(sprt.elo0, -1.0), (sprt.elo1, 1.0)] {
            for truth in Truth::all(1.0 / (1.0 + 10_f64.powf(-elo / 400.0))) {
                let is_wrong = |_: &usize| {
                    let mut pairs = Pentanomial::default();
                    let mut ratios = std::iter::repeat_with(|| {
                        truth.play_pair(&mut pairs, &mut rng);
                        *known.entry(pairs).or_insert_with(|| tally(pairs).likelihood_ratio(sprt))
                    });
                    ratios.find(|it| it.abs() >= Sprt::BOUND).unwrap() * right_sign < 0.0
                };
                let wrong = (0..MATCHES).filter(is_wrong).count();
                assert!(wrong <= MOST_WRONG, "{wrong} wrong of {sprt:?} at {truth:?}");
            }
        }
    }
}
