//! The session's side of a job: asking for it, and taking in what comes back.

use qipan_core::Report;
use qipan_players::PlayerSpec;
use qipan_record::Record;
use tracing::info;

use crate::{Job, JobId, Search, Seat, Session};

impl Session {
    /// Drops whatever was being thought about, and asks for the move that is due, if any.
    pub(crate) fn plan(&mut self) {
        let player = &self.players[self.course.position().turn()];
        let is_due = !player.is_human()
            && !self.paused
            && self.course.is_current()
            && self.course.outcome().is_none();
        self.job = is_due.then(|| player.clone()).map(|player| self.make_job(player, false));
        self.hint = None;
    }

    pub(crate) fn make_job(&mut self, player: PlayerSpec, is_hint: bool) -> Job {
        self.jobs_made += 1;
        let Record { game, position, tree, .. } = self.record();
        let seed = self.seeds[self.course.position().turn()];
        Job {
            id: JobId(self.jobs_made),
            is_hint,
            moves: tree
                .path(self.course.cursor())
                .into_iter()
                .map(|node| tree.text(node).into())
                .collect(),
            seat: Seat { game: game.clone(), position: position.clone(), player, seed },
        }
    }

    /// Keeps `report` for show, and returns its job, if that is still wanted.
    pub(crate) fn note_progress(&mut self, id: JobId, report: &Report<String>) -> Option<&Job> {
        self.job.as_ref().filter(|job| job.id == id)?;
        let (mut position, notation) =
            (self.course.position().duplicate(), self.notation().map(|it| it.name));
        let line = report.line.iter().map_while(|text| position.play(text, notation).ok());
        let (side, report) = (self.course.position().turn(), report.with_line(line.collect()));
        self.search = (!report.line.is_empty()).then_some(Search { side, report });
        self.job.as_ref()
    }

    pub(crate) fn accept(&mut self, id: JobId, report: Report<String>) {
        let Some(job) = self.note_progress(id, &report) else { return };
        log_search(&job.seat.player, &report);
        let best = report.line.into_iter().next().unwrap_or_default();
        if job.is_hint {
            (self.job, self.hint) = (None, Some(best));
        } else if let Err(reason) = self.play(&best) {
            self.forfeit(id, &format!("its move {best} is illegal: {reason}"));
        }
    }

    pub(crate) fn forfeit(&mut self, id: JobId, reason: &str) {
        let Some(job) = self.job.take_if(|job| job.id == id) else { return };
        if !job.is_hint {
            self.course.record.resigned = Some(self.course.position().turn());
            self.course
                .record
                .add_tag("Forfeit", &format!("{} forfeits: {reason}", job.seat.player));
            self.log_outcome();
        }
    }
}

/// Logs the summary of a finished search.
pub fn log_search(player: &PlayerSpec, report: &Report<String>) {
    let Report { score, depth, nodes, elapsed, line, .. } = report;
    info!(%player, %score, depth, nodes, ?elapsed, line = line.join(" "), "search");
}
