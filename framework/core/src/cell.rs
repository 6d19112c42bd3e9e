use std::fmt;

use serde::{Deserialize, Serialize};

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
        write!(f, "{}{}", column_letter(self.column), u32::from(self.row) + 1)
    }
}

pub(crate) fn column_letter(column: u8) -> char {
    char::from(b'a'.saturating_add(column))
}
