//! Skill levels: strengths that mean the same in every game.
//!
//! A level never chooses a move that it thinks is bad. It errs as people do: it looks only so far,
//! judges positions roughly, and at the lower levels sometimes moves without looking at the replies.

use std::time::Duration;

use qipan_alphabeta::AlphaBeta;
use qipan_core::{Game, Limits, Playable, Report, Rng, Tactics, Text, scramble};
use qipan_eval::{Judge, Learned};
use qipan_mcts::Mcts;

use crate::handicap::{Handicap, Handicapped};
use crate::weights::prefers_mcts;
use crate::{Player, memory};

/// What a level is allowed. Below the top that is work, so it is the same on every machine.
#[derive(Clone, Copy, Debug)]
struct Skill {
    depth: u32,
    /// In place of the depth, for Monte Carlo tree search.
    simulations: u64,
    /// Evaluation noise, as a percentage of the game's `score_scale`.
    noise: i32,
    /// The percentage of its moves on which it overlooks every reply but a plain win.
    haste: usize,
}

/// The numbers come from matches between neighbours: see `docs/performance.md`.
const SKILLS: [Skill; 7] = [
    Skill { depth: 1, simulations: 60, noise: 45, haste: 95 },
    Skill { depth: 1, simulations: 120, noise: 34, haste: 44 },
    Skill { depth: 1, simulations: 300, noise: 16, haste: 16 },
    Skill { depth: 2, simulations: 800, noise: 22, haste: 4 },
    Skill { depth: 3, simulations: 2_000, noise: 20, haste: 3 },
    Skill { depth: 4, simulations: 6_000, noise: 5, haste: 0 },
    Skill { depth: 20, simulations: 20_000, noise: 0, haste: 0 },
];
/// The most that alpha-beta may spend on a move below the top level.
const MOST_NODES: u64 = 20_000;
/// The top level, which is the first to think by the clock.
pub const TOP_LEVEL: u8 = SKILLS.len() as u8 + 1;
pub(crate) const TOP_TIME: Duration = Duration::from_secs(1);
/// Whether the compiler optimised this crate. Cargo's usual dev profile does not.
pub(crate) const IS_OPTIMISED: bool = !matches!(env!("OPT_LEVEL").as_bytes(), b"0");
const LONGEST_UNOPTIMISED_WAIT: Duration = Duration::from_millis(400);
/// Levels below this go by the game's own evaluation, if it has one. That is coarser than learned
/// weights, and stays the same when those improve.
const FIRST_LEARNED_LEVEL: u8 = 7;
/// The least evaluation noise in the opening, so that no level plays the same game twice.
const OPENING_NOISE: i32 = 12;
/// A search no deeper than this uses none of the game's selection.
const SHALLOW_DEPTH: u32 = 3;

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
    /// `None` leaves it to the game and its weights.
    pub(crate) method: Option<Method>,
    /// For each move, at the top level.
    pub(crate) time: Duration,
}

impl Level {
    /// No level keeps a person waiting longer than the top one, which goes by the clock already.
    pub(crate) fn longest_wait(self, is_optimised: bool) -> Option<Duration> {
        (self.number < TOP_LEVEL).then_some(if is_optimised {
            TOP_TIME
        } else {
            LONGEST_UNOPTIMISED_WAIT
        })
    }

    /// Whether it does without the weights that come with `game`.
    pub(crate) fn is_unlearned(self, game: &impl Game) -> bool {
        self.number < FIRST_LEARNED_LEVEL && game.clone().evaluate().is_some()
    }
}

enum Searcher<G: Playable> {
    AlphaBeta(AlphaBeta<Handicapped<Learned<G>>>),
    Mcts(Box<Mcts<Handicapped<Learned<G>>>>),
}

/// Plays at one of the levels.
#[doc(alias = "skill level")]
pub struct Levelled<G: Playable> {
    search: Searcher<G>,
    judge: Option<Judge<G>>,
    skill: Option<Skill>,
    limits: Limits,
    seed: u64,
    /// Stands in for the key of a game that has none.
    moves_made: u64,
}

impl<G: Playable> Levelled<G> {
    #[cold]
    pub(crate) fn new(
        Level { number, method, time }: Level,
        game: &G,
        judge: Option<Judge<G>>,
        seed: u64,
    ) -> Result<Self, Text> {
        let (skill, mut rng) = (SKILLS.get(usize::from(number) - 1).copied(), Rng::new(seed));
        let limits = Limits::default();
        // Without an evaluation, alpha-beta is blind until the end of the game is in sight.
        let mut learned = Learned::new(game.clone(), judge.clone());
        let evaluates = learned.evaluate().is_some();
        let is_simulated = method.map_or(prefers_mcts(judge.as_ref()), |it| it == Method::Mcts);
        let (search, by_work) = if !is_simulated && evaluates {
            let mut settings = qipan_alphabeta::Settings::default();
            if skill.is_some() {
                settings.table_mib = 2;
            }
            let by_work = skill.map(|skill| limits.depth(skill.depth).nodes(MOST_NODES));
            (Searcher::AlphaBeta(memory::alpha_beta(&learned, rng.bits(), settings)?), by_work)
        } else {
            let search = memory::mcts(rng.bits(), qipan_mcts::Settings::default())?;
            (Searcher::Mcts(search.into()), skill.map(|skill| limits.nodes(skill.simulations)))
        };
        Ok(Levelled {
            search,
            judge,
            skill,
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
        let least_noise = if limits.is_opening { OPENING_NOISE } else { 0 };
        let noise = self.skill.map_or(0, |skill| skill.noise).max(least_noise);
        // A host may build the player afresh for any move, so its luck comes from the position.
        self.moves_made += 1;
        let game = Learned::new(game.clone(), self.judge.clone());
        let mut rng = Rng::new(self.seed ^ scramble(game.key().unwrap_or(self.moves_made)));
        // Full haste would begin every game alike, with the largest capture on the board.
        let care = if limits.is_opening { 2 } else { 1 };
        let handicap = Handicap {
            noise: noise * game.tuning().score_scale.max(0) / 100,
            seed: rng.bits(),
            is_shallow: self.skill.is_some_and(|skill| skill.depth <= SHALLOW_DEPTH),
            favours_forcing_moves: self.skill.is_some_and(|skill| skill.depth == 1),
            is_hasty: self.skill.is_some_and(|skill| rng.below(100) * care < skill.haste),
        };
        let game = Handicapped::new(game, handicap);
        let limits = limits.clone().and(&self.limits);
        match &mut self.search {
            Searcher::AlphaBeta(search) if handicap.is_hasty => {
                search.search(&game, &limits.depth(1), progress)
            }
            Searcher::AlphaBeta(search) => search.search(&game, &limits, progress),
            Searcher::Mcts(search) => search.search(&game, &limits, progress),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_level_thinks_longer_than_the_top_one_and_an_unoptimised_one_less() {
        let wait = |number, is_optimised| {
            Level { number, method: None, time: TOP_TIME }.longest_wait(is_optimised)
        };
        assert_eq!(wait(4, false), Some(Duration::from_millis(400)));
        assert_eq!([wait(4, true), wait(TOP_LEVEL, false)], [Some(TOP_TIME), None]);
    }
}
