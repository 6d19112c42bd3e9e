use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Direction, Side};

/// The row that stands for each side's hand. No board has so many.
const HAND_ROWS: [u8; 2] = [254, 255];

/// A place on a board, counted from 0 at the bottom left as the first side sees it.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Cell {
    /// From the left.
    pub column: u8,
    /// From the bottom.
    pub row: u8,
}

impl Cell {
    /// The cell at `column` and `row`.
    #[inline]
    pub const fn new(column: u8, row: u8) -> Cell {
        Cell { column, row }
    }

    /// The place in `side`'s hand of the piece whose ASCII form is `letter`, in either case. See
    /// [`View::hold`](crate::View::hold). A drop from it is written as in shogi:
    ///
    /// ```
    /// use qipan_core::{Cell, Gesture, Side};
    ///
    /// let drop = Gesture::shift(Cell::hand(Side::Second, 'p'), Cell::new(2, 2));
    /// assert_eq!(drop.to_string(), "P@c3");
    /// ```
    #[inline]
    pub const fn hand(side: Side, letter: char) -> Cell {
        Cell::new(letter.to_ascii_uppercase() as u8, HAND_ROWS[side.index()])
    }

    /// The side in whose hand it is, unless it is on the board.
    #[inline]
    pub fn holder(self) -> Option<Side> {
        Side::BOTH.into_iter().find(|side| self.row == HAND_ROWS[side.index()])
    }

    /// The next cell in `direction`, unless that is left of or below every board.
    #[inline]
    pub fn step(self, direction: Direction) -> Option<Cell> {
        let column = self.column.checked_add_signed(direction.right)?;
        Some(Cell::new(column, self.row.checked_add_signed(direction.up)?))
    }

    /// Reads lines of cells that a program spells out, with spaces between lines.
    ///
    /// ```
    /// use qipan_core::Cell;
    ///
    /// assert_eq!(Cell::lines("a1-d1-g1 a1-a4")[1], [Cell::new(0, 0), Cell::new(0, 3)]);
    /// ```
    ///
    /// # Panics
    /// On anything but the names of cells.
    pub fn lines(lines: &str) -> Vec<Vec<Cell>> {
        let cell = |name| {
            Cell::from_name(name).unwrap_or_else(|| panic!("{name:?} is no cell from a1 to z26"))
        };
        lines.split_whitespace().map(|line| line.split('-').map(cell).collect()).collect()
    }

    /// Reads a name like `a1` or `H12`, the inverse of `to_string`.
    ///
    /// ```
    /// use qipan_core::Cell;
    ///
    /// assert_eq!(Cell::from_name("H12"), Some(Cell::new(7, 11)));
    /// assert_eq!(Cell::from_name("h0"), None);
    /// ```
    pub fn from_name(name: &str) -> Option<Cell> {
        let (letter, digits) = name.as_bytes().split_first()?;
        if !letter.is_ascii_alphabetic() || !digits.iter().all(u8::is_ascii_digit) {
            return None;
        }
        let row = name[1..].parse::<u8>().ok()?.checked_sub(1)?;
        Some(Cell::new(letter.to_ascii_lowercase() - b'a', row))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.holder() {
            Some(_) => write!(f, "{}@", char::from(self.column)),
            None => write!(f, "{}{}", column_letter(self.column), u32::from(self.row) + 1),
        }
    }
}

pub(crate) fn column_letter(column: u8) -> char {
    char::from(b'a'.saturating_add(column))
}
