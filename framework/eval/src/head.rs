//! The head of a pattern network: a few small dense layers, which turn the pooled sums of all the
//! cells into a value, and into the weights by which the policy then judges each cell.
//!
//! It is in floating point, but only adds, multiplies and takes roots, in a fixed order. So it too gives the
//! same result on every machine.

/// The numbers in a tile, and in each hidden layer.
pub(crate) const TILE: usize = 32;

/// So many numbers are worked on together.
pub type Lanes = [f32; TILE];

/// The weights of the head for one side to move. Each layer is a row for each input, and then its
/// biases.
#[derive(Debug)]
#[non_exhaustive]
pub struct Head<T> {
    /// From the pooled sums of the side to move, and then of the opponent, to the hidden layer.
    pub first: T,
    /// From that to a second, for the value alone.
    pub second: T,
    /// From the hidden layer to the policy's weights: one such layer for each tile of the width.
    pub policy: T,
    /// Two rows: the weights of the second layer in the value, and of the first in every logit.
    pub output: T,
}

/// The rows of a layer that follows a hidden one.
const LAYER: usize = TILE + 1;

impl Head<usize> {
    /// The input for a sum of the pool. By its root, the first cell of a kind counts for more than
    /// the tenth.
    #[inline(always)]
    pub fn input(sum: f32) -> f32 {
        (0.25 * sum + 0.05).sqrt() - 0.5
    }

    /// The derivative of that, given the `input`.
    #[inline(always)]
    pub fn input_slope(input: f32) -> f32 {
        0.125 / (input + 0.5)
    }

    fn rows(width: usize) -> Head<usize> {
        Head { first: 2 * width + 1, second: LAYER, policy: width / TILE * LAYER, output: 2 }
    }

    /// How many numbers the heads of both sides have together.
    pub fn length(width: usize) -> usize {
        let Head { first, second, policy, output } = Head::rows(width);
        2 * (first + second + policy + output) * TILE
    }
}

impl<'a> Head<&'a [Lanes]> {
    /// The head of the side with the index `side`, among the `numbers` of both.
    #[inline(always)]
    pub fn of(numbers: &'a [f32], width: usize, side: usize) -> Self {
        let (rows, all) = (Head::rows(width), numbers.as_chunks().0);
        let (first, rest) = all[side * all.len() / 2..].split_at(rows.first);
        let (second, rest) = rest.split_at(rows.second);
        let (policy, rest) = rest.split_at(rows.policy);
        Head { first, second, policy, output: &rest[..rows.output] }
    }

    /// The two hidden layers for `inputs`, after their ReLU.
    #[inline(always)]
    pub fn hidden(&self, inputs: &[f32]) -> [Lanes; 2] {
        let first = relu(layer(self.first, inputs));
        [first, relu(layer(self.second, &first))]
    }

    /// The value, and what every logit has in common.
    #[inline(always)]
    pub fn outputs(&self, [first, second]: &[Lanes; 2]) -> (f32, f32) {
        (dot(&self.output[0], second), dot(&self.output[1], first))
    }

    /// The policy's weights for one `tile` of a cell's sums.
    #[inline(always)]
    pub fn policy_weights(&self, [first, _]: &[Lanes; 2], tile: usize) -> Lanes {
        layer(&self.policy[tile * LAYER..][..LAYER], first)
    }
}

impl<'a> Head<&'a mut [Lanes]> {
    /// The same as [`of`](Head::of), to be written to.
    #[inline(always)]
    pub fn of_mut(numbers: &'a mut [f32], width: usize, side: usize) -> Self {
        let (rows, all) = (Head::rows(width), numbers.as_chunks_mut().0);
        let start = side * all.len() / 2;
        let (first, rest) = all[start..].split_at_mut(rows.first);
        let (second, rest) = rest.split_at_mut(rows.second);
        let (policy, rest) = rest.split_at_mut(rows.policy);
        Head { first, second, policy, output: &mut rest[..rows.output] }
    }
}

#[inline(always)]
fn layer(rows: &[Lanes], inputs: &[f32]) -> Lanes {
    // Two sums, so that each addition need not wait for the last.
    let (mut even, mut odd) = (rows[inputs.len()], [0.0; TILE]);
    for (rows, inputs) in rows.as_chunks::<2>().0.iter().zip(inputs.as_chunks::<2>().0) {
        for lane in 0..TILE {
            even[lane] += inputs[0] * rows[0][lane];
        }
        for lane in 0..TILE {
            odd[lane] += inputs[1] * rows[1][lane];
        }
    }
    for lane in 0..TILE {
        even[lane] += odd[lane];
    }
    even
}

#[inline(always)]
fn relu(mut sums: Lanes) -> Lanes {
    for sum in &mut sums {
        *sum = if *sum > 0.0 { *sum } else { 0.0 };
    }
    sums
}

/// The dot product, added up by halves.
#[inline(always)]
pub fn dot(one: &Lanes, other: &Lanes) -> f32 {
    let mut sums = [0.0; 8];
    for (one, other) in one.as_chunks::<8>().0.iter().zip(other.as_chunks::<8>().0) {
        for lane in 0..8 {
            sums[lane] += one[lane] * other[lane];
        }
    }
    // Or the compiler would fit the loop to the last steps, and use two lanes of the eight.
    let sums = std::hint::black_box(sums);
    let four = [sums[0] + sums[4], sums[1] + sums[5], sums[2] + sums[6], sums[3] + sums[7]];
    (four[0] + four[2]) + (four[1] + four[3])
}
