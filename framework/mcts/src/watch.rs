//! Drawing the tree, and one simulation of it, for a search that is watched.

use qipan_core::{Branch, Finding, Fork, Simulation, Tactics, Trace, Watch};

use crate::scout::Trip;
use crate::search::Search;
use crate::tree::{NodeId, ROOT};

impl<G: Tactics> Search<'_, G> {
    /// Runs one simulation with a look between its halves, and returns it with its path.
    pub(crate) fn simulate_in_view(
        &mut self,
        trip: &mut Trip<G::Move>,
        watch: Watch,
    ) -> (Simulation<G::Move>, Vec<NodeId>) {
        self.scout.playout = Some(Vec::new());
        self.try_a_line(trip);
        let before = self.draw(watch, &trip.path);
        self.back_up(trip);
        let line = [trip.moves.clone(), self.scout.playout.take().unwrap_or_default()].concat();
        let points = trip.points.of(self.scout.root.turn());
        (Simulation::new(before, line, trip.moves.len(), points), trip.path.clone())
    }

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
