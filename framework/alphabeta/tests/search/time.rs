//! Time management, on a fake clock that goes by the nodes.

use std::time::Duration;

use qipan_alphabeta::{AlphaBeta, Settings};
use qipan_core::{Clock, Game, Limits, MoveList, Report, Tactics};
use qipan_testkit::{play, play_from, random_moves};
use qipan_xiangqi::Xiangqi;

use crate::search;

const MILLISECOND: Duration = Duration::from_millis(1);
/// What an ordinary move gets of [`ten_seconds`].
const SHARE: Duration = Duration::from_millis(300);

/// A move is wanted, at ten nodes a millisecond.
fn for_a_move(clock: Option<Clock>) -> Limits {
    let mut limits = Limits::default().nodes(100_000);
    (limits.time_per_node, limits.clock, limits.move_only) = (Some(MILLISECOND / 10), clock, true);
    limits
}

fn ten_seconds() -> Option<Clock> {
    Some(Clock::new(10_030 * MILLISECOND, Duration::ZERO))
}

/// The report of each whole depth, and the time at which the search answered.
fn depths<G: Tactics>(game: &G, limits: &Limits) -> (Vec<Report<G::Move>>, Duration) {
    let (mut settings, mut depths) = (Settings::default(), Vec::new());
    settings.table_mib = 1;
    let last = AlphaBeta::new(1, settings).search(game, limits, &mut |it| depths.push(it.clone()));
    (depths, last.unwrap().elapsed)
}

#[test]
fn a_move_time_is_spent_whole() {
    let report = search(&Xiangqi::default(), for_a_move(None).time(250 * MILLISECOND));
    assert_eq!(report.elapsed.as_millis(), 250);
}

#[test]
fn a_study_on_a_clock_stops_at_three_shares() {
    let mut limits = for_a_move(ten_seconds());
    limits.move_only = false;
    assert_eq!(search(&Xiangqi::default(), limits).elapsed.as_millis(), 900);
}

#[test]
fn a_steady_move_gets_less_than_its_share_and_one_that_has_just_changed_gets_more() {
    let (mut cut_short, mut prolonged) = (0, 0);
    for seed in 0..40 {
        let game = play::<Xiangqi>("", &random_moves(&Xiangqi::default(), seed, 4));
        let (depths, spent) = depths(&game, &for_a_move(ten_seconds()));
        assert!(spent >= SHARE / 4 && spent < 3 * SHARE + MILLISECOND, "{seed}: {spent:?}");
        for pair in depths.windows(2) {
            let (has_changed, ended) = (pair[0].best() != pair[1].best(), pair[1].elapsed);
            let went_on = spent > ended + MILLISECOND;
            if has_changed {
                let is_open = (SHARE * 6 / 10..SHARE * 21 / 10).contains(&ended);
                assert!(is_open || went_on == (ended < SHARE), "{seed}: {ended:?} of {spent:?}");
                prolonged += usize::from(went_on && ended > SHARE * 11 / 10);
            } else {
                assert!(!went_on || ended < SHARE * 19 / 10, "{seed}: {ended:?} of {spent:?}");
                cut_short += usize::from(!went_on && ended < SHARE * 8 / 10);
            }
        }
    }
    assert!(cut_short > 0 && prolonged > 0, "{cut_short} cut short, {prolonged} prolonged");
}

#[test]
fn a_move_whose_rivals_are_soon_refuted_gets_less_than_one_among_equals() {
    // A depth is begun only before the soft limit, so the last but one ended before that.
    let last_begun = |moves| {
        let clock = Some(Clock::new(40_030 * MILLISECOND, Duration::ZERO));
        let (depths, _) = depths(&play::<Xiangqi>("", moves), &for_a_move(clock));
        depths[depths.len() - 2].elapsed
    };
    let (recapture, quiet) = (last_begun("h2h9"), last_begun("h2e2 h9g7"));
    assert!(recapture < 4 * SHARE * 35 / 100 && quiet > recapture, "{recapture:?} {quiet:?}");
}

#[test]
fn an_only_move_is_played_at_once_but_studied_in_full() {
    let game = play_from::<Xiangqi>("", "3k5/9/9/9/9/9/9/r8/9/3RK4 b", "");
    let mut limits = for_a_move(ten_seconds());
    limits.banned = (1..MoveList::legal(&game).len()).collect();
    assert_eq!(search(&game, limits.clone()).depth, 1);
    limits.move_only = false;
    assert!(search(&game, limits).depth > 1);
}

#[test]
fn a_long_game_is_not_lost_on_time() {
    // Each move also loses a millisecond to the pipe.
    for increment in [Duration::ZERO, 20 * MILLISECOND] {
        let (mut game, mut clock) =
            (Xiangqi::default(), Clock::new(1_000 * MILLISECOND, increment));
        for _ in 0..60 {
            let report = search(&game, for_a_move(Some(clock)));
            let left = clock.remaining.checked_sub(report.elapsed + MILLISECOND);
            clock.remaining = left.expect("the flag has not fallen") + increment;
            game.apply(*report.best());
            if game.outcome().is_some() {
                game = Xiangqi::default();
            }
        }
        assert!(clock.remaining < 500 * MILLISECOND, "the time is used: {clock:?}");
    }
}
