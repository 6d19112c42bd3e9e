//! NNUE inference: the incremental update of the accumulator, and the output layer.
//!
//! It is written once, as plain loops over [`Tile`]s. `pulp` has them compiled again for each set of
//! SIMD instructions, and picks at run time. All of it is quantised to whole numbers, so neither
//! the instructions nor the order of the moves can change a result.

use pulp::{Arch, Scalar, Simd, WithSimd};
use qipan_core::{BySide, Feature, Features, Side};

use crate::network::{Network, OUTPUT_ONE, PLAIN_ONE, ROW_ONE, TILE, Tile};

/// The value that triples the odds. A clipped sum is squared to 12 bits before it is weighed.
pub(crate) const VALUE_ONE: i64 = (OUTPUT_ONE as i64) << 12;

/// The rows of a position's features, added up from each side's perspective.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Accumulator {
    tiles: Vec<BySide<Tile>>,
    plain: BySide<i32>,
}

impl Accumulator {
    /// Leaves only the biases, as for a position without features. A refresh starts here.
    pub(crate) fn reset(&mut self, network: &Network) {
        let biases = &network.rows[network.rows.len() - network.tiles()..];
        self.tiles.clear();
        self.tiles.extend(biases.iter().map(|&tile| BySide::new(tile, tile)));
        self.plain = BySide::from_fn(|_| network.plain[network.plain.len() - 1].into());
    }

    /// Fills `sums` with the first of those of `side`, clipped, from 0 to 127.
    #[inline]
    pub(crate) fn read(&self, side: Side, sums: &mut [i16]) {
        for (sums, tile) in sums.as_chunks_mut::<TILE>().0.iter_mut().zip(&self.tiles) {
            for (sum, whole) in sums.iter_mut().zip(tile[side].0) {
                *sum = whole.clamp(0, ROW_ONE - 1) >> 3;
            }
        }
    }

    /// Takes in `changes`, and returns the value for the side `turn`.
    #[inline(never)]
    pub(crate) fn update(
        &mut self,
        arch: Arch,
        network: &Network,
        changes: &Features,
        turn: Side,
    ) -> i64 {
        dispatch(arch, Update { accumulator: self, network, changes, turn })
    }
}

/// Runs `work` with the instructions of `arch`. A WebAssembly module has only those that it is compiled
/// for, and is spared the other copies.
#[inline(always)]
pub(crate) fn dispatch<W: WithSimd>(arch: Arch, work: W) -> W::Output {
    if cfg!(target_family = "wasm") { work.with_simd(Scalar::new()) } else { arch.dispatch(work) }
}

struct Update<'a> {
    accumulator: &'a mut Accumulator,
    network: &'a Network,
    changes: &'a Features,
    turn: Side,
}

impl WithSimd for Update<'_> {
    type Output = i64;

    #[inline(always)]
    fn with_simd<S: Simd>(self, _: S) -> i64 {
        let Update { accumulator, network, changes, turn } = self;
        for (features, sign) in [(&changes.added, 1), (&changes.removed, -1)] {
            let (mut first, mut second) = (0_i32, 0_i32);
            for feature in features {
                first += i32::from(network.plain[feature.seen_by(Side::First)]);
                second += i32::from(network.plain[feature.seen_by(Side::Second)]);
            }
            accumulator.plain[Side::First] += sign * first;
            accumulator.plain[Side::Second] += sign * second;
        }
        // A tile at a time, so that its sums stay in registers through all the changes.
        let (tiles, mut lanes) = (network.tiles(), [0_i32; TILE / 2]);
        for (tile, stored) in accumulator.tiles.iter_mut().enumerate() {
            let row =
                |feature: &Feature, viewer| &network.rows[feature.seen_by(viewer) * tiles + tile];
            let (mut first, mut second) = (stored[Side::First], stored[Side::Second]);
            for feature in &changes.added {
                combine(&mut first, row(feature, Side::First), i16::wrapping_add);
                combine(&mut second, row(feature, Side::Second), i16::wrapping_add);
            }
            for feature in &changes.removed {
                combine(&mut first, row(feature, Side::First), i16::wrapping_sub);
                combine(&mut second, row(feature, Side::Second), i16::wrapping_sub);
            }
            *stored = BySide::new(first, second);
            screlu_dot(&stored[turn], &network.output[tile], &mut lanes);
            screlu_dot(&stored[!turn], &network.output[tiles + tile], &mut lanes);
        }
        let hidden = lanes.into_iter().fold(0, i32::wrapping_add);
        i64::from(hidden) + i64::from(accumulator.plain[turn]) * (VALUE_ONE / i64::from(PLAIN_ONE))
    }
}

#[inline(always)]
pub(crate) fn combine(sums: &mut Tile, row: &Tile, operation: impl Fn(i16, i16) -> i16) {
    for (sum, weight) in sums.0.iter_mut().zip(row.0) {
        *sum = operation(*sum, weight);
    }
}

/// The output layer over SCReLU, the squared clipped ReLU of `sums`. Neighbours are added in pairs,
/// as processors do in one step.
#[inline(always)]
fn screlu_dot(sums: &Tile, weights: &Tile, totals: &mut [i32; TILE / 2]) {
    let mut squares = [0_i16; TILE];
    for (square, sum) in squares.iter_mut().zip(sums.0) {
        let byte = sum.clamp(0, ROW_ONE - 1) as u16 >> 2;
        *square = ((byte * byte) >> 4) as i16;
    }
    for (pair, total) in totals.iter_mut().enumerate() {
        let product = |lane: usize| i32::from(squares[lane]) * i32::from(weights.0[lane]);
        *total = total.wrapping_add(product(2 * pair) + product(2 * pair + 1));
    }
}
