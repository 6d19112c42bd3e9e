use std::path::PathBuf;
use std::time::SystemTime;

use directories::ProjectDirs;
use qipan_record::Record;
use qipan_session::Registry;

use crate::files::{self, FileError};

/// A folder that holds the latest game of each kind.
#[derive(Clone, Debug)]
pub struct Autosave {
    folder: PathBuf,
}

impl Autosave {
    /// The folder `autosave` in `$QIPAN_HOME`, or else in the system's place for this user's data.
    pub fn of_user() -> Option<Autosave> {
        let usual = || Some(ProjectDirs::from("", "", "qipan")?.data_dir().to_owned());
        let home = std::env::var_os("QIPAN_HOME").map(PathBuf::from).or_else(usual)?;
        Some(Autosave::in_folder(home.join("autosave")))
    }

    /// Uses `folder`, which is made when first needed.
    pub fn in_folder(folder: PathBuf) -> Autosave {
        Autosave { folder }
    }

    /// The file for the game called `name`.
    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{name}.json"))
    }

    /// Whether `path` is one of its files.
    pub fn holds(&self, path: &std::path::Path) -> bool {
        path.starts_with(&self.folder)
    }

    /// When a game called `name` was last stored, if ever.
    pub fn stored_at(&self, name: &str) -> Option<SystemTime> {
        self.file(name).metadata().ok()?.modified().ok()
    }

    pub(crate) fn store(&self, registry: &Registry, record: &Record) -> Result<(), FileError> {
        std::fs::create_dir_all(&self.folder)
            .map_err(|error| FileError::writing(&self.folder, error))?;
        files::save(registry, &self.file(record.game.split(':').next().unwrap_or_default()), record)
            .map(drop)
    }
}
