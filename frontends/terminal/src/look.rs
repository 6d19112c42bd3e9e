//! The characters and colours to draw with.

use qipan_core::{Colour, Language, Text, printable};
use ratatui::style::{Color, Style};
use ratatui::symbols::{border, line};

/// Which characters the screen may use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Glyphs {
    /// Box-drawing lines, round stones and the pieces' own characters.
    #[default]
    Unicode,
    /// The pieces' own characters on ASCII lines, for terminals that draw `┼` and `●` two cells
    /// wide, as many Chinese ones do.
    Cjk,
    /// Nothing but ASCII on the board.
    Ascii,
}

const ASCII_LINES: line::Set = line::Set {
    vertical: "|",
    horizontal: "-",
    top_right: "+",
    top_left: "+",
    bottom_right: "+",
    bottom_left: "+",
    vertical_left: "+",
    vertical_right: "+",
    horizontal_down: "+",
    horizontal_up: "+",
    cross: "+",
};

const ASCII_BORDER: border::Set = border::Set {
    top_left: "+",
    top_right: "+",
    bottom_left: "+",
    bottom_right: "+",
    vertical_left: "|",
    vertical_right: "|",
    horizontal_top: "-",
    horizontal_bottom: "-",
};

// From the 256-colour cube, which nearly every terminal has and no theme redefines.
pub(crate) const WOOD: Color = Color::Indexed(179);
pub(crate) const GRAIN: Color = Color::Indexed(94);
pub(crate) const INK: Color = Color::Indexed(16);
pub(crate) const IVORY: Color = Color::Indexed(230);
pub(crate) const MAPLE: Color = Color::Indexed(223);
pub(crate) const WALNUT: Color = Color::Indexed(137);
pub(crate) const BARK: Color = Color::Indexed(235);
pub(crate) const SLATE: Color = Color::Indexed(240);
pub(crate) const ASH: Color = Color::Indexed(245);
pub(crate) const GOLD: Color = Color::Indexed(220);
pub(crate) const ALARM: Color = Color::Indexed(160);
pub(crate) const LEAF: Color = Color::Indexed(22);
pub(crate) const LAST_MOVE: Color = Color::Indexed(186);
pub(crate) const CHOSEN: Color = Color::Indexed(114);
pub(crate) const DANGER: Color = Color::Indexed(210);
pub(crate) const CURSOR: Color = Color::Indexed(19);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Look {
    pub(crate) language: Language,
    pub(crate) glyphs: Glyphs,
    pub(crate) colour: bool,
}

impl Look {
    pub(crate) fn say(self, words: &Text) -> String {
        printable(words.get(self.language))
    }

    /// `fancy` where the terminal can draw it in one cell, else `plain`.
    pub(crate) fn either<T>(self, fancy: T, plain: T) -> T {
        if self.glyphs == Glyphs::Unicode { fancy } else { plain }
    }

    pub(crate) fn lines(self) -> line::Set<'static> {
        self.either(line::NORMAL, ASCII_LINES)
    }

    pub(crate) fn border(self) -> border::Set<'static> {
        self.either(border::ROUNDED, ASCII_BORDER)
    }

    pub(crate) fn ink(self, colour: Color) -> Style {
        if self.colour { Style::new().fg(colour) } else { Style::new() }
    }

    pub(crate) fn paper(self, colour: Color) -> Style {
        if self.colour { Style::new().bg(colour) } else { Style::new() }
    }

    /// For headings and keys. It is one of the terminal's own colours, so it suits its background.
    pub(crate) fn accent(self) -> Style {
        self.ink(Color::Cyan).bold()
    }
}

pub(crate) fn shade(colour: Colour) -> Color {
    match colour {
        Colour::White => Color::Indexed(231),
        Colour::Red => ALARM,
        Colour::Blue => Color::Indexed(20),
        Colour::Yellow => Color::Indexed(228),
        _ => INK,
    }
}

/// A paler shade, on which pieces and words can be read.
pub(crate) fn tint(colour: Colour) -> Color {
    Color::Indexed(match colour {
        Colour::White => 253,
        Colour::Red => 210,
        Colour::Blue => 111,
        Colour::Yellow => 187,
        _ => 245,
    })
}
