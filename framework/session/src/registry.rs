use qipan_core::{GameInfo, Options, Playable, Spec, SpecError, Text};
use qipan_record::Record;

use crate::erased::Erased;
use crate::{BadMove, Error, Position};

/// The games that a program offers.
#[derive(Clone, Default)]
pub struct Registry {
    games: Vec<Entry>,
}

type Start = fn(Options, Option<&str>) -> Result<Box<dyn Position>, Text>;

#[derive(Clone)]
struct Entry {
    info: GameInfo,
    start: Start,
}

/// A record that has been played through.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Checked {
    /// What is good of it, with its game spelled out in full and its moves as plain text.
    pub record: Record,
    /// The moves that were cut out, each with all that followed it. One in the main line is first.
    pub faults: Vec<BadMove>,
}

impl Checked {
    /// The record, if nothing had to be cut out of it.
    pub fn whole(self) -> Result<Record, BadMove> {
        self.faults.into_iter().next().map_or(Ok(self.record), Err)
    }
}

impl Registry {
    /// Adds the game `G`, at the head of the list and in place of any that has its name.
    #[must_use]
    pub fn with<G: Playable>(mut self) -> Registry {
        let info = G::info();
        self.games.retain(|entry| entry.info.name != info.name);
        self.games.insert(0, Entry { info, start: Erased::<G>::start });
        self
    }

    /// The games, the one added last first.
    pub fn games(&self) -> impl Iterator<Item = &GameInfo> {
        self.games.iter().map(|entry| &entry.info)
    }

    /// The start of `game`, written as in `gomoku:size=9`, or else `position` in that game.
    pub fn start(&self, game: &str, position: Option<&str>) -> Result<Box<dyn Position>, Error> {
        let spec = Spec::parse(game)?;
        let Some(entry) =
            self.games.iter().find(|entry| entry.info.name.eq_ignore_ascii_case(spec.name()))
        else {
            let known: Vec<&str> = self.games().map(|info| info.name).collect();
            return Err(SpecError::unknown("game", spec.name(), &known).into());
        };
        (entry.start)(entry.info.options(&spec)?, position)
            .map_err(|reason| Error::Position { text: position.unwrap_or_default().into(), reason })
    }

    /// The position after `moves`. Verdicts by rule along the way are passed over.
    pub fn replay<'a>(
        &self,
        game: &str,
        position: Option<&str>,
        moves: impl IntoIterator<Item = &'a str>,
    ) -> Result<Box<dyn Position>, Error> {
        let mut position = self.start(game, position)?;
        for (ply, text) in (1..).zip(moves) {
            position.play(text, None).map_err(|reason| BadMove {
                ply,
                in_variation: false,
                text: text.into(),
                reason,
            })?;
        }
        Ok(position)
    }

    /// The position at the end of the main line of `record`.
    pub fn end_of(&self, record: &Record) -> Result<Box<dyn Position>, Error> {
        self.replay(&record.game, record.position.as_deref(), record.main_line())
    }

    /// Plays through every line of `record`, whose moves may be in any notation of its game.
    pub fn check(&self, mut record: Record) -> Result<Checked, Error> {
        let start = self.start(&record.game, record.position.as_deref())?;
        let faults = start.check(&mut record.tree);
        record.game = start.spec();
        if faults.iter().any(|fault| !fault.in_variation) {
            record.resigned = None;
        }
        Ok(Checked { record, faults })
    }
}
