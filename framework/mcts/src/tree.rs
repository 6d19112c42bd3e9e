//! The tree, as one array. A node holds a move and its record, but no position: a simulation
//! rebuilds that as it walks down. Siblings lie side by side, so choosing among them is one scan.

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
    /// The share of its siblings' attention that the move deserves before any is tried.
    pub(crate) prior: f32,
    proof: Option<u16>,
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
            proof: None,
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
        self.proof.map(Score::from_bits)
    }

    pub(crate) fn prove(&mut self, score: Score) {
        self.proof = Some(score.to_bits());
    }

    /// Credits one simulation that gave the mover `points`.
    pub(crate) fn record(&mut self, points: f32) {
        self.visits = self.visits.saturating_add(1);
        self.mean += (points - self.mean) / self.visits as f32;
    }
}

pub(crate) struct Tree<M> {
    nodes: Vec<Node<M>>,
    most_nodes: usize,
}

impl<M: Copy> Tree<M> {
    pub(crate) fn new(mebibytes: usize) -> Tree<M> {
        let most_nodes = mebibytes.saturating_mul(1 << 20) / size_of::<Node<M>>();
        Tree { nodes: Vec::new(), most_nodes: most_nodes.min(u32::MAX as usize / 2) }
    }

    /// Starts again from a lone root.
    pub(crate) fn plant(&mut self, root: Node<M>) {
        self.nodes.clear();
        self.nodes.push(root);
    }

    pub(crate) fn is_full(&self) -> bool {
        self.nodes.len() >= self.most_nodes
    }

    pub(crate) fn children(&self, parent: NodeId) -> &[Node<M>] {
        &self.nodes[self[parent].children()]
    }

    /// Gives `parent` more children. Any that it has are moved, so that all lie together.
    pub(crate) fn add_children(&mut self, parent: NodeId, children: impl Iterator<Item = Node<M>>) {
        let first = self.nodes.len();
        self.nodes.extend_from_within(self[parent].children());
        self.nodes.extend(children);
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
    fn a_node_with_a_move_of_up_to_four_bytes_takes_at_most_32() {
        assert!(size_of::<super::Node<u32>>() <= 32);
    }
}
