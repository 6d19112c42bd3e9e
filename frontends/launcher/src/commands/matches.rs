//! `match` and `merge`.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::mpsc::channel;

use anyhow::{Context, Result, bail, ensure};
use qipan_arena::{Finished, Openings, Plan, Sprt, Tally};
use qipan_host::Runner;
use qipan_host::files::{self, FileError, GameFile};
use qipan_record::{Output, Source};
use qipan_session::Registry;
use serde_json::json;

use super::{print, progress_bar, warn};
use crate::cli::{Match, Merge, Shared};

pub(super) fn run(registry: &Registry, arguments: &Match, shared: &Shared) -> Result<()> {
    let plan = plan(registry, arguments, shared)?;
    qipan_host::end_engines_on_signal()?;
    let (shard, shards) = arguments.shard.unwrap_or((1, 1));
    // Both games of an opening go to the same shard.
    let is_mine = |number: usize| {
        number <= arguments.games as usize && (number - 1) / 2 % shards == shard - 1
    };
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

/// One list of moves on each line. Lines that start with `#`, and a heading `moves`, are not.
fn read_openings(
    registry: &Registry,
    game: &str,
    path: &Path,
    shared: &Shared,
) -> Result<Vec<Vec<String>>> {
    let (source, start) =
        (Source::new(files::read(path)?, shared.encoding), registry.start(game, None)?);
    let is_opening = |line: &str| {
        !line.is_empty() && !line.starts_with('#') && !line.eq_ignore_ascii_case("moves")
    };
    let mut openings = Vec::new();
    for (number, line) in
        (1..).zip(source.text().lines().map(str::trim)).filter(|(_, line)| is_opening(line))
    {
        let moves = super::source::moves_in(&*start, line);
        let end = registry
            .replay(game, None, moves.iter().copied())
            .with_context(|| format!("line {number}"))?;
        ensure!(end.outcome().is_none(), "line {number}: the game is over");
        openings.push(moves.into_iter().map(String::from).collect());
    }
    ensure!(!openings.is_empty(), "it holds no opening");
    Ok(openings)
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

/// The games in `folder`, which must all be of the match `identity`, once that is known.
fn saved_games(
    registry: &Registry,
    folder: &Path,
    identity: &mut Option<String>,
) -> Result<Vec<Finished>> {
    let entries =
        fs::read_dir(folder).and_then(|entries| entries.map(|it| Ok(it?.path())).collect());
    let mut paths: Vec<PathBuf> = entries.map_err(|error| FileError::reading(folder, error))?;
    paths.retain(|path| {
        path.file_name()
            .and_then(|it| it.to_str())
            .is_some_and(|it| it.starts_with("game-") && it.ends_with(".json"))
    });
    let games = paths.iter().map(|path| {
        let record = GameFile::open(registry, path, None)?
            .game(1)?
            .whole()
            .map_err(|error| FileError::reading(path, error))?;
        let game = Finished::from_record(record)
            .with_context(|| format!("{} is not a game of a match", path.display()))?;
        let expected = identity.get_or_insert_with(|| game.match_identity.clone());
        if game.match_identity != *expected {
            bail!(
                "{} is from another match:\n  {}\nand not\n  {expected}",
                path.display(),
                game.match_identity
            );
        }
        Ok(game)
    });
    games.collect()
}

pub(super) fn merge(registry: &Registry, arguments: &Merge) -> Result<()> {
    let (mut identity, mut games, mut tally) = (None, Vec::new(), Tally::default());
    for folder in &arguments.folders {
        games.extend(saved_games(registry, folder, &mut identity)?);
    }
    games.sort_by_key(|game| game.result.number);
    games.dedup_by_key(|game| game.result.number);
    games.iter().for_each(|game| tally.add(&game.result));
    let identity = identity.context("there are no games to merge")?;
    if let Some(path) = &arguments.to {
        let (format, mut output) = (files::format_of(registry, path)?, Output::default());
        let written =
            games.iter().try_for_each(|game| registry.write(&game.record, format, &mut output));
        written.map_err(|error| FileError::writing(path, error))?;
        files::finish(path, format, output)?.into_iter().for_each(warn);
    }
    report(&identity, &tally, arguments.sprt, arguments.output.json)
}

fn report(identity: &str, tally: &Tally, sprt: Option<Sprt>, as_json: bool) -> Result<()> {
    let test = sprt.map(|sprt| match tally.likelihood_ratio(sprt) {
        ratio if ratio >= Sprt::BOUND => (ratio, "passed"),
        ratio if ratio <= -Sprt::BOUND => (ratio, "failed"),
        ratio => (ratio, "undecided"),
    });
    if as_json {
        let tenths = |number: f64| (number * 10.0).round() / 10.0;
        return print(json!({
            "wins": tally.wins(),
            "draws": tally.draws(),
            "losses": tally.losses(),
            "forfeits": tally.forfeits(),
            "elo": tenths(tally.elo()),
            "elo_margin": tenths(tally.elo_margin()),
            "sprt": test.map(|(ratio, result)| json!({ "llr": ratio, "result": result })),
        }));
    }
    print(format_args!("{}\n{tally}", qipan_host::printable(identity)))?;
    test.map_or(Ok(()), |(ratio, result)| {
        print(format_args!("SPRT {result}: LLR {ratio:.2}, bounds ±{:.2}", Sprt::BOUND))
    })
}
