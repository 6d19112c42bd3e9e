//! A game with one of its methods replaced.

use std::any::Any;
use std::cell::RefCell;

use qipan::testkit::{Check, Failure};
use qipan::*;

/// The methods that can be replaced. They are values, so that all of a game's bugs share one type.
pub(crate) struct Bug<G: Game> {
    pub(crate) legal_moves: fn(&G, &mut MoveList<G::Move>),
    pub(crate) apply: fn(&mut G, G::Move) -> G::Undo,
    pub(crate) undo: fn(&mut G, G::Move, G::Undo),
    pub(crate) outcome: fn(&G) -> Option<Outcome>,
    pub(crate) evaluate: fn(&mut G) -> Option<Score>,
    pub(crate) key: fn(&G) -> Option<u64>,
    pub(crate) view: fn(&G) -> View,
    pub(crate) gesture: fn(&G, G::Move) -> Gesture,
    pub(crate) position_text: fn(&G) -> Option<String>,
}

thread_local! {
    /// The bug that `start` plants, since it is given nothing but options.
    static BUG: RefCell<Option<&'static dyn Any>> = const { RefCell::new(None) };
}

impl<G: Playable> Bug<G> {
    pub(crate) fn none() -> Self {
        Bug {
            legal_moves: G::legal_moves,
            apply: G::apply,
            undo: G::undo,
            outcome: G::outcome,
            evaluate: G::evaluate,
            key: G::key,
            view: G::view,
            gesture: G::gesture,
            position_text: G::position_text,
        }
    }

    /// A check of the game with this bug, for use on this thread.
    pub(crate) fn plant(self) -> Check<Planted<G>> {
        BUG.set(Some(Box::leak(Box::new(self))));
        Check::new("")
    }

    /// What the kit says of this bug, be it only a doubt.
    pub(crate) fn found(self) -> Failure {
        self.plant().strict().run().expect_err("the kit has missed the bug")
    }
}

#[derive(Clone)]
pub(crate) struct Planted<G: Game> {
    game: G,
    bug: &'static Bug<G>,
}

impl<G: Game> Planted<G> {
    fn new(game: G) -> Self {
        Planted { game, bug: BUG.with_borrow(|bug| bug.and_then(|it| it.downcast_ref()).unwrap()) }
    }
}

impl<G: Game> Game for Planted<G> {
    type Move = G::Move;
    type Undo = G::Undo;

    fn turn(&self) -> Side {
        self.game.turn()
    }
    fn legal_moves(&self, moves: &mut MoveList<G::Move>) {
        (self.bug.legal_moves)(&self.game, moves);
    }
    fn apply(&mut self, mv: G::Move) -> G::Undo {
        (self.bug.apply)(&mut self.game, mv)
    }
    fn undo(&mut self, mv: G::Move, undo: G::Undo) {
        (self.bug.undo)(&mut self.game, mv, undo);
    }
    fn outcome(&self) -> Option<Outcome> {
        (self.bug.outcome)(&self.game)
    }
    fn evaluate(&mut self) -> Option<Score> {
        (self.bug.evaluate)(&mut self.game)
    }
    fn key(&self) -> Option<u64> {
        (self.bug.key)(&self.game)
    }
}

impl<G: Game> Tactics for Planted<G> {}

impl<G: Playable> Playable for Planted<G> {
    fn info() -> GameInfo {
        G::info()
    }
    fn start(options: &Options) -> Self {
        Planted::new(G::start(options))
    }
    fn view(&self) -> View {
        (self.bug.view)(&self.game)
    }
    fn gesture(&self, mv: G::Move) -> Gesture {
        (self.bug.gesture)(&self.game, mv)
    }
    fn move_text(&self, mv: G::Move) -> String {
        self.game.move_text(mv)
    }
    fn position_text(&self) -> Option<String> {
        (self.bug.position_text)(&self.game)
    }
    fn read_position(options: &Options, text: &str) -> Result<Self, Text> {
        G::read_position(options, text).map(Planted::new)
    }
}
