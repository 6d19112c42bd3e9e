//! The saved games of a match, and the report on them.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use qipan_arena::{Finished, Sprt, Tally};
use qipan_host::Guard;
use qipan_host::files::{self, FileError, GameFile};
use qipan_record::Output;
use qipan_session::Registry;
use serde_json::json;

use crate::cli::Merge;
use crate::commands::{print, warn};

/// The games in `folder`, which must all be of the match `identity`, once that is known.
pub(super) fn saved_games(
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

pub(crate) fn merge(registry: &Registry, arguments: &Merge, guard: &Guard) -> Result<()> {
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
        guard.finish(path, format, output)?.into_iter().for_each(warn);
    }
    report(&identity, &tally, arguments.sprt, arguments.output.json)
}

pub(super) fn report(
    identity: &str,
    tally: &Tally,
    sprt: Option<Sprt>,
    as_json: bool,
) -> Result<()> {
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
    print(format_args!("{identity}\n{tally}"))?;
    test.map_or(Ok(()), |(ratio, result)| {
        print(format_args!("SPRT {result}: LLR {ratio:.2}, bounds ±{:.2}", Sprt::BOUND))
    })
}
