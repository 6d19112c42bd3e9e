//! MCTS-Solver: proved values are backed up beside the means. A position is won if one move wins,
//! and settled if all its moves are, so no more simulations are spent on it.

use qipan_core::{MoveList, Score, Tactics};

use crate::points::for_side;
use crate::search::TreeSearch;
use crate::simulator::Descent;
use crate::tree::NodeId;

impl<G: Tactics> TreeSearch<'_, G> {
    /// Gives the last node of `descent` its proof, if it has one, and as many above it as that
    /// allows.
    #[inline]
    pub(crate) fn backpropagate_proof(&mut self, descent: &Descent<G::Move>) {
        let (Some(proof), Some((&leaf, above))) = (descent.proof, descent.path.split_last()) else {
            return;
        };
        self.tree[leaf].prove(proof);
        for (depth, &node) in above.iter().enumerate().rev() {
            if self.tree[node].partial
                && self.proof_from_children(node).is_some_and(|it| !it.is_win())
            {
                self.reopen(node, &descent.moves[..depth]);
            }
            let is_certain = |score: &Score| score.is_win() || !self.tree[node].partial;
            let Some(score) = self.proof_from_children(node).filter(is_certain) else { return };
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

    /// No candidate at `node`, which `line` leads to, wins. But nothing is proved until the moves
    /// that were left out have been tried as well.
    fn reopen(&mut self, node: NodeId, line: &[G::Move]) {
        if self.tree.is_full() {
            return;
        }
        let (mut game, mut others) = (self.simulator.after(line), Vec::new());
        let mut moves = MoveList::legal(&game);
        moves.retain(|mv| self.tree.children(node).iter().all(|child| child.mv != mv));
        self.simulator.rank(&mut game, &mut moves, &mut others);
        self.tree[node].partial = false;
        self.tree.add_children(node, &others);
    }
}
