use std::time::Duration;

use enum_dispatch::enum_dispatch;
use qipan_alphabeta::AlphaBeta;
use qipan_core::{Budget, Limits, Report, Rng, Score, Tactics};
use qipan_mcts::Mcts;

use crate::{Greedy, Levelled};

/// How long a search thinks when nothing else limits it.
pub const USUAL_TIME: Duration = Duration::from_millis(300);

/// Something that chooses moves.
#[enum_dispatch]
pub trait Player<G: Tactics> {
    /// Chooses a move within `limits` and the player's own, calling `progress` along the way.
    /// It returns `None` only if there is no legal move.
    fn choose(
        &mut self,
        game: &G,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Option<Report<G::Move>>;
}

/// Any of the built-in players, as made by [`PlayerSpec::build`](crate::PlayerSpec::build).
#[enum_dispatch(Player<G>)]
#[non_exhaustive]
pub enum AnyPlayer<G: Tactics> {
    /// Any legal move.
    Random(Random),
    /// The move that looks best at once.
    Greedy(Greedy),
    /// One of the levels.
    Level(Levelled<G>),
    /// Alpha-beta search.
    AlphaBeta(Limited<AlphaBeta<G>>),
    /// Monte Carlo tree search.
    Mcts(Limited<Mcts<G>>),
}

/// Plays each legal move with equal chance.
pub struct Random(pub(crate) Rng);

impl<G: Tactics> Player<G> for Random {
    fn choose(
        &mut self,
        game: &G,
        limits: &Limits,
        _: &mut dyn FnMut(&Report<G::Move>),
    ) -> Option<Report<G::Move>> {
        let mv = self.0.pick(&limits.choices(game))?;
        Some(Report::new(vec![mv], Score::DRAW, 0, &Budget::start(limits)))
    }
}

/// A search with limits of its own.
pub struct Limited<S> {
    pub(crate) search: S,
    pub(crate) limits: Limits,
}

impl<S> Limited<S> {
    fn within(&self, limits: &Limits) -> Limits {
        let limits = limits.clone().and(&self.limits);
        if limits.is_bounded() { limits } else { limits.time(USUAL_TIME) }
    }
}

impl<G: Tactics> Player<G> for Limited<AlphaBeta<G>> {
    fn choose(
        &mut self,
        game: &G,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Option<Report<G::Move>> {
        self.search.search(game, &self.within(limits), progress)
    }
}

impl<G: Tactics> Player<G> for Limited<Mcts<G>> {
    fn choose(
        &mut self,
        game: &G,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Option<Report<G::Move>> {
        self.search.search(game, &self.within(limits), progress)
    }
}
