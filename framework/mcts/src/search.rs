//! The loop of simulations: select, expand, estimate, back up.

use std::time::Duration;

use qipan_core::{Budget, Limits, Report, Rng, Score, Side, Tactics, Tuning};

use crate::estimate::{Points, Scale};
use crate::tree::{Node, NodeId, ROOT, Tree};
use crate::{Settings, Style};

/// How many simulations pass between looks at the best line.
const SIMULATIONS_A_LOOK: u64 = 256;
const REPORT_EVERY: Duration = Duration::from_millis(50);

pub(crate) struct Search<'a, G: Tactics> {
    pub(crate) root: G,
    pub(crate) settings: Settings,
    pub(crate) tuning: Tuning,
    pub(crate) scale: Scale,
    pub(crate) tree: &'a mut Tree<G::Move>,
    pub(crate) rng: &'a mut Rng,
    budget: Budget,
    /// The nodes that the current simulation has passed, from the root.
    pub(crate) path: Vec<NodeId>,
    /// The moves of its playout, if it is watched.
    pub(crate) playout: Option<Vec<G::Move>>,
}

impl<'a, G: Tactics> Search<'a, G> {
    /// A search with its root expanded, or `None` if the game has no legal move.
    pub(crate) fn new(
        mut root: G,
        limits: &Limits,
        budget: Budget,
        settings: Settings,
        tree: &'a mut Tree<G::Move>,
        rng: &'a mut Rng,
    ) -> Option<Self> {
        let choices = limits.choices(&root);
        tree.plant(Node::new(*choices.first()?, root.turn(), 1.0));
        let tuning = settings.tuning.unwrap_or_else(|| root.tuning());
        let scale = Scale::new(&tuning);
        let mut search = Search {
            root: root.clone(),
            settings,
            tuning,
            scale,
            tree,
            rng,
            budget,
            path: Vec::new(),
            playout: None,
        };
        if !limits.banned.is_empty() {
            search.add_by_score(ROOT, &mut root, &mut choices.clone());
        } else if search.tree.children(ROOT).is_empty() {
            search.expand(ROOT, &mut root);
        }
        // Any state that the game updates lazily is now current, and every simulation inherits it.
        root.evaluate();
        search.root = root;
        Some(search)
    }

    pub(crate) fn run(
        mut self,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Report<G::Move> {
        let has_one_move = limits.move_only && limits.choices(&self.root).len() == 1;
        let (mut next_report, mut last_simulation) = (REPORT_EVERY, None);
        let in_the_act = limits.watch.filter(|watch| watch.in_the_act).zip(limits.nodes);
        while !self.budget.is_spent() && self.tree[ROOT].proof().is_none() {
            match in_the_act.filter(|&(_, last)| last == self.budget.nodes() + 1) {
                Some((watch, _)) => last_simulation = Some(self.simulate_in_view(watch)),
                None => self.simulate(),
            }
            self.budget.count_node();
            if !self.budget.nodes().is_multiple_of(SIMULATIONS_A_LOOK) {
                continue;
            }
            let report = self.report();
            let has_had_its_share =
                limits.clock.is_some_and(|clock| report.elapsed >= clock.usual_share());
            if has_one_move
                || has_had_its_share
                || limits.depth.is_some_and(|depth| self.has_reached(depth, &report))
            {
                break;
            }
            if report.elapsed >= next_report {
                next_report = report.elapsed + REPORT_EVERY;
                progress(&report);
            }
        }
        let mut report = self.report();
        report.trace = limits.watch.map(|watch| Box::new(self.trace(watch, last_simulation)));
        report
    }

    pub(crate) fn is_guided(&self) -> bool {
        self.settings.style == Style::Guided
    }

    /// Whether the best line is `depth` long, or can get no longer.
    fn has_reached(&self, depth: u32, report: &Report<G::Move>) -> bool {
        let mut game = self.root.clone();
        report.line.iter().for_each(|&mv| drop(game.apply(mv)));
        report.depth >= depth || self.tree.is_full() || game.verdict().is_some()
    }

    fn simulate(&mut self) {
        let points = self.try_a_line();
        self.back_up(points);
    }

    /// Walks down the tree to a leaf, and finds what that is worth.
    #[inline]
    pub(crate) fn try_a_line(&mut self) -> Points {
        let mut game = self.root.clone();
        let mut node = ROOT;
        self.path.clear();
        self.path.push(ROOT);
        while self.descends_from(node, &mut game) {
            node = self.select(node);
            game.apply(self.tree[node].mv);
            self.path.push(node);
        }
        self.value_leaf(node, &mut game)
    }

    #[inline]
    pub(crate) fn back_up(&mut self, points: Points) {
        for &node in &self.path {
            let node = &mut self.tree[node];
            node.record(points.of(node.mover));
        }
        if self.path.last().is_some_and(|&leaf| self.tree[leaf].proof().is_some()) {
            self.pass_proof_up();
        }
    }

    /// Whether the walk goes on below `node`. A node gets its children on its second visit: most
    /// never have one, and so cost no memory.
    fn descends_from(&mut self, node: NodeId, game: &mut G) -> bool {
        if self.tree[node].proof().is_some() {
            return false;
        }
        let is_due = self.tree[node].visits > 0 && self.tree[node].children().is_empty();
        if is_due && !self.tree.is_full() && (self.is_guided() || game.outcome().is_none()) {
            self.expand(node, game);
        }
        !self.tree[node].children().is_empty()
    }

    fn value_leaf(&mut self, leaf: NodeId, game: &mut G) -> Points {
        if !self.is_guided() {
            return self.random_playout(game);
        }
        let mover = self.tree[leaf].mover;
        if let Some(proof) = self.tree[leaf].proof() {
            return self.scale.points(proof, mover);
        }
        let Some(score) = self.certain_score(game) else { return self.guided_playout(game) };
        self.tree[leaf].prove(for_side(score, game.turn(), mover));
        self.scale.points(score, game.turn())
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
            (None, None) => self.scale.score(best.mean),
        };
        let depth = line.len() as u32;
        let mut report = Report::new(line, score, depth, &self.budget);
        report.simulated = true;
        report
    }
}

/// `score`, which is `owner`'s, as `side` sees it.
pub(crate) fn for_side(score: Score, owner: Side, side: Side) -> Score {
    if owner == side { score } else { -score }
}
