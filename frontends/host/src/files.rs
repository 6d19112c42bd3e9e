//! Reading and writing game files.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use qipan_record::{Record, json};
use qipan_session::{Checked, Registry};

/// No larger file is read.
pub const MOST_FILE_BYTES: u64 = 256 << 20;

/// A file that could not be read or written.
#[derive(Debug, thiserror::Error)]
#[error("cannot {action} {}: {problem}", path.display())]
pub struct FileError {
    action: &'static str,
    path: PathBuf,
    problem: String,
}

impl FileError {
    /// `path` could not be read because of `problem`.
    pub fn reading(path: &Path, problem: impl Display) -> FileError {
        FileError { action: "read", path: path.into(), problem: problem.to_string() }
    }

    /// `path` could not be written because of `problem`.
    pub fn writing(path: &Path, problem: impl Display) -> FileError {
        FileError { action: "write", path: path.into(), problem: problem.to_string() }
    }
}

/// The contents of `path`, unless it is larger than [`MOST_FILE_BYTES`].
pub fn read(path: &Path) -> Result<Vec<u8>, FileError> {
    let read = || {
        let (file, mut bytes) = (File::open(path)?, Vec::new());
        // A pipe or a device has no length to ask for, so the reading is bounded too.
        let too_large = file.metadata()?.len() > MOST_FILE_BYTES
            || file.take(MOST_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > MOST_FILE_BYTES;
        match too_large {
            true => {
                Err(io::Error::other(format!("it is larger than {} MiB", MOST_FILE_BYTES >> 20)))
            }
            false => Ok(bytes),
        }
    };
    read().map_err(|error| FileError::reading(path, error))
}

/// Replaces `path` in one step: whatever happens, it holds the old contents or the new.
pub fn write(path: &Path, contents: &[u8]) -> Result<(), FileError> {
    let write = || {
        // Through a link, it is the file linked to that is replaced.
        let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let old = target.metadata().ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        let create = |draft: &Path| File::create_new(draft);
        let mut draft =
            tempfile::Builder::new().make_in(target.parent().unwrap_or(&target), create)?;
        if let Some(old) = old {
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.write_all(contents)?;
        draft.as_file().sync_all()?;
        draft.persist(&target).map(drop).map_err(io::Error::from)
    };
    write().map_err(|error| FileError::writing(path, error))
}

/// Writes `record` to `path`.
pub fn save(path: &Path, record: &Record) -> Result<(), FileError> {
    write(path, json::write([record]).as_bytes())
}

/// Reads game number `number` of `path`, counting from 1, and plays through it.
pub fn load(registry: &Registry, path: &Path, number: usize) -> Result<Checked, FileError> {
    let text = String::from_utf8(read(path)?).map_err(|error| FileError::reading(path, error))?;
    let mut games = json::read(&text).map_err(|error| FileError::reading(path, error))?;
    let record = games
        .nth(number - 1)
        .ok_or_else(|| FileError::reading(path, format!("it has no game {number}")))?;
    let record = record.map_err(|error| FileError::reading(path, error))?;
    registry.check(record).map_err(|error| FileError::reading(path, error))
}
