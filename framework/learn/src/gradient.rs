//! The NNUE in floating point: the forward pass, the loss, and backpropagation.
//!
//! Only the rows of a position's features are read and written, which is what makes a fit on a
//! processor quick.

use pulp::{Simd, WithSimd};
use qipan_core::{Feature, Side};
use qipan_eval::{Parameters, TILE};

use crate::samples::Sample;

/// A value of 1 triples the odds.
const LN_3: f32 = 1.098_612_3;

type Tile = [f32; TILE];

/// Sums the squared errors of `samples`, and adds their gradients to `gradient` if there is one.
pub(crate) struct Pass<'a> {
    pub(crate) weights: &'a Parameters<f32>,
    pub(crate) samples: &'a [Sample<'a>],
    /// The symmetries, which samples are seen under by turns, and whose turn is first.
    pub(crate) symmetries: (&'a [Vec<u16>], usize),
    pub(crate) gradient: Option<&'a mut Parameters<f32>>,
}

impl WithSimd for Pass<'_> {
    type Output = f64;

    #[inline(always)]
    fn with_simd<S: Simd>(mut self, _: S) -> f64 {
        // Samples lie all over memory. Copied in one loop, they are fetched side by side.
        let mut features = Vec::new();
        self.samples.iter().for_each(|sample| features.extend_from_slice(sample.features));
        let (mut rest, mut loss, (symmetries, first)) = (&features[..], 0.0, self.symmetries);
        let mut position = Position {
            rows: Vec::new(),
            sums: vec![[0.0; TILE]; self.weights.output.len() / TILE],
        };
        for (place, sample) in self.samples.iter().enumerate() {
            let own = rest.split_off(..sample.features.len()).unwrap_or_default();
            position.set(own, symmetries.get((first + place) % (symmetries.len() + 1)));
            let expected = 1.0 / (1.0 + (-LN_3 * position.forward(self.weights)).exp());
            let error = expected - sample.target;
            loss += f64::from(error * error);
            if let Some(gradient) = &mut self.gradient {
                position.backpropagate(error * expected * (1.0 - expected), self.weights, gradient);
            }
        }
        loss
    }
}

struct Position {
    /// The row of each feature, as the side to move sees it.
    rows: Vec<usize>,
    /// The accumulators, clipped: that of the side to move, and then the opponent's.
    sums: Vec<Tile>,
}

impl Position {
    #[inline(always)]
    fn set(&mut self, features: &[Feature], symmetry: Option<&Vec<u16>>) {
        self.rows.clear();
        self.rows.extend(features.iter().map(|&feature| {
            let image =
                symmetry.map(|it| Feature::new(feature.owner(), it[feature.number()].into()));
            image.unwrap_or(feature).seen_by(Side::First)
        }));
    }

    #[inline(always)]
    fn forward(&mut self, weights: &Parameters<f32>) -> f32 {
        let (rows, output) = (weights.rows.as_chunks().0, weights.output.as_chunks::<TILE>().0);
        let (tiles, last) = (output.len() / 2, weights.plain.len() - 1);
        let mut lanes = [0.0; TILE];
        for tile in 0..tiles {
            let mut sums: [Tile; 2] = [rows[last * tiles + tile]; 2];
            for &row in &self.rows {
                add(&mut sums[0], &rows[row * tiles + tile]);
                add(&mut sums[1], &rows[(row ^ 1) * tiles + tile]);
            }
            for (viewer, sum) in sums.into_iter().enumerate() {
                let place = viewer * tiles + tile;
                for lane in 0..TILE {
                    let clipped = sum[lane].clamp(0.0, 1.0);
                    self.sums[place][lane] = clipped;
                    lanes[lane] += clipped * clipped * output[place][lane];
                }
            }
        }
        let plain: f32 = self.rows.iter().map(|&row| weights.plain[row]).sum();
        lanes.iter().sum::<f32>() + plain + weights.plain[last]
    }

    /// Adds the gradient of the last value, times `slope`.
    #[inline(always)]
    fn backpropagate(&self, slope: f32, weights: &Parameters<f32>, gradient: &mut Parameters<f32>) {
        let output = weights.output.as_chunks::<TILE>().0;
        let (tiles, last) = (output.len() / 2, weights.plain.len() - 1);
        let (rows, of_output) =
            (gradient.rows.as_chunks_mut().0, gradient.output.as_chunks_mut().0);
        for tile in 0..tiles {
            let (mut of_sums, mut squares) = ([[0.0; TILE]; 2], [0.0; TILE]);
            for (viewer, of_sum) in of_sums.iter_mut().enumerate() {
                let place = viewer * tiles + tile;
                for (lane, sum) in self.sums[place].into_iter().enumerate() {
                    squares[lane] = slope * sum * sum;
                    let rise = if sum < 1.0 { 2.0 * sum } else { 0.0 };
                    of_sum[lane] = slope * rise * output[place][lane];
                }
                add(&mut of_output[place], &squares);
                add(&mut rows[last * tiles + tile], of_sum);
            }
            for &row in &self.rows {
                add(&mut rows[row * tiles + tile], &of_sums[0]);
                add(&mut rows[(row ^ 1) * tiles + tile], &of_sums[1]);
            }
        }
        self.rows.iter().chain([&last]).for_each(|&row| gradient.plain[row] += slope);
    }
}

#[inline(always)]
fn add(sums: &mut Tile, terms: &Tile) {
    let mut result = *sums;
    for lane in 0..TILE {
        result[lane] += terms[lane];
    }
    *sums = result;
}

#[cfg(test)]
mod tests {
    use pulp::Arch;
    use qipan_core::{FeatureSet, Rng};

    use super::*;

    type Part = fn(&mut Parameters<f32>) -> &mut Vec<f32>;

    #[test]
    fn the_gradient_is_the_slope_of_the_loss() {
        let weights =
            crate::fit::random_weights(&FeatureSet::new("three", 3), 64, &mut Rng::new(1));
        let features = [(Side::First, 0), (Side::Second, 2), (Side::Second, 2)];
        let features = features.map(|(owner, number)| Feature::new(owner, number));
        let samples = &[Sample { features: &features, target: 0.9 }];
        let mut slopes = weights.clone();
        let parts: [Part; 3] = [|it| &mut it.plain, |it| &mut it.rows, |it| &mut it.output];
        parts.iter().for_each(|part| part(&mut slopes).fill(0.0));
        Arch::new().dispatch(Pass {
            weights: &weights,
            samples,
            symmetries: (&[], 0),
            gradient: Some(&mut slopes),
        });

        for part in parts {
            for (place, &slope) in part(&mut slopes).iter().enumerate() {
                let [lower, higher] = [-0.01, 0.01].map(|step| {
                    let mut weights = weights.clone();
                    part(&mut weights)[place] += step;
                    crate::fit::loss(&weights, samples)
                });
                // Adam ignores the scale of a gradient, so its constant factor is left out.
                assert!(((higher - lower) / 0.02 - 2.0 * LN_3 * slope).abs() < 1e-3);
            }
        }
    }
}
