//! Fitting weights to samples, by mini-batch gradient descent on all threads.

use std::hint::black_box;

use pulp::Arch;
use qipan_core::{FeatureSet, Rng};
use qipan_eval::Parameters;
use rayon::prelude::*;

use crate::gradient::Pass;
use crate::inputs::{Inputs, Scratch};
use crate::optimiser::{Optimiser, Pace};
use crate::samples::{Sample, Seen};

/// The most samples to a step.
const BATCH: usize = 4096;
/// With few samples, batches are made smaller until a fit has this many steps.
const FEWEST_STEPS: usize = 2000;
const SMALLEST_BATCH: usize = 64;
/// The learning rate at its height. It warms up over the first steps, and then decays linearly to
/// 0.
const LEARNING_RATE: f32 = 0.002;
const WARMUP_STEPS: f32 = 100.0;
/// Weight decay: how much weights shrink in one epoch, at that rate. It is what keeps a network
/// from overfitting.
const WEIGHT_DECAY: f32 = 0.5;
/// A loss is measured on no more samples than this.
const MOST_MEASURED: usize = 100_000;

/// Small random weights, with every sum starting where it can still rise and fall.
pub(crate) fn random_weights(set: &FeatureSet, width: usize, rng: &mut Rng) -> Parameters<f32> {
    let mut noise = |count, reach: f32| -> Vec<f32> {
        (0..count).map(|_| reach * (rng.below(2001) as f32 / 1000.0 - 1.0)).collect()
    };
    let rows = [noise(2 * set.count * width, 0.03), vec![0.3; width]].concat();
    Parameters { plain: vec![0.0; 2 * set.count + 1], rows, output: noise(2 * width, 0.2) }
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

pub(crate) struct Fit<'a> {
    pub(crate) inputs: Inputs<'a>,
    pub(crate) samples: Vec<&'a Sample>,
    pub(crate) epochs: usize,
}

impl Fit<'_> {
    fn batch(&self) -> usize {
        (self.samples.len() * self.epochs / FEWEST_STEPS).clamp(SMALLEST_BATCH, BATCH)
    }

    pub(crate) fn steps(&self) -> usize {
        self.samples.len().div_ceil(self.batch()) * self.epochs
    }

    /// Improves `weights`, calling `stepped` after each step.
    pub(crate) fn run(&mut self, weights: &mut Parameters<f32>, rng: &mut Rng, stepped: impl Fn()) {
        let zeros = |part: &[f32]| vec![0.0; part.len()];
        let (plain, rows, output) =
            (zeros(&weights.plain), zeros(&weights.rows), zeros(&weights.output));
        let mut gradients = vec![Parameters { plain, rows, output }; rayon::current_num_threads()];
        let (mut optimiser, arch) = (Optimiser::new(weights, self.inputs.set), Arch::new());
        let (batch, steps, mut step) = (self.batch(), self.steps() as f32, 0.0);
        let decay = WEIGHT_DECAY * self.epochs as f32 / steps;
        for _ in 0..self.epochs {
            rng.shuffle(&mut self.samples);
            for batch in self.samples.chunks(batch) {
                let shares = batch.par_chunks(batch.len().div_ceil(gradients.len()));
                shares.zip(&mut gradients).for_each(|(samples, gradient)| {
                    pass(weights, self.inputs, samples, step as usize, Some(gradient));
                });
                step += 1.0;
                let share = (step / WARMUP_STEPS).min(1.0 - step / steps);
                let pace = Pace { rate: LEARNING_RATE * share, decay: decay * share };
                arch.dispatch(
                    #[inline(always)]
                    || optimiser.step(weights, &mut gradients, pace),
                );
                stepped();
            }
        }
    }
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
    samples.par_chunks(BATCH).flat_map_iter(|it| pass(weights, inputs, it, 0, None)).collect()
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
