//! The rules of gomoku.

use insta::assert_snapshot;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use qipan_core::{Cell, Game, MarkKind, MoveList, Playable, Side};
use qipan_gomoku::Gomoku;
use qipan_testkit::{Check, check, perft_table, play, play_from, playthrough, position, refusals};

#[test]
fn keeps_every_promise() {
    check::<Gomoku>("size=5");
    check::<Gomoku>("size=8");
    Check::<Gomoku>::new("").seeds(0..2).run().unwrap();
    Check::<Gomoku>::new("size=20").seeds(0..1).run().unwrap();
}

#[test]
fn perft_counts_every_empty_point() {
    assert_snapshot!(perft_table(&Gomoku::default(), 3), @r"
    perft 1: 225
    perft 2: 50400
    perft 3: 11239200
    ");
}

#[test]
fn an_open_three_becomes_five() {
    assert_snapshot!(playthrough(&play::<Gomoku>("size=7", ""), "d4 d5 e5 c5 c3 a7 f6 g7 b2"));
}

#[test]
fn refusals_say_why() {
    assert_snapshot!(refusals(&play::<Gomoku>("", "h8"), "h8 H9 o15 p1 a16 a0 88 h+9"));
}

#[test]
fn a_full_board_is_a_draw() {
    assert_snapshot!(position(&play_from::<Gomoku>(
        "size=5",
        "xxoox/ooxxo/xxoox/ooxxo/xoxo1",
        "e1"
    )));
}

#[test]
fn every_line_of_five_wins_whichever_stone_comes_last() {
    for size in [5, 15, 20] {
        let start = play::<Gomoku>(&format!("size={size}"), "");
        let lines = start.view().all_cells().flat_map(|first| {
            [(1, 0), (0, 1), (1, 1), (1, -1)].map(|(right, up): (i8, i8)| {
                [0, 1, 2, 3, 4].map(|n| {
                    Cell::new(
                        first.column.wrapping_add_signed(n * right),
                        first.row.wrapping_add_signed(n * up),
                    )
                })
            })
        });
        let lines: Vec<_> = lines.filter(|line| start.view().contains(line[4])).collect();
        assert_eq!(lines.len(), 2 * size * (size - 4) + 2 * (size - 4) * (size - 4));
        for (number, mut line) in lines.into_iter().enumerate() {
            line.swap(number % 5, 4);
            let (mut game, mut elsewhere) =
                (start.clone(), start.view().all_cells().filter(|cell| !line.contains(cell)));
            for cell in line.into_iter().flat_map(|cell| [cell, elsewhere.next().unwrap()]).take(9)
            {
                assert_eq!(game.outcome(), None, "{line:?}");
                game.apply(game.read_move(&cell.to_string()).unwrap());
            }
            assert_eq!(game.outcome().unwrap().winner, Some(Side::First), "{line:?}");
            let marks = game.view().marks;
            assert!(
                marks.len() == 5
                    && marks
                        .iter()
                        .all(|it| it.kind == MarkKind::WinningLine && line.contains(&it.cell))
            );
        }
    }
}

#[test]
fn a_line_does_not_wrap_round_the_edge() {
    assert_eq!(play::<Gomoku>("size=20", "r1 a5 s1 a7 t1 a9 a2 a11 b2").outcome(), None);
}

#[test]
fn moves_may_run_together() {
    assert_eq!(
        Gomoku::split_moves("H8I9j10, a1\n五 b2x"),
        ["H8", "I9", "j10", "a1", "五", "b2", "x"]
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    /// Steps forward and back at random, and asks for the evaluation only now and then.
    #[test]
    fn any_walk_agrees_with_the_position_set_up_afresh(steps in prop::collection::vec((any::<prop::sample::Index>(), 0..4, any::<bool>()), 1..150)) {
        let (mut game, mut played) = (play::<Gomoku>("size=9", ""), Vec::new());
        for (choice, way, looks) in steps {
            let legal = MoveList::legal(&game);
            if way > 0 && !legal.is_empty() {
                played.push(*choice.get(&legal));
                game.apply(played[played.len() - 1]);
            } else if let Some(mv) = played.pop() {
                game.undo(mv, ());
            }
            if looks {
                let mut afresh = play_from::<Gomoku>("size=9", &game.position_text().unwrap(), "");
                prop_assert_eq!((game.key(), game.evaluate(), game.outcome()), (afresh.key(), afresh.evaluate(), afresh.outcome()));
            }
        }
    }
}
