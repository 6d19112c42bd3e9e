//! Inference for a pattern network, which gives a value and a policy.
//!
//! Each cell adds up the rows of its four patterns, from each side's perspective, and clips the sums.
//! That is where lines that cross count for more than each alone. The cells are pooled by adding them
//! up, so only those that a move has changed need be looked at. The [`Head`] turns the pool into a
//! value, and a move's logit weighs the sums of its own cell.

use pulp::{Arch, Simd, WithSimd};
use qipan_core::{BySide, CellPatterns, Side};

use crate::accumulator::{combine, dispatch};
use crate::head::Head;
use crate::network::{Network, ROW_ONE, TILE, Tile};

/// The whole number that stands for 1 in a cell's clipped sums. The pool has room for 512 of them.
const CELL_ONE: i16 = 128;
/// The same in the policy's weights.
const POLICY_ONE: f32 = 256.0;
const ZEROS: Tile = Tile([0; TILE]);

/// What a network makes of the cells of one position.
#[derive(Clone)]
pub(crate) struct Cells {
    seen: Vec<CellPatterns>,
    /// By cell, and then by tile.
    sums: Vec<BySide<Tile>>,
    pool: Vec<BySide<Tile>>,
    changed: Vec<u16>,
    inputs: Vec<f32>,
    policy: Vec<Tile>,
    common_logit: f32,
}

impl Cells {
    /// For a board of `count` cells that count for nothing.
    #[cold]
    pub(crate) fn new(network: &Network, count: usize) -> Cells {
        let zeros = |cells: usize| vec![BySide::new(ZEROS, ZEROS); cells * network.tiles()];
        Cells {
            seen: vec![CellPatterns::default(); count],
            sums: zeros(count),
            pool: zeros(1),
            changed: vec![0; count],
            inputs: vec![0.0; 2 * network.width()],
            policy: vec![ZEROS; network.tiles()],
            common_logit: 0.0,
        }
    }

    /// Turns to the position that has `patterns`, and returns its value for the side `turn`.
    #[inline(never)]
    pub(crate) fn update(
        &mut self,
        arch: Arch,
        network: &Network,
        patterns: &[CellPatterns],
        turn: Side,
    ) -> f32 {
        dispatch(arch, Update { cells: self, network, patterns, turn })
    }

    /// The natural logarithm of the chance that the best move of `turn` is on `cell`.
    #[inline]
    pub(crate) fn logit(&self, cell: usize, turn: Side) -> f32 {
        let mut total = 0_i32;
        for (sums, weights) in self.sums[cell * self.policy.len()..].iter().zip(&self.policy) {
            for lane in 0..TILE {
                total += i32::from(sums[turn].0[lane]) * i32::from(weights.0[lane]);
            }
        }
        total as f32 / (POLICY_ONE * f32::from(CELL_ONE)) + self.common_logit
    }
}

struct Update<'a> {
    cells: &'a mut Cells,
    network: &'a Network,
    patterns: &'a [CellPatterns],
    turn: Side,
}

impl WithSimd for Update<'_> {
    type Output = f32;

    #[inline(always)]
    fn with_simd<S: Simd>(self, _: S) -> f32 {
        let Update { cells, network, patterns, turn } = self;
        let (changes, tiles) =
            (note_changes(&mut cells.seen, patterns, &mut cells.changed), network.tiles());
        let (rows, changed) = (&network.rows[..], &cells.changed[..changes]);
        for tile in 0..tiles {
            let (sums, pool) = (&mut cells.sums[..], &mut cells.pool[tile]);
            let (mut first, mut second) = (pool[Side::First], pool[Side::Second]);
            for &cell in changed {
                let patterns = patterns[usize::from(cell)];
                let old = &mut sums[usize::from(cell) * tiles + tile];
                let row = |place: usize| &rows[place * tiles + tile];
                replace(&mut old[Side::First], clipped(patterns, Side::First, row), &mut first);
                replace(&mut old[Side::Second], clipped(patterns, Side::Second, row), &mut second);
            }
            *pool = BySide::new(first, second);
            for (half, viewer) in [turn, !turn].into_iter().enumerate() {
                let inputs = &mut cells.inputs.as_chunks_mut::<TILE>().0[half * tiles + tile];
                for (input, sum) in inputs.iter_mut().zip(pool[viewer].0) {
                    *input = Head::input(f32::from(sum as u16) / f32::from(CELL_ONE));
                }
            }
        }
        let head = Head::of(&network.head.0, network.width(), turn.index());
        let hidden = head.hidden(&cells.inputs);
        for (tile, rounded) in cells.policy.iter_mut().enumerate() {
            for (whole, weight) in rounded.0.iter_mut().zip(head.policy_weights(&hidden, tile)) {
                *whole = to_whole(weight * POLICY_ONE);
            }
        }
        let value;
        (value, cells.common_logit) = head.outputs(&hidden);
        value
    }
}

/// Lists the cells of `patterns` that differ from those last `seen`, and returns how many do.
#[inline(always)]
fn note_changes(
    seen: &mut [CellPatterns],
    patterns: &[CellPatterns],
    changed: &mut [u16],
) -> usize {
    const RUN: usize = 32;
    let mut count = 0;
    for (run, (old, new)) in seen.chunks(RUN).zip(patterns.chunks(RUN)).enumerate() {
        let bit = |(place, (old, new)): (u64, (&CellPatterns, &CellPatterns))| {
            u64::from(old != new) << place
        };
        let mut differences = (0..).zip(old.iter().zip(new)).map(bit).fold(0, |all, it| all | it);
        while differences != 0 {
            changed[count] = (run * RUN) as u16 + differences.trailing_zeros() as u16;
            (count, differences) = (count + 1, differences & (differences - 1));
        }
    }
    seen.copy_from_slice(patterns);
    count
}

/// The sum of the rows of a cell's `patterns`, in [`CELL_ONE`]ths, clipped to between 0 and 1.
#[inline(always)]
fn clipped<'a>(patterns: CellPatterns, viewer: Side, row: impl Fn(usize) -> &'a Tile) -> Tile {
    const STEP: i16 = ROW_ONE / CELL_ONE;
    let mut sums = Tile([STEP / 2; TILE]);
    for feature in patterns.features() {
        combine(&mut sums, row(feature.seen_by(viewer)), i16::wrapping_add);
    }
    let most = Tile([if patterns.is_background() { 0 } else { CELL_ONE - 1 }; TILE]);
    combine(&mut sums, &most, |sum, most| (sum >> STEP.ilog2()).max(0).min(most));
    sums
}

/// Puts a cell's `new` sums in the place of its `old` ones, there and in the `pool`.
#[inline(always)]
fn replace(old: &mut Tile, new: Tile, pool: &mut Tile) {
    combine(pool, old, i16::wrapping_sub);
    combine(pool, &new, i16::wrapping_add);
    *old = new;
}

/// Rounds a number that fits. Unlike a cast, this takes one vector instruction: in a sum so large,
/// the last bits are the whole number.
#[inline(always)]
fn to_whole(number: f32) -> i16 {
    (number + 12_582_912.0).to_bits() as i16
}
