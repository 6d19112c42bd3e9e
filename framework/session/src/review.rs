//! Finding the mistakes in a game.
//!
//! Every position is searched, from the last to the first, so that each search can use what the one
//! before it learned of how things turned out. A mistake is a move, other than the one that the search
//! prefers, after which its side's chances are clearly lower.

use qipan_core::{Language, Report, Side, Text, text};
use qipan_players::PlayerSpec;
use qipan_record::{Record, Tree};
use serde::Serialize;

use crate::analysis::points;
use crate::thinking::Purpose;
use crate::{Error, Job, Position, Session, ShownMove};

const USUAL_REVIEWER: &str = "hard:time=200ms";
/// A better line is given up to this length: its end is the least sure.
const LINE_PLIES: usize = 8;

/// A review of the line on show, as far as it has got.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Review {
    /// The points that the first side can expect, from 0 to 1, at the start and after each move.
    /// They are filled in from the end.
    pub chances: Vec<Option<f32>>,
    /// In the order of play.
    pub mistakes: Vec<Mistake>,
}

/// A move that threw chances away.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Mistake {
    /// Its place in the game, from 1, counting both sides' moves.
    pub ply: usize,
    /// Who played it.
    pub side: Side,
    /// The move.
    pub played: ShownMove,
    /// How bad it was.
    pub severity: Severity,
    /// That side's chances before and after it.
    pub chances: [f32; 2],
    /// What would have kept them.
    pub better: Vec<ShownMove>,
    /// All that in a sentence.
    pub words: Text,
}

/// How much a mistake cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Severity {
    /// A tenth of the game's point, or more.
    Inaccuracy,
    /// A fifth.
    Mistake,
    /// Three tenths.
    Blunder,
}

impl Severity {
    fn of(loss: f32) -> Option<Severity> {
        match loss {
            0.3.. => Some(Severity::Blunder),
            0.2.. => Some(Severity::Mistake),
            0.1.. => Some(Severity::Inaccuracy),
            _ => None,
        }
    }

    /// What annotators write after such a move.
    pub fn sign(self) -> &'static str {
        ["?!", "?", "??"][self as usize]
    }

    fn name(self) -> Text {
        match self {
            Severity::Inaccuracy => Text::new("Inaccuracy", "缓着"),
            Severity::Mistake => Text::new("Mistake", "错着"),
            Severity::Blunder => Text::new("Blunder", "败着"),
        }
    }
}

/// What a search made of one position.
#[derive(Clone)]
struct Appraisal {
    /// For the first side.
    chances: f32,
    line: Vec<String>,
}

pub(crate) struct Reviewing {
    reviewer: PlayerSpec,
    moves: Vec<String>,
    /// One for each position.
    appraisals: Vec<Option<Appraisal>>,
}

impl Reviewing {
    fn next_ply(&self) -> Option<usize> {
        self.appraisals.iter().rposition(Option::is_none)
    }

    fn position(&self, start: &dyn Position, ply: usize) -> Box<dyn Position> {
        let mut position = start.duplicate();
        self.moves[..ply].iter().for_each(|text| drop(position.play(text, None)));
        position
    }

    pub(crate) fn hear(&mut self, start: &dyn Position, mut report: Report<String>) {
        let Some(ply) = self.next_ply() else { return };
        // If the best move was played, the search after it has seen further.
        let later = self.appraisals.get(ply + 1).and_then(Option::as_ref);
        let chances = match later.filter(|_| self.moves[ply] == *report.best()) {
            Some(later) => later.chances,
            None => self.position(start, ply).chances(report.score, Side::First),
        };
        report.line.truncate(LINE_PLIES);
        self.appraisals[ply] = Some(Appraisal { chances, line: report.line });
    }

    /// The move from `position`, which is `ply` moves into the game, if it is a mistake.
    fn mistake(
        &self,
        position: &dyn Position,
        ply: usize,
        notation: Option<&str>,
    ) -> Option<Mistake> {
        let (side, [Some(before), Some(after), ..]) = (position.turn(), &self.appraisals[ply..])
        else {
            return None;
        };
        let chances = [before, after].map(|it| side.pick(it.chances, 1.0 - it.chances));
        let severity = Severity::of(chances[0] - chances[1])?;
        let (played, mut variation) =
            (position.duplicate().play_and_show(&self.moves[ply], notation), position.duplicate());
        let better: Vec<_> =
            before.line.iter().map(|it| variation.play_and_show(it, notation)).collect();
        let ([from, to], name) = (chances.map(|it| (it * 100.0).round()), severity.name());
        let (mv, sign, line) = (&played.notated, severity.sign(), ShownMove::join(&better));
        let words = text!(
            "{mv}{sign} {name}: {from}% to {to}%. Better: {line}",
            "{mv}{sign} {name}：胜率从 {from}% 降到 {to}%。应走：{line}";
            name
        );
        Some(Mistake { ply: ply + 1, side, played, severity, chances, better, words })
    }
}

impl Session {
    fn moves_on_show(&self) -> Vec<String> {
        self.course.line().into_iter().map(|node| self.course.tree().text(node).into()).collect()
    }

    /// A review holds for as long as the line on show begins with its moves.
    fn review_on_show(&self) -> Option<&Reviewing> {
        self.reviewing.as_ref().filter(|it| self.moves_on_show().starts_with(&it.moves))
    }

    pub(crate) fn start_review(&mut self, reviewer: Option<PlayerSpec>) -> Result<(), Error> {
        let moves = self.moves_on_show();
        if moves.is_empty() {
            return Err(Text::new("there are no moves to review", "没有可以复盘的着法").into());
        }
        let reviewer = reviewer.map_or_else(|| USUAL_REVIEWER.parse(), Ok)?;
        let mut review = Reviewing { reviewer, appraisals: vec![None; moves.len() + 1], moves };
        let end = review.position(&*self.course.start, review.moves.len()).outcome();
        review.appraisals[review.moves.len()] =
            end.map(|outcome| Appraisal { chances: points(&outcome), line: Vec::new() });
        self.reviewing = Some(review);
        self.pause_for_study();
        self.find_work();
        Ok(())
    }

    pub(crate) fn review_job(&mut self) -> Option<(Job, Purpose)> {
        let review = self.review_on_show()?;
        let (moves, reviewer) =
            (review.moves[..review.next_ply()?].into(), review.reviewer.clone());
        Some((Job { moves, ..self.make_job(reviewer) }, Purpose::Review))
    }

    /// The review, if one was asked for.
    pub fn review(&self) -> Option<Review> {
        let (review, notation) = (self.review_on_show()?, self.notation().map(|it| it.name));
        let mut position = self.course.start.duplicate();
        let mistakes = review.moves.iter().enumerate().filter_map(|(ply, text)| {
            let mistake = review.mistake(&*position, ply, notation);
            position.play(text, None).ok().and(mistake)
        });
        let chances = review.appraisals.iter().map(|it| Some(it.as_ref()?.chances)).collect();
        Some(Review { chances, mistakes: mistakes.collect() })
    }

    /// A copy of the game in which each mistake that the review has found has a comment in
    /// `language`, and its better line as a variation.
    pub fn annotated(&self, language: Language) -> Record {
        let (mut record, line) = (self.record().clone(), self.course.line());
        let (end, tree) = (record.tree.end(), &mut record.tree);
        for Mistake { ply, better, words, .. } in
            self.review().into_iter().flat_map(|it| it.mistakes)
        {
            let (node, words) = (line[ply - 1], words.get(language));
            if !tree.comment(node).contains(words) {
                tree.add_comment(node, words);
            }
            let fork = tree.parent(node).unwrap_or(Tree::ROOT);
            tree.follow(fork, better.iter().map(|mv| mv.text.as_str()));
        }
        tree.make_main(end);
        record
    }
}
