//! The folder of a run. Whenever the program is stopped, what is there can be gone on from.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use qipan_core::{GameInfo, Playable, Shard, Text, text};
use qipan_eval::{Judge, Network};
use serde::{Deserialize, Serialize};

use crate::Round;
use crate::play::Played;

const VERSION: u32 = 1;
const JOURNAL: &str = "journal.json";
const BEST: &str = "best.weights";

/// A file or folder that cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("{}", text!("{name}: {problem}", name = path, problem))]
pub struct Error {
    /// The file, or words for what has none.
    path: Text,
    problem: Text,
}

/// Blames `path` for a problem.
pub(crate) fn at<P: Display>(path: &Path) -> impl Fn(P) -> Error {
    move |problem| blame(path.display().to_string().into(), &problem)
}

pub(crate) fn blame(path: Text, problem: &dyn Display) -> Error {
    Error { path, problem: Text::of_error(problem) }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Journal {
    version: u32,
    pub(crate) game: String,
    pub(crate) rounds: Vec<Round>,
}

pub(crate) struct Folder<'a>(pub(crate) &'a Path);

impl Folder<'_> {
    /// The journal, which must be of `game`. A new folder is given one.
    pub(crate) fn open(&self, info: &GameInfo, game: &str) -> Result<Journal, Error> {
        fs::create_dir_all(self.0).map_err(at(self.0))?;
        let path = self.0.join(JOURNAL);
        if !path.exists() {
            self.keep_journal(&Journal {
                version: VERSION,
                game: game.into(),
                rounds: Vec::new(),
            })?;
        }
        let bytes = fs::read(&path).map_err(at(&path))?;
        let value: serde_json::Value = serde_json::from_slice(&bytes).map_err(at(&path))?;
        if let Some(version) = value["version"].as_u64().filter(|&it| it != u64::from(VERSION)) {
            return Err(at(&path)(text!(
                "its format is version {version}, and this Qipan reads version {known}",
                version,
                known = VERSION
            )));
        }
        let mut journal: Journal = serde_json::from_value(value).map_err(at(&path))?;
        journal.game = info.updated(&journal.game).unwrap_or(journal.game);
        if journal.game != game {
            return Err(at(self.0)(text!(
                "it is for {found}, not {wanted}",
                found = journal.game,
                wanted = game
            )));
        }
        self.promote(&journal)?;
        Ok(journal)
    }

    /// It is this that finishes a round.
    pub(crate) fn keep_journal(&self, journal: &Journal) -> Result<(), Error> {
        self.replace(JOURNAL, &serde_json::to_vec_pretty(journal).map_err(at(self.0))?)?;
        self.promote(journal)
    }

    /// Copies the last round's weights over the best, if they earned that. It is done on opening too,
    /// in case a run was stopped just before it.
    fn promote(&self, journal: &Journal) -> Result<(), Error> {
        let round = journal.rounds.last().filter(|round| round.promoted);
        match round.map(|it| self.0.join(weights_name(it.round))).filter(|path| path.exists()) {
            Some(path) => self.replace(BEST, &fs::read(&path).map_err(at(&path))?),
            None => Ok(()),
        }
    }

    /// The file of the best weights, if there is one.
    pub(crate) fn best(&self) -> Option<PathBuf> {
        Some(self.0.join(BEST)).filter(|path| path.exists())
    }

    pub(crate) fn keep_weights(&self, network: &Network, round: usize) -> Result<(), Error> {
        self.replace(&weights_name(round), &network.to_bytes())
    }

    fn replace(&self, name: &str, contents: &[u8]) -> Result<(), Error> {
        let path = self.0.join(name);
        qipan_disk::replace(&path, contents, None).map_err(at(&path))
    }

    /// The games of `round` from every shard, by their numbers and once each. A last line without
    /// its end is a game that was being written, and does not count.
    pub(crate) fn games(&self, round: usize) -> Result<Vec<Played>, Error> {
        let (prefix, mut games) = (format!("round-{round:04}."), Vec::<Played>::new());
        for entry in fs::read_dir(self.0).map_err(at(self.0))? {
            let path = entry.map_err(at(self.0))?.path();
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if name.starts_with(&prefix) && name.ends_with(".jsonl") {
                let bytes = fs::read(&path).map_err(at(&path))?;
                for game in serde_json::Deserializer::from_slice(whole_lines(&bytes)).into_iter() {
                    games.push(game.map_err(at(&path))?);
                }
            }
        }
        games.sort_by_key(|game| game.number);
        games.dedup();
        match games.windows(2).find(|pair| pair[0].number == pair[1].number) {
            Some(pair) => Err(at(self.0)(text!(
                "round {round} has two different games numbered {number}, from shards with other weights or options",
                round,
                number = pair[0].number
            ))),
            None => Ok(games),
        }
    }

    /// Opens the file that one shard adds its games of `round` to, and keeps other runs from it.
    pub(crate) fn log(&self, round: usize, shard: Shard) -> Result<Log, Error> {
        let shard = shard.to_string().replace('/', "-of-");
        // Some systems let nobody read a file that is locked, so the lock is a file of its own.
        let path = self.0.join(format!(".{shard}.lock"));
        let lock = File::create(&path).map_err(at(&path))?;
        lock.try_lock().map_err(|error| match error {
            fs::TryLockError::WouldBlock => at(self.0)(text!("another run is using it")),
            fs::TryLockError::Error(error) => at(&path)(error),
        })?;
        let path = self.0.join(format!("round-{round:04}.{shard}.jsonl"));
        let open_without_torn_line = || -> io::Result<File> {
            let mut file = File::options().write(true).create(true).truncate(false).open(&path)?;
            file.set_len(whole_lines(&fs::read(&path)?).len() as u64)?;
            file.seek(io::SeekFrom::End(0))?;
            Ok(file)
        };
        let file = Mutex::new(open_without_torn_line().map_err(at(&path))?);
        Ok(Log { file, path, _lock: lock })
    }
}

fn weights_name(round: usize) -> String {
    format!("round-{round:04}.weights")
}

fn whole_lines(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1)]
}

/// Games of self-play, a line of JSON each.
pub(crate) struct Log {
    file: Mutex<File>,
    path: PathBuf,
    _lock: File,
}

impl Log {
    pub(crate) fn add(&self, game: &Played) -> Result<(), Error> {
        let line = serde_json::to_string(game).map_err(at(&self.path))? + "\n";
        let mut file = self.file.lock().map_err(at(&self.path))?;
        file.write_all(line.as_bytes()).map_err(at(&self.path))
    }
}

/// The weights in the file at `path`, which must fit the game of `start`.
pub(crate) fn read_judge<G: Playable>(path: &Path, start: &G) -> Result<Judge<G>, Error> {
    let network = Network::read(&fs::read(path).map_err(at(path))?);
    network.and_then(|network| Judge::new(network, start)).map_err(at(path))
}
