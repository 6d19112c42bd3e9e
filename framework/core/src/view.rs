use std::fmt;

use serde::{Deserialize, Serialize};

use crate::cell::column_letter;
use crate::sketch::Pad;
use crate::{Cell, Layout, Piece, Text};

/// A board and all that is on it, as plain data. It displays as an ASCII diagram.
///
/// The board is a grid of [cells](Self::cells) or [points](Self::points), or has a [`Layout`] of its
/// own: [hexagons](Self::hexagons), a [graph](Self::graph), or sites of any [shape](Self::shaped).
///
/// ```
/// use qipan_core::{Cell, Piece, Side, View};
///
/// let mut view = View::cells(3, 2);
/// view.put(Cell::new(0, 0), Piece::stone(Side::First));
/// assert_eq!(view.to_string(), "2  . . .\n1  X . .\n   a b c");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct View {
    /// The width, at most [`View::MOST_LINES`].
    pub columns: u8,
    /// The height, at most [`View::MOST_LINES`].
    pub rows: u8,
    /// Where pieces stand.
    pub surface: Surface,
    /// The number of the bottom row: 1 unless the game counts from 0.
    pub first_row_number: u8,
    /// What is painted on the board.
    pub decorations: Vec<Decoration>,
    /// What the rules have to say about particular cells.
    pub marks: Vec<Mark>,
    /// Row by row from the bottom.
    pub(crate) pieces: Vec<Option<Piece>>,
    /// A plain grid has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) layout: Option<Box<Layout>>,
    /// Takes the contents, while a game is being [sketched](crate::Sketcher).
    #[serde(skip)]
    pub(crate) pad: Option<Box<Pad>>,
}

impl View {
    /// The most columns or rows: there are no more letters to name columns by.
    pub const MOST_LINES: u8 = 26;

    /// An empty board whose pieces stand in squares.
    ///
    /// # Panics
    /// If `columns` or `rows` is 0 or above [`View::MOST_LINES`].
    #[inline]
    pub fn cells(columns: u8, rows: u8) -> View {
        Pad::offered(Some((columns, rows))).unwrap_or_else(|| View::empty(columns, rows))
    }

    fn empty(columns: u8, rows: u8) -> View {
        let fits = |lines| (1..=View::MOST_LINES).contains(&lines);
        assert!(fits(columns) && fits(rows), "a board has 1 to 26 columns and rows");
        View {
            columns,
            rows,
            surface: Surface::Cells,
            first_row_number: 1,
            decorations: Vec::new(),
            marks: Vec::new(),
            pieces: vec![None; usize::from(columns) * usize::from(rows)],
            layout: None,
            pad: None,
        }
    }

    /// An empty board whose pieces stand where lines cross. It panics as [`View::cells`] does.
    pub fn points(columns: u8, rows: u8) -> View {
        View { surface: Surface::Points, ..View::cells(columns, rows) }
    }

    /// Whether `cell` is on the board or in a hand.
    pub fn contains(&self, cell: Cell) -> bool {
        match &self.layout {
            Some(layout) => layout.site(cell).is_some(),
            None => self.index(cell).is_some(),
        }
    }

    /// Every cell, row by row from the bottom left, and then those of the hands.
    #[inline]
    pub fn all_cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let (columns, rows) = (self.columns, if self.is_plain() { self.rows } else { 0 });
        let sites = self.layout.iter().flat_map(|layout| &layout.sites);
        (0..rows)
            .flat_map(move |row| (0..columns).map(move |column| Cell::new(column, row)))
            .chain(Vec::from_iter(sites.map(|site| site.cell)))
    }

    /// Puts `piece` on `cell`.
    ///
    /// # Panics
    /// If `cell` is off the board.
    #[inline(always)]
    pub fn put(&mut self, cell: Cell, piece: Piece) {
        match &mut self.pad {
            Some(pad) => pad.put(cell, piece),
            None => self.keep(cell, piece),
        }
    }

    fn keep(&mut self, cell: Cell, piece: Piece) {
        let index = self.index(cell).filter(|_| self.contains(cell));
        self.pieces[index.unwrap_or_else(|| panic!("{cell} is off the board"))] = Some(piece);
    }

    /// The piece on `cell`, or the top one of several.
    pub fn piece(&self, cell: Cell) -> Option<&Piece> {
        if let Some(pad) = &self.pad {
            return pad.piece(cell);
        }
        match self.index(cell) {
            Some(index) => self.pieces.get(index)?.as_ref(),
            None => self.site(cell).filter(|hand| hand.count != Some(0))?.stack.last(),
        }
    }

    /// Marks `cell`.
    pub fn mark(&mut self, cell: Cell, kind: MarkKind) {
        self.marks.push(Mark { cell, kind });
    }

    /// The letter of a column.
    pub fn column_label(&self, column: u8) -> char {
        column_letter(column)
    }

    /// The number of a row.
    pub fn row_label(&self, row: u8) -> u32 {
        u32::from(row) + u32::from(self.first_row_number)
    }

    /// The name of `cell` by this board's labels, or its own name in English.
    pub fn name(&self, cell: Cell) -> String {
        match self.site(cell).and_then(|site| site.name.as_ref()) {
            Some(name) => name.to_string(),
            None if cell.holder().is_some() => cell.to_string(),
            None => format!("{}{}", self.column_label(cell.column), self.row_label(cell.row)),
        }
    }

    pub(crate) fn index(&self, cell: Cell) -> Option<usize> {
        let index = usize::from(cell.row) * usize::from(self.columns) + usize::from(cell.column);
        (cell.column < self.columns && cell.row < self.rows).then_some(index)
    }
}

/// Where pieces stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Surface {
    /// Inside squares, as in chess.
    Cells,
    /// On the crossings of lines, as in go.
    Points,
    /// On the sites of a [`Layout`], each drawn as its shape says.
    Sites,
}

/// Something painted on a board of [`Surface::Points`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Decoration {
    /// A dot on a point.
    Star(Cell),
    /// Small corners around a point, where there is room to draw them.
    Corners(Cell),
    /// A line at 45 degrees from one point to another.
    Diagonal(Cell, Cell),
    /// A gap that only the outermost columns cross.
    River {
        /// The row on the gap's lower bank.
        above_row: u8,
        /// What is written in the gap, on the left and on the right.
        words: [String; 2],
    },
}

/// A remark on one cell.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Mark {
    /// Where.
    pub cell: Cell,
    /// What.
    pub kind: MarkKind,
}

/// What a [`Mark`] says.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum MarkKind {
    /// The piece here is under attack and must be saved.
    Check,
    /// The piece here is part of the line that won.
    WinningLine,
    /// Playing here loses by the rule named. Scripts see its English, so that must not be reworded.
    Forbidden(Text),
}

/// The name that scripts see: `check`, `winning-line`, or the rule's English name with hyphens.
impl fmt::Display for MarkKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            MarkKind::Check => f.write_str("check"),
            MarkKind::WinningLine => f.write_str("winning-line"),
            MarkKind::Forbidden(rule) => {
                f.write_str(&rule.get(crate::Language::English).replace(' ', "-"))
            }
        }
    }
}
