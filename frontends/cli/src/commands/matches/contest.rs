//! Holding a match or a tournament: resuming it, saving its games, and reporting however it ends.

use std::collections::BTreeSet;
use std::sync::atomic::Ordering;

use anyhow::Result;
use qipan_arena::{Finished, Sprt, Tally};
use qipan_core::{Shard, Text, text};
use qipan_session::Registry;

use super::folder::{Folder, saved_games};
use super::playing::{Schedule, play_all};
use crate::arguments::Conditions;
use crate::commands::{progress_bar, warn, warn_of_engines};

const STATUS_AFTER_SIGNAL: i32 = 130;

pub(super) struct Contest<'a> {
    pub(super) schedule: Schedule<'a>,
    /// The games that this run is for.
    pub(super) numbers: BTreeSet<usize>,
    pub(super) shard: Shard,
    pub(super) sprt: Option<Sprt>,
    pub(super) conditions: &'a Conditions,
}

impl Contest<'_> {
    pub(super) fn hold(
        self,
        registry: &Registry,
        report: &dyn Fn(&Tally) -> Result<()>,
    ) -> Result<()> {
        let Contest { schedule, numbers, shard, sprt, conditions: Conditions { save, jobs, .. } } =
            self;
        let lock = |path| Folder::lock(path, &schedule.identity(), shard);
        let (folder, mut tally) = (save.as_deref().map(lock).transpose()?, Tally::default());
        if let Some(folder) = save {
            let saved = saved_games(registry, folder, &mut Some(schedule.identity()))?;
            let own = saved.iter().filter(|game| numbers.contains(&game.result.number));
            own.for_each(|game| tally.add(&game.result));
        }
        let is_decided =
            |tally: &Tally| sprt.is_some_and(|it| tally.likelihood_ratio(it).abs() >= Sprt::BOUND);
        let bar = progress_bar(numbers.len(), "games").with_position(tally.games() as u64);
        let waiting = numbers.into_iter().filter(|&number| !tally.has(number)).collect();

        let (signalled, is_over) = (qipan_host::watch_signals()?, is_decided(&tally));
        let count = |game: Finished| {
            folder.iter().try_for_each(|folder| folder.save(registry, &game))?;
            bar.suspend(|| {
                warn_of_engines();
                if let Some(forfeit) = &game.result.forfeit {
                    let (number, problem) = (game.result.number, Text::of_problem(forfeit));
                    warn(text!("game {number}: {problem}", number, problem));
                }
            });
            tally.add(&game.result);
            if let Schedule::Match(_) = schedule {
                bar.set_message(tally.to_string());
            }
            bar.inc(1);
            Ok(!is_decided(&tally))
        };
        let played = match is_over {
            true => Ok(()),
            false => play_all(registry, schedule, waiting, (*jobs).into(), &signalled, count),
        };
        bar.finish_and_clear();
        // However it ends, the games that were played to the end are reported.
        let reported = if played.is_ok() || tally.games() > 0 { report(&tally) } else { Ok(()) };
        if played.is_ok() && signalled.load(Ordering::Relaxed) {
            warn(match schedule {
                Schedule::Match(_) => text!("the match was interrupted"),
                Schedule::Tournament(_) => text!("the tournament was interrupted"),
            });
            std::process::exit(STATUS_AFTER_SIGNAL);
        }
        played.and(reported)
    }
}
