//! What a protocol's server shares with its searches.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use qipan_session::Registry;

use crate::player::EnginePlayer;

pub(crate) struct Shared<'a> {
    pub(crate) registry: &'a Registry,
    pub(crate) game: &'a str,
    pub(crate) player: Mutex<EnginePlayer>,
    pub(crate) output: Mutex<&'a mut (dyn Write + Send)>,
    pub(crate) line_end: &'static str,
}

impl Shared<'_> {
    pub(crate) fn say(&self, line: impl Display) -> io::Result<()> {
        let mut output = self.output.lock().unwrap_or_else(PoisonError::into_inner);
        write!(output, "{line}{}", self.line_end).and_then(|()| output.flush())
    }

    /// It waits for any search. One that has panicked is reported when it is joined.
    pub(crate) fn player(&self) -> MutexGuard<'_, EnginePlayer> {
        self.player.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
