//! The half of a simulation that needs the game and not the tree. It is most of the work, so
//! threads can do it side by side.

use qipan_core::{Rng, Score, Side, Tactics, Tuning, Verdict};

use crate::estimate::{Points, Scale};
use crate::search::for_side;
use crate::tree::{Node, NodeId};
use crate::{Settings, Style};

/// One simulation: the way down, as the tree chose it, and what a scout found at its end.
pub(crate) struct Trip<M> {
    /// The nodes passed, from the root.
    pub(crate) path: Vec<NodeId>,
    /// The moves between them.
    pub(crate) moves: Vec<M>,
    /// The side that moved last.
    pub(crate) mover: Side,
    /// Whether the last node is due to get its children.
    pub(crate) expands: bool,
    /// Those children. The trip goes on to the first, which is the one that selection would take.
    pub(crate) children: Vec<Node<M>>,
    /// Whether they leave out moves that might matter.
    pub(crate) partial: bool,
    /// The value of the trip's last position for `mover`, if it is certain.
    pub(crate) proof: Option<Score>,
    pub(crate) points: Points,
}

impl<M> Default for Trip<M> {
    fn default() -> Self {
        Trip {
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

/// Plays out trips on its own copy of the game.
pub(crate) struct Scout<G: Tactics> {
    pub(crate) root: G,
    pub(crate) settings: Settings,
    pub(crate) tuning: Tuning,
    pub(crate) scale: Scale,
    pub(crate) rng: Rng,
    /// The moves of the playout, if it is watched.
    pub(crate) playout: Option<Vec<G::Move>>,
}

impl<G: Tactics> Scout<G> {
    pub(crate) fn new(mut root: G, settings: Settings, seed: u64) -> Self {
        let tuning = settings.tuning.unwrap_or_else(|| root.tuning());
        // Any state that the game updates lazily is now current, and every simulation inherits it.
        root.evaluate();
        let (scale, rng) = (Scale::new(&tuning), Rng::new(seed));
        Scout { root, settings, tuning, scale, rng, playout: None }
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

    /// Finds what the end of `trip` is worth.
    #[inline]
    pub(crate) fn examine(&mut self, trip: &mut Trip<G::Move>) {
        if let Some(proof) = trip.proof {
            trip.points = self.scale.points(proof, trip.mover);
            return;
        }
        let game = &mut self.after(&trip.moves);
        if trip.expands && !self.is_decided(game, trip.moves.len()) {
            trip.partial = self.list_children(game, &mut trip.children);
        }
        if let Some(first) = trip.children.first() {
            trip.mover = first.mover;
            game.apply(first.mv);
        }
        let ply = trip.moves.len() + usize::from(!trip.children.is_empty());
        trip.points = if !self.is_guided() {
            self.random_playout(game)
        } else if let Some(verdict) = verdict(game) {
            let score = for_side(verdict.score, game.turn(), trip.mover);
            trip.proof = is_certain(&verdict, ply).then_some(score);
            self.scale.points(score, trip.mover)
        } else {
            self.guided_playout(game)
        };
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
