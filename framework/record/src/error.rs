use crate::{MOST_FILE_BYTES, MOST_GAME_BYTES, MOST_GAMES, Record};

/// Why a file, or one game in it, cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// It breaks the rules of its format, in the way and at the place described.
    #[error("{0}")]
    Malformed(String),
    /// The game could be read only up to a fault.
    #[error("{problem}")]
    CutShort {
        /// What came before the fault.
        record: Box<Record>,
        /// The fault.
        problem: String,
    },
    /// It is in a later version of our format.
    #[error("it is in version {0} of the format, which needs a newer Qipan")]
    TooNew(u32),
    /// A game is past [`MOST_GAME_BYTES`].
    #[error("a game in it is larger than {} MiB", MOST_GAME_BYTES >> 20)]
    TooLarge,
    /// The file is past [`MOST_GAMES`].
    #[error("it holds more than {MOST_GAMES} games")]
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
    #[error("Qipan reads that format but does not write it")]
    ReadOnly,
    /// The format is for another game.
    #[error("that format is for another game")]
    OtherGame,
    /// Without the thing named, the game would not be the same.
    #[error("that format cannot hold {0}")]
    Cannot(&'static str),
    /// The game or the file would be past the size that Qipan reads.
    #[error(
        "a game may take {} MiB, and a file {} MiB and {MOST_GAMES} games",
        MOST_GAME_BYTES >> 20,
        MOST_FILE_BYTES >> 20
    )]
    TooLarge,
}
