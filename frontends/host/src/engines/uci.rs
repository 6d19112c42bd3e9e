//! Our end of a talk in UCI or UCCI.

use std::collections::BTreeMap;
use std::time::Duration;

use qipan_core::{Limits, Stop};
use qipan_protocol::uci::{Dialect, Go, Request, read_best_move};
use qipan_session::Position;

use super::TIME_TO_START;
use super::process::Process;

pub(super) struct Uci {
    dialect: Dialect,
    /// Fairy-Stockfish alone counts ranks from 1 under UCI.
    first_rank: i32,
}

impl Uci {
    pub(super) fn greet(
        process: &Process,
        mut dialect: Dialect,
        game: &str,
    ) -> Result<Uci, String> {
        let (mut first_rank, mut options) = (0, BTreeMap::new());
        process.send(dialect.greeting());
        process.wait(TIME_TO_START, &Stop::default(), |line| {
            if line.starts_with("id name Fairy-Stockfish") && dialect == Dialect::Uci {
                first_rank = 1;
                options.insert("UCI_Variant", game);
            }
            // ElephantEye always reads milliseconds.
            if let Dialect::Ucci { in_millis } = &mut dialect
                && (line.starts_with("option usemillisec")
                    || line.starts_with("id name ElephantEye"))
            {
                *in_millis = true;
                options.insert("usemillisec", "true");
            }
            (line.strip_suffix("ok") == Some(dialect.greeting())).then_some(())
        })?;
        for (name, value) in options {
            process
                .send(Request::SetOption { name: name.into(), value: value.into() }.write(dialect));
        }
        process.send(Request::IsReady.write(dialect));
        process.wait(TIME_TO_START, &Stop::default(), |line| {
            (line == "readyok").then_some(Uci { dialect, first_rank })
        })
    }

    /// The engine's move after `moves` from `start`.
    pub(super) fn ask(
        &self,
        process: &Process,
        start: &dyn Position,
        moves: &[String],
        limits: &Limits,
        patience: Duration,
    ) -> Result<String, String> {
        let Uci { dialect, first_rank } = *self;
        let moves = moves.iter().map(|text| renumber(text, first_rank)).collect();
        process.send(Request::Position { fen: start.text(), moves }.write(dialect));
        process.send(Request::Go(Go::within(limits, dialect)).write(dialect));
        let best = process.wait(patience, &limits.stop, |line| {
            Some(read_best_move(line)?.map(|best| renumber(best, -first_rank)))
        })?;
        Ok(best.ok_or("it resigned, or found no move")?)
    }
}

/// `text` with `shift` added to each number in it.
fn renumber(text: &str, shift: i32) -> String {
    let runs = text
        .as_bytes()
        .chunk_by(|one, next| one.is_ascii_digit() == next.is_ascii_digit())
        .map(String::from_utf8_lossy);
    runs.map(|run| {
        run.parse::<u8>().map_or(run.to_string(), |number| (i32::from(number) + shift).to_string())
    })
    .collect()
}
