//! The NNUE in floating point: the forward pass, the loss, and backpropagation.
//!
//! Only the rows of a position's features are read and written, which is what makes a fit on a
//! processor quick.

use pulp::{Simd, WithSimd};
use qipan_eval::{Parameters, TILE};

/// A value of 1 triples the odds.
pub(crate) const LN_3: f32 = 1.098_612_3;

type Tile = [f32; TILE];

/// Finds the points to expect in some positions, and adds the gradients of their squared errors to
/// `gradient` if there is one.
pub(crate) struct Pass<'a> {
    pub(crate) weights: &'a Parameters<f32>,
    /// The rows of all the positions, one after another.
    pub(crate) rows: &'a [u16],
    /// For each position, how many of the rows are its, and its target.
    pub(crate) positions: &'a [(usize, f32)],
    pub(crate) gradient: Option<&'a mut Parameters<f32>>,
}

impl WithSimd for Pass<'_> {
    type Output = Vec<f32>;

    #[inline(always)]
    fn with_simd<S: Simd>(mut self, _: S) -> Vec<f32> {
        let mut position = Position {
            rows: Vec::new(),
            sums: vec![[0.0; TILE]; self.weights.output.len() / TILE],
        };
        let mut expectations = Vec::with_capacity(self.positions.len());
        for &(count, target) in self.positions {
            position.rows.clear();
            position.rows.extend(
                self.rows.split_off(..count).into_iter().flatten().map(|&it| usize::from(it)),
            );
            let expected = 1.0 / (1.0 + (-LN_3 * position.forward(self.weights)).exp());
            let error = expected - target;
            expectations.push(expected);
            if let Some(gradient) = &mut self.gradient {
                position.backpropagate(error * expected * (1.0 - expected), self.weights, gradient);
            }
        }
        expectations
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
        let pass = |weights: &Parameters<f32>, gradient: Option<&mut Parameters<f32>>| {
            let expected = Arch::new().dispatch(Pass {
                weights,
                rows: &[0, 5, 5],
                positions: &[(3, 0.9)],
                gradient,
            });
            (expected[0] - 0.9).powi(2)
        };
        let mut slopes = weights.clone();
        let parts: [Part; 3] = [|it| &mut it.plain, |it| &mut it.rows, |it| &mut it.output];
        parts.iter().for_each(|part| part(&mut slopes).fill(0.0));
        pass(&weights, Some(&mut slopes));

        for part in parts {
            for (place, &slope) in part(&mut slopes).iter().enumerate() {
                let [lower, higher] = [-0.01, 0.01].map(|step| {
                    let mut weights = weights.clone();
                    part(&mut weights)[place] += step;
                    pass(&weights, None)
                });
                // Adam ignores the scale of a gradient, so its constant factor is left out.
                assert!(((higher - lower) / 0.02 - 2.0 * LN_3 * slope).abs() < 1e-3);
            }
        }
    }
}
