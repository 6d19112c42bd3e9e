//! Fitting a pattern network, to whole games at a time.

use pulp::Arch;
use qipan_core::{FeatureSet, Rng};
use qipan_eval::{Head, Model, Parameters, TILE};

use crate::cell_gradient::{Marks, Pass};
use crate::descent::{Descent, Regime, noise};
use crate::optimiser::Pace;
use crate::samples::Sample;

/// Its items are games.
pub(crate) const REGIME: Regime = Regime {
    batch: 4..=32,
    fewest_steps: 8_000,
    pace: Pace { rate: 0.003, decay: 1.0, output_decay: 0.2 },
};
/// A loss is measured on no more games than this.
const MOST_MEASURED: usize = 3_000;

/// Small random weights.
pub(crate) fn random_model(set: &FeatureSet, width: usize, rng: &mut Rng) -> Model {
    let (plain, output) = (vec![0.0; 2 * set.count + 1], vec![0.0; 2 * width]);
    let rows = Vec::from_iter(noise(plain.len() * width, 0.03, rng).iter().map(|it| it + 0.01));
    let mut model = Model::from(Parameters { plain, rows, output });
    model.head = noise(Head::length(width), 1.0 / (TILE as f32).sqrt(), rng);
    model
}

/// Improves `model`, calling `stepped` after each step.
pub(crate) fn fit(
    model: &mut Model,
    descent: Descent,
    games: &mut [&[Sample]],
    rng: &mut Rng,
    stepped: &dyn Fn(),
) {
    let mut weights = with_head(model);
    descent.run(&mut weights, games, rng, stepped, &|weights, games, _, gradient| {
        Arch::new().dispatch(Pass { weights, games, gradient: Some(gradient) });
    });
    (model.value.rows, model.head) = (weights.rows, weights.output);
}

/// How well `model` judges `games`, of which enough are looked at to tell.
pub(crate) fn marks(model: &Model, games: &[&[Sample]]) -> Marks {
    let games = &Vec::from_iter(games.iter().copied().step_by(games.len() / MOST_MEASURED + 1));
    Arch::new().dispatch(Pass { weights: &with_head(model), games, gradient: None })
}

fn with_head(model: &Model) -> Parameters<f32> {
    Parameters { output: model.head.clone(), ..model.value.clone() }
}
