//! Drawing the tree, and one simulation of it, for a search that is watched.

use qipan_core::{Branch, Finding, Fork, Simulation, Tactics, Trace, Watch};

use crate::search::TreeSearch;
use crate::simulator::Descent;
use crate::tree::{NodeId, ROOT};

impl<G: Tactics> TreeSearch<'_, G> {
    /// Runs one simulation with a look between its halves, and returns it with its path.
    pub(crate) fn simulate_in_view(
        &mut self,
        descent: &mut Descent<G::Move>,
        watch: Watch,
    ) -> (Simulation<G::Move>, Vec<NodeId>) {
        self.simulator.playout = Some(Vec::new());
        self.descend(descent);
        let before = self.draw(watch, &descent.path);
        self.backpropagate(descent);
        let line =
            [descent.moves.clone(), self.simulator.playout.take().unwrap_or_default()].concat();
        let points = descent.points.of(self.simulator.root.turn());
        (Simulation::new(before, line, descent.moves.len(), points), descent.path.clone())
    }

    #[cold]
    pub(crate) fn trace(
        &self,
        watch: Watch,
        watched: Option<(Simulation<G::Move>, Vec<NodeId>)>,
    ) -> Trace<G::Move> {
        let (simulation, path) = watched.unzip();
        Trace::new(self.draw(watch, &path.unwrap_or_default()), Vec::new(), simulation)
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
