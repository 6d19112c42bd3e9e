//! The tree, as one array. A node holds a move and its record, but no position: a simulation
//! rebuilds that as it walks down. Siblings lie side by side, so choosing among them is one scan.

use std::collections::TryReserveError;
use std::ops::{Index, IndexMut, Range};

use qipan_core::{Score, Side};

pub(crate) type NodeId = usize;
pub(crate) const ROOT: NodeId = 0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Node<M> {
    /// The move that leads here. The root's means nothing.
    pub(crate) mv: M,
    /// The side that played it. Everything else in the node is from that side's point of view.
    pub(crate) mover: Side,
    /// Whether the children leave out moves that might matter.
    pub(crate) partial: bool,
    pub(crate) visits: u32,
    /// The points won on average: 1 for a win, a half for a draw.
    pub(crate) mean: f32,
    /// PUCT's prior: the share of attention that the move deserves before any is tried.
    pub(crate) prior: f32,
    /// The bits of a score, or of [`Score::INFINITE`] for none.
    proof: u16,
    first_child: u32,
    children: u16,
}

impl<M> Node<M> {
    pub(crate) fn new(mv: M, mover: Side, prior: f32) -> Node<M> {
        Node {
            mv,
            mover,
            partial: false,
            visits: 0,
            mean: 0.0,
            prior,
            proof: Score::INFINITE.to_bits(),
            first_child: 0,
            children: 0,
        }
    }

    pub(crate) fn children(&self) -> Range<NodeId> {
        let first = self.first_child as usize;
        first..first + usize::from(self.children)
    }

    /// The value of the position, if it is certain: a draw, or an end counted from this node.
    pub(crate) fn proof(&self) -> Option<Score> {
        Some(Score::from_bits(self.proof)).filter(|&it| it != Score::INFINITE)
    }

    #[inline]
    pub(crate) fn is_lost(&self) -> bool {
        Score::from_bits(self.proof).is_loss()
    }

    pub(crate) fn prove(&mut self, score: Score) {
        self.proof = score.to_bits();
    }

    pub(crate) fn drop_children(&mut self) {
        self.children = 0;
    }

    /// Credits one simulation that gave the mover `points`.
    pub(crate) fn record(&mut self, points: f32) {
        self.visits = self.visits.saturating_add(1);
        self.mean += (points - self.mean) / self.visits as f32;
    }

    /// Counts a simulation that is still under way as lost.
    pub(crate) fn add_virtual_loss(&mut self) {
        self.record(0.0);
    }

    /// Gives its `points` to a simulation that was counted as a virtual loss.
    pub(crate) fn replace_virtual_loss(&mut self, points: f32) {
        self.mean = (self.mean + points / self.visits as f32).min(1.0);
    }
}

pub(crate) struct Tree<M> {
    nodes: Vec<Node<M>>,
    most_nodes: usize,
}

impl<M: Copy> Tree<M> {
    pub(crate) fn new(bytes: usize) -> Tree<M> {
        let most_nodes = bytes / size_of::<Node<M>>();
        Tree { nodes: Vec::new(), most_nodes: most_nodes.min(u32::MAX as usize / 2) }
    }

    /// Takes all the memory that the tree can come to need. Its pages cost nothing until they are used.
    pub(crate) fn reserve(&mut self) -> Result<(), TryReserveError> {
        // The last children to be added may go past the limit.
        self.nodes.try_reserve_exact(self.most_nodes + usize::from(u16::MAX))
    }

    pub(crate) fn clear(&mut self) {
        self.nodes.clear();
    }

    /// Gives an empty tree its root.
    pub(crate) fn plant(&mut self, root: Node<M>) {
        if self.nodes.is_empty() {
            self.nodes.push(root);
        }
    }

    /// Makes `node`, where `turn` is to move, the root. What is kept is copied level by level, up
    /// to a size that takes no noticeable time. Proofs are dropped, since one may rest on a
    /// repetition of moves that were not played; the simulations that made them still count.
    pub(crate) fn keep_only(&mut self, node: NodeId, turn: Side) {
        const MOST_NODES_KEPT: usize = 100_000;
        let mean = if self[node].mover == turn { self[node].mean } else { 1.0 - self[node].mean };
        let (mut kept, mut next) = (vec![Node { mover: turn, mean, ..self[node] }], 0);
        while next < kept.len() {
            let has_room = next == ROOT || kept.len() < MOST_NODES_KEPT.min(self.most_nodes / 2);
            let children = if has_room { kept[next].children() } else { 0..0 };
            kept[next] = Node {
                proof: Score::INFINITE.to_bits(),
                first_child: kept.len() as u32,
                children: children.len() as u16,
                ..kept[next]
            };
            kept.extend_from_slice(&self.nodes[children]);
            next += 1;
        }
        self.nodes.clear();
        self.nodes.append(&mut kept);
    }

    pub(crate) fn is_full(&self) -> bool {
        self.nodes.len() >= self.most_nodes
    }

    pub(crate) fn children(&self, parent: NodeId) -> &[Node<M>] {
        &self.nodes[self[parent].children()]
    }

    /// Gives `parent` more children. Any that it has are moved, so that all lie together.
    pub(crate) fn add_children(&mut self, parent: NodeId, children: &[Node<M>]) {
        let first = self.nodes.len();
        self.nodes.extend_from_within(self[parent].children());
        self.nodes.extend_from_slice(children);
        self[parent].first_child = first as u32;
        self[parent].children = u16::try_from(self.nodes.len() - first).unwrap_or(u16::MAX);
    }
}

impl<M> Index<NodeId> for Tree<M> {
    type Output = Node<M>;

    fn index(&self, id: NodeId) -> &Node<M> {
        &self.nodes[id]
    }
}

impl<M> IndexMut<NodeId> for Tree<M> {
    fn index_mut(&mut self, id: NodeId) -> &mut Node<M> {
        &mut self.nodes[id]
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_node_takes_22_bytes_besides_its_move() {
        assert_eq!([size_of::<super::Node<u16>>(), size_of::<super::Node<u32>>()], [24, 28]);
    }
}
