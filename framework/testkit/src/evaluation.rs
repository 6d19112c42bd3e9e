//! Whether the evaluation points the right way.
//!
//! Each random game gives one sample for each side: the evaluation when it was last to move, and
//! how it then fared. A rank correlation compares a side only with itself, so neither a lopsided
//! game nor a bonus for having the move can tilt it.

use qipan_core::{BySide, Score, Side};

use crate::endings::Ending;
use crate::promise::{Broken, Promise};
use crate::tree::Node;

/// In standard deviations. Chance gets beyond these once in 300,000 times, and once in 4,000.
const CERTAIN: f64 = 4.5;
const DOUBTFUL: f64 = 3.5;
/// A weaker correlation may be a poor guess, however many games show it.
const WEAKEST: f64 = 0.2;
/// Two sides that agree so well on a number cannot each mean it for itself.
const AGREEMENT: f64 = 0.8;
/// A series needs so many values other than its commonest, or a few games would decide.
const FEWEST_UNUSUAL: usize = 10;

/// Spearman's rank correlation.
#[derive(Clone, Copy, Default)]
struct Correlation {
    strength: f64,
    deviations: f64,
}

impl Correlation {
    fn of(pairs: impl Iterator<Item = (i32, i32)>) -> Correlation {
        let (one, other): (Vec<i32>, Vec<i32>) = pairs.unzip();
        let Some((one, other)) = ranks(&one).zip(ranks(&other)) else { return Self::default() };
        let dot =
            |one: &[f64], other: &[f64]| one.iter().zip(other).map(|(a, b)| a * b).sum::<f64>();
        let strength = dot(&one, &other) / (dot(&one, &one) * dot(&other, &other)).sqrt();
        Correlation { strength, deviations: strength * (one.len() as f64 - 1.0).sqrt() }
    }

    fn is_negative(self, deviations: f64) -> bool {
        self.deviations <= -deviations && self.strength <= -WEAKEST
    }
}

/// Ranks about a mean of 0, unless the values hardly vary.
fn ranks(values: &[i32]) -> Option<Vec<f64>> {
    let mut sorted = values.to_vec();
    sorted.sort_unstable();
    let commonest = sorted.chunk_by(|a, b| a == b).map(<[_]>::len).max()?;
    let rank = |value| {
        let below = sorted.partition_point(|it| it < value);
        let above = sorted.len() - sorted.partition_point(|it| it <= value);
        below as f64 - above as f64
    };
    (values.len() - commonest >= FEWEST_UNUSUAL).then(|| values.iter().map(rank).collect())
}

/// 1 if `side` won, -1 if it lost, and 0 for a draw.
fn result(ending: &Ending, side: Side) -> i32 {
    ending.outcome.winner.map_or(0, |winner| if winner == side { 1 } else { -1 })
}

fn points(ending: &Ending, side: Side) -> Option<i32> {
    ending.last_words[side].map(|(_, score)| score.points())
}

/// How well the evaluation foretells the result when `side` is to move.
fn foresight(endings: &[Ending], side: Side) -> Correlation {
    Correlation::of(endings.iter().filter_map(|it| Some((points(it, side)?, result(it, side)))))
}

pub(crate) fn favours_winners(endings: &[Ending]) -> bool {
    Side::BOTH.into_iter().all(|side| foresight(endings, side).deviations >= DOUBTFUL)
}

pub(crate) fn fault(endings: &[Ending], names: &BySide<String>) -> Option<(Node, Broken)> {
    let foresight = BySide::from_fn(|side| foresight(endings, side));
    let both = |it| points(it, Side::First).zip(points(it, Side::Second));
    let agreement = Correlation::of(endings.iter().filter_map(both));
    let is_worse = foresight[Side::First].deviations < foresight[Side::Second].deviations;
    let side = if is_worse { Side::First } else { Side::Second };
    let (worse, better, name) = (foresight[side], foresight[!side], &names[side]);
    let (promise, is_certain, finding) = if better.is_negative(DOUBTFUL) {
        let finding = "the higher it is, the likelier the side to move is to lose: \
                       its sign is reversed, or the winner is swapped";
        (Promise::EvaluationFavoursWinner, worse.is_negative(CERTAIN), finding.to_owned())
    } else if worse.is_negative(DOUBTFUL) && agreement.deviations >= DOUBTFUL {
        let finding = format!(
            "the higher it is with {name} to move, the likelier {name} is to lose: \
             it seems to be always from {}'s view",
            names[!side]
        );
        (Promise::EvaluationIsForSideToMove, worse.is_negative(CERTAIN), finding)
    } else if agreement.strength >= AGREEMENT && agreement.deviations >= CERTAIN {
        let finding =
            "it is much the same whichever side is to move: is it always from one's view?";
        (Promise::EvaluationIsForSideToMove, false, finding.to_owned())
    } else {
        return None;
    };
    let (node, score, fate) = worst_guess(endings, side)?;
    let detail = format!(
        "near the end of {} random games, {finding}\n\
         here, on {name}'s last turn, it gives {score}, and {name} {fate}",
        endings.len()
    );
    Some((node, Broken { promise, detail, is_doubt: !is_certain }))
}

/// The position in which the evaluation for `side` was farthest from the result.
fn worst_guess(endings: &[Ending], side: Side) -> Option<(Node, Score, &'static str)> {
    let guesses = endings.iter().filter_map(|it| Some((it.last_words[side]?, result(it, side))));
    let ((node, score), result) =
        guesses.min_by_key(|((_, score), result)| score.points() * result)?;
    Some((node, score, ["loses", "draws", "wins"][(result + 1) as usize]))
}
