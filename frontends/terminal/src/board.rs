//! Drawing a [`View`].
//!
//! Whatever colour shows is shown by a character too, so that nothing is lost without it.

use qipan_core::{
    Cell, Colour, Decoration, Figure, GameInfo, MarkKind, Notation, Piece, Side, Surface, View,
};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style};
use unicode_width::UnicodeWidthStr;

use crate::grid::Grid;
use crate::look::{self, Glyphs, Look};

/// Why a cell is singled out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Highlight {
    LastMove,
    Target,
    Hint,
    Selected,
    Cursor,
}

pub(crate) struct Board<'a> {
    pub(crate) view: &'a View,
    pub(crate) info: &'a GameInfo,
    pub(crate) notation: Option<&'a Notation>,
    pub(crate) grid: Grid,
    pub(crate) look: Look,
}

impl Board<'_> {
    /// Draws the board. Of two `highlights` on one cell, the later shows.
    pub(crate) fn draw(&self, buffer: &mut Buffer, highlights: &[(Cell, Highlight)]) {
        buffer.set_style(
            self.grid.area,
            self.look.paper(look::WOOD).patch(self.look.ink(look::GRAIN)),
        );
        self.draw_lines(buffer);
        self.draw_labels(buffer);
        self.view.decorations.iter().for_each(|decoration| self.decorate(buffer, decoration));
        for cell in self.view.all_cells() {
            if let Some(piece) = self.view.piece(cell) {
                self.draw_piece(buffer, self.grid.centre(cell), piece);
            }
        }
        let (early, late) =
            highlights.split_at(highlights.partition_point(|it| it.1 == Highlight::LastMove));
        early.iter().for_each(|&(cell, highlight)| self.highlight(buffer, cell, highlight));
        self.view.marks.iter().for_each(|mark| self.mark(buffer, mark.cell, &mark.kind));
        late.iter().for_each(|&(cell, highlight)| self.highlight(buffer, cell, highlight));
    }

    /// Whether a cell has room for a picture five characters by three, and a bracket each side.
    fn is_roomy(&self) -> bool {
        self.grid.pitch.width >= 8
    }

    fn draw_piece(&self, buffer: &mut Buffer, at: Position, piece: &Piece) {
        let (glyph, style) = piece_glyph(piece, self.info, self.look);
        let picture = match piece.figure {
            _ if !self.is_roomy() => None,
            Figure::Cross => {
                Some(self.look.either(["▀▄ ▄▀", "  █  ", "▄▀ ▀▄"], [r" \ / ", "  X  ", r" / \ "]))
            }
            Figure::Ring => {
                Some(self.look.either(["▄▀▀▀▄", "█   █", "▀▄▄▄▀"], [r"/---\", "| O |", r"\---/"]))
            }
            Figure::Stone if glyph == "●" => Some(["▄███▄", "█████", "▀███▀"]),
            Figure::Stone if glyph == "○" => Some(["▄▀▀▀▄", "█   █", "▀▄▄▄▀"]),
            _ => None,
        };
        match picture {
            Some(rows) => (at.y - 1..)
                .zip(rows)
                .for_each(|(y, row)| put(buffer, Position::new(at.x - 2, y), row, style)),
            None => put(buffer, at, &glyph, style),
        }
    }

    fn draw_lines(&self, buffer: &mut Buffer) {
        let (lines, pitch, set) = (self.grid.lines(), self.grid.pitch, self.look.lines());
        if self.view.surface == Surface::Cells && pitch.height == 1 {
            let dot = self.look.either("·", ".");
            return self
                .view
                .all_cells()
                .for_each(|cell| put(buffer, self.grid.centre(cell), dot, Style::new()));
        }
        let river = self.view.decorations.iter().find_map(|decoration| self.river(decoration));
        for at in lines.positions() {
            let (on_column, on_row) =
                ((at.x - lines.x) % pitch.width == 0, (at.y - lines.y) % pitch.height == 0);
            let (left, right) = (on_row && at.x > lines.left(), on_row && at.x + 1 < lines.right());
            let is_edge = at.x == lines.left() || at.x + 1 == lines.right();
            // Whether the column goes on between the character rows `y` and `y + 1`.
            let joins = |y: u16| {
                on_column && (is_edge || !river.is_some_and(|(top, bottom)| top <= y && y < bottom))
            };
            let (up, down) =
                (at.y > lines.top() && joins(at.y - 1), at.y + 1 < lines.bottom() && joins(at.y));
            let symbol = match (up, down, left, right) {
                (false, false, false, false) => continue,
                (_, _, false, false) => set.vertical,
                (false, false, _, _) => set.horizontal,
                (true, true, true, true) => set.cross,
                (true, true, true, false) => set.vertical_left,
                (true, true, false, true) => set.vertical_right,
                (true, false, true, true) => set.horizontal_up,
                (false, true, true, true) => set.horizontal_down,
                (true, false, true, false) => set.bottom_right,
                (true, false, false, true) => set.bottom_left,
                (false, true, true, false) => set.top_right,
                (false, true, false, true) => set.top_left,
            };
            // With no room between points, ASCII lines would drown the stones.
            let crowded = self.look.glyphs != Glyphs::Unicode && pitch.width == 2;
            put(
                buffer,
                at,
                if !crowded {
                    symbol
                } else if on_column {
                    "."
                } else {
                    " "
                },
                Style::new(),
            );
        }
    }

    /// The character rows of a river's two banks, if `decoration` is one.
    fn river(&self, decoration: &Decoration) -> Option<(u16, u16)> {
        let &Decoration::River { above_row, .. } = decoration else { return None };
        let [one, other] =
            [above_row, above_row + 1].map(|row| self.grid.centre(Cell::new(0, row)).y);
        Some((one.min(other), one.max(other)))
    }

    fn draw_labels(&self, buffer: &mut Buffer) {
        let area = self.grid.area;
        for row in 0..self.view.rows {
            let at = Position::new(area.x + 1, self.grid.centre(Cell::new(0, row)).y);
            put(buffer, at, &format!("{:>2}", self.view.row_label(row)), Style::new());
        }
        let near_side = if self.grid.flipped { Side::Second } else { Side::First };
        for (side, y) in [(near_side, area.bottom() - 1), (!near_side, area.top())] {
            let own = self.notation.and_then(|it| Some(&it.column_labels.as_ref()?[side]));
            for column in 0..self.view.columns {
                let label = own.and_then(|labels| labels.get(usize::from(column)).copied());
                let at = Position::new(self.grid.centre(Cell::new(column, 0)).x, y);
                put(
                    buffer,
                    at,
                    &label.unwrap_or(self.view.column_label(column)).to_string(),
                    Style::new(),
                );
            }
        }
    }

    fn decorate(&self, buffer: &mut Buffer, decoration: &Decoration) {
        match decoration {
            Decoration::Star(cell) => {
                let star =
                    self.look.either("╋", if self.grid.pitch.width == 2 { "+" } else { "*" });
                put(buffer, self.grid.centre(*cell), star, Style::new());
            }
            Decoration::Diagonal(from, to) => {
                self.draw_diagonal(buffer, self.grid.centre(*from), self.grid.centre(*to))
            }
            Decoration::River { words, .. } => {
                let (Some((top, bottom)), lines) = (self.river(decoration), self.grid.lines())
                else {
                    return;
                };
                for (quarters, words) in [1, 3].into_iter().zip(words).filter(|_| bottom - top > 1)
                {
                    let words = if self.look.glyphs == Glyphs::Ascii { "~ ~ ~" } else { words };
                    let x = (lines.x + lines.width * quarters / 4)
                        .saturating_sub(words.width() as u16 / 2);
                    put(buffer, Position::new(x, top.midpoint(bottom)), words, Style::new());
                }
            }
            _ => {}
        }
    }

    fn draw_diagonal(&self, buffer: &mut Buffer, one: Position, other: Position) {
        let (top, bottom) = if one.y < other.y { (one, other) } else { (other, one) };
        let falls = top.x < bottom.x;
        let symbol =
            if falls { self.look.either("╲", "\\") } else { self.look.either("╱", "/") };
        for down in (1..bottom.y - top.y).filter(|down| down % self.grid.pitch.height != 0) {
            let across = down * top.x.abs_diff(bottom.x) / (bottom.y - top.y);
            let x = if falls { top.x + across } else { top.x - across };
            put(buffer, Position::new(x, top.y + down), symbol, Style::new());
        }
    }

    fn mark(&self, buffer: &mut Buffer, cell: Cell, kind: &MarkKind) {
        match kind {
            MarkKind::Forbidden(_) => {
                self.dot(buffer, cell, self.look.either("×", "!"), look::ALARM)
            }
            MarkKind::WinningLine => {
                self.bracket(buffer, cell, ["=", "="], look::LEAF, Some(look::CHOSEN))
            }
            _ => self.bracket(buffer, cell, ["!", "!"], look::ALARM, Some(look::DANGER)),
        }
    }

    fn highlight(&self, buffer: &mut Buffer, cell: Cell, highlight: Highlight) {
        match highlight {
            Highlight::Target if self.view.piece(cell).is_none() => {
                self.dot(buffer, cell, self.look.either("•", "o"), look::LEAF);
            }
            Highlight::Target => {
                self.bracket(buffer, cell, ["*", "*"], look::LEAF, Some(look::CHOSEN))
            }
            Highlight::LastMove => {
                self.bracket(buffer, cell, ["(", ")"], look::GRAIN, Some(look::LAST_MOVE))
            }
            Highlight::Hint => {
                self.bracket(buffer, cell, ["{", "}"], look::LEAF, Some(look::CHOSEN))
            }
            Highlight::Selected => {
                self.bracket(buffer, cell, ["<", ">"], look::LEAF, Some(look::CHOSEN))
            }
            Highlight::Cursor => self.bracket(buffer, cell, ["[", "]"], look::CURSOR, None),
        }
    }

    fn dot(&self, buffer: &mut Buffer, cell: Cell, symbol: &str, colour: Color) {
        put(buffer, self.grid.centre(cell), symbol, self.look.ink(colour).bold());
    }

    /// Puts a sign on each side of whatever is on `cell`.
    fn bracket(
        &self,
        buffer: &mut Buffer,
        cell: Cell,
        signs: [&str; 2],
        ink: Color,
        paper: Option<Color>,
    ) {
        let Position { x, y } = self.grid.centre(cell);
        let width = buffer.cell((x, y)).map_or(1, |middle| middle.symbol().width() as u16);
        let area = if self.is_roomy() {
            Rect::new(x - 3, y - 1, 7, 3)
        } else {
            Rect::new(x - 1, y, width + 2, 1)
        };
        if let Some(paper) = paper {
            buffer.set_style(area, self.look.paper(paper));
        }
        for (x, sign) in [area.left(), area.right() - 1].into_iter().zip(signs) {
            put(buffer, Position::new(x, y), sign, self.look.ink(ink).bold());
        }
    }
}

fn put(buffer: &mut Buffer, at: Position, symbols: &str, style: Style) {
    if buffer.area.contains(at) {
        buffer.set_string(at.x, at.y, symbols, style);
    }
}

/// The character for `piece`, and its style on the board.
fn piece_glyph(piece: &Piece, info: &GameInfo, look: Look) -> (String, Style) {
    let colour = info.sides[piece.side].colour;
    let ink = look.ink(look::shade(colour)).bold();
    let is_dark = colour == Colour::Black
        || (info.sides[!piece.side].colour != Colour::Black && piece.side == Side::First);
    let (glyph, style) = match (piece.figure, look.glyphs) {
        (Figure::Stone, Glyphs::Unicode) => (if look.colour || is_dark { '●' } else { '○' }, ink),
        (Figure::Token(_), Glyphs::Ascii) => (piece.ascii, ink.patch(look.paper(look::IVORY))),
        // Both sides' tokens may bear the same character, so without colour one side's are solid.
        (Figure::Token(glyph), _) if !look.colour && is_dark => (glyph, ink.reversed()),
        (Figure::Token(glyph), _) => (glyph, ink.patch(look.paper(look::IVORY))),
        (Figure::Glyph(glyph), Glyphs::Unicode | Glyphs::Cjk) => (glyph, ink),
        _ => (piece.ascii, ink),
    };
    (glyph.to_string(), style)
}
