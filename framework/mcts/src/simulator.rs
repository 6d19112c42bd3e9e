//! The half of a simulation that needs the game and not the tree. It is most of the work, so
//! threads can do it side by side.

use qipan_core::{Rng, Score, Side, Tactics, Tuning, Verdict};

use crate::mast::MoveAverages;
use crate::points::{Points, Scale, for_side};
use crate::settings::{Settings, Style};
use crate::tree::{Node, NodeId};

/// One simulation: the way down, as the tree chose it, and what a simulator found at its end.
pub(crate) struct Descent<M> {
    /// The nodes passed, from the root.
    pub(crate) path: Vec<NodeId>,
    /// The moves between them.
    pub(crate) moves: Vec<M>,
    /// The side that moved last.
    pub(crate) mover: Side,
    /// Whether the last node is due to get its children.
    pub(crate) expands: bool,
    /// Those children. The descent goes on to the first, which is the one that selection would
    /// take.
    pub(crate) children: Vec<Node<M>>,
    /// Whether they leave out moves that might matter.
    pub(crate) partial: bool,
    /// The value of the descent's last position for `mover`, if it is certain.
    pub(crate) proof: Option<Score>,
    pub(crate) points: Points,
}

impl<M> Default for Descent<M> {
    fn default() -> Self {
        Descent {
            path: Vec::new(),
            moves: Vec::new(),
            mover: Side::First,
            expands: false,
            children: Vec::new(),
            partial: false,
            proof: None,
            points: Points::default(),
        }
    }
}

/// Runs the simulations on its own copy of the game.
pub(crate) struct Simulator<G: Tactics> {
    pub(crate) root: G,
    pub(crate) settings: Settings,
    pub(crate) tuning: Tuning,
    pub(crate) scale: Scale,
    pub(crate) rng: Rng,
    /// Only for a game without an evaluation.
    pub(crate) averages: Option<MoveAverages>,
    /// The moves of the playout, if it is watched.
    pub(crate) playout: Option<Vec<G::Move>>,
}

impl<G: Tactics> Simulator<G> {
    pub(crate) fn new(mut root: G, settings: Settings, seed: u64) -> Self {
        let tuning = settings.tuning.unwrap_or_else(|| root.tuning());
        // Any state that the game updates lazily is now current, and every simulation inherits it.
        // Playouts to the end need none, and are quicker for having less to copy.
        let evaluates = settings.style == Style::Guided || settings.playout_cap.is_some();
        let is_blind = evaluates && root.evaluate().is_none();
        let averages = (is_blind && MoveAverages::suit(&mut root)).then(MoveAverages::new);
        let (scale, rng) = (Scale::new(&tuning), Rng::new(seed));
        Simulator { root, settings, tuning, scale, rng, averages, playout: None }
    }

    pub(crate) fn is_guided(&self) -> bool {
        self.settings.style == Style::Guided
    }

    /// The position after `moves`.
    #[inline]
    pub(crate) fn after(&self, moves: &[G::Move]) -> G {
        let mut game = self.root.clone();
        moves.iter().for_each(|&mv| drop(game.apply(mv)));
        game
    }

    /// Finds what the end of `descent` is worth.
    #[inline]
    pub(crate) fn simulate(&mut self, descent: &mut Descent<G::Move>) {
        if let Some(proof) = descent.proof {
            descent.points = self.scale.points(proof, descent.mover);
            return;
        }
        // Copied here and not by `after`, so that a large game is not moved as well.
        let game = &mut self.root.clone();
        descent.moves.iter().for_each(|&mv| drop(game.apply(mv)));
        if descent.expands && !self.is_decided(game, descent.moves.len()) {
            descent.partial = self.list_children(game, &mut descent.children);
        }
        if let Some(first) = descent.children.first() {
            descent.mover = first.mover;
            game.apply(first.mv);
        }
        let ply = descent.moves.len() + usize::from(!descent.children.is_empty());
        descent.points = if !self.is_guided() {
            self.random_playout(game)
        } else if let Some(verdict) = verdict(game) {
            let score = for_side(verdict.score, game.turn(), descent.mover);
            descent.proof = is_certain(&verdict, ply).then_some(score);
            self.scale.points(score, descent.mover)
        } else {
            self.guided_playout(game)
        };
        self.averages.iter_mut().for_each(|averages| averages.credit(descent.points));
    }

    /// Whether the tree stops at `game`, which is `ply` moves from the root.
    pub(crate) fn is_decided(&self, game: &mut G, ply: usize) -> bool {
        match self.is_guided() {
            true => verdict(game).is_some_and(|verdict| is_certain(&verdict, ply)),
            false => game.outcome().is_some(),
        }
    }
}

/// The game's verdict, or the end that it has overlooked.
fn verdict<G: Tactics>(game: &mut G) -> Option<Verdict> {
    game.verdict().or_else(|| Some(Verdict::of(&game.outcome()?, game.turn())))
}

/// Whether `verdict` is a proof. One that depends on the path can be, since each node of a tree has
/// only one path. Any other is just the estimate for a first visit, and the tree grows past it.
fn is_certain(verdict: &Verdict, ply: usize) -> bool {
    verdict.ends_line(ply) && !verdict.is_provisional()
}
