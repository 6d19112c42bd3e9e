//! Strengths that mean the same in every game.
//!
//! A level never chooses a move that it thinks is bad. It errs as people do: it looks only so far,
//! judges positions roughly, and at the lower levels sometimes moves without looking at the replies.

use std::time::Duration;

use qipan_alphabeta::AlphaBeta;
use qipan_core::{Game, Limits, Playable, Report, Rng, Text, scramble};
use qipan_eval::{Judge, Learned};
use qipan_mcts::Mcts;

use crate::hazy::{Haze, Hazy};
use crate::{Player, memory};

/// What a level is allowed. Below the top that is work, so it is the same on every machine.
#[derive(Clone, Copy, Debug)]
struct Rung {
    depth: u32,
    /// In place of the depth, for Monte Carlo tree search.
    simulations: u64,
    /// How far its evaluations may be off, as a percentage of the game's `score_scale`.
    grain: i32,
    /// The percentage of its moves on which it overlooks every reply but a plain win.
    haste: usize,
}

/// The numbers come from matches between neighbours: see `docs/performance.md`.
const RUNGS: [Rung; 7] = [
    Rung { depth: 1, simulations: 60, grain: 45, haste: 95 },
    Rung { depth: 1, simulations: 120, grain: 34, haste: 44 },
    Rung { depth: 1, simulations: 300, grain: 16, haste: 16 },
    Rung { depth: 2, simulations: 800, grain: 22, haste: 4 },
    Rung { depth: 3, simulations: 2_000, grain: 20, haste: 3 },
    Rung { depth: 4, simulations: 6_000, grain: 5, haste: 0 },
    Rung { depth: 20, simulations: 20_000, grain: 0, haste: 0 },
];
/// The most that alpha-beta may spend on a move below the top level.
const MOST_NODES: u64 = 20_000;
/// The top level, which is the first to think by the clock.
pub const TOP_LEVEL: u8 = RUNGS.len() as u8 + 1;
pub(crate) const TOP_TIME: Duration = Duration::from_secs(1);
/// Levels below this go by the game's own evaluation, if it has one. That is coarser than learned
/// weights, and stays the same when those improve.
const FIRST_LEARNED_LEVEL: u8 = 7;
/// The least grain in the opening, so that no level plays the same game twice.
const OPENING_GRAIN: i32 = 12;
/// A search no deeper than this uses none of the game's selection.
const SHORT_DEPTH: u32 = 3;

/// One of the two searches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    AlphaBeta,
    Mcts,
}

/// A level as a player names it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Level {
    /// From 1 to [`TOP_LEVEL`].
    pub(crate) number: u8,
    pub(crate) method: Method,
    /// For each move, at the top level.
    pub(crate) time: Duration,
}

impl Level {
    /// Whether it does without the weights that come with `game`.
    pub(crate) fn is_unlearned(self, game: &impl Game) -> bool {
        self.number < FIRST_LEARNED_LEVEL && game.clone().evaluate().is_some()
    }
}

enum Search<G: Playable> {
    AlphaBeta(AlphaBeta<Hazy<Learned<G>>>),
    Mcts(Mcts<Hazy<Learned<G>>>),
}

/// Plays at one of the levels.
pub struct Levelled<G: Playable> {
    search: Search<G>,
    judge: Option<Judge<G>>,
    rung: Option<Rung>,
    limits: Limits,
    seed: u64,
    /// Stands in for the key of a game that has none.
    moves_made: u64,
}

impl<G: Playable> Levelled<G> {
    pub(crate) fn new(
        Level { number, method, time }: Level,
        game: &G,
        judge: Option<Judge<G>>,
        seed: u64,
    ) -> Result<Self, Text> {
        let (rung, mut rng) = (RUNGS.get(usize::from(number) - 1).copied(), Rng::new(seed));
        let limits = Limits::default();
        // Without an evaluation, alpha-beta is blind until the end of the game is in sight.
        let evaluates = Learned::new(game.clone(), judge.clone()).evaluate().is_some();
        let (search, by_work) = if method == Method::AlphaBeta && evaluates {
            let mut settings = qipan_alphabeta::Settings::default();
            if rung.is_some() {
                settings.table_mib = 2;
            }
            let by_work = rung.map(|rung| limits.depth(rung.depth).nodes(MOST_NODES));
            (Search::AlphaBeta(memory::alpha_beta(game, rng.bits(), settings)?), by_work)
        } else {
            let search = memory::mcts(rng.bits(), qipan_mcts::Settings::default())?;
            (Search::Mcts(search), rung.map(|rung| limits.nodes(rung.simulations)))
        };
        Ok(Levelled {
            search,
            judge,
            rung,
            limits: by_work.unwrap_or(Limits::default().time(time)),
            seed: rng.bits(),
            moves_made: 0,
        })
    }
}

impl<G: Playable> Player<G> for Levelled<G> {
    fn choose(
        &mut self,
        game: &G,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Option<Report<G::Move>> {
        let least_grain = if limits.is_opening { OPENING_GRAIN } else { 0 };
        let grain = self.rung.map_or(0, |rung| rung.grain).max(least_grain);
        // A host may build the player afresh for any move, so its luck comes from the position.
        self.moves_made += 1;
        let mut rng = Rng::new(self.seed ^ scramble(game.key().unwrap_or(self.moves_made)));
        // Full haste would begin every game alike, with the largest capture on the board.
        let care = if limits.is_opening { 2 } else { 1 };
        let haze = Haze {
            grain: grain * game.tuning().score_scale.max(0) / 100,
            seed: rng.bits(),
            is_short: self.rung.is_some_and(|rung| rung.depth <= SHORT_DEPTH),
            is_grasping: self.rung.is_some_and(|rung| rung.depth == 1),
            is_hasty: self.rung.is_some_and(|rung| rng.below(100) * care < rung.haste),
        };
        let game = Hazy::new(Learned::new(game.clone(), self.judge.clone()), haze);
        let limits = limits.clone().and(&self.limits);
        match &mut self.search {
            Search::AlphaBeta(search) if haze.is_hasty => {
                search.search(&game, &limits.depth(1), progress)
            }
            Search::AlphaBeta(search) => search.search(&game, &limits, progress),
            Search::Mcts(search) => search.search(&game, &limits, progress),
        }
    }
}
