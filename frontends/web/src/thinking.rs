//! Running a page's job, on whichever thread or worker its host has for that.

use std::time::Duration;

use qipan_core::{Limits, Stop};
use qipan_session::{Command, Job, Worker};

use crate::limits::MOST_THINKING_TIME;

/// A page redraws for each report, and nobody can read them faster.
const REPORT_GAP: Duration = Duration::from_millis(100);

/// The answer to `job`. Its player may come from any file, so it is confined first.
pub(crate) fn think(
    worker: &mut Worker,
    mut job: Job,
    stop: Stop,
    progress: &mut dyn FnMut(Command),
) -> Command {
    job.seat.player = job.seat.player.confined();
    let (mut limits, mut next_report) = (Limits::default().time(MOST_THINKING_TIME), REPORT_GAP);
    (limits.stop, limits.move_only) = (stop, true);
    let answer = worker.run(&job, &limits, &mut |report| {
        if report.elapsed >= next_report {
            next_report = report.elapsed + REPORT_GAP;
            progress(Command::Progress { job: job.id, report });
        }
    });
    match answer {
        Ok(report) => Command::Answer { job: job.id, report },
        Err(error) => Command::Forfeit { job: job.id, reason: error.to_string() },
    }
}
