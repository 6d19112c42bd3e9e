//! The report on a match, and on the parts of one.

use anyhow::{Context, Result, ensure};
use qipan_arena::{Finished, Sprt, Tally};
use qipan_core::text;
use qipan_host::Guard;
use qipan_host::files::{self, FileError};
use qipan_record::Output;
use qipan_session::Registry;
use serde_json::json;

use super::folder::saved_games;
use crate::arguments::Merge;
use crate::commands::{print, warn};

pub(crate) fn merge(registry: &Registry, arguments: &Merge, guard: &Guard) -> Result<()> {
    let (mut identity, mut games, mut tally) = (None, Vec::new(), Tally::default());
    for folder in &arguments.folders {
        games.extend(saved_games(registry, folder, &mut identity)?);
        ensure!(
            !games.iter().any(Finished::is_of_tournament),
            text!(
                "{path} holds a tournament, which is reported by running it again",
                path = folder.display()
            )
        );
    }
    games.sort_by_key(|game| game.result.number);
    games.dedup_by_key(|game| game.result.number);
    games.iter().for_each(|game| tally.add(&game.result));
    let identity = identity.context(text!("there are no games to merge"))?;
    if let Some(path) = &arguments.to {
        let (format, mut output) = (files::format_of(registry, path)?, Output::default());
        let written =
            games.iter().try_for_each(|game| registry.write(&game.record, format, &mut output));
        written.map_err(|error| FileError::writing(path, error))?;
        guard.finish(path, format, output)?.into_iter().for_each(warn);
    }
    report(&identity, &tally, arguments.sprt, arguments.output.json)
}

/// Adding zero turns a negative zero into the plain one.
pub(super) fn tenths(number: f64) -> f64 {
    (number * 10.0).round() / 10.0 + 0.0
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
        let [low, high] = tally.elo_bounds().map(|it| it.is_finite().then(|| tenths(it)));
        return print(json!({
            "wins": tally.wins(),
            "draws": tally.draws(),
            "losses": tally.losses(),
            "forfeits": tally.forfeits(),
            "elo": tenths(tally.elo()),
            "elo_margin": tenths(tally.elo_margin()),
            "elo_low": low,
            "elo_high": high,
            "sprt": test.map(|(ratio, result)| json!({ "llr": ratio, "result": result })),
        }));
    }
    print(format_args!("{identity}\n{tally}"))?;
    test.map_or(Ok(()), |(ratio, result)| {
        print(format_args!("SPRT {result}: LLR {ratio:.2}, bounds ±{:.2}", Sprt::BOUND))
    })
}
