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

#[test]
fn standard_and_renju_keep_every_promise() {
    for rule in ["standard", "renju"] {
        Check::<Gomoku>::new(&format!("size=8,rule={rule}")).seeds(0..30).run().unwrap();
    }
}

fn rows(table: &str) -> Vec<Vec<&str>> {
    let rows: Vec<_> = table
        .lines()
        .filter(|row| !row.starts_with('#'))
        .skip(1)
        .map(|row| row.split('\t').collect())
        .collect();
    assert!(rows.len() > 50);
    rows
}

#[test]
fn each_rule_names_the_winner_that_other_programs_do() {
    for row in rows(include_str!("data/outcomes.tsv")) {
        for (rule, expected) in ["freestyle", "standard", "renju"].into_iter().zip(&row[1..]) {
            let outcome = play::<Gomoku>(&format!("rule={rule}"), row[0]).outcome();
            let result = outcome.map_or("ongoing", |it| {
                it.winner.map_or("draw", |side| side.pick("first", "second"))
            });
            assert_eq!(result, *expected, "{rule}: {row:?}");
        }
    }
}

#[test]
fn forbidden_points_are_those_that_other_programs_find() {
    for row in rows(include_str!("data/forbidden.tsv")) {
        let marks = play::<Gomoku>("rule=renju", row[0]).view().marks;
        let expected: Vec<_> =
            row[1].split(' ').filter_map(|point| point.split_once(':')).collect();
        assert_eq!(marks.len(), expected.len(), "{row:?}");
        for mark in marks {
            let is_it = |(cell, kinds): &(&str, &str)| {
                *cell == mark.cell.to_string() && kinds.contains(&mark.kind.to_string())
            };
            assert!(expected.iter().any(is_it), "{mark:?} in {row:?}");
        }
    }
}

#[test]
fn a_forbidden_point_is_marked_warned_of_and_loses() {
    let mut game = play::<Gomoku>("size=9,rule=renju", "c5 a1 d5 a9 e6 i1 e7 i9");
    let (before, point) = (game.view(), game.read_move("e5").unwrap());
    let warning = game.warning(point).unwrap();
    game.apply(point);
    assert_snapshot!(format!(
        "{before}\ne5: {warning}\n\n{}\n{}",
        position(&game),
        game.position_text().unwrap()
    ));
}
