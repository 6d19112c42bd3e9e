//! Selectivity: forward pruning and reductions.
//!
//! Each rule is a bet that the game's [`Tuning`](qipan_core::Tuning) must switch on. None of them
//! can make up a forced end: they give estimates only, and no move is skipped while all those tried
//! so far lose.

use qipan_core::{Score, Tactics};

use crate::history;
use crate::picker::{MovePicker, Stage};
use crate::recorder::why;
use crate::thread::{Node, ScoredMove, SearchThread};
use crate::transposition::Entry;

/// Futility pruning, razoring and the pruning of single moves apply only this near the depth limit.
const PRUNING_DEPTH: i32 = 7;
/// The least depth for an internal iterative reduction.
const IIR_DEPTH: i32 = 4;

impl<G: Tactics> SearchThread<'_, G> {
    /// Takes the static evaluation if any rule needs it, and notes whether the node is improving.
    pub(crate) fn set_static_eval(&mut self, node: &mut Node<G::Move>, entry: Option<Entry>) {
        let is_wanted = self.is_selective && !self.game.under_threat();
        node.raw_eval = is_wanted.then(|| self.raw_eval(entry, node.ply));
        let static_eval = node.raw_eval.map(|raw_eval| self.corrected(raw_eval, node.ply));
        self.frames[node.ply].static_eval = static_eval;
        let earlier = node.ply.checked_sub(2).and_then(|ply| self.frames[ply].static_eval);
        node.is_improving = static_eval > earlier;
        node.estimate = static_eval.map(|static_eval| Entry::refine(entry, static_eval));
    }

    /// Internal iterative reduction (IIR): a node that should have a hash move and has none was not
    /// important before, and its moves are badly ordered, so it is searched a ply less.
    pub(crate) fn internal_iterative_reduction(
        &self,
        node: &Node<G::Move>,
        has_tt_move: bool,
    ) -> i32 {
        let is_unordered = !has_tt_move && node.ply > 0 && (node.is_cut || node.window.is_pv());
        i32::from(self.tuning.reductions > 0 && is_unordered && node.depth >= IIR_DEPTH)
    }

    /// A score for the node without trying its moves, if it is far enough outside the window.
    pub(crate) fn prune_node(&mut self, node: &Node<G::Move>) -> Option<Score> {
        let Node { window, depth, ply, .. } = *node;
        if self.may_hide_a_quick_win(ply) {
            return None;
        }
        let estimate = node
            .estimate
            .filter(|_| !window.is_pv() && !window.asks_for_proof() && node.excluded.is_none())?;
        let margin = self.tuning.futility_margin;
        if margin > 0 && depth <= PRUNING_DEPTH {
            // Reverse futility pruning (RFP): so far ahead that the few plies left will not undo
            // it.
            if estimate - margin * (depth - i32::from(node.is_improving)) - margin / 4
                >= window.beta
            {
                return Some(self.shortcut(ply, estimate, &why::FAR_AHEAD));
            }
            // Razoring: so far behind that only forcing moves could help, so quiescence decides.
            if estimate + margin * (2 + depth * depth) <= window.alpha {
                return Some(self.quiescence(window, 0, ply))
                    .filter(|&score| score <= window.alpha)
                    .map(|it| self.shortcut(ply, it.max(-Score::DECISIVE), &why::FAR_BEHIND));
            }
        }
        self.null_move_pruning(node, estimate)
    }

    /// Once a side is far ahead, every other move looks hopeless beside the best, a quiet threat of
    /// mate among them. So the first plies are then searched in earnest, more of them at each depth.
    fn may_hide_a_quick_win(&self, ply: usize) -> bool {
        self.leans_far() && 4 * (ply as i32) < self.root_depth
    }

    /// Whether one side expects nine tenths of the points.
    pub(crate) fn leans_far(&self) -> bool {
        self.root_score.points().abs() > 2 * self.tuning.score_scale
    }

    /// With the game as good as decided, what is left is to find the end. A pass hides quiet threats of
    /// it, and evaluations scatter so widely that most moves would look singular.
    pub(crate) fn is_finishing(&self) -> bool {
        self.root_score.points().abs() > 4 * self.tuning.score_scale
    }

    /// Null move pruning (NMP): if even passing keeps the score above beta, some real move will
    /// too. That is false in zugzwang, where the game must decline to pass.
    fn null_move_pruning(&mut self, node: &Node<G::Move>, estimate: Score) -> Option<Score> {
        let Node { window, depth, ply, .. } = *node;
        let is_worth_trying = self.tuning.null_move_reduction > 0
            && node.is_cut
            && depth >= 2
            && estimate >= window.beta;
        if !is_worth_trying
            || self.is_finishing()
            || self.frames[ply - 1].is_null_move
            || !self.game.pass()
        {
            return None;
        }
        let lead = (estimate.points() - window.beta.points()) / self.tuning.score_scale.max(2) * 2;
        let reduction = self.tuning.null_move_reduction + depth / 3 + lead.min(3);
        (self.frames[ply].is_null_move, self.frames[ply].slot) = (true, None);
        let score = -self.negamax(window.flipped(), depth - reduction, ply + 1, false);
        self.frames[ply].is_null_move = false;
        self.game.undo_pass();
        (score >= window.beta).then(|| self.shortcut(ply, score.min(Score::DECISIVE), &why::PASS))
    }

    /// Whether to skip `mv`, the latest move of `picker`, once some move has held.
    pub(crate) fn prune_move(
        &mut self,
        node: &Node<G::Move>,
        mv: G::Move,
        picker: &mut MovePicker<G::Move>,
    ) -> bool {
        let (depth, tuning) = (node.depth, self.tuning);
        if !self.is_selective
            || node.ply == 0
            || depth > PRUNING_DEPTH
            || picker.stage != Stage::Quiet
        {
            return false;
        }
        // Late move pruning (LMP): with good ordering, the best move is rarely far down the list.
        let allowed =
            tuning.late_move_count * (3 + depth * depth) / if node.is_improving { 4 } else { 8 };
        if tuning.late_move_count > 0 && node.estimate.is_some() && picker.quiet_moves > allowed {
            picker.skip_quiets();
            self.note_rest(node.ply, &why::LATE);
            return true;
        }
        // SEE pruning, where the game scores moves by static exchange evaluation: the few plies
        // left will not win back what such a move loses.
        let backfires =
            tuning.backfire_margin > 0 && picker.latest().by_game < -tuning.backfire_margin * depth;
        if backfires {
            self.note_skip(node.ply, mv, self.game.turn(), &why::BACKFIRES);
        }
        backfires
    }

    /// Futility pruning: a quiet move that threatens nothing will not lift an evaluation this far
    /// below alpha.
    pub(crate) fn is_futile(&self, node: &Node<G::Move>, alpha: Score, depth: i32) -> bool {
        let margin = self.tuning.futility_margin;
        margin > 0
            && node.ply > 0
            && depth < PRUNING_DEPTH
            && node.estimate.is_some_and(|it| it + margin * (depth.max(0) + 2) <= alpha)
    }

    /// Late move reductions (LMR): a quiet move with `place` moves before it rarely matters, so it
    /// is first searched this many plies shallower.
    pub(crate) fn late_move_reduction(
        &self,
        node: &Node<G::Move>,
        mv: &ScoredMove<G::Move>,
        place: usize,
    ) -> i32 {
        if self.tuning.reductions == 0 || node.depth < 2 || place == 0 {
            return 0;
        }
        // In sixteenths of a ply, as are the logarithms.
        let logarithms =
            LOGARITHMS[(node.depth as usize).min(63)] * LOGARITHMS[(place + 1).min(63)];
        let tuning = &self.tuning;
        let mut sixteenths = logarithms * tuning.reductions / (16 * 100) + tuning.base_reduction;
        sixteenths += 10 * i32::from(!node.is_improving) - 16 * i32::from(node.window.is_pv());
        sixteenths -= 16 * i32::from(self.frames[node.ply].killer == Some(mv.mv));
        sixteenths -= tuning.history_reduction * self.history_score(mv, node.ply) / history::MOST;
        if tuning.policy_reduction > 0 {
            let unit = tuning.prior_temperature.max(1);
            sixteenths -= tuning.policy_reduction * mv.by_game.clamp(-4 * unit, 3 * unit) / unit;
        }
        // Where the moves before it were refuted with ease, this one will be too.
        let are_refuted = self.frames[node.ply + 1].cutoffs > 2;
        sixteenths += tuning.cutoff_reduction * if are_refuted { 3 } else { -1 } / 4;
        // A root that is losing has few moves to choose from, and needs to know which lose by force.
        let is_losing = self.root_score < Score::DRAW && self.may_hide_a_quick_win(node.ply);
        sixteenths -= 16 * i32::from(is_losing);
        (sixteenths / 16).clamp(0, node.depth - 1)
    }
}

/// Sixteen times the natural logarithm, from the sum of reciprocals: whole numbers keep the search
/// the same on every platform.
const LOGARITHMS: [i32; 64] = {
    let (mut table, mut sum, mut number) = ([0; 64], 0, 2);
    while number < 64 {
        sum += 32_000 / (2 * number - 1);
        table[number as usize] = (sum + 500) / 1000;
        number += 1;
    }
    table
};
