//! Which cells of a board lie next to which, for patterns to be made of.

use std::hint::select_unpredictable;

use qipan_core::{Cell, View};

/// As many as a hexagon has neighbours and bridges.
pub(crate) const MOST_DIRECTIONS: usize = 12;
/// Stands for the neighbour of a cell on the rim.
pub(crate) const NO_CELL: u16 = u16::MAX;

/// For each cell, numbered row by row, its neighbour in each direction.
///
/// Two cells are neighbours if they are linked, or are both linked to the same two others. On
/// squares that adds the diagonals, and on hexagons the bridges.
#[derive(Clone, Debug)]
pub(crate) struct Neighbours {
    /// Each is followed by its opposite.
    pub(crate) directions: usize,
    cells: Vec<u16>,
    /// For each cell and direction, the bitboard of all the cells that lie that way.
    rays: Vec<u128>,
    /// How many numbers such a bitboard takes.
    words: usize,
}

/// A bitboard of the cells that have a piece.
#[derive(Clone, Copy, Default)]
pub(crate) struct Occupancy([u128; (View::MOST_LINES as usize).pow(2).div_ceil(128)]);

impl Occupancy {
    /// Of a sketch's `bytes`. Bits past the board mean nothing.
    pub(crate) fn of(bytes: &[u8]) -> Occupancy {
        const LOW_BITS: u64 = u64::from_le_bytes([1; 8]);
        let mut occupancy = Occupancy::default();
        for (word, bytes) in occupancy.0.iter_mut().zip(bytes.chunks(128)) {
            for &eight in bytes.as_chunks().0.iter().rev() {
                // Any kind carries into its byte's top bit, and the product gathers those bits.
                let kinds = u64::from_le_bytes(eight) >> 1 & (127 * LOW_BITS);
                let pieces = (kinds + 127 * LOW_BITS) >> 7 & LOW_BITS;
                *word = *word << 8 | u128::from(pieces.wrapping_mul(0x0102_0408_1020_4080) >> 56);
            }
        }
        occupancy
    }

    #[inline]
    pub(crate) fn without(mut self, cell: u16) -> Occupancy {
        self.0[usize::from(cell) / 128] &= !(1 << (cell % 128));
        self
    }
}

impl Neighbours {
    #[cold]
    pub(crate) fn of(view: &View) -> Neighbours {
        let (columns, rows) = (usize::from(view.columns), usize::from(view.rows));
        let (layout, grid) = (view.layout(), View::cells(view.columns, view.rows));
        let layout = if layout.links.is_empty() { grid.layout() } else { layout };
        let place = |it: Cell| usize::from(it.row) * columns + usize::from(it.column);
        let mut linked = vec![Vec::new(); columns * rows];
        for &(one, other) in &layout.links {
            if one != other && one.holder().or(other.holder()).is_none() {
                linked[place(one)].push(place(other));
                linked[place(other)].push(place(one));
            }
        }
        // The ways from the earlier cell of two to the later, each with the pairs that lie so.
        let mut ways: Vec<(_, Vec<[usize; 2]>)> = Vec::new();
        for (low, high) in pairs(&linked) {
            let way = way(low, high, columns);
            let place = ways.partition_point(|it| it.0 < way);
            if ways.get(place).is_none_or(|it| it.0 != way) {
                ways.insert(place, (way, Vec::new()));
            }
            ways[place].1.push([low, high]);
        }
        while 2 * ways.len() > MOST_DIRECTIONS {
            ways.remove((0..ways.len()).min_by_key(|&way| ways[way].1.len()).unwrap_or(0));
        }
        let directions = 2 * ways.len();
        let mut cells = vec![NO_CELL; columns * rows * directions];
        for (way, (_, pairs)) in ways.iter().enumerate() {
            for &[low, high] in pairs {
                let slots = [low * directions + 2 * way, high * directions + 2 * way + 1];
                if slots.iter().all(|&slot| cells[slot] == NO_CELL) {
                    (cells[slots[0]], cells[slots[1]]) = (high as u16, low as u16);
                }
            }
        }
        let words = (columns * rows).div_ceil(128);
        let mut rays = vec![0; cells.len() * words];
        for (slot, &next) in cells.iter().enumerate() {
            let mut at = usize::from(next);
            while at != usize::from(NO_CELL) {
                rays[slot * words + at / 128] |= 1 << (at % 128);
                at = cells[at * directions + slot % directions].into();
            }
        }
        Neighbours { directions, cells, rays, words }
    }

    /// The nearest cell with a piece, from `cell` in `direction`, or [`NO_CELL`].
    #[inline(always)]
    pub(crate) fn nearest(&self, cell: usize, direction: usize, occupancy: &Occupancy) -> u16 {
        let ray = &self.rays[(cell * self.directions + direction) * self.words..][..self.words];
        // The numbers of the cells rise along an even direction, and fall along its opposite.
        let (mut lowest, mut highest) = (NO_CELL, NO_CELL);
        for (word, (ray, pieces)) in (0..).zip(ray.iter().zip(&occupancy.0)) {
            let (met, first) = (ray & pieces, 128 * word);
            let low = select_unpredictable(met == 0, NO_CELL, first + met.trailing_zeros() as u16);
            lowest = lowest.min(low);
            highest = select_unpredictable(met == 0, highest, first + (met | 1).ilog2() as u16);
        }
        if direction.is_multiple_of(2) { lowest } else { highest }
    }

    /// The neighbour of `cell` in each direction, or [`NO_CELL`].
    #[inline]
    pub(crate) fn around(&self, cell: usize) -> &[u16] {
        &self.cells[cell * self.directions..][..self.directions]
    }
}

/// The kind of piece on `cell` among a sketch's `bytes`, or 0 if there is none, or no such cell.
#[inline(always)]
pub(crate) fn kind_at(bytes: &[u8], cell: u16) -> u8 {
    // Without a branch, since a rim comes at no fixed place in a loop over directions.
    bytes[usize::from(cell).min(bytes.len() - 1)] / 2 * u8::from(cell != NO_CELL)
}

/// The neighbours, given the cells to which each is `linked`. Links come first, so that they take a
/// direction before any diagonal can.
#[cold]
fn pairs(linked: &[Vec<usize>]) -> Vec<(usize, usize)> {
    let (mut links, mut diagonals) = (Vec::new(), Vec::new());
    for (low, near) in linked.iter().enumerate() {
        for (high, far) in linked.iter().enumerate().skip(low + 1) {
            if near.contains(&high) {
                links.push((low, high));
            } else if near.iter().filter(|cell| far.contains(cell)).count() >= 2 {
                diagonals.push((low, high));
            }
        }
    }
    links.append(&mut diagonals);
    links
}

/// The shortest step in the direction from one cell to another, on a board of so many `columns`.
fn way(from: usize, to: usize, columns: usize) -> (isize, isize) {
    let right = (to % columns) as isize - (from % columns) as isize;
    let up = (to / columns) as isize - (from / columns) as isize;
    let divides = |by: &isize| right % by == 0 && up % by == 0;
    let steps = (1..=right.abs().max(up.abs())).rev().find(divides).unwrap_or(1);
    (right / steps, up / steps)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn around(view: &View, cell: usize) -> Vec<u16> {
        let mut cells = Neighbours::of(view).around(cell).to_vec();
        cells.retain(|&it| it != NO_CELL);
        cells.sort_unstable();
        cells
    }

    #[test]
    fn the_nearest_piece_is_the_one_that_a_walk_meets_first() {
        let mut rng = qipan_core::Rng::new(1);
        for view in [View::cells(9, 10), View::cells(26, 26), View::hexagons(13, 13)] {
            let (neighbours, cells) = (Neighbours::of(&view), view.all_cells().count());
            let code = |_| [0, 0, 0, 0, 0, 0, 1, 2, 128, 255][rng.below(10)];
            let bytes = Vec::from_iter((0..(cells + 256).next_multiple_of(8)).map(code));
            for (cell, direction) in (0..cells).flat_map(|it| (0..8).map(move |way| (it, way))) {
                let mut at = neighbours.around(cell)[direction];
                while at != NO_CELL && kind_at(&bytes, at) == 0 {
                    at = neighbours.around(at.into())[direction];
                }
                assert_eq!(neighbours.nearest(cell, direction, &Occupancy::of(&bytes)), at);
            }
        }
    }

    #[test]
    fn squares_have_diagonals_hexagons_have_bridges_and_a_graph_has_its_links() {
        assert_eq!(around(&View::cells(3, 3), 4), [0, 1, 2, 3, 5, 6, 7, 8]);
        assert_eq!(around(&View::cells(3, 3), 0), [1, 3, 4]);
        assert_eq!(around(&View::hexagons(5, 5), 12), [3, 6, 7, 8, 9, 11, 13, 15, 16, 17, 18, 21]);
        assert_eq!(around(&View::graph("a1-d1-g1 d1-d2"), 3), [0, 6, 10]);
    }
}
