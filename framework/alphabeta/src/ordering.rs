//! What the search itself knows of quiet moves, and how it learns that: the killer move and the
//! histories.

use qipan_core::Tactics;

use crate::history::{Continuations, MOST};
use crate::picker::{MovePicker, Stage};
use crate::thread::{Node, ScoredMove, SearchThread};

impl<G: Tactics> SearchThread<'_, G> {
    #[inline]
    pub(crate) fn continuations(&self, ply: usize) -> Continuations {
        let slot = |back: usize| self.frames[ply.checked_sub(back)?].slot;
        [slot(1), slot(2)]
    }

    /// A move that is packed as its place in a list says nothing about another position.
    #[inline]
    fn packed(&self, mv: G::Move) -> Option<u16> {
        (!self.lists_once).then(|| self.game.pack(mv))
    }

    /// The history of `mv`, up to about [`MOST`] either way.
    #[inline]
    pub(crate) fn history_score(&self, mv: &ScoredMove<G::Move>, ply: usize) -> i32 {
        mv.slot
            .map_or(0, |slot| self.history.get(slot, self.packed(mv.mv), self.continuations(ply)))
    }

    /// What the search adds to the game's score of a quiet move: the killer move goes first, and
    /// the others by their history.
    #[inline]
    pub(crate) fn ordering_bonus(&self, mv: &ScoredMove<G::Move>, ply: usize) -> i32 {
        if self.frames[ply].killer == Some(mv.mv) {
            return i32::MAX / 2;
        }
        self.history_score(mv, ply) * self.tuning.history_weight / MOST
    }

    /// A quiet move that caused a cutoff gets a history bonus, and those tried before it a malus.
    pub(crate) fn update_histories(&mut self, node: &Node<G::Move>, picker: &MovePicker<G::Move>) {
        let best = picker.latest();
        if picker.stage == Stage::Quiet {
            self.frames[node.ply].killer = Some(best.mv);
        }
        if best.is_forcing {
            return;
        }
        let bonus = (node.depth * MOST / 48).min(MOST / 6);
        let failures = picker.failures().filter(|it| !it.is_forcing).map(|it| (it, -bonus));
        for (mv, bonus) in failures.chain([(&best, bonus)]) {
            if let Some(slot) = mv.slot {
                self.history.update(slot, self.packed(mv.mv), self.continuations(node.ply), bonus);
            }
        }
    }

    /// The quiet move that led to `ply` earns history by what it did for the static evaluation, which
    /// orders moves long before any has caused a cutoff.
    pub(crate) fn credit_last_move(&mut self, ply: usize) {
        const MOST_BONUS: i32 = MOST / 20;
        let Some(before) = ply.checked_sub(1).map(|ply| &self.frames[ply]) else { return };
        if let (true, Some(slot), Some(old), Some(new)) =
            (before.is_quiet, before.slot, before.static_eval, self.frames[ply].static_eval)
        {
            let new = if before.turn == self.game.turn() { new } else { -new };
            let bonus = (new.points() - old.points()) * 1200 / self.tuning.score_scale.max(1) + 80;
            self.history.update(slot, None, [None; 2], bonus.clamp(-MOST_BONUS, MOST_BONUS));
        }
    }
}
