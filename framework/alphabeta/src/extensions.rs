//! Extensions: the moves that are searched deeper than the others.

use qipan_core::{Score, Tactics};

use crate::thread::{Node, SearchThread};
use crate::transposition::{Bound, Entry};
use crate::window::Window;

/// The least depth for a singular extension.
const SINGULAR_DEPTH: i32 = 6;
/// By how many more singular margins the others must fall short for a double extension.
const DOUBLE_MARGINS: i32 = 6;

impl<G: Tactics> SearchThread<'_, G> {
    /// Searches all moves but the hash move, at half the depth, and sets the extension of that one.
    ///
    /// Singular extension: if they all fall well short of it, the node hangs on that move, and it gets
    /// a ply more, or two. Multi-cut: if one of them fails high too, the node will, and this returns
    /// its score. Negative extension: if one comes near, the hash move matters less.
    pub(crate) fn singular_search(
        &mut self,
        node: &mut Node<G::Move>,
        entry: Option<Entry>,
    ) -> Option<Score> {
        let (margin, Node { window, depth, ply, .. }) = (self.tuning.singular_margin, *node);
        let applies = margin > 0
            && depth >= SINGULAR_DEPTH
            && ply > 0
            && node.tt_move.is_some()
            && !self.is_finishing()
            && self.may_extend(ply);
        let entry = entry.filter(|entry| {
            applies
                && matches!(entry.bound, Bound::Lower | Bound::Exact)
                && i32::from(entry.depth) + 3 >= depth
                && !entry.score.is_forced()
        })?;
        let bar = Score::new(entry.score.points() - margin * depth);
        let others = Node {
            window: Window::null_above(bar),
            depth: (depth - 1) / 2,
            excluded: node.tt_move,
            ..*node
        };
        let score = self.move_loop(&others).score;
        self.frames[ply].pv.clear();
        node.extension = match score {
            _ if score + DOUBLE_MARGINS * margin <= bar && !window.is_pv() => 2,
            _ if score <= bar => 1,
            _ if score >= window.beta && !window.is_pv() && !window.asks_for_proof() => {
                return Some(score.min(Score::DECISIVE));
            }
            _ => -i32::from(entry.score >= window.beta || node.is_cut),
        };
        None
    }

    /// The extension of the move in `place`, given whether it `threatens` to end the game.
    ///
    /// Check extension: such a threat leaves few answers, so it is cheap to follow.
    #[inline]
    pub(crate) fn extension(&self, node: &Node<G::Move>, place: usize, threatens: bool) -> i32 {
        if place == 0 && node.extension != 0 {
            return node.extension;
        }
        i32::from(threatens && self.tuning.threat_extension > 0 && self.may_extend(node.ply))
    }

    /// Extensions stop at twice the root's depth, so that no line can run away.
    fn may_extend(&self, ply: usize) -> bool {
        (ply as i32) < 2 * self.root_depth
    }
}
