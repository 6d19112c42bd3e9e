//! Other programs as players.

mod process;

use std::time::Duration;

use qipan_core::{Budget, Cell, Limits, Report, Score, Side, Stop};
use qipan_players::{Program, Protocol};
use qipan_protocol::gomocup::{self, Point, RULES};
use qipan_protocol::uci::{self, Dialect, Go};
use qipan_session::{Job, Position, Registry};

use self::process::Process;
pub use self::process::{end_engines, end_engines_on_signal, watch_signals};

const TIME_TO_START: Duration = Duration::from_secs(10);
/// A program that is this much over its time has hung.
const GRACE: Duration = Duration::from_secs(2);
/// The wait for a search that is limited by work and not by time.
const TIME_FOR_WORK: Duration = Duration::from_secs(600);

/// A running engine. Errors say what it did wrong.
pub(crate) struct External {
    process: Process,
    talk: Talk,
}

enum Talk {
    /// Fairy-Stockfish alone counts ranks from 1 under UCI.
    Uci { dialect: Dialect, first_rank: u32 },
    /// With the moves that the engine knows of, once it knows of any position.
    Gomocup { known: Option<Vec<String>> },
}

impl External {
    pub(crate) fn start(
        program: &Program,
        registry: &Registry,
        job: &Job,
    ) -> Result<External, String> {
        let (process, position) =
            (Process::start(program)?, job.position(registry).map_err(|it| it.to_string())?);
        let talk = match program.protocol {
            Protocol::Uci => greet_uci(&process, Dialect::Uci, &*position)?,
            Protocol::Ucci => greet_uci(&process, Dialect::Ucci { in_millis: false }, &*position)?,
            Protocol::Gomocup => {
                greet_gomocup(
                    &process,
                    &gomocup::Request::Start(position.view().columns),
                    &*position,
                )?;
                Talk::Gomocup { known: None }
            }
        };
        Ok(External { process, talk })
    }

    pub(crate) fn think(
        &mut self,
        registry: &Registry,
        job: &Job,
        limits: &Limits,
    ) -> Result<Report<String>, String> {
        let limits = &if limits.is_bounded() {
            limits.clone()
        } else {
            limits.clone().time(qipan_players::USUAL_TIME)
        };
        let allowed =
            limits.time.or(limits.clock.map(|clock| clock.remaining)).unwrap_or(TIME_FOR_WORK);
        let (budget, patience) = (Budget::start(limits), allowed.saturating_add(GRACE));
        let start = registry
            .start(&job.seat.game, job.seat.position.as_deref())
            .map_err(|it| it.to_string())?;
        let best = match &mut self.talk {
            &mut Talk::Uci { dialect, first_rank } => {
                let moves =
                    job.moves.iter().map(|text| renumber(text, first_rank as i32)).collect();
                self.process
                    .send(uci::Request::Position { fen: start.text(), moves }.write(dialect));
                self.process.send(uci::Request::Go(Go::within(limits, dialect)).write(dialect));
                let best = self.process.wait(patience, &limits.stop, |line| {
                    uci::read_best_move(line).map(|it| it.map(String::from))
                })?;
                renumber(&best.ok_or("it resigned, or found no move")?, -(first_rank as i32))
            }
            Talk::Gomocup { known } => {
                let position = job.position(registry).map_err(|it| it.to_string())?;
                ask_gomocup(&self.process, known.as_deref(), job, &*position, limits)?;
                let point = self.process.wait(patience, &limits.stop, |line| {
                    Point::read(line).map(Ok).or(refusal(line))
                })??;
                let best = point
                    .cell(position.view().columns)
                    .map_or(point.to_string(), |cell| cell.to_string());
                *known = Some([&job.moves[..], std::slice::from_ref(&best)].concat());
                best
            }
        };
        Ok(Report::new(vec![best], Score::DRAW, 0, &budget))
    }
}

fn greet_uci(
    process: &Process,
    mut dialect: Dialect,
    position: &dyn Position,
) -> Result<Talk, String> {
    let (mut first_rank, mut options) = (0, Vec::new());
    process.send(dialect.greeting());
    process.wait(TIME_TO_START, &Stop::default(), |line| {
        if line.starts_with("id name Fairy-Stockfish") && dialect == Dialect::Uci {
            first_rank = 1;
            options.push(("UCI_Variant", position.info().name));
        }
        // ElephantEye always reads milliseconds.
        if let Dialect::Ucci { in_millis } = &mut dialect
            && (line.starts_with("option usemillisec") || line.starts_with("id name ElephantEye"))
        {
            *in_millis = true;
            options.push(("usemillisec", "true"));
        }
        (line.strip_suffix("ok") == Some(dialect.greeting())).then_some(())
    })?;
    for (name, value) in options {
        process.send(
            uci::Request::SetOption { name: name.into(), value: value.into() }.write(dialect),
        );
    }
    process.send(uci::Request::IsReady.write(dialect));
    process.wait(TIME_TO_START, &Stop::default(), |line| {
        (line == "readyok").then_some(Talk::Uci { dialect, first_rank })
    })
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

fn refusal<T>(line: &str) -> Option<Result<T, String>> {
    (line.starts_with("ERROR") || line.starts_with("UNKNOWN"))
        .then(|| Err(format!("it said \"{line}\"")))
}

fn greet_gomocup(
    process: &Process,
    start: &gomocup::Request,
    position: &dyn Position,
) -> Result<(), String> {
    let rule = RULES.iter().find(|rule| position.spec().contains(&format!("rule={}", rule.1)));
    let rule = rule.ok_or("Gomocup is for five in a row")?.0;
    process.send(start);
    process.wait(TIME_TO_START, &Stop::default(), |line| {
        (line == "OK").then_some(Ok(())).or(refusal(line))
    })??;
    process.send(gomocup::Request::info("rule", rule));
    Ok(())
}

/// Sends the time and the position: as one more move if the engine knows the rest, or else whole.
fn ask_gomocup(
    process: &Process,
    known: Option<&[String]>,
    job: &Job,
    position: &dyn Position,
    limits: &Limits,
) -> Result<(), String> {
    use gomocup::Request;

    let (view, own): (_, Side) = (position.view(), position.turn());
    let played: Vec<Cell> = job.moves.iter().filter_map(|text| Cell::from_name(text)).collect();
    let follows = known
        .is_some_and(|known| job.moves.split_last().is_some_and(|(_, before)| before == known));
    if known.is_some() && !follows {
        // Some engines add a new board to the one that they have.
        greet_gomocup(process, &Request::Restart, position)?;
    }
    let turn_time = limits
        .time
        .or(limits.clock.map(|clock| clock.usual_share()))
        .unwrap_or(qipan_players::USUAL_TIME);
    let time_left =
        limits.clock.map_or(gomocup::NO_TIME_LIMIT as u128, |clock| clock.remaining.as_millis());
    process.send(Request::info("timeout_turn", turn_time.as_millis()));
    process.send(Request::info("timeout_match", time_left));
    process.send(Request::info("time_left", time_left));

    // Under renju the stones must come in the order played, after any that were set up.
    let set_up = view.all_cells().filter(|cell| !played.contains(cell));
    let stones = set_up
        .chain(played.iter().copied())
        .filter_map(|cell| Some((Point::at(cell, view.columns), view.piece(cell)?.side)));
    match stones.collect::<Vec<_>>()[..] {
        [] => process.send(Request::Begin),
        [.., (last, _)] if follows => process.send(Request::Turn(last)),
        ref stones => {
            process.send(Request::Board);
            stones.iter().for_each(|&(point, side)| {
                process.send(Request::Stone { point, is_own: side == own })
            });
            process.send(Request::Done);
        }
    }
    Ok(())
}
