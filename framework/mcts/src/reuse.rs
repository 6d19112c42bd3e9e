//! Tree reuse: finding the next search's position in the last search's tree.

use qipan_core::Tactics;

use crate::tree::{NodeId, Tree};

/// A move and its reply, as in a game.
const FARTHEST_PLIES: usize = 2;

impl<M: Copy> Tree<M> {
    /// The node at or just below `node`, whose position is `game`, that has the position `wanted`.
    pub(crate) fn find<G: Tactics<Move = M>>(
        &self,
        node: NodeId,
        game: &mut G,
        wanted: &G,
        plies: usize,
    ) -> Option<NodeId> {
        if self[node].children().is_empty() {
            return None;
        }
        if game.key()? == wanted.key()? {
            return Some(node);
        }
        self[node].children().filter(|_| plies < FARTHEST_PLIES).find_map(|child| {
            let undo = game.apply(self[child].mv);
            let found = self.find(child, game, wanted, plies + 1);
            game.undo(self[child].mv, undo);
            found
        })
    }

    /// Makes a leaf of each node below `node`, whose position is `game`, at which the game is over.
    /// The tree may have been grown after other moves, which brought no verdict by rule there.
    pub(crate) fn cut_at_ends<G: Tactics<Move = M>>(&mut self, node: NodeId, game: &mut G) {
        for child in self[node].children() {
            if self[child].children().is_empty() {
                continue;
            }
            let undo = game.apply(self[child].mv);
            match game.outcome() {
                Some(_) => self[child].drop_children(),
                None => self.cut_at_ends(child, game),
            }
            game.undo(self[child].mv, undo);
        }
    }
}
