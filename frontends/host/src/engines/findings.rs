//! What an engine has told of one search, made into reports.

use qipan_core::{Budget, Limits, Report, Score};
use qipan_protocol::Info;
use qipan_session::Position;

pub(super) struct Findings<'a> {
    position: &'a dyn Position,
    budget: Budget,
    depth: Option<u32>,
    nodes: u64,
    /// The latest with an exact score.
    exact: Option<Info>,
    /// The latest since then whose score is only a bound.
    bound: Option<Info>,
}

impl<'a> Findings<'a> {
    pub(super) fn start(position: &'a dyn Position) -> Findings<'a> {
        let budget = Budget::start(&Limits::default());
        Findings { position, budget, depth: None, nodes: 0, exact: None, bound: None }
    }

    /// Takes in `info`, whose line is in the game's plain text, and returns any progress in it.
    pub(super) fn hear(&mut self, mut info: Info) -> Option<Report<String>> {
        (self.depth, self.nodes) = (info.depth.or(self.depth), info.nodes.unwrap_or(self.nodes));
        let mut after = self.position.duplicate();
        info.line = info.line.iter().map_while(|text| after.play(text, None).ok()).collect();
        // With nothing searched, a number is a book's weight for the move, or fills a gap.
        info.score = info.score.filter(|score| info.depth != Some(0) || score.is_forced());
        info.depth = self.depth;
        match (info.score, &mut self.exact) {
            (Some(_), _) if info.is_bound => {
                self.bound = Some(info);
                return None;
            }
            (Some(_), _) => (self.exact, self.bound) = (Some(info), None),
            // A line may follow its score.
            (None, Some(exact)) if exact.line.is_empty() => exact.line = info.line,
            (None, _) => return None,
        }
        let exact = self.exact.as_ref().filter(|it| !it.line.is_empty())?;
        Some(self.report(exact.line.clone(), Some(exact)))
    }

    /// The report on the engine's move, and whether it gave the score in it.
    pub(super) fn conclude(&self, best: String) -> (Report<String>, bool) {
        let best = self.position.read_move(&best).map_or(best, |mv| mv.text);
        let scored = || self.exact.iter().chain(&self.bound);
        let about_best = scored().find(|it| it.line.first() == Some(&best));
        let line = about_best.map_or(vec![best], |it| it.line.clone());
        let scored = about_best.or(scored().next());
        (self.report(line, scored), scored.is_some())
    }

    fn report(&self, line: Vec<String>, scored: Option<&Info>) -> Report<String> {
        let score = scored.and_then(|it| it.score).unwrap_or(Score::DRAW);
        let depth = scored.and_then(|it| it.depth).or(self.depth).unwrap_or(0);
        let mut report = Report::new(line, score, depth, &self.budget);
        report.nodes = self.nodes;
        report
    }
}
