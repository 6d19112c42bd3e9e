//! Playing the games of a match side by side.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use anyhow::Result;
use qipan_arena::{Finished, Plan};
use qipan_core::{Side, Stop, Text};
use qipan_host::Runner;
use qipan_session::{Error, Registry};

/// How often the wait for a game looks for a signal.
const NAP: Duration = Duration::from_millis(20);

/// Plays the games `numbers`, `jobs` at a time, for as long as `count` asks for more and no signal
/// comes. Games that are then under way are given up, and not counted.
pub(super) fn play_all(
    registry: &Registry,
    plan: &Plan,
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
            let mut games = std::iter::from_fn(next).map(|it| play(registry, plan, it, stop));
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
fn play(registry: &Registry, plan: &Plan, number: usize, stop: &Stop) -> Result<Finished, Error> {
    let go_on = || if stop.is_requested() { Err(Text::from("the match is over")) } else { Ok(()) };
    let (mut runner, seats) = (Runner::new(registry), plan.seats(registry, number)?);
    for side in Side::BOTH {
        go_on()?;
        runner.prepare(&seats[side])?;
    }
    plan.play(registry, number, &mut |job, limits| {
        go_on()?;
        let mut limits = limits.clone();
        limits.stop = stop.clone();
        runner.run(job, &limits, &mut |_| {})
    })
}
