//! A [`View`] as plain ASCII, for pipes, logs and snapshots.

use std::fmt;

use crate::{Cell, Decoration, MarkKind, View};

/// A marked piece is followed by `*`, and a forbidden point shows as `!`.
impl fmt::Display for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let margin = self.row_label(self.rows - 1).to_string().len();
        for row in (0..self.rows).rev() {
            if self.has_river_above(row) {
                writeln!(f, "{:margin$} {}", "", " ~".repeat(self.columns.into()))?;
            }
            let cells = (0..self.columns).flat_map(|column| self.ascii(Cell::new(column, row)));
            writeln!(
                f,
                "{:>margin$}  {}",
                self.row_label(row),
                String::from_iter(cells).trim_end()
            )?;
        }
        write!(f, "{:margin$} ", "")?;
        (0..self.columns).try_for_each(|column| write!(f, " {}", self.column_label(column)))
    }
}

impl View {
    fn has_river_above(&self, row: u8) -> bool {
        let mut decorations = self.decorations.iter();
        decorations.any(|it| matches!(it, Decoration::River { above_row, .. } if *above_row == row))
    }

    fn ascii(&self, cell: Cell) -> [char; 2] {
        let piece = self.piece(cell).map_or('.', |piece| piece.ascii);
        match self.marks.iter().find(|mark| mark.cell == cell).map(|mark| &mark.kind) {
            Some(MarkKind::Forbidden(_)) => ['!', ' '],
            Some(_) => [piece, '*'],
            None => [piece, ' '],
        }
    }
}
