//! Which child to visit next, and which to play.

use qipan_core::{Score, Tactics};

use crate::search::Search;
use crate::tree::{Node, NodeId, ROOT};

/// Evaluations differ far less than the results of random games do, so a search that evaluates
/// needs less exploration to tell its moves apart.
const EVALUATED_EXPLORATION: f32 = 0.3;
/// An untried move is assumed to be this much worse than the position's average.
const UNTRIED_DISCOUNT: f32 = 0.05;

/// How many moves a node looks at from its first visit.
const FIRST_WIDTH: usize = 6;

impl<G: Tactics> Search<'_, G> {
    pub(crate) fn select(&self, parent: NodeId) -> NodeId {
        let children = self.tree.children(parent);
        let by_priors = self.is_guided() && self.tuning.playout_cap.is_some();
        // The root tries every move once whatever its prior, so that no win in one is overlooked.
        // After that, a look at the last child is enough to know that none is left.
        let untried = match children.last() {
            Some(last) if last.visits > 0 => None,
            _ if parent == ROOT => children.iter().position(|child| child.visits == 0),
            // They are tried in order, so the first untried one can be found by halving.
            _ => (!by_priors).then(|| children.partition_point(|child| child.visits > 0)),
        };
        let choice = if let Some(untried) = untried {
            untried
        } else if by_priors {
            self.select_by_priors(parent)
        } else {
            self.select_by_confidence(parent)
        };
        self.tree[parent].children().start + choice
    }

    /// UCT: the highest upper confidence bound on the mean.
    fn select_by_confidence(&self, parent: NodeId) -> usize {
        let children = self.tree.children(parent);
        let reach = self.settings.exploration * (self.tree[parent].visits as f32).ln().sqrt();
        highest(children, |child| child.mean + reach / (child.visits as f32).sqrt())
    }

    /// PUCT: the mean, plus a bonus that starts from the move's prior and fades with its visits.
    fn select_by_priors(&self, parent: NodeId) -> usize {
        let (node, children) = (&self.tree[parent], self.tree.children(parent));
        let average = if children[0].mover == node.mover { node.mean } else { 1.0 - node.mean };
        let reach =
            self.settings.exploration * EVALUATED_EXPLORATION * (node.visits.max(1) as f32).sqrt();
        // Progressive widening: a node with few visits cannot tell many moves apart, so it looks only
        // at its most promising, and at one more for each of those that is lost.
        let mut wanted = FIRST_WIDTH + node.visits.isqrt() as usize;
        let is_in_view = |child: &&Node<G::Move>| {
            wanted -= usize::from(wanted > 0 && !child.proof().is_some_and(Score::is_loss));
            wanted > 0
        };
        highest(&children[..children.iter().take_while(is_in_view).count()], |child| {
            let mean = if child.visits == 0 { average - UNTRIED_DISCOUNT } else { child.mean };
            mean + reach * child.prior / (child.visits as f32 + 1.0)
        })
    }

    /// The move to play: the nearest proved win, else the most visited that is not proved to
    /// lose, else the longest defence. Once the parent is proved, only proofs count.
    pub(crate) fn best_child(&self, parent: NodeId) -> Option<NodeId> {
        let is_proved = self.tree[parent].proof().is_some();
        let rank = |&id: &NodeId| {
            let child = &self.tree[id];
            let proof = child.proof().filter(|proof| is_proved || proof.is_forced());
            (proof.unwrap_or(Score::DRAW), child.visits, child.mean.to_bits())
        };
        // Backwards, so that the earliest of equals wins: it has the highest prior.
        self.tree[parent].children().rev().max_by_key(rank)
    }
}

/// The place of the child with the highest `value`, avoiding any that is proved to lose.
#[inline]
fn highest<M>(children: &[Node<M>], value: impl Fn(&Node<M>) -> f32) -> usize {
    let mut best = (0, f32::NEG_INFINITY);
    for (place, child) in children.iter().enumerate() {
        let value = value(child);
        if value > best.1 && !child.proof().is_some_and(Score::is_loss) {
            best = (place, value);
        }
    }
    best.0
}
