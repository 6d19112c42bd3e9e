//! Playing a match.

mod openings;
mod results;

use std::fs;
use std::sync::Mutex;
use std::sync::mpsc::channel;

use anyhow::{Context, Result, ensure};
use qipan_arena::{Finished, Openings, Plan, Sprt, Tally};
use qipan_core::Shard;
use qipan_host::Runner;
use qipan_host::files::{self, FileError};
use qipan_session::Registry;

use self::openings::read_openings;
pub(super) use self::results::merge;
use self::results::{report, saved_games};
use super::{progress_bar, warn};
use crate::cli::{Match, Shared};

pub(super) fn run(registry: &Registry, arguments: &Match, shared: &Shared) -> Result<()> {
    let plan = plan(registry, arguments, shared)?;
    qipan_host::end_engines_on_signal()?;
    let shard = arguments.shard.unwrap_or(Shard::WHOLE);
    // Both games of an opening go to the same shard.
    let is_mine =
        |number: usize| number <= arguments.games as usize && shard.holds((number - 1) / 2);
    let mut tally = Tally::default();
    if let Some(folder) = &arguments.save {
        fs::create_dir_all(folder).map_err(|error| FileError::writing(folder, error))?;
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

    if !is_decided(&tally) {
        play_all(registry, &plan, waiting, arguments.jobs.into(), |game| {
            if let Some(folder) = &arguments.save {
                files::save(
                    registry,
                    &folder.join(format!("game-{:06}.json", game.result.number)),
                    &game.record,
                )?;
            }
            if let Some(forfeit) = &game.result.forfeit {
                bar.suspend(|| warn(format_args!("game {}: {forfeit}", game.result.number)));
            }
            tally.add(&game.result);
            bar.set_message(tally.to_string());
            bar.inc(1);
            Ok(!is_decided(&tally))
        })?;
    }
    bar.finish_and_clear();
    report(&plan.identity(), &tally, arguments.sprt, arguments.output.json)
}

fn plan(registry: &Registry, arguments: &Match, shared: &Shared) -> Result<Plan> {
    let game = registry.start(&arguments.game, None)?.spec();
    let mut plan = Plan::new(&game, [arguments.player.parse()?, arguments.opponent.parse()?]);
    ensure!(
        plan.players.iter().all(|player| !player.is_human()),
        "a match is between computers, so neither can be human"
    );
    plan.players.iter().try_for_each(|player| super::check_weights(registry, &game, player))?;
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

/// Plays the games `numbers`, `jobs` at a time, for as long as `count` asks for more.
fn play_all(
    registry: &Registry,
    plan: &Plan,
    numbers: Vec<usize>,
    jobs: usize,
    mut count: impl FnMut(Finished) -> Result<bool>,
) -> Result<()> {
    let (waiting, (sender, finished)) = (Mutex::new(numbers.into_iter()), channel());
    let next = || waiting.lock().ok()?.next();
    std::thread::scope(|scope| {
        for sender in std::iter::repeat_n(sender, jobs) {
            scope.spawn(move || {
                while let Some(number) = next() {
                    let mut runner = Runner::new(registry);
                    let game = plan.play(registry, number, &mut |job, limits| {
                        runner.run(job, limits, &mut |_| {})
                    });
                    if sender.send(game).is_err() {
                        break;
                    }
                }
            });
        }
        // Leaving this loop closes the channel, which ends each thread after its present game.
        for game in finished {
            if !count(game?)? {
                break;
            }
        }
        Ok(())
    })
}
