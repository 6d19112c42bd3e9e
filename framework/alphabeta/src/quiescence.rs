//! Quiescence search: past the depth limit, forcing moves are played out until the position can be
//! evaluated. Where those are gomoku's fours, it finds a VCF, a victory by continuous fours.

use qipan_core::{Score, Tactics};

use crate::picker::{MovePicker, Stage};
use crate::thread::{ScoredMove, SearchThread};
use crate::transposition::{Bound, Entry};
use crate::window::Window;

impl<G: Tactics> SearchThread<'_, G> {
    /// The score of the current position, `beyond` plies past the depth limit.
    pub(crate) fn quiescence(&mut self, window: Window, beyond: i32, ply: usize) -> Score {
        if let Some(score) = self.enter(window, ply) {
            return score;
        }
        if beyond >= self.tuning.quiescence_plies {
            return self.evaluate(ply);
        }
        let threatened = self.game.under_threat();
        // The table would mix in what deeper searches found, which an exact search must not.
        let key = if self.is_selective { self.key(ply) } else { None };
        let entry = key.and_then(|key| self.probe(key, ply));
        // The table knows this node by its depth alone, and more depth would try more moves.
        self.guesses += 1;
        if let Some(it) =
            entry.filter(|it| !window.is_pv() && it.settles(window.alpha, window.beta))
        {
            return it.score;
        }
        // Stand pat: a side that is not under threat need not force matters, so the static
        // evaluation is a lower bound.
        let raw_eval = (!threatened).then(|| self.raw_eval(entry, ply));
        let eval = raw_eval.map(|raw_eval| self.corrected(raw_eval, ply));
        let stand_pat = eval.map_or(-Score::INFINITE, |eval| Entry::refine(entry, eval));
        let (score, best) = match stand_pat >= window.beta {
            true if entry.is_some() => return self.tempered(stand_pat, window),
            true => (self.tempered(stand_pat, window), None),
            false => self.forcing_loop(window, (stand_pat, eval), beyond, ply),
        };
        if let Some(key) = key
            && !self.budget.is_spent()
            && !self.frames[ply].depends_on_path
        {
            let bound = if score >= window.beta { Bound::Lower } else { Bound::Upper };
            let best = best.filter(|_| !self.lists_once).map(|mv| self.game.pack(mv));
            let entry = Entry::shallow(score.delayed(-(ply as i32)), bound, raw_eval);
            self.table.store(key, Entry { best, ..entry });
        }
        score
    }

    /// An unsearched score far above beta is trusted only half way.
    #[inline]
    fn tempered(&self, score: Score, window: Window) -> Score {
        let is_estimate = score < Score::DECISIVE && window.beta > -Score::DECISIVE;
        match self.tuning.futility_margin > 0 && is_estimate {
            true => Score::new(score.points().midpoint(window.beta.points())),
            false => score,
        }
    }

    /// The best of `stand_pat` and the forcing moves, or without an `eval`, of the answers to a threat.
    #[inline]
    fn forcing_loop(
        &mut self,
        mut window: Window,
        (stand_pat, eval): (Score, Option<Score>),
        beyond: i32,
        ply: usize,
    ) -> (Score, Option<G::Move>) {
        let (mut best, mut best_move) = (stand_pat, None);
        let last_stage = if eval.is_none() { Stage::Quiet } else { Stage::Forcing };
        let mut picker = MovePicker::new(self, ply, None, last_stage);
        window.alpha = window.alpha.max(best);
        while best < window.beta && !self.budget.is_spent() {
            let Some(mv) = picker.next(self) else {
                if best == -Score::INFINITE && picker.widen() { continue } else { break }
            };
            let ScoredMove { by_game, slot, .. } = picker.latest();
            // Once one answer to a threat has held, those that a policy scorns are not worth a look.
            let is_scorned = self.has_policy
                && self.tuning.backfire_margin > 0
                && !best.is_loss()
                && by_game < 0;
            if is_scorned || eval.is_some_and(|eval| self.falls_short(mv, by_game, eval, window)) {
                continue;
            }
            self.frames[ply].slot = slot;
            let score = self
                .after(mv, window, |search, window| search.quiescence(window, beyond + 1, ply + 1));
            self.frames[ply].depends_on_path |= self.frames[ply + 1].depends_on_path;
            best = best.max(score);
            if score > window.alpha {
                (window.alpha, best_move) = (score, Some(mv));
                self.update_pv(mv, score, ply);
            }
        }
        let left_moves_out = !picker.coverage.is_complete() && picker.stage != Stage::Omitted;
        picker.finish(self);
        let score = match best {
            _ if best == -Score::INFINITE => self.ended(ply),
            _ if left_moves_out => best.max(-Score::DECISIVE),
            _ => best,
        };
        (score, best_move)
    }

    /// Delta pruning: whether all that `mv` can gain would leave `eval` below alpha.
    #[inline]
    fn falls_short(&mut self, mv: G::Move, move_score: i32, eval: Score, window: Window) -> bool {
        let margin = self.tuning.delta_margin;
        margin > 0
            && eval + margin + move_score.clamp(0, Score::DECISIVE.points()) * 3 / 2 <= window.alpha
            && self.game.threatens(mv) != Some(true)
    }
}
