//! The sizes at which a board can be drawn, and the room that each of its sites then has.

use qipan_core::{Figure, Layout, Shape, Spot, Surface, View};
use ratatui::layout::{Position, Rect, Size};

use crate::figure;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Scale {
    /// Characters from one site to the next. A character is about twice as tall as it is wide.
    pub(crate) pitch: Size,
    /// Squares of two shades need no lines between them.
    pub(crate) is_chequered: bool,
    /// So many lines of text stand for so much height.
    rise: (i64, i64),
}

impl Scale {
    /// Those that suit a board, the largest first.
    pub(crate) fn all(view: &View, layout: &Layout) -> impl Iterator<Item = Scale> + use<> {
        let has = |shape| layout.sites.iter().any(|site| site.shape == shape);
        let mut pieces = layout.sites.iter().flat_map(|it| view.piece(it.cell).or(it.stack.last()));
        let has_wedges = pieces.any(|piece| matches!(piece.figure, Figure::Wedge(_)));
        let has_slants = layout.lines().any(|(one, other)| one.x != other.x && one.y != other.y);
        let is_graph = view.surface == Surface::Sites && has(Shape::Point);
        let is_chequered = has(Shape::DarkSquare);
        let pitches: &[(u16, u16)] = match () {
            _ if has(Shape::Pit) || has(Shape::Store) => &[(10, 6), (8, 4), (6, 4), (5, 4), (4, 2)],
            _ if is_chequered => &[(7, 3), (6, 2), (4, 2), (2, 1)],
            _ if has(Shape::Square) && has_wedges => &[(8, 4), (7, 3), (4, 2), (2, 1)],
            _ if has(Shape::Square) => &[(8, 4), (4, 2), (2, 1)],
            _ if has(Shape::Hexagon) => &[(4, 2), (2, 1)],
            _ if has_slants => &[(12, 6), (8, 4), (6, 3), (4, 2)],
            _ if is_graph && view.has_named_sites() => &[(8, 4), (6, 3), (4, 2)],
            _ if is_graph => &[(8, 4), (6, 3), (4, 2), (2, 1)],
            _ => &[(6, 3), (4, 2), (2, 1)],
        };
        let widest = layout.board().map(|site| figure::least_width(view, site)).max().unwrap_or(1);
        let narrowest = (widest + 1).next_multiple_of(2);
        let (step, row_pitch) = (i64::from(Spot::STEP), i64::from(layout.row_pitch()));
        pitches.iter().map(move |&(width, height)| {
            // Rows that are even get a whole number of lines each.
            let lines = rounded(i64::from(height) * row_pitch, step).max(1);
            let rise =
                if 2 * row_pitch > step { (lines, row_pitch) } else { (height.into(), step) };
            Scale { pitch: Size::new(width.max(narrowest), height), is_chequered, rise }
        })
    }

    /// The characters across and the lines that a distance on the board comes to.
    pub(crate) fn measure(self, across: i64, upright: i64) -> (i64, i64) {
        let width = i64::from(self.pitch.width);
        (rounded(across * width, Spot::STEP.into()), rounded(upright * self.rise.0, self.rise.1))
    }

    /// The characters that belong to a site whose middle is `at`. A wide piece reaches to the right
    /// of its middle, so the odd one over lies to the right, or below.
    pub(crate) fn reach(self, shape: Shape, at: Position) -> Rect {
        let Size { width, height } = self.pitch;
        match shape {
            Shape::Hand => around(at, figure::HAND_WIDTH, 1),
            Shape::Store => around(at, width, 2 * height),
            _ => around(at, width, height),
        }
    }

    /// The box round all that is drawn of an empty site, and of a picture on it.
    pub(crate) fn outline(self, shape: Shape, at: Position) -> Rect {
        let Size { width, height } = self.pitch;
        match shape {
            Shape::Square | Shape::DarkSquare if self.is_chequered => self.reach(shape, at),
            Shape::Square | Shape::Hexagon if height > 1 => around(at, width + 1, height + 1),
            Shape::Pit | Shape::Store | Shape::Hand => self.reach(shape, at),
            _ => self.easel(shape, at).unwrap_or(around(at, 1, 1)),
        }
    }

    /// The room for the picture of a piece and a bracket each side: seven characters by three, or
    /// six by two.
    pub(crate) fn easel(self, shape: Shape, at: Position) -> Option<Rect> {
        let lines = match shape {
            _ if self.pitch.width < 6 => 1,
            Shape::Square | Shape::DarkSquare if self.is_chequered => self.pitch.height,
            Shape::Square => self.pitch.height - 1,
            Shape::Point if self.pitch.height > 3 => 3,
            _ => 1,
        };
        (lines > 1).then(|| if lines == 2 { around(at, 6, 2) } else { around(at, 7, 3) })
    }
}

/// A box of that size whose middle is `at`, or just right of it and below.
pub(crate) fn around(at: Position, width: u16, height: u16) -> Rect {
    let before = |middle: u16, length: u16| middle.saturating_sub(length.saturating_sub(1) / 2);
    Rect::new(before(at.x, width), before(at.y, height), width, height)
}

/// The whole number nearest to a fraction whose denominator is positive.
pub(crate) fn rounded(numerator: i64, denominator: i64) -> i64 {
    (2 * numerator + denominator).div_euclid(2 * denominator)
}
