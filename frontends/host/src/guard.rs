//! The one way to write to a file that a person has named.

use std::collections::HashMap;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use qipan_core::{Text, text};
use qipan_record::{Format, Json, Output, ReadError, Record, Source};
use qipan_session::{Error, Registry};

use crate::files::{self, FileError};

/// Writes files without destroying any. It refuses to replace a collection of games or one of a
/// command's inputs, unless it is [forced](Self::forced). Whatever it does replace is kept as
/// `FILE.bak`, or `FILE.2.bak` and so on: a backup is never replaced.
#[derive(Clone)]
pub struct Guard {
    registry: Registry,
    inputs: Vec<PathBuf>,
    is_forced: bool,
    /// What it and its clones last wrote to each file. That needs no backup: it is the same game,
    /// a few moves earlier.
    written: Arc<Mutex<HashMap<PathBuf, Vec<u8>>>>,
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

    /// The same for an input alone. A collection may still be written again with more games after it.
    pub fn check_is_no_input(&self, path: &Path) -> Result<(), FileError> {
        self.refuse(path, self.as_input(path))
    }

    /// Replaces `path` in one step, as [`files::write`] does.
    pub fn write(&self, path: &Path, contents: &[u8]) -> Result<(), FileError> {
        self.replace(path, contents, |old| old.is_empty())
    }

    /// Writes `record` as [`files::save`] does. A file that holds all of it that its format can is
    /// left as it is, in its own notation and encoding and with whatever Qipan does not read.
    pub fn save(&self, path: &Path, record: &Record) -> Result<Option<String>, FileError> {
        let (format, output) = files::render(&self.registry, path, record)?;
        let is_there = !self.written().contains_key(path)
            && self.only_game(path).is_some_and(|held| held == output.clone().finish(format));
        if is_there {
            Ok(files::losses(format, &output))
        } else {
            self.finish(path, format, output)
        }
    }

    /// Writes `output` as [`files::finish`] does. A collection may grow at its end unasked.
    pub fn finish(
        &self,
        path: &Path,
        format: &dyn Format,
        output: Output,
    ) -> Result<Option<String>, FileError> {
        let (losses, is_collection) = (files::losses(format, &output), output.games() > 1);
        let text = output.finish(format);
        let loses_nothing = |old: &[u8]| {
            let games = old.strip_suffix(format.ending().as_bytes());
            old.is_empty()
                || is_collection && games.is_some_and(|it| text.as_bytes().starts_with(it))
        };
        self.replace(path, text.as_bytes(), loses_nothing).map(|()| losses)
    }

    /// Opens `path` to add lines to it, which would spoil even a single game.
    pub fn append(&self, path: &Path) -> Result<File, FileError> {
        let is_games =
            |source: Source| Json.recognises(&source) || self.registry.read(&source).is_ok();
        let holds_games =
            || source(path).is_some_and(is_games).then_some(text!("it is a file of games"));
        self.refuse(path, self.as_input(path).or_else(holds_games))?;
        let file = File::options().create(true).append(true).open(path);
        file.map_err(|error| FileError::writing(path, error))
    }

    /// From now on, what it has written counts as someone else's: the next game is another.
    pub(crate) fn forget(&self) {
        self.written().clear();
    }

    fn written(&self) -> MutexGuard<'_, HashMap<PathBuf, Vec<u8>>> {
        self.written.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn replace(
        &self,
        path: &Path,
        contents: &[u8],
        loses_nothing: impl Fn(&[u8]) -> bool,
    ) -> Result<(), FileError> {
        let backup = match path.is_file().then(|| files::read(path)) {
            None => None,
            Some(Ok(old)) if old == contents => return Ok(()),
            Some(Ok(old)) if loses_nothing(&old) || self.written().get(path) == Some(&old) => None,
            Some(_) => self.check(path).map(|()| unused_backup(path))?,
        };
        files::replace(path, contents, backup.as_deref())?;
        self.written().insert(path.into(), contents.into());
        Ok(())
    }

    fn refuse(&self, path: &Path, objection: Option<Text>) -> Result<(), FileError> {
        let Some(objection) = objection.filter(|_| !self.is_forced) else { return Ok(()) };
        let mut error = FileError::writing(path, objection);
        error.needs_consent = true;
        Err(error)
    }

    fn objection(&self, path: &Path) -> Option<Text> {
        self.as_input(path).or_else(|| {
            let Some(source) = source(path) else {
                return path.is_file().then_some(text!("what it holds cannot be read"));
            };
            match self.registry.read(&source).map(|games| games.len()) {
                Ok(count @ 2..) => Some(text!("it holds {count} games", count)),
                Err(Error::Read(error @ ReadError::TooNew(_))) => Some(Text::of(&error)),
                _ => None,
            }
        })
    }

    fn as_input(&self, path: &Path) -> Option<Text> {
        let is_input = path.canonicalize().is_ok_and(|path| self.inputs.contains(&path));
        is_input.then_some(text!("a command cannot replace a file that it uses"))
    }

    /// The game in `path` as it would be saved there, if the file holds that one game whole.
    fn only_game(&self, path: &Path) -> Option<String> {
        let source = source(path)?;
        let game = self.registry.read(&source).ok().filter(|games| games.len() == 1)?.next()?;
        let record = self.registry.check_read(game).ok()?.whole().ok()?;
        let (format, output) = files::render(&self.registry, path, &record).ok()?;
        Some(output.finish(format))
    }
}

fn unused_backup(path: &Path) -> Option<PathBuf> {
    let numbered = (2..).map(|number| path.with_added_extension(format!("{number}.bak")));
    let mut names = std::iter::once(path.with_added_extension("bak")).chain(numbered);
    names.find(|name| name.symlink_metadata().is_err())
}

/// The contents of an ordinary file. Reading a terminal or a pipe would wait.
fn source(path: &Path) -> Option<Source> {
    path.is_file().then(|| files::read(path).ok())?.map(|bytes| Source::new(bytes, None))
}
