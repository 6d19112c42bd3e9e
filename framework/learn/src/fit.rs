//! Fitting weights to samples, by mini-batch gradient descent on all threads.

use pulp::Arch;
use qipan_core::{FeatureSet, Rng};
use qipan_eval::Parameters;
use rayon::prelude::*;

use crate::gradient::Pass;
use crate::optimiser::{Optimiser, Pace};
use crate::samples::Sample;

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

/// Small random weights, with every sum starting where it can still rise and fall.
pub(crate) fn random_weights(set: &FeatureSet, width: usize, rng: &mut Rng) -> Parameters<f32> {
    let mut noise = |count, reach: f32| -> Vec<f32> {
        (0..count).map(|_| reach * (rng.below(2001) as f32 / 1000.0 - 1.0)).collect()
    };
    let rows = [noise(2 * set.count * width, 0.03), vec![0.3; width]].concat();
    Parameters { plain: vec![0.0; 2 * set.count + 1], rows, output: noise(2 * width, 0.2) }
}

pub(crate) struct Fit<'a> {
    pub(crate) set: &'a FeatureSet,
    pub(crate) samples: Vec<Sample<'a>>,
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
        let (mut optimiser, arch) = (Optimiser::new(weights, self.set), Arch::new());
        let (batch, steps, mut step) = (self.batch(), self.steps() as f32, 0.0);
        let decay = WEIGHT_DECAY * self.epochs as f32 / steps;
        for _ in 0..self.epochs {
            rng.shuffle(&mut self.samples);
            for batch in self.samples.chunks(batch) {
                let shares = batch.par_chunks(batch.len().div_ceil(gradients.len()));
                shares.zip(&mut gradients).for_each(|(samples, gradient)| {
                    let (symmetries, gradient) =
                        ((&self.set.symmetries[..], step as usize), Some(gradient));
                    arch.dispatch(Pass { weights, samples, symmetries, gradient });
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

/// The mean squared error of `weights` on `samples`.
pub(crate) fn loss(weights: &Parameters<f32>, samples: &[Sample]) -> f32 {
    let pass = |samples| {
        Arch::new().dispatch(Pass { weights, samples, symmetries: (&[], 0), gradient: None })
    };
    (samples.par_chunks(BATCH).map(pass).reduce(|| 0.0, |sum, loss| sum + loss)
        / samples.len().max(1) as f64) as f32
}
