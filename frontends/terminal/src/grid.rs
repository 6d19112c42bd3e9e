//! Where each cell of a board falls on the screen.

use qipan_core::{Cell, Figure, Surface, View};
use ratatui::layout::{Position, Rect, Size};
use unicode_width::UnicodeWidthChar;

/// The room left of the board for row labels, and right of it.
const LEFT_MARGIN: u16 = 5;
const RIGHT_MARGIN: u16 = 3;

/// Characters from one cell to the next, largest first. A character is about twice as tall as it
/// is wide, so these keep the board square.
const POINT_PITCHES: [Size; 2] = [Size::new(6, 3), Size::new(4, 2)];
const CELL_PITCHES: [Size; 2] = [Size::new(8, 4), Size::new(4, 2)];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Grid {
    /// The board with its labels and margins.
    pub(crate) area: Rect,
    pub(crate) pitch: Size,
    /// From the outermost cells to the board's edge line: half a pitch for framed cells, else none.
    pub(crate) rim: Size,
    columns: u16,
    rows: u16,
    pub(crate) flipped: bool,
}

impl Grid {
    /// The largest grid for `view` that fits at the top left of `room`. Failing that, the error is
    /// the room needed.
    pub(crate) fn fit(view: &View, room: Rect, flipped: bool) -> Result<Grid, Size> {
        let is_wide = |cell| match view.piece(cell).map(|piece| piece.figure) {
            Some(Figure::Glyph(glyph) | Figure::Token(glyph)) => glyph.width() == Some(2),
            _ => false,
        };
        let smallest = Size::new(if view.all_cells().any(is_wide) { 4 } else { 2 }, 1);
        let grid = |pitch: Size| {
            let framed = view.surface == Surface::Cells && pitch.height > 1;
            let rim =
                if framed { Size::new(pitch.width / 2, pitch.height / 2) } else { Size::ZERO };
            let (columns, rows) = (u16::from(view.columns), u16::from(view.rows));
            let width =
                LEFT_MARGIN + (columns - 1) * pitch.width + 2 * rim.width + 1 + RIGHT_MARGIN;
            let height = (rows - 1) * pitch.height + 2 * rim.height + 1 + 2;
            Grid { area: Rect { width, height, ..room }, pitch, rim, columns, rows, flipped }
        };
        let pitches = if view.surface == Surface::Cells { CELL_PITCHES } else { POINT_PITCHES };
        let mut grids = pitches.into_iter().chain([smallest]).map(grid);
        let fits =
            grids.find(|grid| grid.area.width <= room.width && grid.area.height <= room.height);
        fits.ok_or(grid(smallest).area.as_size())
    }

    /// The character in the middle of `cell`.
    pub(crate) fn centre(&self, cell: Cell) -> Position {
        let (column, row) = (u16::from(cell.column), u16::from(cell.row));
        let (across, down) = if self.flipped {
            (self.columns - 1 - column, row)
        } else {
            (column, self.rows - 1 - row)
        };
        let lines = self.lines();
        Position::new(
            lines.x + self.rim.width + across * self.pitch.width,
            lines.y + self.rim.height + down * self.pitch.height,
        )
    }

    /// The rectangle that the board's outermost lines draw.
    pub(crate) fn lines(&self) -> Rect {
        let Rect { x, y, width, height } = self.area;
        Rect::new(x + LEFT_MARGIN, y + 1, width - LEFT_MARGIN - RIGHT_MARGIN, height - 2)
    }

    /// The cell nearest to `position`, unless that is off the board.
    pub(crate) fn cell_at(&self, position: Position) -> Option<Cell> {
        let lines = self.lines();
        // A wide piece reaches to the right of its centre, so a tie goes to the left, or up.
        let nearest = |at: u16, first: u16, pitch: u16, count: u16| {
            Some((at + (pitch - 1) / 2).checked_sub(first)? / pitch).filter(|&index| index < count)
        };
        let across = nearest(position.x, lines.x + self.rim.width, self.pitch.width, self.columns)?;
        let down = nearest(position.y, lines.y + self.rim.height, self.pitch.height, self.rows)?;
        let (column, row) = if self.flipped {
            (self.columns - 1 - across, down)
        } else {
            (across, self.rows - 1 - down)
        };
        Some(Cell::new(column as u8, row as u8))
    }
}
