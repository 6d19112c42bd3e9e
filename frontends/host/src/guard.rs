//! The one way to write to a file that a person has named.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fs::File;
use std::path::{Path, PathBuf};

use qipan_record::{Format, Output, ReadError, Record, Source};
use qipan_session::{Error, Registry};

use crate::files::{self, FileError};

/// Writes files without destroying any. It refuses to replace a collection of games or one of a
/// command's inputs, unless it is [forced](Self::forced). Whatever it does replace is kept as
/// `FILE.bak`.
#[derive(Clone)]
pub struct Guard {
    registry: Registry,
    inputs: Vec<PathBuf>,
    is_forced: bool,
    /// What it last wrote to each file. A game that is saved after every move must not push the
    /// game that it replaced out of the backup.
    written: RefCell<HashMap<PathBuf, Vec<u8>>>,
}

impl Guard {
    /// A guard that knows the formats of `registry`.
    pub fn new(registry: &Registry) -> Guard {
        let (inputs, written) = Default::default();
        Guard { registry: registry.clone(), inputs, is_forced: false, written }
    }

    /// Protects `inputs` too, by whichever name they are reached.
    #[must_use]
    pub fn sparing(mut self, inputs: impl IntoIterator<Item = PathBuf>) -> Guard {
        let files = inputs.into_iter().filter(|path| path.is_file());
        self.inputs.extend(files.filter_map(|path| path.canonicalize().ok()));
        self
    }

    /// Refuses nothing if `is_forced`, which only a person may ask for. Backups are still kept.
    #[must_use]
    pub fn forced(self, is_forced: bool) -> Guard {
        Guard { is_forced, ..self }
    }

    /// Fails now if `path` may not be replaced, so that no work is done in vain.
    pub fn check(&self, path: &Path) -> Result<(), FileError> {
        self.refuse(path, self.objection(path))
    }

    /// The same for an input alone. A collection may still be written again just as it is.
    pub fn check_is_no_input(&self, path: &Path) -> Result<(), FileError> {
        self.refuse(path, self.as_input(path))
    }

    /// Replaces `path` in one step, as [`files::write`] does.
    pub fn write(&self, path: &Path, contents: &[u8]) -> Result<(), FileError> {
        let old = path.is_file().then(|| files::read(path).ok());
        let is_as = |bytes: &[u8]| old.as_ref().is_some_and(|old| old.as_deref() == Some(bytes));
        let is_own = self.written.borrow().get(path).is_some_and(|last| is_as(last));
        if !is_as(contents) {
            let is_others = old.is_some() && !is_own && !is_as(b"");
            let backup = is_others.then(|| self.check(path).map(|()| self.backup(path)));
            files::replace(path, contents, backup.transpose()?.as_deref())?;
            self.written.borrow_mut().insert(path.into(), contents.into());
        }
        Ok(())
    }

    /// Writes `record` as [`files::save`] does. A file that holds that game already is left in its
    /// own notation and encoding.
    pub fn save(&self, path: &Path, record: &Record) -> Result<Option<String>, FileError> {
        let (format, output) = files::render(&self.registry, path, record)?;
        let is_there = !self.written.borrow().contains_key(path) && self.holds_only(path, record);
        if is_there { Ok(None) } else { self.finish(path, format, output) }
    }

    /// Writes `output` as [`files::finish`] does.
    pub fn finish(
        &self,
        path: &Path,
        format: &dyn Format,
        output: Output,
    ) -> Result<Option<String>, FileError> {
        let losses = files::losses(format, &output);
        self.write(path, output.finish(format).as_bytes()).map(|()| losses)
    }

    /// Opens `path` to add lines to it, which would spoil even a single game.
    pub fn append(&self, path: &Path) -> Result<File, FileError> {
        let holds_game = || {
            let is_game = |source: Source| self.first_game(&source).is_some();
            source(path).is_some_and(is_game).then(|| "it is a file of games".into())
        };
        self.refuse(path, self.as_input(path).or_else(holds_game))?;
        let file = File::options().create(true).append(true).open(path);
        file.map_err(|error| FileError::writing(path, error))
    }

    /// From now on, what it has written counts as someone else's: the next game is another.
    pub(crate) fn forget(&self) {
        self.written.take();
    }

    fn refuse(&self, path: &Path, objection: Option<String>) -> Result<(), FileError> {
        let Some(objection) = objection.filter(|_| !self.is_forced) else { return Ok(()) };
        let mut error = FileError::writing(path, objection);
        error.needs_consent = true;
        Err(error)
    }

    fn objection(&self, path: &Path) -> Option<String> {
        self.as_input(path).or_else(|| {
            let Some(source) = source(path) else {
                return path.is_file().then(|| "what it holds cannot be read".into());
            };
            match self.registry.read(&source).map(|games| games.len()) {
                Ok(count @ 2..) => Some(format!("it holds {count} games")),
                Err(Error::Read(error @ ReadError::TooNew(_))) => Some(error.to_string()),
                _ => None,
            }
        })
    }

    fn as_input(&self, path: &Path) -> Option<String> {
        let is_input = path.canonicalize().is_ok_and(|path| self.inputs.contains(&path));
        is_input.then(|| "a command cannot replace a file that it uses".into())
    }

    /// `FILE.bak`, or `FILE.2.bak` and so on if that may not be replaced itself.
    fn backup(&self, path: &Path) -> PathBuf {
        let names = (1..).map(|number| match number {
            1 => path.with_added_extension("bak"),
            _ => path.with_added_extension(format!("{number}.bak")),
        });
        let mut free = names.filter(|name| !name.is_symlink() && self.objection(name).is_none());
        free.next().expect("there is no end of numbers")
    }

    fn holds_only(&self, path: &Path, record: &Record) -> bool {
        let first = source(path).and_then(|source| self.first_game(&source));
        first.is_some_and(|(count, game)| count == 1 && game == *record)
    }

    /// The number of games in `source`, and the first, if that is whole.
    fn first_game(&self, source: &Source) -> Option<(usize, Record)> {
        let mut games = self.registry.read(source).ok()?;
        Some((games.len(), self.registry.check_read(games.next()?).ok()?.whole().ok()?))
    }
}

/// The contents of an ordinary file. Reading a terminal or a pipe would wait.
fn source(path: &Path) -> Option<Source> {
    path.is_file().then(|| files::read(path).ok())?.map(|bytes| Source::new(bytes, None))
}
