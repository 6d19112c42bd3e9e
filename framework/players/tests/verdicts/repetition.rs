//! A position that has come back once has not ended the game.

use qipan_core::{Playable, Score};
use qipan_testkit::play_from;
use qipan_xiangqi::Xiangqi;

use crate::{build, think};

const SEARCHES: [&str; 2] = ["alphabeta:depth=16", "mcts:simulations=5000"];

fn score(spec: &str, position: &str, moves: &str) -> Score {
    let game = play_from::<Xiangqi>("", position, moves);
    think(&mut build(spec, &game, 1), &game, 40_000).score
}

/// Black stops a mate only by chasing the cannon or by checking. Either alone would lose, but a
/// round of each draws.
#[test]
fn a_side_that_can_leave_a_losing_cycle_is_not_lost() {
    for (position, moves) in [
        ("3aka3/4n4/9/9/9/9/2C6/9/6r2/3AK4 b", ""),
        ("3aka3/4n4/9/9/9/9/2C6/9/6r2/3AK4 b", "g1c1 c3g3 c1g1"),
        ("3aka3/4n4/9/9/9/9/2C6/9/6r2/3AK4 b", "g1c1 c3g3 c1g1 g3c3"),
        ("3ak4/6R2/9/2c6/9/9/9/9/4N4/3AKA3 w", ""),
        ("3aka3/4n4/9/9/9/6C2/9/9/8r/4KA3 b", ""),
        ("3aka3/4n4/9/9/9/9/9/C8/8r/4KA3 b", ""),
    ] {
        for spec in SEARCHES {
            let score = score(spec, position, moves);
            assert!(score.points().abs() < 1_000, "{spec}: {score} in {position} {moves}");
        }
    }
}

#[test]
fn returning_to_a_position_of_the_game_does_not_escape_a_mate() {
    for spec in SEARCHES {
        let score = score(spec, "4k4/9/9/9/9/9/9/R8/8R/3K5 w", "a2b2 e9e8 b2a2");
        assert!(score.is_loss(), "{spec}: {score}");
    }
}

#[test]
fn a_loss_by_perpetual_check_has_its_distance() {
    let moves = "i8i9 e9e8 i9i8 e8e9 i8i9 e9e8 i9i8";
    let game = play_from::<Xiangqi>("", "4k4/8R/9/9/9/9/9/9/9/3A1K3 w", moves);
    for spec in SEARCHES {
        let report = think(&mut build(spec, &game, 1), &game, 40_000);
        let best = game.move_text(*report.best());
        assert_eq!((&*best, report.score), ("e8e9", Score::win_in(1)), "{spec}");
    }
}

#[test]
fn no_level_walks_into_a_loss_by_perpetual_chase() {
    let moves = "b3a3 a6b6 a3b3 b6a6 b3a3 a6b6";
    let game = play_from::<Xiangqi>("", "4k4/9/9/c8/9/9/1R7/9/9/3K5 w", moves);
    for (level, seed) in (1..=3).flat_map(|level| (0..30).map(move |seed| (level, seed))) {
        let report = think(&mut build(&format!("level:{level}"), &game, seed), &game, 10_000);
        assert_ne!(game.move_text(*report.best()), "a3b3", "level {level}, seed {seed}");
    }
}
