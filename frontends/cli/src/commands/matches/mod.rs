//! Playing a match.

mod folder;
mod openings;
mod playing;
mod results;

use std::sync::atomic::Ordering;

use anyhow::{Context, Result, ensure};
use qipan_arena::{Finished, Openings, Plan, Sprt, Tally};
use qipan_core::{Shard, Text, text};
use qipan_session::Registry;

use self::folder::{Folder, saved_games};
use self::openings::read_openings;
use self::playing::play_all;
pub(super) use self::results::merge;
use self::results::report;
use super::{progress_bar, warn};
use crate::arguments::{Match, Shared};

const STATUS_AFTER_SIGNAL: i32 = 130;

pub(super) fn run(registry: &Registry, arguments: &Match, shared: &Shared) -> Result<()> {
    let plan = plan(registry, arguments, shared)?;
    let shard = arguments.shard.unwrap_or(Shard::WHOLE);
    // Both games of an opening go to the same shard.
    let is_mine =
        |number: usize| number <= arguments.games as usize && shard.holds((number - 1) / 2);
    let lock = |path| Folder::lock(path, &plan.identity(), shard);
    let (folder, mut tally) = (arguments.save.as_deref().map(lock).transpose()?, Tally::default());
    if let Some(folder) = &arguments.save {
        let saved = saved_games(registry, folder, &mut Some(plan.identity()))?;
        saved
            .iter()
            .filter(|game| is_mine(game.result.number))
            .for_each(|game| tally.add(&game.result));
    }
    let is_decided = |tally: &Tally| {
        arguments.sprt.is_some_and(|it| tally.likelihood_ratio(it).abs() >= Sprt::BOUND)
    };
    let waiting: Vec<usize> = (1..=arguments.games as usize)
        .filter(|&number| is_mine(number) && !tally.has(number))
        .collect();
    let bar =
        progress_bar(tally.games() + waiting.len(), "games").with_position(tally.games() as u64);

    let (signalled, is_over) = (qipan_host::watch_signals()?, is_decided(&tally));
    let count = |game: Finished| {
        folder.iter().try_for_each(|folder| folder.save(registry, &game))?;
        if let Some(forfeit) = &game.result.forfeit {
            let (number, problem) = (game.result.number, Text::of_problem(forfeit));
            bar.suspend(|| warn(text!("game {number}: {problem}", number, problem)));
        }
        tally.add(&game.result);
        bar.set_message(tally.to_string());
        bar.inc(1);
        Ok(!is_decided(&tally))
    };
    let played = match is_over {
        true => Ok(()),
        false => play_all(registry, &plan, waiting, arguments.jobs.into(), &signalled, count),
    };
    bar.finish_and_clear();
    // However the match ends, the games that were played to the end are reported.
    let reported = match played.is_ok() || tally.games() > 0 {
        true => report(&plan.identity(), &tally, arguments.sprt, arguments.output.json),
        false => Ok(()),
    };
    if played.is_ok() && signalled.load(Ordering::Relaxed) {
        warn(text!("the match was interrupted"));
        std::process::exit(STATUS_AFTER_SIGNAL);
    }
    played.and(reported)
}

fn plan(registry: &Registry, arguments: &Match, shared: &Shared) -> Result<Plan> {
    let start = registry.start(&arguments.game, None)?;
    let (game, named) = (start.spec(), |text| super::player::named(registry, &*start, text));
    let mut plan = Plan::new(&game, [named(&arguments.player)?, named(&arguments.opponent)?]);
    ensure!(
        plan.players.iter().all(|player| !player.is_human()),
        text!("a match is between computers, so neither can be human")
    );
    plan.openings = match &arguments.openings {
        Some(path) => Openings::Listed(
            read_openings(registry, &game, path, shared)
                .with_context(|| path.display().to_string())?,
        ),
        None => Openings::Random(arguments.opening_plies.into()),
    };
    plan.clock = arguments.clock;
    // Shards and a resumed match must agree on the openings without being told, so no seed is drawn.
    plan.seed = shared.given_seed().unwrap_or(plan.seed);
    Ok(plan)
}
