//! The move loop of one node, and what a beta cutoff teaches the killer and the histories.

use qipan_core::{Score, Tactics};

use crate::history::{self, Continuations};
use crate::picker::{MovePicker, Stage};
use crate::recorder::why;
use crate::thread::{Node, ScoredMove, SearchThread};
use crate::window::Window;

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
    is_quiet: bool,
    may_be_skipped: bool,
}

impl<G: Tactics> SearchThread<'_, G> {
    pub(crate) fn move_loop(&mut self, node: &Node<G::Move>) -> Best<G::Move> {
        let (mut window, ply) = (node.window, node.ply);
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
            let Some(score) = self.try_move(
                node,
                if self.switches.pruning { window } else { Window::full() },
                Try {
                    scored: picker.latest(),
                    place,
                    is_quiet: picker.stage >= Stage::Quiet,
                    may_be_skipped,
                },
            ) else {
                picker.forget();
                continue;
            };
            if self.budget.is_spent() {
                break;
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
            }
            if score >= window.beta {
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
        Try { scored, place, is_quiet, may_be_skipped }: Try<G::Move>,
    ) -> Option<Score> {
        let (mv, mover) = (scored.mv, self.game.turn());
        let mut reduction =
            if is_quiet { self.late_move_reduction(node, &scored, place) } else { 0 };
        self.frames[node.ply].slot = scored.slot;
        let undo = self.game.apply(mv);

        let threatens = self.is_selective && self.game.under_threat();
        // Check extension: a threat to end the game leaves few answers, so it is cheap to follow.
        let is_extended = (node.is_singular && place == 0)
            || (threatens && self.tuning.threat_extension > 0 && self.may_extend(node.ply));
        let depth = node.depth - 1 + i32::from(is_extended);
        if threatens {
            reduction = (reduction - 1).max(0);
        }
        let is_skipped = may_be_skipped
            && is_quiet
            && !threatens
            && self.is_futile(node, window.alpha, depth - reduction);
        let search = |it: &mut Self, window, depth| {
            it.watching((node.ply, mv, mover), window, |it| {
                it.for_side(mover, window, |it, window| it.negamax(window, depth, node.ply + 1))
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
                return search(self, window, depth);
            }
            let mut score = search(self, Window::null_above(window.alpha), depth - reduction);
            if score > window.alpha && reduction > 0 && !self.budget.is_spent() {
                score = search(self, Window::null_above(window.alpha), depth);
            }
            if score > window.alpha && score < window.beta && !self.budget.is_spent() {
                score = search(self, window, depth);
            }
            score
        });
        self.game.undo(mv, undo);
        score
    }

    fn continuations(&self, ply: usize) -> Continuations {
        [1, 2].map(|back| self.frames[ply.checked_sub(back)?].slot)
    }

    /// The history of `mv`, up to [`history::MOST`] either way.
    #[inline]
    pub(crate) fn history_score(&self, mv: &ScoredMove<G::Move>, ply: usize) -> i32 {
        mv.slot.map_or(0, |slot| self.history.get(slot, self.continuations(ply)))
    }

    /// What the search adds to the game's score of a quiet move: the killer move goes first, and
    /// the others by their history.
    #[inline]
    pub(crate) fn ordering_bonus(&self, mv: &ScoredMove<G::Move>, ply: usize) -> i32 {
        if self.frames[ply].killer == Some(mv.mv) {
            return i32::MAX / 2;
        }
        self.history_score(mv, ply) * self.tuning.history_weight / history::MOST
    }

    /// The move that caused a cutoff gets a history bonus, and those tried before it a malus.
    fn update_histories(&mut self, node: &Node<G::Move>, picker: &MovePicker<G::Move>) {
        let best = picker.latest();
        if picker.stage == Stage::Forcing {
            return;
        }
        if picker.stage == Stage::Quiet {
            self.frames[node.ply].killer = Some(best.mv);
        }
        let (bonus, continuations) = (
            (node.depth * history::MOST / 48).min(history::MOST / 6),
            self.continuations(node.ply),
        );
        for (mv, bonus) in
            picker.failures().map(|failure| (failure, -bonus)).chain([(&best, bonus)])
        {
            if let Some(slot) = mv.slot {
                self.history.update(slot, continuations, bonus);
            }
        }
    }
}
