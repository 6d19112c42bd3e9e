use qipan_core::{Limits, Report, Text};
use qipan_players::Program;
use qipan_session::{Error, Job, Registry, Seat, Worker};

use crate::engines::{External, Question};

/// Runs jobs for every kind of computer player, other programs among them.
pub struct Runner {
    registry: Registry,
    worker: Worker,
    /// The most recently used is last.
    engines: Vec<(Seat, External)>,
}

impl Runner {
    /// A runner for the games of `registry`. The programs that it starts end when it is dropped.
    pub fn new(registry: &Registry) -> Runner {
        Runner { registry: registry.clone(), worker: Worker::new(registry), engines: Vec::new() }
    }

    /// Starts the program of `seat`, or builds its player, so that no job has to wait for that. The
    /// two seats most recently used stay ready.
    pub fn prepare(&mut self, seat: &Seat) -> Result<(), Error> {
        let Some(program) = seat.player.program() else { return self.worker.prepare(seat) };
        let engine = self.take_engine(seat, program)?;
        self.engines.push((seat.clone(), engine));
        Ok(())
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
            moves,
            position: &*job.position(&self.registry)?,
            limits: &limits,
            is_study: !is_move,
        };
        let mut engine = self.take_engine(seat, program)?;
        // A forfeit names the player itself.
        let report = engine.think(question, progress).map_err(|problem| {
            Text::from(if *is_move { problem } else { format!("{}: {problem}", seat.player) })
        })?;
        self.engines.push((seat.clone(), engine));
        Ok(report)
    }

    /// The engine of `seat`, started if need be.
    fn take_engine(&mut self, seat: &Seat, program: &Program) -> Result<External, Error> {
        if let Some(place) = self.engines.iter().position(|it| it.0 == *seat) {
            return Ok(self.engines.remove(place).1);
        }
        // Any but the latest is from an earlier game.
        self.engines.drain(..self.engines.len().saturating_sub(1));
        let start = self.registry.start(&seat.game, seat.position.as_deref())?;
        Ok(External::start(program, &*start).map_err(Text::from)?)
    }
}
