use serde::{Deserialize, Serialize};

use crate::{Side, Text};

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outcome {
    /// The winner, or `None` for a draw.
    pub winner: Option<Side>,
    /// Why, in a few words: "checkmate", "five in a row".
    pub reason: Text,
}

impl Outcome {
    /// A win for `winner`.
    #[inline]
    pub fn win(winner: Side, reason: impl Into<Text>) -> Outcome {
        Outcome { winner: Some(winner), reason: reason.into() }
    }

    /// A draw.
    #[inline]
    pub fn draw(reason: impl Into<Text>) -> Outcome {
        Outcome { winner: None, reason: reason.into() }
    }
}
