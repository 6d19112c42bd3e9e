//! Fitting an NNUE to samples.

use std::hint::black_box;

use pulp::Arch;
use qipan_core::{FeatureSet, Rng};
use qipan_eval::Parameters;
use rayon::prelude::*;

use crate::descent::{Descent, Regime, noise};
use crate::gradient::Pass;
use crate::inputs::{Inputs, Scratch};
use crate::optimiser::Pace;
use crate::samples::{Sample, Seen};

pub(crate) const REGIME: Regime = Regime {
    batch: 64..=4096,
    fewest_steps: 2_000,
    pace: Pace { rate: 0.002, decay: 1.0, output_decay: 1.0 },
};
/// A loss is measured on no more samples than this.
const MOST_MEASURED: usize = 100_000;

/// Small random weights, with every sum starting where it can still rise and fall.
pub(crate) fn random_weights(set: &FeatureSet, width: usize, rng: &mut Rng) -> Parameters<f32> {
    let rows = [noise(2 * set.count * width, 0.03, rng), vec![0.3; width]].concat();
    Parameters { plain: vec![0.0; 2 * set.count + 1], rows, output: noise(2 * width, 0.2, rng) }
}

/// `narrow` with the further sums of `wide`, which count for nothing until they are fitted.
pub(crate) fn widened(narrow: Parameters<f32>, mut wide: Parameters<f32>) -> Parameters<f32> {
    let (kept, width) = (narrow.width(), wide.width());
    wide.output.fill(0.0);
    for (part, old) in [(&mut wide.rows, &narrow.rows), (&mut wide.output, &narrow.output)] {
        for (row, old) in part.chunks_mut(width.max(1)).zip(old.chunks(kept.max(1))) {
            row[..kept].copy_from_slice(old);
        }
    }
    Parameters { plain: narrow.plain, ..wide }
}

/// Improves `weights`, calling `stepped` after each step.
pub(crate) fn fit(
    weights: &mut Parameters<f32>,
    (descent, inputs): (Descent, Inputs),
    samples: &mut [&Sample],
    rng: &mut Rng,
    stepped: &dyn Fn(),
) {
    descent.run(weights, samples, rng, stepped, &|weights, samples, step, gradient| {
        pass(weights, inputs, samples, step, Some(gradient));
    });
}

/// The mean squared error of `weights` on `samples`, of which enough are looked at to tell.
pub(crate) fn loss(weights: &Parameters<f32>, inputs: Inputs, samples: &[&Sample]) -> f32 {
    let samples =
        Vec::from_iter(samples.iter().copied().step_by(samples.len() / MOST_MEASURED + 1));
    let errors = expectations(weights, inputs, &samples).into_iter().zip(&samples);
    let total: f64 =
        errors.map(|(expected, sample)| f64::from(expected - sample.target).powi(2)).sum();
    (total / samples.len().max(1) as f64) as f32
}

/// The points that `weights` expect for the side to move in each of `samples`.
pub(crate) fn expectations(
    weights: &Parameters<f32>,
    inputs: Inputs,
    samples: &[&Sample],
) -> Vec<f32> {
    samples
        .par_chunks(*REGIME.batch.end())
        .flat_map_iter(|it| pass(weights, inputs, it, 0, None))
        .collect()
}

/// A [`Pass`] over `samples`, seen under the symmetries by turns from the `first`.
fn pass(
    weights: &Parameters<f32>,
    inputs: Inputs,
    samples: &[&Sample],
    first: usize,
    gradient: Option<&mut Parameters<f32>>,
) -> Vec<f32> {
    // Samples lie all over memory. Touched in one short loop, they are fetched side by side.
    black_box(samples.iter().fold(0, |sum, sample| match &sample.seen {
        Seen::Features(features) => sum ^ features.first().map_or(0, |it| it.number()),
        Seen::Cells { .. } => sum,
        Seen::Sketch(sketch) => {
            sum ^ usize::from(sketch.bytes[0] ^ sketch.bytes[sketch.bytes.len() - 1])
        }
    }));
    let (mut rows, mut scratch) = (Vec::new(), Scratch::default());
    let positions = Vec::from_iter((first..).zip(samples).map(|(way, sample)| {
        let before = rows.len();
        inputs.add_rows(sample, way, &mut scratch, &mut rows);
        (rows.len() - before, sample.target)
    }));
    Arch::new().dispatch(Pass { weights, rows: &rows, positions: &positions, gradient })
}
