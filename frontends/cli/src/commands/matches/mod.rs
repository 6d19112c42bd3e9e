//! Playing a match or a tournament.

mod contest;
mod folder;
mod openings;
mod playing;
mod results;
pub(super) mod tournament;

use anyhow::{Result, ensure};
use qipan_arena::Plan;
use qipan_core::{Shard, text};
use qipan_players::PlayerSpec;
use qipan_session::Registry;

use self::contest::Contest;
use self::openings::openings;
use self::playing::Schedule;
pub(super) use self::results::merge;
use self::results::report;
use crate::arguments::{Match, Shared};

pub(super) fn run(registry: &Registry, arguments: &Match, shared: &Shared) -> Result<()> {
    let Match { sprt, ref conditions, ref output, .. } = *arguments;
    let (game, players) =
        entrants(registry, &arguments.game, [&arguments.player, &arguments.opponent])?;
    let mut plan = Plan::new(&game, players.try_into().expect("two were named"));
    plan.openings = openings(registry, &game, conditions, shared)?;
    plan.clock = conditions.clock;
    // Shards and a resumed match must agree on the openings without being told, so no seed is drawn.
    plan.seed = shared.given_seed().unwrap_or(plan.seed);
    let shard = arguments.shard.unwrap_or(Shard::WHOLE);
    // Both games of an opening go to the same shard.
    let numbers = (1..=arguments.games as usize).filter(|it| shard.holds((it - 1) / 2)).collect();
    Contest { schedule: Schedule::Match(&plan), numbers, shard, sprt, conditions }
        .hold(registry, &|tally| report(&plan.identity(), tally, sprt, output.json))
}

/// `game` with all its options, and the players that `names` stand for in it.
fn entrants<'a>(
    registry: &Registry,
    game: &str,
    names: impl IntoIterator<Item = &'a String>,
) -> Result<(String, Vec<PlayerSpec>)> {
    let start = registry.start(game, None)?;
    let named = names.into_iter().map(|name| super::player::named(registry, &*start, name));
    let players = named.collect::<Result<Vec<PlayerSpec>, _>>()?;
    ensure!(
        players.iter().all(|player| !player.is_human()),
        text!("a match is between computers, so neither can be human")
    );
    Ok((start.spec(), players))
}
