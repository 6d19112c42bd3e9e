//! The folder that a match or a tournament is saved in.

use std::fs::{self, File, TryLockError};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use qipan_arena::Finished;
use qipan_core::{Shard, text};
use qipan_host::files::{self, FileError, GameFile};
use qipan_session::Registry;

/// A folder that no other run can save in, but for other shards of the same match.
pub(super) struct Folder<'a> {
    path: &'a Path,
    _lock: File,
}

impl<'a> Folder<'a> {
    pub(super) fn lock(path: &'a Path, identity: &str, shard: Shard) -> Result<Folder<'a>> {
        let lock = lock(path, identity, shard).map_err(|error| FileError::writing(path, error))?;
        Ok(Folder { path, _lock: lock })
    }

    pub(super) fn save(&self, registry: &Registry, game: &Finished) -> Result<()> {
        let path = self.path.join(format!("game-{:06}.json", game.result.number));
        files::save(registry, &path, &game.record)?;
        Ok(())
    }
}

/// Each run holds a file that is named for its match and its shard.
fn lock(folder: &Path, identity: &str, shard: Shard) -> io::Result<File> {
    let mut hasher = DefaultHasher::new();
    identity.hash(&mut hasher);
    let same_match = format!(".match-{:016x}.", hasher.finish());
    let own = folder.join(format!("{same_match}{}.lock", shard.to_string().replace('/', "-of-")));
    let hold = |path: &Path| {
        let file = File::create(path)?;
        file.try_lock().map(|()| file).map_err(|error| match error {
            TryLockError::WouldBlock => io::Error::other(text!("another match is using it")),
            TryLockError::Error(error) => error,
        })
    };

    fs::create_dir_all(folder)?;
    // Runs look at each other's locks one at a time, so of two that start together one goes on.
    let turn = File::create(folder.join(".lock"))?;
    turn.lock()?;
    let is_rival = |name: &str| name.starts_with(".match-") && !name.starts_with(&same_match);
    entries(folder, is_rival)?.iter().try_for_each(|rival| hold(rival).map(drop))?;
    hold(&own)
}

fn entries(folder: &Path, is_wanted: impl Fn(&str) -> bool) -> io::Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?.into_iter();
    let wanted = entries.filter(|entry| entry.file_name().to_str().is_some_and(&is_wanted));
    Ok(wanted.map(|entry| entry.path()).collect())
}

/// The games in `folder`, which must all be of the match `identity`, once that is known.
pub(super) fn saved_games(
    registry: &Registry,
    folder: &Path,
    identity: &mut Option<String>,
) -> Result<Vec<Finished>> {
    let paths = entries(folder, |name| name.starts_with("game-") && name.ends_with(".json"));
    let paths = paths.map_err(|error| FileError::reading(folder, error))?;
    let games = paths.iter().map(|path| {
        let record = GameFile::open(registry, path, None)?
            .game(1)?
            .whole()
            .map_err(|error| FileError::reading(path, error))?;
        let game = Finished::from_record(record)
            .with_context(|| text!("{path} is not a game of a match", path = path.display()))?;
        let expected = identity.get_or_insert_with(|| game.match_identity.clone());
        if game.match_identity != *expected {
            let (path, found) = (path.display(), &game.match_identity);
            bail!(match game.is_of_tournament() {
                true => text!(
                    "{path} is from another tournament:\n  {found}\nand not\n  {expected}",
                    path,
                    found,
                    expected
                ),
                false => text!(
                    "{path} is from another match:\n  {found}\nand not\n  {expected}",
                    path,
                    found,
                    expected
                ),
            });
        }
        Ok(game)
    });
    games.collect()
}
