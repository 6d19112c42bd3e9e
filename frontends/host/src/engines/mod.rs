//! Other programs as players.

mod findings;
mod gomocup;
mod process;
mod settings;
mod uci;

use std::time::Duration;

use qipan_core::{Limits, Report, Score, Text, problem, text};
use qipan_players::{Program, Protocol, USUAL_TIME};
use qipan_protocol::uci::Dialect;
use qipan_session::{Position, Registry};

use self::findings::Findings;
use self::gomocup::Gomocup;
pub use self::process::{end_engines, end_engines_on_signal, watch_signals};
pub use self::settings::take_engine_warnings;
use self::uci::{Speech, Uci};
use crate::explain;

const TIME_TO_START: Duration = Duration::from_secs(10);
/// A program that is this much over its time has hung.
const GRACE: Duration = Duration::from_secs(2);
/// The wait for a search that is limited by work and not by time.
const TIME_FOR_WORK: Duration = Duration::from_secs(600);
/// How many moves in a row a study may follow in search of a score.
const MOST_UNSCORED_PLIES: u32 = 4;

/// A running engine. Errors say what it did wrong, in English that [`Text::of_problem`] translates.
pub(crate) enum External {
    Uci(Uci),
    Gomocup(Box<Gomocup>),
}

/// A request for a move.
#[derive(Clone, Copy)]
pub(crate) struct Question<'a> {
    pub(crate) start: &'a dyn Position,
    /// The text that `start` was read from, unless it is the usual start.
    pub(crate) given: Option<&'a str>,
    pub(crate) moves: &'a [String],
    /// Where those moves lead.
    pub(crate) position: &'a dyn Position,
    pub(crate) limits: &'a Limits,
    /// Whether the score and the line matter too.
    pub(crate) is_study: bool,
}

impl Question<'_> {
    fn patience(&self) -> Duration {
        let Limits { time, clock, .. } = self.limits;
        let allowed = time.iter().copied().chain(clock.map(|clock| clock.remaining)).min();
        allowed.unwrap_or(TIME_FOR_WORK).saturating_add(GRACE)
    }

    /// The legal moves that are banned, or those that are not.
    fn moves_that_are(&self, banned: bool) -> impl Iterator<Item = String> {
        let moves = self.position.legal_moves().into_iter().enumerate();
        moves.filter(move |it| self.limits.banned.contains(&it.0) == banned).map(|it| it.1.text)
    }
}

impl External {
    /// Starts `program` for a game that begins at `start`, and waits until it is ready.
    pub(crate) fn start(
        program: &Program,
        registry: &Registry,
        start: &dyn Position,
    ) -> Result<External, Text> {
        let speak = |speech| {
            let options = settings::chosen(registry, start);
            Uci::start(program, speech, start.info().name, &options).map(External::Uci)
        };
        let started = match program.protocol {
            Protocol::Uci => speak(Speech::Uci(Dialect::Uci)),
            Protocol::Ucci => speak(Speech::Uci(Dialect::Ucci { in_millis: false })),
            Protocol::Ugi => speak(Speech::Ugi),
            Protocol::Gomocup => {
                Gomocup::start(program, start).map(Box::new).map(External::Gomocup)
            }
            other => Err(problem!(
                "this host does not speak {protocol}",
                protocol = format!("{other:?}")
            )),
        };
        started.map_err(|problem| {
            text!(
                "cannot start {command}: {reason}",
                command = program.command,
                reason = explain(&problem)
            )
        })
    }

    /// A move to play may be illegal, and has a score of 0 if the engine gave none. For a study
    /// either is an error.
    pub(crate) fn think(
        &mut self,
        question: Question,
        progress: &mut dyn FnMut(Report<String>),
    ) -> Result<Report<String>, String> {
        let limits = question.limits.clone();
        let limits = &if limits.is_bounded() { limits } else { limits.time(USUAL_TIME) };
        let question = Question { limits, ..question };
        let (mut report, is_scored) = self.search(question, progress)?;
        if question.is_study && !is_scored {
            let score = self.score_after(question, report.best(), MOST_UNSCORED_PLIES);
            report.score = score.ok_or(problem!("it gives no score"))?.shown();
        }
        Ok(report)
    }

    fn search(
        &mut self,
        question: Question,
        progress: &mut dyn FnMut(Report<String>),
    ) -> Result<(Report<String>, bool), String> {
        let mut findings = Findings::start(question.position);
        let mut hear = |info| findings.hear(info).into_iter().for_each(&mut *progress);
        let best = match self {
            External::Uci(uci) => uci.ask(question, &mut hear)?,
            External::Gomocup(gomocup) => gomocup.ask(question, &mut hear)?,
        };
        if question.is_study {
            let mv = question.position.read_move(&best);
            let mv = mv
                .map_err(|reason| problem!("its move {best} is illegal: {reason}", best, reason))?;
            if question.moves_that_are(true).any(|banned| banned == mv.text) {
                return Err(problem!("it cannot be kept from playing {best}", best));
            }
        }
        Ok(findings.conclude(best))
    }

    /// Engines play a first move, or one that is forced, without a search and so without a score.
    /// The position is then worth what the engine makes of the one after its move.
    fn score_after(&mut self, question: Question, best: &str, plies: u32) -> Option<Score> {
        let (mover, mut position) = (question.position.turn(), question.position.duplicate());
        let moves = &[question.moves, &[position.play(best, None).ok()?]].concat();
        if let Some(outcome) = position.outcome() {
            return (outcome.winner == Some(mover)).then(|| Score::win_in(1));
        }
        let (plies, mut limits) = (plies.checked_sub(1)?, question.limits.clone());
        limits.banned.clear();
        let question = Question { moves, position: &*position, limits: &limits, ..question };
        let score = match self.search(question, &mut |_| {}).ok()? {
            (report, true) => report.score,
            (report, false) => self.score_after(question, report.best(), plies)?,
        };
        let score = if position.turn() == mover { score } else { -score };
        // One move that loses does not prove that they all do.
        Some(score.delayed(1).max(-Score::DECISIVE))
    }
}
