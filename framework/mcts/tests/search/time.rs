//! Time management, on a fake clock that goes by the simulations.

use std::time::Duration;

use qipan_core::{Clock, Limits};
use qipan_mcts::{Mcts, Settings};
use qipan_xiangqi::Xiangqi;

use crate::{search, simulations};

const MILLISECOND: Duration = Duration::from_millis(1);

/// A move is wanted, at ten simulations a millisecond.
fn for_a_move() -> Limits {
    let mut limits = simulations(10_000);
    (limits.time_per_node, limits.move_only) = (Some(MILLISECOND / 10), true);
    limits
}

fn milliseconds_spent(limits: Limits) -> u128 {
    search(&Xiangqi::default(), Settings::default(), limits).elapsed.as_millis()
}

#[test]
fn a_move_time_is_spent_whole() {
    assert_eq!(milliseconds_spent(for_a_move().time(120 * MILLISECOND)), 120);
}

#[test]
fn on_a_clock_a_move_takes_its_share() {
    // A twentieth of the six seconds that are usable.
    let mut limits = for_a_move();
    limits.clock = Some(Clock::new(10_030 * MILLISECOND, Duration::ZERO));
    let spent = milliseconds_spent(limits.clone());
    assert!((300..330).contains(&spent), "{spent} ms");

    // Slow simulations meet the limit of three shares before the search looks up.
    limits.time_per_node = Some(10 * MILLISECOND);
    let spent = milliseconds_spent(limits);
    assert!((300..=900).contains(&spent), "{spent} ms");
}

#[test]
fn an_only_move_is_played_at_once_but_studied_in_full() {
    let mut limits = for_a_move().time(100 * MILLISECOND);
    limits.banned = (1..44).collect();
    assert!(milliseconds_spent(limits.clone()) < 30);
    limits.move_only = false;
    assert_eq!(milliseconds_spent(limits), 100);
}

#[test]
fn progress_is_reported_some_twenty_times_a_second_at_most() {
    let (limits, mut times) = (for_a_move().time(300 * MILLISECOND), vec![0]);
    Mcts::new(1, Settings::default())
        .search(&Xiangqi::default(), &limits, &mut |report| times.push(report.elapsed.as_millis()));
    let is_paced = times.windows(2).all(|pair| (50..100).contains(&(pair[1] - pair[0])));
    assert!(is_paced && times.len() > 3, "{times:?}");
}
