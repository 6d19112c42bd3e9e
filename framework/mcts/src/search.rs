//! The loop of simulations: selection, expansion, playout, backpropagation.

use std::time::Duration;

use qipan_core::{Budget, Limits, Report, Score, Simulation, Tactics};

use crate::simulator::{Descent, Simulator};
use crate::tree::{Node, NodeId, ROOT, Tree};

/// How many simulations pass between looks at the best line.
const SIMULATIONS_A_LOOK: u64 = 256;
const REPORT_EVERY: Duration = Duration::from_millis(50);

pub(crate) struct TreeSearch<'a, G: Tactics> {
    pub(crate) simulator: Simulator<G>,
    pub(crate) tree: &'a mut Tree<G::Move>,
    pub(crate) budget: Budget,
    limits: &'a Limits,
    /// Whether there is no use in going on, whatever is left of the budget.
    has_seen_enough: bool,
    next_look: u64,
    next_report: Duration,
}

impl<'a, G: Tactics> TreeSearch<'a, G> {
    /// A search with its root expanded, or `None` if the game has no legal move.
    pub(crate) fn new(
        mut simulator: Simulator<G>,
        limits: &'a Limits,
        budget: Budget,
        tree: &'a mut Tree<G::Move>,
    ) -> Option<Self> {
        let (mut root, mut children) = (simulator.root.clone(), Vec::new());
        let mut choices = limits.choices(&root);
        tree.plant(Node::new(*choices.first()?, root.turn(), 1.0));
        if !limits.banned.is_empty() {
            simulator.rank(&mut root, &mut choices, &mut children);
        } else if tree.children(ROOT).is_empty() {
            tree[ROOT].partial = simulator.list_children(&mut root, &mut children);
        }
        tree.add_children(ROOT, &children);
        let (next_look, next_report) = (SIMULATIONS_A_LOOK, REPORT_EVERY);
        Some(TreeSearch {
            simulator,
            tree,
            budget,
            limits,
            has_seen_enough: false,
            next_look,
            next_report,
        })
    }

    /// Searches on this thread alone.
    pub(crate) fn run(mut self, progress: &mut dyn FnMut(&Report<G::Move>)) -> Report<G::Move> {
        let (mut descent, mut watched) = (Descent::default(), None);
        let in_the_act = self.limits.watch.filter(|watch| watch.in_the_act).zip(self.limits.nodes);
        while !self.is_over() {
            match in_the_act.filter(|&(_, last)| last == self.budget.nodes() + 1) {
                Some((watch, _)) => watched = Some(self.simulate_in_view(&mut descent, watch)),
                None => {
                    self.descend(&mut descent);
                    self.backpropagate(&descent);
                }
            }
            self.budget.count_node();
            self.take_stock(progress);
        }
        self.conclude(watched)
    }

    #[inline]
    pub(crate) fn is_over(&self) -> bool {
        self.budget.is_spent() || self.has_seen_enough || self.tree[ROOT].proof().is_some()
    }

    /// Now and then, reports the best line and sees whether it will do.
    #[inline]
    pub(crate) fn take_stock(&mut self, progress: &mut dyn FnMut(&Report<G::Move>)) {
        if self.budget.nodes() < self.next_look {
            return;
        }
        self.next_look = self.budget.nodes() + SIMULATIONS_A_LOOK;
        let (report, limits) = (self.report(), self.limits);
        self.has_seen_enough |= (limits.move_only
            && limits.choices(&self.simulator.root).len() == 1)
            || limits.clock.is_some_and(|clock| report.elapsed >= clock.usual_share())
            || limits.depth.is_some_and(|depth| self.has_reached(depth, &report));
        if report.elapsed >= self.next_report && !self.has_seen_enough {
            self.next_report = report.elapsed + REPORT_EVERY;
            progress(&report);
        }
    }

    /// The last report. `watched` is the last simulation with its path, if it was watched.
    pub(crate) fn conclude(
        &self,
        watched: Option<(Simulation<G::Move>, Vec<NodeId>)>,
    ) -> Report<G::Move> {
        match self.limits.watch {
            Some(watch) => self.report().with_trace(self.trace(watch, watched)),
            None => self.report(),
        }
    }

    /// Whether the best line is `depth` long, or can get no longer.
    fn has_reached(&self, depth: u32, report: &Report<G::Move>) -> bool {
        report.depth >= depth
            || self.tree.is_full()
            || self.simulator.is_decided(&mut self.simulator.after(&report.line), report.line.len())
    }

    /// Walks down the tree to a leaf, and finds what that is worth.
    #[inline]
    pub(crate) fn descend(&mut self, descent: &mut Descent<G::Move>) {
        self.select_leaf(descent);
        self.simulator.simulate(descent);
        self.expand(descent);
    }

    /// Selection: sends `descent` to a leaf. A node gets its children on its second visit: most
    /// never have one, and so cost no memory.
    #[inline]
    pub(crate) fn select_leaf(&self, descent: &mut Descent<G::Move>) {
        let mut node = ROOT;
        descent.path.clear();
        descent.path.push(ROOT);
        descent.moves.clear();
        descent.children.clear();
        while self.tree[node].proof().is_none() && !self.tree[node].children().is_empty() {
            node = self.select(node);
            descent.path.push(node);
            descent.moves.push(self.tree[node].mv);
        }
        let leaf = &self.tree[node];
        (descent.mover, descent.proof) = (leaf.mover, leaf.proof());
        descent.expands = leaf.visits > 0 && !self.tree.is_full();
    }

    /// Expansion: adds the children that `descent` brought, and returns the one that it went on to.
    #[inline]
    pub(crate) fn expand(&mut self, descent: &mut Descent<G::Move>) -> Option<NodeId> {
        let (first, leaf) = (descent.children.first()?.mv, *descent.path.last()?);
        if !self.tree[leaf].children().is_empty() || self.tree.is_full() {
            // Another thread was back sooner. It brought the same children in another order, or
            // took the last of the room.
            descent.proof = None;
            return None;
        }
        self.tree[leaf].partial = descent.partial;
        self.tree.add_children(leaf, &descent.children);
        let child = self.tree[leaf].children().start;
        descent.path.push(child);
        descent.moves.push(first);
        Some(child)
    }

    #[inline]
    pub(crate) fn backpropagate(&mut self, descent: &Descent<G::Move>) {
        for &node in &descent.path {
            let node = &mut self.tree[node];
            node.record(descent.points.of(node.mover));
        }
        self.backpropagate_proof(descent);
    }

    fn report(&self) -> Report<G::Move> {
        let mut line = Vec::new();
        let mut node = ROOT;
        while let Some(child) =
            self.best_child(node).filter(|&it| node == ROOT || self.tree[it].visits > 0)
        {
            line.push(self.tree[child].mv);
            node = child;
        }
        let best = &self.tree[self.best_child(ROOT).expect("the root has children")];
        let score = match (self.tree[ROOT].proof(), best.proof()) {
            (Some(proof), _) => proof,
            (None, Some(proof)) => Score::new(proof.points()),
            (None, None) if best.visits == 0 => Score::DRAW,
            (None, None) => self.simulator.scale.score(best.mean),
        };
        let mut report = Report::new(line, score, 0, &self.budget);
        report.play_out(&self.simulator.root, self.limits, &|_| None);
        (report.depth, report.simulated) = (report.line.len() as u32, true);
        report
    }
}
