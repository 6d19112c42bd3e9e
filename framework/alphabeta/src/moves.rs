//! The move loop of one node.

use qipan_core::{Score, Tactics};

use crate::picker::{MovePicker, Stage};
use crate::recorder::why;
use crate::thread::{Node, ScoredMove, SearchThread};
use crate::window::Window;

/// The depths at which the other moves are searched a ply less once one has raised alpha.
const SETTLING_DEPTHS: std::ops::Range<i32> = 3..14;

/// The best that a node has found so far.
pub(crate) struct Best<M> {
    pub(crate) score: Score,
    /// `None` until a move scores above alpha: among moves that fail low, none is known best.
    pub(crate) mv: Option<M>,
    pub(crate) depends_on_path: bool,
}

/// A move about to be tried.
struct Try<M> {
    scored: ScoredMove<M>,
    /// How many were searched before it.
    place: usize,
    /// Whether it comes after the sound forcing moves.
    is_late: bool,
    may_be_skipped: bool,
}

impl<G: Tactics> SearchThread<'_, G> {
    pub(crate) fn move_loop(&mut self, node: &Node<G::Move>) -> Best<G::Move> {
        let (mut window, ply, node) = (node.window, node.ply, &mut { *node });
        let mut best = Best { score: -Score::INFINITE, mv: None, depends_on_path: false };
        let (mut place, mut any_depends_on_path) = (0, false);
        let mut picker = MovePicker::new(self, ply, node.tt_move, Stage::Quiet);
        self.note_start(ply);
        while let Some(mv) = self.next_move(&mut picker, &mut best, window) {
            let may_be_skipped = !best.score.is_loss();
            if node.excluded == Some(mv)
                || (ply == 0 && self.banned.contains(&mv))
                || (may_be_skipped && self.prune_move(node, mv, &mut picker))
            {
                picker.forget();
                continue;
            }
            let nodes_before = self.budget.nodes();
            let Some(score) = self.try_move(
                node,
                if self.switches.pruning { window } else { Window::full() },
                Try {
                    scored: picker.latest(),
                    place,
                    is_late: picker.stage >= Stage::Quiet,
                    may_be_skipped,
                },
            ) else {
                picker.forget();
                continue;
            };
            if self.budget.is_spent() {
                break;
            }
            if ply == 0 {
                self.add_effort(mv, self.budget.nodes() - nodes_before);
            }
            place += 1;
            let depends_on_path = self.frames[ply + 1].depends_on_path;
            any_depends_on_path |= depends_on_path;
            if score > best.score {
                best = Best { score, depends_on_path, ..best };
            }
            if score > window.alpha {
                (best.mv, window.alpha) = (Some(mv), score);
                self.update_pv(mv, score, ply);
                let is_estimate = self.tuning.reductions > 0 && ply > 0 && !self.is_finishing();
                let is_settling = is_estimate && score < window.beta && !window.asks_for_proof();
                node.depth -= i32::from(is_settling && SETTLING_DEPTHS.contains(&node.depth));
            }
            if score >= window.beta {
                self.frames[ply].cutoffs += 1;
                self.update_histories(node, &picker);
                self.note_rest(ply, &why::CUTOFF);
                break;
            }
        }
        picker.finish(self);
        if best.score == -Score::INFINITE && node.excluded.is_none() {
            best.score = self.ended(ply);
        }
        // An upper bound rests on every move, not only the best. A selective search's estimates
        // are bets anyway, so it minds that only for a loss.
        let rests_on_all = best.score.is_loss() || (!self.is_selective && best.score < window.beta);
        best.depends_on_path |= rests_on_all && any_depends_on_path;
        best
    }

    /// The next candidate. Once those are used up, a forced loss stands only if no move was left
    /// out; the others are then searched too, unless "probably lost" is answer enough.
    fn next_move(
        &mut self,
        picker: &mut MovePicker<G::Move>,
        best: &mut Best<G::Move>,
        window: Window,
    ) -> Option<G::Move> {
        if let Some(mv) = picker.next(self) {
            return Some(mv);
        }
        let found_none = best.score == -Score::INFINITE;
        if !found_none && (picker.coverage.is_complete() || picker.stage == Stage::Omitted) {
            return None;
        }
        if found_none || (best.score.is_loss() && window.alpha < -Score::DECISIVE) {
            return if picker.widen() { picker.next(self) } else { None };
        }
        self.guesses += 1;
        best.score = best.score.max(-Score::DECISIVE);
        None
    }

    /// Plays a move, decides how deeply it deserves to be searched, if at all, and searches it.
    fn try_move(
        &mut self,
        node: &Node<G::Move>,
        window: Window,
        Try { scored, place, is_late, may_be_skipped }: Try<G::Move>,
    ) -> Option<Score> {
        let (mv, mover) = (scored.mv, self.game.turn());
        let reduction = if is_late { self.late_move_reduction(node, &scored, place) } else { 0 };
        let is_futile = may_be_skipped
            && is_late
            && self.is_futile(node, window.alpha, node.depth - 1 - reduction);
        if is_futile && self.game.threatens(mv) == Some(false) {
            self.note_skip(node.ply, mv, mover, &why::FUTILE);
            return None;
        }
        let frame = &mut self.frames[node.ply];
        (frame.turn, frame.slot, frame.is_quiet) = (mover, scored.slot, !scored.is_forcing);
        let undo = self.game.apply(mv);

        let threatens = self.is_selective && self.game.under_threat();
        let depth = node.depth - 1 + self.extension(node, place, threatens);
        let is_skipped = is_futile && !threatens;
        let search = |it: &mut Self, window, depth, is_cut| {
            it.watching((node.ply, mv, mover), window, |it| {
                it.for_side(mover, window, |it, window| {
                    it.negamax(window, depth, node.ply + 1, is_cut)
                })
            })
        };
        if is_skipped {
            self.note_skip(node.ply, mv, mover, &why::FUTILE);
        }
        let score = (!is_skipped).then(|| {
            // Principal variation search (PVS): with good ordering the first move is the best, and
            // a null window is enough to show that another is no better. One that beats alpha is
            // searched again: first without its late move reduction, then with the whole window.
            if place == 0 || !self.switches.pruning {
                return search(self, window, depth, !window.is_pv() && !node.is_cut);
            }
            let null = Window::null_above(window.alpha);
            let mut score = search(self, null, depth - reduction, reduction > 0 || !node.is_cut);
            if score > window.alpha && reduction > 0 && !self.budget.is_spent() {
                score = search(self, null, depth, !node.is_cut);
            }
            if score > window.alpha && score < window.beta && !self.budget.is_spent() {
                score = search(self, window, depth, false);
            }
            score
        });
        self.game.undo(mv, undo);
        score
    }
}
