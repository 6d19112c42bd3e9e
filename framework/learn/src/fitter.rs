//! One round's new weights: an evaluation, and for a game that has no features of its own, hints.

use qipan_core::{FeatureSet, Playable, Rng, Side};
use qipan_eval::{Describer, Hints, Model, Network, Parameters};

use crate::fit::{self, Fit};
use crate::inputs::Inputs;
use crate::samples::{Sample, Sampler};
use crate::survey::Survey;
use crate::symmetry::{self, Symmetry};
use crate::{Event, Phase, Plan, policy, schedule};

/// One game in so many is held out of the fit.
const HELD_OUT: usize = 25;
const USUAL_WIDTH: usize = 64;
/// A policy is fitted to the latest positions, up to this many.
pub(crate) const POLICY_POSITIONS: usize = 500_000;
const POLICY_EPOCHS: usize = 2;

/// All that stays the same from one round's fit to the next.
pub(crate) struct Fitter {
    game: &'static str,
    describer: Describer,
    set: FeatureSet,
    /// Every way to turn a sketch, whether the game allows it or not.
    turnings: Vec<Symmetry>,
    /// The hints that the first fit begins with.
    hints: Option<Hints>,
}

/// New weights, and how well they fit.
pub(crate) struct Fitted {
    pub(crate) network: Network,
    pub(crate) positions: usize,
    pub(crate) loss: f32,
    pub(crate) held_out_loss: f32,
    pub(crate) policy_accuracy: Option<f32>,
}

impl Fitter {
    /// For the game that begins with `start`, going on from `hints` if it has some.
    pub(crate) fn new<G: Playable>(
        start: &G,
        describer: Describer,
        hints: Option<&Hints>,
        plan: &Plan,
    ) -> Fitter {
        let game = G::info().name;
        if let Some(set) = G::feature_set() {
            return Fitter { game, describer, set, turnings: Vec::new(), hints: None };
        }
        let mut survey = Survey::of(start);
        let turnings = Symmetry::all(&start.view(), describer.kinds(), &survey.pieces(&describer));
        let hints = hints.cloned().or_else(|| {
            let mut hints = survey.hints(&describer)?;
            hints.symmetries = symmetry::ways(start);
            if plan.grows() {
                hints.tuning.push(("verdict_plies".into(), survey.verdict_plies(&describer)));
            }
            Some(hints)
        });
        let set = describer.view_set().expect("a game without features has a view's");
        Fitter { game, describer, set, turnings, hints }
    }

    pub(crate) fn sampler(&self, plan: &Plan) -> Sampler<'_> {
        Sampler {
            describer: &self.describer,
            hints: self.hints.as_ref(),
            result_share: plan.result_share,
        }
    }

    /// Improves on `best`, given the samples of each game of some rounds, the oldest first.
    pub(crate) fn fit(
        &self,
        best: Option<&Network>,
        rounds: &[&[Vec<Sample>]],
        (plan, round): (&Plan, usize),
        rng: &mut Rng,
        news: &dyn Fn(Event),
    ) -> Fitted {
        let quiet = |held_out: bool| -> Vec<&Sample> {
            let games = rounds.iter().flat_map(|&games| (1..).zip(games));
            let games = games.filter(|(number, _)| (number % HELD_OUT == 2) == held_out);
            games.flat_map(|it| it.1).filter(|sample| sample.is_quiet).collect()
        };
        let (samples, held_out) = (quiet(false), quiet(true));
        let mut model = self.first_model(best, plan, samples.len(), rng);
        if let Some((hints, best)) = model.hints.as_mut().zip(best) {
            hints.symmetries |= self.swaps(hints.symmetries, &best.parameters(), &samples);
        }
        let symmetries = self.symmetries(model.hints.as_ref().map_or(1, |hints| hints.symmetries));
        let inputs = self.inputs(&symmetries);

        let mut fit = Fit { inputs, samples, epochs: plan.epochs };
        news(Event::Began { round, phase: Phase::Fitting, work: fit.steps() });
        fit.run(&mut model.value, rng, || news(Event::Advanced));
        let policy_accuracy = model.hints.as_mut().map(|hints| {
            let latest =
                rounds.iter().copied().flatten().rev().flatten().filter(|it| !it.steps.is_empty());
            let latest = Vec::from_iter(latest.take(POLICY_POSITIONS));
            policy::fit(hints, &model.value, inputs, &latest, POLICY_EPOCHS * latest.len(), rng)
        });
        let network = self.network(&model);
        let [loss, held_out_loss] =
            [&fit.samples, &held_out].map(|it| fit::loss(&network.parameters(), inputs, it));
        Fitted { network, positions: fit.samples.len(), loss, held_out_loss, policy_accuracy }
    }

    pub(crate) fn network(&self, model: &Model) -> Network {
        Network::from_model(self.game, self.describer.name(), model)
    }

    /// What the fit begins with: the best weights, as wide as they are now to be.
    fn first_model(
        &self,
        best: Option<&Network>,
        plan: &Plan,
        positions: usize,
        rng: &mut Rng,
    ) -> Model {
        let least =
            if plan.grows() && self.hints.is_some() { schedule::width(positions) } else { 0 };
        let width = plan.width.unwrap_or(best.map_or(USUAL_WIDTH, Network::width).max(least));
        let mut random = || fit::random_weights(&self.set, width, rng);
        let mut model = Model::from(match best.map(Network::parameters) {
            Some(best) if best.width() == width => best,
            Some(best) if (1..width).contains(&best.width()) => fit::widened(best, random()),
            _ => random(),
        });
        model.hints = best.and_then(Network::hints).or(self.hints.as_ref()).cloned();
        model
    }

    fn symmetries(&self, ways: u16) -> Vec<&Symmetry> {
        self.turnings.iter().filter(|it| it.number == 0 || ways >> it.number & 1 == 1).collect()
    }

    fn inputs<'a>(&'a self, symmetries: &'a [&'a Symmetry]) -> Inputs<'a> {
        Inputs { describer: &self.describer, set: &self.set, symmetries }
    }

    /// The ways to swap the sides, if `ways` has none and `weights` vouch for one.
    ///
    /// The weights know each side apart. If the sides are alike, they judge a position nearly as
    /// well from the other side's seat, and if not, hardly better than by guessing.
    fn swaps(&self, ways: u16, weights: &Parameters<f32>, samples: &[&Sample]) -> u16 {
        const LOOKED_AT: usize = 20_000;
        let swaps = self.turnings.iter().filter(|it| it.swaps_sides());
        if swaps.clone().any(|it| ways >> it.number & 1 == 1) {
            return 0;
        }
        let samples = &samples[samples.len().saturating_sub(LOOKED_AT)..];
        let skill = |symmetry: &Symmetry| -> f32 {
            // Each side apart, since what the weights expect of a side's turn as such may not carry over.
            let of_side = |side| {
                let samples = Vec::from_iter(samples.iter().copied().filter(|it| it.turn == side));
                correlation(
                    &fit::expectations(weights, self.inputs(&[symmetry]), &samples),
                    &samples,
                )
            };
            (of_side(Side::First) + of_side(Side::Second)) / 2.0
        };
        let plain = skill(&self.turnings[0]);
        let best =
            swaps.clone().map(|it| (it, skill(it))).max_by(|one, other| one.1.total_cmp(&other.1));
        let Some((best, _)) = best.filter(|best| plain > 0.4 && best.1 > 0.7 * plain) else {
            return 0;
        };
        let kept = self.symmetries(ways);
        let is_equivalent = |swap: &&Symmetry| kept.iter().any(|then| swap.is_same_as(best, then));
        swaps.filter(is_equivalent).fold(0, |ways, swap| ways | 1 << swap.number)
    }
}

/// Pearson's correlation of what was `expected` of `samples` with their targets, or 0 if it has none.
fn correlation(expected: &[f32], samples: &[&Sample]) -> f32 {
    let centred = |values: Vec<f32>| {
        let mean = values.iter().sum::<f32>() / values.len() as f32;
        Vec::from_iter(values.into_iter().map(|value| value - mean))
    };
    let (one, other) =
        (centred(expected.into()), centred(samples.iter().map(|it| it.target).collect()));
    let dot = |one: &[f32], other: &[f32]| one.iter().zip(other).map(|(x, y)| x * y).sum::<f32>();
    dot(&one, &other) / (dot(&one, &one) * dot(&other, &other)).sqrt().max(f32::MIN_POSITIVE)
}
