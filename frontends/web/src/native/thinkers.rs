//! The searches of all pages. They take turns on a few workers, which bounds threads and memory.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use qipan_core::Stop;
use qipan_session::{Command, Job, JobId, Registry, Worker};
use tokio::sync::Semaphore;
use tokio::sync::mpsc::UnboundedSender;
use tokio::task::{AbortHandle, spawn_blocking};
use tokio::time::sleep;

use crate::thinking::think;

const MOST_SEARCHES: usize = 4;
/// The least time that a move takes, so that a person can follow the game.
const PACE: Duration = Duration::from_millis(300);

pub(crate) struct Thinkers {
    registry: Registry,
    turns: Arc<Semaphore>,
    /// The latest used is taken first, so a lone page keeps what its player has learned.
    idle: Mutex<Vec<Worker>>,
}

/// A job in hand. Dropping it stops the job.
pub(crate) struct Task {
    pub(crate) job: JobId,
    stop: Stop,
    waiting: AbortHandle,
}

impl Drop for Task {
    fn drop(&mut self) {
        self.stop.request();
        self.waiting.abort();
    }
}

impl Thinkers {
    pub(crate) fn new(registry: &Registry) -> Thinkers {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let turns = Semaphore::new(cores.min(MOST_SEARCHES)).into();
        Thinkers { registry: registry.clone(), turns, idle: Mutex::default() }
    }

    /// Sends the job's progress and answer to `outbox`, which may close once nobody wants them.
    pub(crate) fn start(self: &Arc<Self>, job: Job, outbox: UnboundedSender<Command>) -> Task {
        let (id, stop) = (job.id, Stop::default());
        let (thinkers, told) = (Arc::clone(self), stop.clone());
        let waiting = tokio::spawn(async move {
            let (pace, progress) =
                (sleep(if job.is_move { PACE } else { Duration::ZERO }), outbox.clone());
            let turn = Arc::clone(&thinkers.turns).acquire_owned().await;
            let search = spawn_blocking(move || {
                let answer = thinkers.run(job, told, &mut |news| drop(progress.send(news)));
                drop(turn);
                answer
            });
            let panicked = |_| Command::Forfeit { job: id, reason: "its search failed".into() };
            let answer = search.await.unwrap_or_else(panicked);
            pace.await;
            drop(outbox.send(answer));
        });
        Task { job: id, stop, waiting: waiting.abort_handle() }
    }

    fn run(&self, job: Job, stop: Stop, progress: &mut dyn FnMut(Command)) -> Command {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let mut worker = idle().pop().unwrap_or_else(|| Worker::new(&self.registry));
        let answer = think(&mut worker, job, stop, progress);
        idle().push(worker);
        answer
    }
}
