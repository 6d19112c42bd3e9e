//! Whether the evaluation points the right way.
//!
//! Each random game gives each side a result, to set against its evaluation on its last turn and
//! its mean evaluation over the second half. A rank correlation compares a side only with itself,
//! so neither a lopsided game nor a bonus for having the move can tilt it.

use qipan_core::{BySide, Score, Side};

use crate::endings::Ending;
use crate::promise::{Broken, Promise};
use crate::tree::Node;

/// In standard deviations. Chance gets beyond these once in 300,000 times, in 4,000 and in 40.
const CERTAIN: f64 = 4.5;
const DOUBTFUL: f64 = 3.5;
const LEANING: f64 = 2.0;
/// A weaker correlation may be a poor guess, however many games show it.
const WEAKEST: f64 = 0.15;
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
}

/// What the evaluation said to one side in one game.
#[derive(Clone, Copy)]
pub(crate) struct Guess {
    /// The last position in which the side was to move.
    node: Node,
    last: Score,
    late_mean: i32,
}

impl Guess {
    /// From the evaluation on each of the side's turns.
    pub(crate) fn of(turns: &[(Node, Score)]) -> Option<Guess> {
        let (&(node, last), late) = (turns.last()?, &turns[turns.len() / 2..]);
        let sum: i64 = late.iter().map(|(_, score)| i64::from(score.points())).sum();
        // In hundredths of a point, so that small units do not round away.
        Some(Guess { node, last, late_mean: (100 * sum / late.len() as i64) as i32 })
    }
}

/// How well the evaluation foretells the result for one side, by the two measures. Either alone can
/// mislead: in draughts, the side about to take the last man has only that move.
#[derive(Clone, Copy)]
struct Foresight {
    lower: Correlation,
    higher: Correlation,
}

impl Foresight {
    fn of(endings: &[Ending], side: Side) -> Foresight {
        let by = |measure: fn(Guess) -> i32| {
            let pair = |it: &Ending| Some((measure(it.guesses[side]?), result(it, side)));
            Correlation::of(endings.iter().filter_map(pair))
        };
        let mut both = [by(|guess| guess.last.points()), by(|guess| guess.late_mean)];
        both.sort_by(|one, other| one.deviations.total_cmp(&other.deviations));
        Foresight { lower: both[0], higher: both[1] }
    }

    fn seems_wrong(self) -> bool {
        let Foresight { lower, higher } = self;
        lower.deviations <= -DOUBTFUL && lower.strength <= -WEAKEST && higher.deviations < LEANING
    }

    fn is_wrong(self) -> bool {
        self.seems_wrong()
            && self.lower.deviations <= -CERTAIN
            && self.higher.deviations <= -LEANING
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

/// Whether it leans the wrong way, but more games are needed to be sure.
pub(crate) fn is_unsettled(endings: &[Ending]) -> bool {
    Side::BOTH
        .into_iter()
        .map(|side| Foresight::of(endings, side))
        .any(|it| it.lower.deviations <= -LEANING && it.higher.deviations < 0.0 && !it.is_wrong())
}

pub(crate) fn favours_winners(endings: &[Ending]) -> bool {
    Side::BOTH.into_iter().all(|side| Foresight::of(endings, side).lower.deviations >= DOUBTFUL)
}

pub(crate) fn fault(endings: &[Ending], names: &BySide<String>) -> Option<(Node, Broken)> {
    let foresight = BySide::from_fn(|side| Foresight::of(endings, side));
    let points = |ending: &Ending, side: Side| ending.guesses[side].map(|it| it.last.points());
    let both = |it| points(it, Side::First).zip(points(it, Side::Second));
    let agreement = Correlation::of(endings.iter().filter_map(both));
    let is_worse =
        foresight[Side::First].lower.deviations < foresight[Side::Second].lower.deviations;
    let side = if is_worse { Side::First } else { Side::Second };
    let (worse, better, name) = (foresight[side], foresight[!side], &names[side]);
    let (promise, is_certain, finding) = if better.seems_wrong() {
        let finding = "the higher it is, the likelier the side to move is to lose: \
                       its sign is reversed, or the winner is swapped";
        (Promise::EvaluationFavoursWinner, worse.is_wrong(), finding.to_owned())
    } else if worse.seems_wrong() && agreement.deviations >= DOUBTFUL {
        let finding = format!(
            "the higher it is with {name} to move, the likelier {name} is to lose: \
             it seems to be always from {}'s view",
            names[!side]
        );
        (Promise::EvaluationIsForSideToMove, worse.is_wrong(), finding)
    } else if agreement.strength >= AGREEMENT && agreement.deviations >= CERTAIN {
        let finding =
            "it is much the same whichever side is to move: is it always from one's view?";
        (Promise::EvaluationIsForSideToMove, false, finding.to_owned())
    } else {
        return None;
    };
    let (node, score, fate) = worst_guess(endings, side)?;
    let detail = format!(
        "late in {} random games, {finding}\n\
         here, on {name}'s last turn, it gives {score}, and {name} {fate}",
        endings.len()
    );
    Some((node, Broken::unless_meant(promise, detail, !is_certain)))
}

/// The position in which the evaluation for `side` was farthest from the result.
fn worst_guess(endings: &[Ending], side: Side) -> Option<(Node, Score, &'static str)> {
    let guesses = endings.iter().filter_map(|it| Some((it.guesses[side]?, result(it, side))));
    let (guess, result) = guesses.min_by_key(|(guess, result)| guess.last.points() * result)?;
    Some((guess.node, guess.last, ["loses", "draws", "wins"][(result + 1) as usize]))
}
