//! Drawing the tree, and one simulation of it, for a search that is watched.

use qipan_core::{Branch, Finding, Fork, Simulation, Tactics, Trace, Watch};

use crate::estimate::Points;
use crate::search::Search;
use crate::tree::{NodeId, ROOT};

impl<G: Tactics> Search<'_, G> {
    /// Runs one simulation as [`simulate`](Self::simulate) does, with a look between its halves.
    pub(crate) fn simulate_in_view(&mut self, watch: Watch) -> Simulation<G::Move> {
        self.playout = Some(Vec::new());
        let points: Points = self.try_a_line();
        let (before, in_tree) = (self.draw(watch, &self.path), self.path.len() - 1);
        self.back_up(points);
        let walk = self.path[1..].iter().map(|&node| self.tree[node].mv);
        let line = walk.chain(self.playout.take().unwrap_or_default()).collect();
        Simulation::new(before, line, in_tree, points.of(self.root.turn()))
    }

    pub(crate) fn trace(
        &self,
        watch: Watch,
        simulation: Option<Simulation<G::Move>>,
    ) -> Trace<G::Move> {
        let current = if simulation.is_some() { &self.path[..] } else { &[] };
        Trace::new(self.draw(watch, current), Vec::new(), simulation)
    }

    fn draw(&self, watch: Watch, current: &[NodeId]) -> Fork<G::Move> {
        Fork::unfold(watch.size, |places| {
            let parent =
                places.iter().fold(ROOT, |at, place| self.tree[at].children().start + place);
            let branches =
                self.tree[parent].children().zip(self.terms(parent)).map(|(id, terms)| {
                    let node = &self.tree[id];
                    let mean = terms.map(|it| it.0).or((node.visits > 0).then_some(node.mean));
                    let (exploration, proof) = (terms.map(|it| it.1), node.proof());
                    let finding = Finding::Sampled {
                        mean,
                        exploration,
                        proof: proof.map(|it| it.delayed(1)),
                    };
                    let mut branch = Branch::new(node.mv, node.mover, finding);
                    (branch.work, branch.is_current) = (node.visits.into(), current.contains(&id));
                    branch
                });
            branches.collect()
        })
    }
}
