use qipan_core::{SpecError, Text, text};
use qipan_record::{ReadError, WriteError};

/// Why something that was asked for was not done. Nothing has changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A game, a player or a notation that does not exist.
    #[error(transparent)]
    Spec(#[from] SpecError),
    /// A position that cannot be played from.
    #[error("{}", self.text())]
    Position {
        /// The position as it was given.
        text: String,
        /// What is wrong with it.
        reason: Text,
    },
    /// A bad move in a list or a record.
    #[error(transparent)]
    Move(#[from] BadMove),
    /// A file that breaks the rules of its format.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// A game that a format cannot hold.
    #[error(transparent)]
    Write(#[from] WriteError),
    /// A command that makes no sense just now, or an illegal move.
    #[error(transparent)]
    Refused(#[from] Text),
}

impl Error {
    /// The message, in every language.
    pub fn text(&self) -> Text {
        match self {
            Error::Spec(_) | Error::Read(_) | Error::Write(_) => Text::of(self),
            Error::Position { text, reason } => {
                let text = excerpt(text);
                text!("bad position \"{text}\": {reason}", text, reason)
            }
            Error::Move(bad) => bad.message(),
            Error::Refused(reason) => reason.clone(),
        }
    }
}

/// A move that cannot be played where it stands.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.message())]
#[non_exhaustive]
pub struct BadMove {
    /// Its place in its line of play, from 1, counting both sides' moves.
    pub ply: usize,
    /// Whether that line is a variation.
    pub in_variation: bool,
    /// The move as it was written.
    pub text: String,
    /// Why it cannot be played.
    pub reason: Text,
    /// Whether the game numbers each move, as where pieces are only placed, and not each pair.
    pub(crate) counts_each: bool,
}

impl BadMove {
    /// The message, which gives the move's number as a score sheet does, and its ply.
    pub fn message(&self) -> Text {
        let BadMove { ply, text, reason, .. } = self;
        let (number, text) = (if self.counts_each { *ply } else { ply.div_ceil(2) }, excerpt(text));
        let place = if self.in_variation { text!(" of a variation") } else { Text::default() };
        text!(
            "move {number} (ply {ply}){place}, \"{text}\": {reason}",
            number,
            ply,
            place,
            text,
            reason
        )
    }
}

/// As much of `text` as a message should quote.
fn excerpt(text: &str) -> String {
    const MOST_BYTES: usize = 500;
    let (kept, rest) = text.split_at(text.floor_char_boundary(MOST_BYTES));
    format!("{kept}{}", if rest.is_empty() { "" } else { "..." })
}

pub(crate) const GAME_OVER: Text = text!("the game is over");
