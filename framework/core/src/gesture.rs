use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Cell, Language, Text};

/// What a person clicks to play a move.
///
/// ```
/// use qipan_core::{Cell, Gesture};
///
/// let (b7, b8) = (Cell::new(1, 6), Cell::new(1, 7));
/// assert_eq!(Gesture::place(b7).to_string(), "b7");
/// assert_eq!(Gesture::shift(b7, b8).variant("queen", "Promote").to_string(), "b7b8=queen");
/// assert_eq!(Gesture::action("pass", "Skip a turn").to_string(), "pass");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Gesture {
    /// The cells to click, in order: one places, two move, more make a move of several steps, and
    /// none is a button.
    pub cells: Vec<Cell>,
    /// Other cells that count as a click on the last one.
    pub also: Vec<Cell>,
    /// The words on the button, or in the menu that opens when moves share their cells.
    pub label: Option<Text>,
    /// What stands for the label in the text of the move.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    word: Option<String>,
}

impl Gesture {
    /// One click.
    #[inline]
    pub fn place(cell: Cell) -> Gesture {
        Gesture::path([cell])
    }

    /// A click on a piece, then on where it goes.
    #[inline]
    pub fn shift(from: Cell, to: Cell) -> Gesture {
        Gesture::path([from, to])
    }

    /// A click on each of `cells` in turn, as for a chain of jumps, or a move and the piece that it
    /// removes. [`preview`](crate::Playable::preview) tells what the board shows on the way.
    #[inline]
    pub fn path(cells: impl IntoIterator<Item = Cell>) -> Gesture {
        Gesture { cells: cells.into_iter().collect(), also: Vec::new(), label: None, word: None }
    }

    /// A button beside the board. `word` is the text of the move, as for a [variant](Self::variant).
    #[inline]
    pub fn action(word: impl Into<String>, label: impl Into<Text>) -> Gesture {
        Gesture::path([]).variant(word, label)
    }

    /// Tells this move from others that have the same cells. People see `label`, which may be
    /// reworded. `word` is typed and saved, so it must stay, and have no space or comma.
    #[must_use]
    #[inline(always)]
    pub fn variant(self, word: impl Into<String>, label: impl Into<Text>) -> Gesture {
        let Gesture { cells, also, .. } = self;
        Gesture { cells, also, label: Some(label.into()), word: Some(word.into()) }
    }

    /// A button whose move is written as its English label.
    #[deprecated(note = "rewording the label breaks saved games: use `Gesture::action`")]
    pub fn button(label: impl Into<Text>) -> Gesture {
        Gesture { label: Some(label.into()), ..Gesture::path([]) }
    }

    /// A variant whose move is written with its English label.
    #[deprecated(note = "rewording the label breaks saved games: use `Gesture::variant`")]
    #[must_use]
    pub fn labelled(self, label: impl Into<Text>) -> Gesture {
        Gesture { label: Some(label.into()), ..self }
    }

    /// Lets a click on any of `cells` stand for the last click, as anywhere in a column does
    /// where pieces fall.
    #[must_use]
    #[inline]
    pub fn also(self, cells: impl IntoIterator<Item = Cell>) -> Gesture {
        Gesture { also: cells.into_iter().collect(), ..self }
    }

    /// Its cells, and the word of a button or a [variant](Self::variant).
    // Taken apart where it was made, a gesture is optimised away with all that it allocates.
    #[inline(always)]
    pub fn into_clicks(self) -> (Vec<Cell>, Option<String>) {
        match (self.word, self.label) {
            (None, Some(label)) => (self.cells, Some(spell(&label))),
            (word, label) => {
                label.into_iter().for_each(Text::discard);
                (self.cells, word)
            }
        }
    }

    /// Whether `clicks` perform the whole gesture.
    pub fn matches(&self, clicks: &[Cell]) -> bool {
        match (self.cells.split_last(), clicks.split_last()) {
            (Some((target, path)), Some((click, before))) => {
                path == before && (click == target || self.also.contains(click))
            }
            _ => self.cells == clicks,
        }
    }
}

/// The word of a gesture that has only a label.
fn spell(label: &Text) -> String {
    label.get(Language::English).to_lowercase().replace([' ', ','], "-")
}

/// The default text of a move.
impl fmt::Display for Gesture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cells.iter().try_for_each(|cell| cell.fmt(f))?;
        let Some(word) = self.word.clone().or_else(|| self.label.as_ref().map(spell)) else {
            return Ok(());
        };
        write!(f, "{}{word}", if self.cells.is_empty() { "" } else { "=" })
    }
}
