//! Iterative deepening: each depth orders the moves for the next, and leaves an answer in hand.

use qipan_core::{Limits, MoveList, Report, Score, Tactics};

use crate::picker::{MovePicker, Stage};
use crate::thread::{MOST_PLIES, SearchThread};
use crate::window::Window;

/// Leaves room for quiescence below the deepest search.
const MOST_DEPTH: u32 = MOST_PLIES as u32 - 28;
/// Below this depth, scores swing too much for a narrow window to pay.
const ASPIRATION_DEPTH: i32 = 4;

impl<G: Tactics> SearchThread<'_, G> {
    pub(crate) fn iterative_deepening(
        mut self,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Option<Report<G::Move>> {
        let choices = limits.choices(&self.game);
        // Root move exclusion, on which MultiPV and `searchmoves` are built.
        self.banned = MoveList::legal(&self.game)
            .iter()
            .copied()
            .filter(|mv| !choices.contains(mv))
            .collect();
        let fallback = *choices.first()?;
        let first_guess =
            self.first_candidate().filter(|mv| choices.contains(mv)).unwrap_or(fallback);
        self.last_score = self.evaluate(0);
        let mut report = Report::new(vec![first_guess], self.last_score, 0, &self.budget);
        let mut stability = 0;

        let last = limits.depth.unwrap_or(MOST_DEPTH).min(MOST_DEPTH);
        let first = if self.switches.ordering || limits.depth.is_none() { 1 } else { last };
        for depth in first..=last {
            let (guesses_before, best_before) = (self.guesses, *report.best());
            self.root_depth = depth as i32;
            self.aspiration_search(&mut report, limits);
            if self.budget.is_spent() {
                break;
            }
            report.depth = depth;
            progress(&report);
            self.note_depth(&report);

            stability = if *report.best() == best_before { stability + 1 } else { 0 };
            let is_solved = self.guesses == guesses_before && !self.is_selective;
            let is_settled = limits.move_only
                && (choices.len() == 1
                    || self.is_past_soft_limit(limits, *report.best(), stability));
            if is_solved || is_settled || self.has_found_the_nearest_end(self.last_score) {
                break;
            }
        }
        let report = Report::new(report.line, report.score, report.depth, &self.budget);
        Some(self.traced(report))
    }

    /// Aspiration windows: a narrow window around the last score cuts more, so the root is searched
    /// in one, which is widened until the score is inside.
    ///
    /// `report` takes any line that is known to be better than its own, even if time runs out.
    fn aspiration_search(&mut self, report: &mut Report<G::Move>, limits: &Limits) {
        let (mut window, mut margin) = (Window::full(), self.tuning.aspiration_window);
        let bound = |points: i32, beyond: Score| {
            Some(Score::new(points))
                .filter(|it| it.points().abs() < Score::DECISIVE.points())
                .unwrap_or(beyond)
        };
        if margin > 0 && self.root_depth >= ASPIRATION_DEPTH {
            let (alpha, beta) = match self.last_score {
                // What is as good as decided is next asked to be proved.
                score if score >= Score::DECISIVE => (Score::DECISIVE, window.beta),
                score if score <= -Score::DECISIVE => (window.alpha, -Score::DECISIVE),
                score => (
                    bound(score.points() - margin, window.alpha),
                    bound(score.points() + margin, window.beta),
                ),
            };
            window = Window { alpha, beta };
        }
        // A move that has failed high is confirmed a little less deeply each time.
        let mut reduction = 0;
        loop {
            let score = self.negamax(window, self.root_depth - reduction, 0, false);
            // A loss is not forced while other moves are untried.
            let is_whole = !self.budget.is_spent() && score < window.beta;
            if let Some(&best) =
                self.frames[0].pv.first().filter(|_| is_whole || !self.root_score.is_loss())
            {
                (self.root_move, self.last_score) = (Some(best), self.root_score);
                let mut line = self.frames[0].pv.clone();
                // A search that beats its window stops short, and the last line says more.
                if score >= window.beta
                    && !self.root_score.is_forced()
                    && report.line.starts_with(&line)
                {
                    line.clone_from(&report.line);
                }
                *report = Report::new(line, self.root_score, report.depth, &self.budget);
                if !self.is_helper {
                    report.play_out(&self.game, limits, &|game| self.stored_end(game));
                }
                self.note_answer(is_whole);
            }
            margin = margin.saturating_mul(2).min(Score::INFINITE.points());
            match score {
                _ if self.budget.is_spent() => return,
                _ if score <= window.alpha => {
                    reduction = 0;
                    window.alpha = bound(score.points() - margin, -Score::INFINITE)
                }
                _ if score >= window.beta => {
                    let is_estimate = self.tuning.reductions > 0 && score < Score::DECISIVE;
                    reduction = (reduction + i32::from(is_estimate)).min(ASPIRATION_DEPTH - 1);
                    window.beta = bound(score.points() + margin, Score::INFINITE)
                }
                _ => return,
            }
        }
    }

    /// The forced end that the table has for `game`.
    fn stored_end(&self, game: &G) -> Option<Score> {
        self.table.probe_for(game.key().filter(|_| self.switches.table)?, game)?.forced_end()
    }

    /// A selective search may have passed over a nearer end, so it looks well beyond the one it has.
    fn has_found_the_nearest_end(&self, score: Score) -> bool {
        let needed = |plies: i32| {
            if self.is_selective && plies.abs() > 2 { 3 * plies.abs() + 4 } else { plies.abs() }
        };
        score.plies_to_end().is_some_and(|plies| self.root_depth >= needed(plies))
    }

    fn first_candidate(&mut self) -> Option<G::Move> {
        let mut picker = MovePicker::new(self, 0, None, Stage::Quiet);
        let first = picker.next(self);
        picker.finish(self);
        first
    }
}
