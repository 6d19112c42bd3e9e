//! Playing the games of a match or a tournament side by side.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use anyhow::Result;
use qipan_arena::{Finished, Plan, Tournament};
use qipan_core::{Limits, Side, Stop, Text};
use qipan_host::Runner;
use qipan_session::{Error, Job, Registry};

/// How often the wait for a game looks for a signal.
const NAP: Duration = Duration::from_millis(20);

/// Who plays each game, and how.
#[derive(Clone, Copy)]
pub(super) enum Schedule<'a> {
    Match(&'a Plan),
    Tournament(&'a Tournament),
}

impl Schedule<'_> {
    pub(super) fn identity(self) -> String {
        match self {
            Schedule::Match(plan) => plan.identity(),
            Schedule::Tournament(tournament) => tournament.identity(),
        }
    }
}

/// Plays the games `numbers`, `jobs` at a time, for as long as `count` asks for more and no signal
/// comes. Games that are then under way are given up, and not counted.
pub(super) fn play_all(
    registry: &Registry,
    schedule: Schedule,
    numbers: Vec<usize>,
    jobs: usize,
    signalled: &AtomicBool,
    mut count: impl FnMut(Finished) -> Result<bool>,
) -> Result<()> {
    let (waiting, (sender, finished)) = (Mutex::new(numbers.into_iter()), channel());
    let stop = &Stop::default();
    let next = || waiting.lock().ok()?.next().filter(|_| !stop.is_requested());
    std::thread::scope(|scope| {
        for sender in std::iter::repeat_n(sender, jobs) {
            let mut games = std::iter::from_fn(next).map(|it| play(registry, schedule, it, stop));
            scope.spawn(move || games.try_for_each(|game| sender.send(game).ok()));
        }
        let mut count_all = || loop {
            let goes_on = match finished.recv_timeout(NAP) {
                _ if signalled.load(Ordering::Relaxed) => false,
                Ok(game) => count(game?)?,
                Err(error) => error == RecvTimeoutError::Timeout,
            };
            if !goes_on {
                return Ok(());
            }
        };
        let counted = count_all();
        stop.request();
        // An engine that is still starting would keep its thread waiting.
        qipan_host::end_engines();
        counted
    })
}

/// A player that cannot be got ready is an error, and no loss.
fn play(
    registry: &Registry,
    schedule: Schedule,
    number: usize,
    stop: &Stop,
) -> Result<Finished, Error> {
    let go_on = || if stop.is_requested() { Err(Text::from("the match is over")) } else { Ok(()) };
    let seats = match schedule {
        Schedule::Match(plan) => plan.seats(registry, number)?,
        Schedule::Tournament(tournament) => tournament.seats(registry, number)?,
    };
    let mut runner = Runner::new(registry);
    for side in Side::BOTH {
        go_on()?;
        runner.prepare(&seats[side])?;
    }
    let think = &mut |job: &Job, limits: &Limits| {
        go_on()?;
        let mut limits = limits.clone();
        limits.stop = stop.clone();
        runner.run(job, &limits, &mut |_| {})
    };
    match schedule {
        Schedule::Match(plan) => plan.play(registry, number, think),
        Schedule::Tournament(tournament) => tournament.play(registry, number, think),
    }
}
