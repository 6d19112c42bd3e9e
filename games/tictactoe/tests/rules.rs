//! The rules of tic-tac-toe.

use insta::assert_snapshot;
use qipan_core::{Playable, perft};
use qipan_testkit::{check, play, play_from, playthrough, position, refusals};
use qipan_tictactoe::TicTacToe;

#[test]
fn keeps_every_promise() {
    check::<TicTacToe>("");
}

#[test]
fn perft_gives_the_published_counts() {
    let counts: Vec<u64> = (1..=9).map(|depth| perft(&mut TicTacToe::default(), depth)).collect();
    assert_eq!(counts, [9, 72, 504, 3024, 15120, 54720, 148176, 200448, 127872]);
}

#[test]
fn a_fork_wins() {
    assert_snapshot!(playthrough(&TicTacToe::default(), "b2 b1 a1 c3 a3 a2 c1"));
}

#[test]
fn a_full_board_draws_unless_the_last_mark_wins() {
    let drawn = play::<TicTacToe>("", "b2 a1 c1 a3 a2 c2 b3 b1 c3");
    let won = play_from::<TicTacToe>("", "xo1/oxx/xoo", "c3");
    assert_snapshot!([position(&drawn), position(&won)].join("\n\n"));
}

#[test]
fn refusals_say_why() {
    assert_snapshot!(refusals(&play::<TicTacToe>("", "b2"), "b2 A1 d1 b0 centre"));
}

#[test]
fn bad_positions_say_what_is_wrong() {
    let answer = |text| {
        format!(
            "{text}: {}",
            TicTacToe::read_position(&TicTacToe::info().default_options(), text).unwrap_err()
        )
    };
    assert_snapshot!(
        ["3/3", "3/4/3", "3/x/3", "3/q2/3", "xx1/3/3", "3/3/3 z", "xxx/oo1/3 x", "999999/3/3"]
            .map(answer)
            .join("\n")
    );
}
