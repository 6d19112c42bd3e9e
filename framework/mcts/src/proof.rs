//! Certainty: a position is won if one move wins, and settled if all its moves are.

use qipan_core::{Score, Tactics, Verdict};

use crate::search::{Search, for_side};
use crate::tree::NodeId;

impl<G: Tactics> Search<'_, G> {
    /// The score of a game that is decided, for the side to move. A verdict that depends on the
    /// path holds too, since each node of a tree has only one path.
    pub(crate) fn certain_score(&self, game: &mut G) -> Option<Score> {
        let verdict = game.verdict().or_else(|| Some(Verdict::of(&game.outcome()?, game.turn())));
        verdict.map(|verdict| verdict.score)
    }

    /// Proves as many of the nodes above the path's last one as its proof allows.
    pub(crate) fn pass_proof_up(&mut self) {
        for depth in (0..self.path.len() - 1).rev() {
            let node = self.path[depth];
            let Some(score) = self.proof_from_children(node) else { return };
            if !score.is_win() && self.tree[node].partial {
                return self.reopen(depth);
            }
            let score = for_side(score, self.tree.children(node)[0].mover, self.tree[node].mover);
            self.tree[node].prove(score);
        }
    }

    /// The value of `node` for the side to move there, if its children settle it.
    fn proof_from_children(&self, node: NodeId) -> Option<Score> {
        let proofs = || self.tree.children(node).iter().map(|child| child.proof());
        let best = proofs().max()??;
        (best.is_win() || proofs().all(|proof| proof.is_some())).then(|| best.delayed(1))
    }

    /// No candidate at the path's node at `depth` wins, but nothing is proved until the moves that
    /// were left out have been tried as well.
    fn reopen(&mut self, depth: usize) {
        if self.tree.is_full() {
            return;
        }
        let mut game = self.root.clone();
        self.path[1..=depth].iter().for_each(|&node| drop(game.apply(self.tree[node].mv)));
        self.expand_fully(self.path[depth], &mut game);
        self.path.truncate(depth + 2);
        self.pass_proof_up();
    }
}
