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
    /// Whether `reason` is something forbidden that the loser did.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_foul: bool,
}

impl Outcome {
    /// A win for `winner`.
    #[inline]
    pub fn win(winner: Side, reason: impl Into<Text>) -> Outcome {
        Outcome { winner: Some(winner), reason: reason.into(), is_foul: false }
    }

    /// A loss for `loser`, who has done what the rules forbid: "perpetual check".
    #[inline]
    pub fn foul(loser: Side, reason: impl Into<Text>) -> Outcome {
        Outcome { is_foul: true, ..Outcome::win(!loser, reason) }
    }

    /// A draw.
    #[inline]
    pub fn draw(reason: impl Into<Text>) -> Outcome {
        Outcome { winner: None, reason: reason.into(), is_foul: false }
    }
}
