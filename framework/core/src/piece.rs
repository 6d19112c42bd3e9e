use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::{Side, Text, text};

/// A piece as people see it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Piece {
    /// Its owner, who gives it its colour.
    pub side: Side,
    /// How it is drawn.
    pub figure: Figure,
    /// Its form in plain diagrams, which must show both its kind and its side.
    pub ascii: char,
    /// What it is called.
    pub name: Text,
    /// A picture for people who do not read its character. See [`Piece::icon`].
    pub icon: Option<Cow<'static, str>>,
}

impl Piece {
    /// A round stone: `X` or `O` in a diagram.
    pub fn stone(side: Side) -> Piece {
        Piece::new(side, Figure::Stone, side.pick('X', 'O'), text!("stone"))
    }

    /// Any other piece.
    pub fn new(side: Side, figure: Figure, ascii: char, name: impl Into<Text>) -> Piece {
        Piece { side, figure, ascii, name: name.into(), icon: None }
    }

    /// Gives a [`Figure::Token`] a picture: the data of an SVG path in a box of 100 by 100, filled
    /// by the even-odd rule.
    #[must_use]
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
}
