use qipan_core::{Limits, Report, Text};
use qipan_session::{Error, Job, Registry, Seat, Worker};

use crate::engines::External;

/// Runs jobs for every kind of computer player, other programs among them.
pub struct Runner {
    registry: Registry,
    worker: Worker,
    engines: Vec<(Seat, External)>,
}

impl Runner {
    /// A runner for the games of `registry`. The programs that it starts end when it is dropped.
    pub fn new(registry: &Registry) -> Runner {
        Runner { registry: registry.clone(), worker: Worker::new(registry), engines: Vec::new() }
    }

    /// Thinks within `limits` and the player's own. A program that fails is ended, and started afresh
    /// if it is asked again.
    pub fn run(
        &mut self,
        job: &Job,
        limits: &Limits,
        progress: &mut dyn FnMut(Report<String>),
    ) -> Result<Report<String>, Error> {
        let Some(program) = job.seat.player.program() else {
            return self.worker.run(job, limits, progress);
        };
        let running = self
            .engines
            .iter()
            .position(|(seat, _)| *seat == job.seat)
            .map(|it| self.engines.remove(it).1);
        // Any but the latest is from an earlier game.
        self.engines.drain(..self.engines.len().saturating_sub(1));
        let answered = running
            .map_or_else(|| External::start(program, &self.registry, job), Ok)
            .and_then(|mut engine| {
                let report =
                    engine.think(&self.registry, job, &limits.clone().and(&program.limits))?;
                self.engines.push((job.seat.clone(), engine));
                Ok(report)
            });
        Ok(answered.map_err(Text::from)?)
    }
}
