use qipan_core::{Text, text};

use crate::{MOST_FILE_BYTES, MOST_GAME_BYTES, MOST_GAMES, Record};

/// Why a file, or one game in it, cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// It breaks the rules of its format, in the way and at the place described.
    #[error("{}", Text::of_problem(_0))]
    Malformed(String),
    /// The game could be read only up to a fault.
    #[error("{}", Text::of_problem(problem))]
    CutShort {
        /// What came before the fault.
        record: Box<Record>,
        /// The fault.
        problem: String,
    },
    /// It is in a later version of our format.
    #[error("{}", text!("it is in version {version} of the format, which needs a newer Qipan", version = _0))]
    TooNew(u32),
    /// A game is past [`MOST_GAME_BYTES`].
    #[error("{}", text!("a game in it is larger than {most} MiB", most = MOST_GAME_BYTES >> 20))]
    TooLarge,
    /// The file is past [`MOST_GAMES`].
    #[error("{}", text!("it holds more than {most} games", most = MOST_GAMES))]
    TooMany,
}

impl ReadError {
    /// Nothing could be read, because of `problem`.
    pub fn malformed(problem: impl ToString) -> ReadError {
        ReadError::Malformed(problem.to_string())
    }

    /// Refuses a game that takes too many `bytes` of its file. [`cut`](crate::cut) does that for a
    /// file of several.
    pub fn unless_too_large(bytes: usize) -> Result<(), ReadError> {
        if bytes > MOST_GAME_BYTES { Err(ReadError::TooLarge) } else { Ok(()) }
    }

    /// `record` if the `reading` of it went well, or else the error that holds it.
    pub fn unless_cut_short(
        record: Record,
        reading: Result<(), impl ToString>,
    ) -> Result<Record, ReadError> {
        match reading {
            Ok(()) => Ok(record),
            Err(problem) => {
                Err(ReadError::CutShort { record: Box::new(record), problem: problem.to_string() })
            }
        }
    }

    /// Applies `finish` to the record in `read`, whether that is whole or cut short.
    pub fn finish(
        mut read: Result<Record, ReadError>,
        finish: impl FnOnce(&mut Record),
    ) -> Result<Record, ReadError> {
        match &mut read {
            Ok(record) => finish(record),
            Err(ReadError::CutShort { record, .. }) => finish(record),
            Err(_) => {}
        }
        read
    }
}

/// Why a game cannot be written in some format.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// Qipan only reads that format.
    #[error("{}", text!("Qipan reads that format but does not write it"))]
    ReadOnly,
    /// The format is for another game.
    #[error("{}", text!("that format is for another game"))]
    OtherGame,
    /// Without the thing named, the game would not be the same.
    #[error("{}", text!("that format cannot hold {what}", what = Text::of_problem(_0)))]
    Cannot(&'static str),
    /// The game or the file would be past the size that Qipan reads.
    #[error("{}", text!("a game may take {game} MiB, and a file {file} MiB and {games} games", game = MOST_GAME_BYTES >> 20, file = MOST_FILE_BYTES >> 20, games = MOST_GAMES))]
    TooLarge,
}
