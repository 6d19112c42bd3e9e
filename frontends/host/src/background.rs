//! The thread that the computer thinks on.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::{Duration, Instant};

use qipan_core::{Limits, Stop};
use qipan_session::{Command, Job, JobId, Registry};

use crate::Runner;

/// How often a finished job that is holding back its answer looks for a stop.
const NAP: Duration = Duration::from_millis(10);

struct Order {
    job: Job,
    stop: Stop,
    not_before: Instant,
}

/// Runs one job at a time, and sends back its progress and answer as commands for the session.
pub(crate) struct Background {
    orders: Sender<Order>,
    pub(crate) news: Receiver<Command>,
    running: Option<(JobId, Stop)>,
}

impl Background {
    /// The thread ends when this is dropped.
    pub(crate) fn start(registry: &Registry) -> Background {
        let ((orders, inbox), (outbox, news)) = (channel(), channel());
        let mut runner = Runner::new(registry);
        thread::spawn(move || {
            inbox.into_iter().for_each(|order| carry_out(&mut runner, &order, &outbox))
        });
        Background { orders, news, running: None }
    }

    /// Makes `wanted` the job in hand, stopping any other. A move takes at least `pace`.
    pub(crate) fn work_on(&mut self, wanted: Option<&Job>, pace: Duration) {
        if self.running.as_ref().map(|(id, _)| *id) == wanted.map(|job| job.id) {
            return;
        }
        if let Some((_, stop)) = self.running.take() {
            stop.request();
        }
        if let Some(job) = wanted {
            let stop = Stop::default();
            self.running = Some((job.id, stop.clone()));
            // If the thread has died, the reader of `news` finds that out.
            let _ = self.orders.send(Order {
                job: job.clone(),
                stop,
                not_before: Instant::now() + if job.is_move { pace } else { Duration::ZERO },
            });
        }
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        self.work_on(None, Duration::ZERO);
    }
}

fn carry_out(
    runner: &mut Runner,
    Order { job, stop, not_before }: &Order,
    outbox: &Sender<Command>,
) {
    // A closed channel means that nobody wants the news any more.
    let send = |news| drop(outbox.send(news));
    let mut limits = Limits::default();
    (limits.stop, limits.move_only) = (stop.clone(), true);
    let answer =
        runner.run(job, &limits, &mut |report| send(Command::Progress { job: job.id, report }));
    while Instant::now() < *not_before && !stop.is_requested() {
        thread::sleep(NAP);
    }
    send(match answer {
        Ok(report) => Command::Answer { job: job.id, report },
        Err(error) => Command::Forfeit { job: job.id, reason: error.to_string() },
    });
}
