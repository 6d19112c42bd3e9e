//! Past the depth limit: playing out forcing moves until the position can be evaluated.

use qipan_core::{Coverage, Score, Tactics};

use crate::picker::{Picker, Stage};
use crate::search::{Search, Window};

impl<G: Tactics> Search<'_, G> {
    /// The score of the current position, `beyond` plies past the depth limit.
    pub(crate) fn quiesce(&mut self, mut window: Window, beyond: i32, ply: usize) -> Score {
        if let Some(score) = self.enter(window, ply) {
            return score;
        }
        if beyond >= self.tuning.quiescence_plies {
            return self.evaluate(ply);
        }
        // A side that is not under threat need not force matters: it can stand on what it has.
        let threatened = self.game.under_threat();
        let mut best = if threatened { -Score::INFINITE } else { self.evaluate(ply) };
        if best >= window.beta {
            return best;
        }
        let mut picker =
            Picker::new(self, ply, None, if threatened { Stage::Quiet } else { Stage::Forcing });
        window.alpha = window.alpha.max(best);
        while best < window.beta && !self.budget.is_spent() {
            let Some(mv) = picker.next(self) else {
                if best == -Score::INFINITE && picker.widen() { continue } else { break }
            };
            self.frames[ply].slot = self.game.history_slot(mv);
            let score = self
                .after(mv, window, |search, window| search.quiesce(window, beyond + 1, ply + 1));
            self.frames[ply].depends_on_path |= self.frames[ply + 1].depends_on_path;
            best = best.max(score);
            if score > window.alpha {
                window.alpha = score;
                self.extend_line(mv, score, ply);
            }
        }
        let left_moves_out = picker.coverage == Coverage::Partial && picker.stage != Stage::Omitted;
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
