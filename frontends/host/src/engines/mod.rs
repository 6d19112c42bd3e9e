//! Other programs as players.

mod gomocup;
mod process;
mod uci;

use std::time::Duration;

use qipan_core::{Budget, Limits, Report, Score};
use qipan_players::{Program, Protocol, USUAL_TIME};
use qipan_protocol::uci::Dialect;
use qipan_session::{Job, Registry};

use self::gomocup::Gomocup;
use self::process::Process;
pub use self::process::{end_engines, end_engines_on_signal, watch_signals};
use self::uci::Uci;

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
    Uci(Uci),
    Gomocup(Gomocup),
}

impl External {
    pub(crate) fn start(
        program: &Program,
        registry: &Registry,
        job: &Job,
    ) -> Result<External, String> {
        let position = job.position(registry).map_err(|it| it.to_string())?;
        let process = Process::start(program)?;
        let greet = |dialect| Uci::greet(&process, dialect, position.info().name).map(Talk::Uci);
        let talk = match program.protocol {
            Protocol::Uci => greet(Dialect::Uci)?,
            Protocol::Ucci => greet(Dialect::Ucci { in_millis: false })?,
            Protocol::Gomocup => Talk::Gomocup(Gomocup::greet(&process, &*position)?),
            other => return Err(format!("this host does not speak {other:?}")),
        };
        Ok(External { process, talk })
    }

    pub(crate) fn think(
        &mut self,
        registry: &Registry,
        job: &Job,
        limits: &Limits,
    ) -> Result<Report<String>, String> {
        let limits =
            &if limits.is_bounded() { limits.clone() } else { limits.clone().time(USUAL_TIME) };
        let allowed =
            limits.time.or(limits.clock.map(|clock| clock.remaining)).unwrap_or(TIME_FOR_WORK);
        let (budget, patience) = (Budget::start(limits), allowed.saturating_add(GRACE));
        let best = match &mut self.talk {
            Talk::Uci(uci) => {
                let start = registry.start(&job.seat.game, job.seat.position.as_deref());
                let start = start.map_err(|it| it.to_string())?;
                uci.ask(&self.process, &*start, &job.moves, limits, patience)?
            }
            Talk::Gomocup(gomocup) => {
                let position = job.position(registry).map_err(|it| it.to_string())?;
                gomocup.ask(&self.process, &*position, &job.moves, limits, patience)?
            }
        };
        Ok(Report::new(vec![best], Score::DRAW, 0, &budget))
    }
}
