//! The analysis of the position on show.

use qipan_core::{Outcome, Report, Score, Side, Text};
use qipan_players::PlayerSpec;
use serde::Serialize;

use crate::thinking::Purpose;
use crate::{Job, MultiPv, Session, ShownMove, words};

const LINES: usize = 3;

/// What the computer thinks of the position on show.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Analysis {
    /// The points that the first side can expect, from 0 to 1, once anything is known.
    pub chances: Option<f32>,
    /// The best first.
    pub lines: Vec<Line>,
}

/// One way to go on.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Line {
    /// The best play for both sides.
    pub moves: Vec<ShownMove>,
    /// Its value for the side to move.
    pub score: Score,
    /// The same in words, which say whose it is.
    pub words: Text,
    /// Whether it is a forced end, and so to be shown whole.
    pub is_forced: bool,
}

/// The searches of one position so far.
#[derive(Default)]
pub(crate) struct Analysing {
    finished: MultiPv,
    draft: Option<Report<String>>,
}

impl Analysing {
    pub(crate) fn hear(&mut self, report: Report<String>, is_answer: bool) {
        self.draft = Some(report);
        self.draft.take_if(|_| is_answer).into_iter().for_each(|it| self.finished.add(it));
    }
}

/// The first side's share of the point.
pub(crate) fn points(outcome: &Outcome) -> f32 {
    outcome.winner.map_or(0.5, |winner| winner.pick(1.0, 0.0))
}

impl Session {
    /// The search for the next line, if one is wanted.
    pub(crate) fn analysis_job(&mut self) -> Option<(Job, Purpose)> {
        let finished =
            &self.analysing.as_ref().filter(|_| self.cursor.outcome().is_none())?.finished;
        let banned = finished.next_banned(self.cursor.position(), LINES)?;
        Some((Job { banned, ..self.make_job(PlayerSpec::hard()) }, Purpose::Analysis))
    }

    pub(crate) fn analysis(&self, notation: Option<&str>) -> Option<Analysis> {
        let (Analysing { finished, draft }, position) =
            (self.analysing.as_ref()?, self.cursor.position());
        let line = |report: &Report<String>| Line {
            moves: position.show(report, notation).line,
            score: report.score,
            is_forced: report.score.is_forced(),
            words: words::verdict(position, report),
        };
        let lines: Vec<Line> = finished.lines().iter().chain(draft).map(line).collect();
        let by_search = lines.first().map(|best| position.chances(best.score, Side::First));
        Some(Analysis { chances: self.cursor.outcome().as_ref().map(points).or(by_search), lines })
    }
}
