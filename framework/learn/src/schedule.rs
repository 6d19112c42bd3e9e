//! How much work each round gets, where the plan leaves that open.
//!
//! Each round is about a third larger than the one before. So the first weights come within seconds,
//! and however long a run is, most of its time goes into games by its better weights. It depends
//! on no clock, so shards and resumed runs agree on it.

use crate::Plan;

const FIRST_GAMES: f64 = 300.0;
const GAMES_GROWTH: f64 = 1.25;
/// This bounds the memory. Past it, only the searches grow.
const MOST_GAMES: f64 = 20_000.0;
const FIRST_NODES: f64 = 150.0;
const NODES_GROWTH: f64 = 1.07;
const MOST_NODES: f64 = 20_000.0;
const WINDOW: usize = 5;
/// The width that so many positions can fill.
const WIDTHS: [(usize, usize); 3] = [(0, 64), (500_000, 128), (4_000_000, 256)];

/// The sizes of one round.
#[derive(Clone, Copy)]
pub(crate) struct Schedule {
    pub(crate) games: usize,
    pub(crate) nodes: u64,
    pub(crate) match_games: usize,
    pub(crate) window: usize,
}

impl Schedule {
    /// For `round`, counting from 1.
    pub(crate) fn of(plan: &Plan, round: usize) -> Schedule {
        let grown = |first: f64, growth: f64, most: f64| {
            (1..round).fold(first, |it, _| most.min(it * growth)) as usize
        };
        let or = |planned: usize, usual: usize| if planned > 0 { planned } else { usual };
        let games = or(plan.games, grown(FIRST_GAMES, GAMES_GROWTH, MOST_GAMES));
        Schedule {
            games,
            nodes: if plan.nodes > 0 {
                plan.nodes
            } else {
                grown(FIRST_NODES, NODES_GROWTH, MOST_NODES) as u64
            },
            match_games: or(plan.match_games, 2 * (games / 16).clamp(50, 400)),
            window: or(plan.window, WINDOW),
        }
    }
}

/// The width of a network that is fitted to so many positions.
pub(crate) fn width(positions: usize) -> usize {
    WIDTHS.iter().rfind(|it| positions >= it.0).map_or(0, |it| it.1)
}
