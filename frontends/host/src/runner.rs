use qipan_core::{Limits, Report, Text, text};
use qipan_players::Program;
use qipan_session::{Error, Job, PlayerCache, Registry, Seat, Worker};

use crate::engines::{External, Question};

/// Runs jobs for every kind of computer player, other programs among them.
pub struct Runner {
    registry: Registry,
    worker: Worker,
    engines: PlayerCache<External>,
}

impl Runner {
    /// A runner for the games of `registry`. The programs that it starts end when it is dropped.
    pub fn new(registry: &Registry) -> Runner {
        Runner {
            registry: registry.clone(),
            worker: Worker::new(registry),
            engines: PlayerCache::default(),
        }
    }

    /// Starts the program of `seat`, or builds its player, so that no job has to wait for that. The
    /// two seats most recently used stay ready.
    pub fn prepare(&mut self, seat: &Seat) -> Result<(), Error> {
        let Some(program) = seat.player.program() else { return self.worker.prepare(seat) };
        self.engine(seat, program).map(drop)
    }

    /// Thinks within `limits` and the player's own. A program that fails is ended, and started afresh
    /// if it is asked again.
    ///
    /// Unless the job [is a move](Job::is_move), a program fails by giving no score, or an illegal move.
    pub fn run(
        &mut self,
        job: &Job,
        limits: &Limits,
        progress: &mut dyn FnMut(Report<String>),
    ) -> Result<Report<String>, Error> {
        let Job { seat, moves, is_move, .. } = job;
        let Some(program) = seat.player.program() else {
            return self.worker.run(job, limits, progress);
        };
        let mut limits = limits.clone().and(&program.limits);
        limits.banned.extend(&job.banned);
        let question = Question {
            start: &*self.registry.start(&seat.game, seat.position.as_deref())?,
            given: seat.position.as_deref(),
            moves,
            position: &*job.position(&self.registry)?,
            limits: &limits,
            is_study: !is_move,
        };
        self.engine(seat, program)?.think(question, progress).map_err(|problem| {
            self.engines.remove(seat);
            let problem = Text::of_problem(&problem);
            // A forfeit names the player itself.
            let named = text!("{name}: {problem}", name = seat.player, problem);
            if *is_move { problem } else { named }.into()
        })
    }

    /// The engine of `seat`, started if need be.
    fn engine(&mut self, seat: &Seat, program: &Program) -> Result<&mut External, Error> {
        self.engines.get(seat, || {
            let start = self.registry.start(&seat.game, seat.position.as_deref())?;
            Ok(External::start(program, &self.registry, &*start)?)
        })
    }
}
