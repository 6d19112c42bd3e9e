use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::{Side, Text, text};

/// A piece as people see it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Piece {
    /// Its owner, who gives it its colour, unless it is neutral.
    pub side: Side,
    /// How it is drawn.
    pub figure: Figure,
    /// Its form in plain diagrams, which must show both its kind and its side.
    pub ascii: char,
    /// What it is called.
    pub name: Text,
    /// A picture for people who do not read its character. See [`Piece::icon`].
    pub icon: Option<Cow<'static, str>>,
    /// Whether it is nobody's, whatever `side` says.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_neutral: bool,
    /// See [`Piece::promoted`].
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_promoted: bool,
}

impl Piece {
    /// A round stone: `X` or `O` in a diagram.
    #[inline]
    pub fn stone(side: Side) -> Piece {
        Piece::new(side, Figure::Stone, side.pick('X', 'O'), text!("stone"))
    }

    /// A seed, which is nobody's.
    #[inline]
    pub fn seed() -> Piece {
        Piece::neutral(Figure::Seed, 's', text!("seed"))
    }

    /// Any other piece that is nobody's.
    #[inline]
    pub fn neutral(figure: Figure, ascii: char, name: impl Into<Text>) -> Piece {
        Piece { is_neutral: true, ..Piece::new(Side::First, figure, ascii, name) }
    }

    /// Any other piece of a side.
    #[inline]
    pub fn new(side: Side, figure: Figure, ascii: char, name: impl Into<Text>) -> Piece {
        Piece {
            side,
            figure,
            ascii,
            name: name.into(),
            icon: None,
            is_neutral: false,
            is_promoted: false,
        }
    }

    /// The side that it belongs to.
    pub fn owner(&self) -> Option<Side> {
        (!self.is_neutral).then_some(self.side)
    }

    /// Draws it as promoted, if it `is`: with a crown, or with its character in red.
    #[must_use]
    #[inline]
    pub fn promoted(self, is: bool) -> Piece {
        Piece { is_promoted: is, ..self }
    }

    /// Gives a [`Figure::Token`] a picture: the data of an SVG path in a box of 100 by 100, filled
    /// by the even-odd rule.
    #[must_use]
    #[inline]
    pub fn icon(self, path: &'static str) -> Piece {
        Piece { icon: Some(path.into()), ..self }
    }
}

/// How a piece is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Figure {
    /// A plain round stone.
    Stone,
    /// Two crossed strokes.
    Cross,
    /// An open circle.
    Ring,
    /// A character written straight on the board.
    Glyph(char),
    /// A round piece with a character on it.
    Token(char),
    /// A flat man with a ridged top, as in draughts.
    Disc,
    /// A five-sided piece with a character on it, as in shogi. It points at its opponent, and both
    /// sides' are of one colour.
    Wedge(char),
    /// A small thing of which many lie together.
    Seed,
}
