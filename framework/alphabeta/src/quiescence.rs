//! Quiescence search: past the depth limit, forcing moves are played out until the position can be
//! evaluated. Where those are gomoku's fours, it finds a VCF, a victory by continuous fours.

use qipan_core::{Score, Tactics};

use crate::picker::{MovePicker, Stage};
use crate::thread::SearchThread;
use crate::window::Window;

impl<G: Tactics> SearchThread<'_, G> {
    /// The score of the current position, `beyond` plies past the depth limit.
    pub(crate) fn quiescence(&mut self, mut window: Window, beyond: i32, ply: usize) -> Score {
        if let Some(score) = self.enter(window, ply) {
            return score;
        }
        if beyond >= self.tuning.quiescence_plies {
            return self.evaluate(ply);
        }
        // Stand pat: a side that is not under threat need not force matters, so the static
        // evaluation is a lower bound.
        let threatened = self.game.under_threat();
        let stand_pat = if threatened { -Score::INFINITE } else { self.evaluate(ply) };
        if stand_pat >= window.beta {
            return stand_pat;
        }
        let mut best = stand_pat;
        let mut picker = MovePicker::new(
            self,
            ply,
            None,
            if threatened { Stage::Quiet } else { Stage::Forcing },
        );
        window.alpha = window.alpha.max(best);
        while best < window.beta && !self.budget.is_spent() {
            let Some(mv) = picker.next(self) else {
                if best == -Score::INFINITE && picker.widen() { continue } else { break }
            };
            // Once one answer to a threat has held, those that a policy scorns are not worth a look.
            if self.has_policy
                && self.tuning.backfire_margin > 0
                && !best.is_loss()
                && picker.latest().by_game < 0
            {
                continue;
            }
            self.frames[ply].slot = picker.latest().slot;
            let score = self
                .after(mv, window, |search, window| search.quiescence(window, beyond + 1, ply + 1));
            self.frames[ply].depends_on_path |= self.frames[ply + 1].depends_on_path;
            best = best.max(score);
            if score > window.alpha {
                window.alpha = score;
                self.update_pv(mv, score, ply);
            }
        }
        let left_moves_out = !picker.coverage.is_complete() && picker.stage != Stage::Omitted;
        picker.finish(self);
        // The table knows this node by its depth alone, and more depth would try more moves.
        self.guesses += 1;
        match best {
            _ if best == -Score::INFINITE => self.ended(ply),
            _ if left_moves_out => best.max(-Score::DECISIVE),
            _ => best,
        }
    }
}
