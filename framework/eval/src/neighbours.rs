//! Which cells of a board lie next to which, for patterns to be made of.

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
        Neighbours { directions, cells }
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
    fn squares_have_diagonals_hexagons_have_bridges_and_a_graph_has_its_links() {
        assert_eq!(around(&View::cells(3, 3), 4), [0, 1, 2, 3, 5, 6, 7, 8]);
        assert_eq!(around(&View::cells(3, 3), 0), [1, 3, 4]);
        assert_eq!(around(&View::hexagons(5, 5), 12), [3, 6, 7, 8, 9, 11, 13, 15, 16, 17, 18, 21]);
        assert_eq!(around(&View::graph("a1-d1-g1 d1-d2"), 3), [0, 6, 10]);
    }
}
