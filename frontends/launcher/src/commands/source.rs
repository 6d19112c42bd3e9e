//! From GAME, `--position`, `--moves` and `--load` to a game.

use anyhow::{Context, Result};
use qipan_core::Language;
use qipan_host::files;
use qipan_record::Record;
use qipan_session::{Command, Registry, Session};

use crate::cli::Source;

impl Source {
    /// The game described, with every move checked.
    pub(super) fn record(&self, registry: &Registry) -> Result<Record> {
        let mut record = match &self.load {
            Some(path) => {
                let number = self.index.map_or(1, usize::from);
                let whole = files::load(registry, path, number)?.whole();
                whole.with_context(|| format!("{}, game {number}", path.display()))?
            }
            None => {
                let mut record = Record::new(self.game.clone().unwrap_or_default());
                record.position.clone_from(&self.position);
                record
            }
        };
        let start = registry.start(&record.game, record.position.as_deref())?;
        if let Some(moves) = &self.moves {
            let moves = start.split_moves(moves).into_iter().filter(|word| !is_move_number(word));
            record.play_on(record.tree.end(), moves);
        }
        Ok(registry.check(record)?.whole()?)
    }
}

fn is_move_number(word: &str) -> bool {
    word.ends_with('.') && word.bytes().all(|byte| byte == b'.' || byte.is_ascii_digit())
}

/// A session on `record`, writing moves in `notation` or else as is usual in `language`.
pub(super) fn open(
    registry: &Registry,
    record: Record,
    notation: Option<&str>,
    language: Language,
    seed: u64,
) -> Result<Session> {
    let mut session = Session::new(registry, record, seed)?;
    session.set_language(language);
    if let Some(name) = notation {
        session.handle(Command::Notation { name: name.into() })?;
    }
    Ok(session)
}
