//! Between the contents of files and checked records.

use qipan_core::{Outcome, Side, SpecError};
use qipan_players::PlayerSpec;
use qipan_record::{Format, Games, Output, ReadError, Record, Source};

use crate::course::resignation;
use crate::{Checked, Error, Registry};

impl Registry {
    /// The games of `source`, in whichever format recognises it. Each is still to be
    /// [checked](Self::check_read).
    pub fn read<'a>(&self, source: &'a Source) -> Result<Games<'a>, Error> {
        if source.bytes().trim_ascii().is_empty() {
            return Err(ReadError::malformed("it is empty").into());
        }
        let Some(format) = self.formats.iter().find(|format| format.recognises(source)) else {
            let names: Vec<&str> = self.formats.iter().map(|format| format.name()).collect();
            return Err(ReadError::malformed(format!(
                "it is not a game in a known format ({})",
                names.join(", ")
            ))
            .into());
        };
        let games = format.read(source)?;
        if games.len() == 0 {
            Err(ReadError::malformed("it holds no game").into())
        } else {
            Ok(games)
        }
    }

    /// Plays through one of the games of a file, or as much of it as could be read.
    ///
    /// A file must never be able to start a program or read another file, so a person takes the
    /// side of any player that would.
    pub fn check_read(&self, game: Result<Record, ReadError>) -> Result<Checked, Error> {
        let game = ReadError::finish(game, seat_people_for_outsiders);
        let Err(ReadError::CutShort { record, problem }) = game else { return self.check(game?) };
        let plies = record.main_line().count();
        let mut checked = self.check(*record)?;
        checked.fault.get_or_insert(
            ReadError::malformed(format!("{problem} (after ply {plies} of the main line)")).into(),
        );
        Ok(checked)
    }

    /// Every format, our own JSON first.
    pub fn formats(&self) -> impl Iterator<Item = &dyn Format> {
        self.formats.iter().map(|format| &**format)
    }

    /// The format that files ending in `extension` are written in.
    pub fn format(&self, extension: &str) -> Result<&dyn Format, Error> {
        let found =
            self.formats.iter().find(|format| format.extension().eq_ignore_ascii_case(extension));
        let known: Vec<&str> = self.formats.iter().map(|format| format.extension()).collect();
        Ok(&**found.ok_or_else(|| SpecError::unknown("extension", extension, &known))?)
    }

    /// Adds `record`, whose moves are in plain text, to `output`.
    pub fn write(
        &self,
        record: &Record,
        format: &dyn Format,
        output: &mut Output,
    ) -> Result<(), Error> {
        Ok(format.write(record, self.outcome_of(record)?.as_ref(), output)?)
    }

    /// How the main line of `record` ends, if it does.
    pub fn outcome_of(&self, record: &Record) -> Result<Option<Outcome>, Error> {
        Ok(self.end_of(record)?.outcome().or(resignation(record)))
    }
}

fn seat_people_for_outsiders(record: &mut Record) {
    let Some(players) = &mut record.players else { return };
    for side in Side::BOTH {
        if players[side].parse::<PlayerSpec>().is_ok_and(|player| player.reaches_outside()) {
            players[side] = PlayerSpec::human().into();
        }
    }
}
