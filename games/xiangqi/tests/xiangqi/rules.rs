use insta::assert_snapshot;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use qipan_core::{Game, MoveList, Playable, Side, perft};
use qipan_testkit::{Check, play, play_from, playthrough, position, refusals};
use qipan_xiangqi::Xiangqi;

use crate::{from, result, rows};

#[test]
fn keeps_every_promise() {
    Check::<Xiangqi>::new("").seeds(0..8).run().unwrap();
}

#[test]
fn perft_agrees_with_other_engines() {
    for [fen, depth, leaves, _] in rows(include_str!("data/perft.tsv")) {
        assert_eq!(perft(&mut from(fen, ""), depth.parse().unwrap()).to_string(), leaves, "{fen}");
    }
}

#[test]
fn doubled_cannons_mate() {
    assert_snapshot!(playthrough(&Xiangqi::default(), "h2e2 h7h8 e2e6 a6a5 b2b4 a5a4 b4e4"));
}

#[test]
fn each_piece_says_why_it_cannot_move() {
    let game = from("3k5/9/4r4/2p3p2/6n2/2B1P1P2/P1p6/1C1AB1C2/2N1K4/R1N6 w", "");
    let moves = "a0b1 a0d0 a0a3 c0d2 c0c2 c0b2 c4e6 c4d3 e2c0 e2g0 d2c3 d2d1 e1e3 e1d1 e1f1 a3b3 a3a2 \
                 b2b8 b2h2 g2g5 g2g6 g2g7 e7e6 i5i6 j1j2";
    assert_snapshot!([game.view().to_string(), refusals(&game, moves)].join("\n"));
}

#[test]
fn blocked_legs_eyes_and_screens() {
    let game = play::<Xiangqi>("", "b2b1");
    let after = play::<Xiangqi>("", "b2d2 b7b4 d2d1 b4b2");
    assert_snapshot!([refusals(&game, "b7b1 b9d8"), refusals(&after, "c0e2 g0e2 b0d1")].join("\n"));
}

#[test]
fn no_move_may_leave_the_general_attacked() {
    let pinned = from("4k4/9/9/9/4r4/9/9/4N4/2nR5/c3K4 w", "");
    let checked = from("3k5/9/9/9/4c4/9/4P4/9/R8/4K4 w", "");
    let scenes = [(pinned, "d1d2 d1d0 d1c1 e2d4 e0f0"), (checked, "a1a2 a1e1 e3e4 e0d0 e0f0")];
    assert_snapshot!(
        scenes
            .map(|(game, moves)| [position(&game), refusals(&game, moves)].join("\n"))
            .join("\n\n")
    );
}

#[test]
fn stalemate_loses() {
    assert_snapshot!(position(&from("3k5/9/R8/9/9/9/9/9/9/4K4 w", "a7a8")));
}

#[test]
fn too_many_quiet_plies_draw_unless_the_last_one_mates() {
    let fen = |plies| format!("3k5/R8/9/9/9/9/9/9/p7R/4K4 w - - {plies} 90");
    assert_eq!(result(&from(&fen(118), "i1i2")), None);
    assert_eq!(
        result(&from(&fen(119), "i1i2")),
        Some((None, "too many moves without a capture".into()))
    );
    assert_eq!(result(&from(&fen(119), "i1i9")), Some((Some(Side::First), "checkmate".into())));
    assert_eq!(result(&from(&fen(119).replace("3k5/R8", "3k5/9"), "i1a1")), None);
    assert_eq!(result(&play_from("limit=100", &fen(99), "i1i2")).unwrap().0, None);
}

#[test]
fn a_board_without_attackers_is_drawn() {
    assert_eq!(
        result(&from("3k5/9/9/9/9/9/9/9/4p4/3AK4 w", "d0e1")),
        Some((None, "no attacking piece is left".into()))
    );
}

#[test]
fn fen_is_read_in_its_other_spellings_and_counts_moves() {
    let game = from("rheakaehr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RHEAKAEHR r", "h2e2 h9g7");
    assert_eq!(
        game.position_text().unwrap(),
        "rnbakab1r/9/1c4nc1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR w - - 2 2"
    );
}

#[test]
fn impossible_positions_are_refused_by_piece_and_point() {
    let options = Xiangqi::info().default_options();
    let answers = [
        "4k4/9/9/9/9/9/9/9/9/3BK4 w",
        "3k5/9/9/9/9/9/9/9/3A5/4K4 w",
        "3k5/9/9/1p7/9/9/9/9/9/4K4 w",
        "k8/9/9/9/9/9/9/9/9/4K4 w",
        "3k5/9/9/9/9/9/9/9/9/RRR1K4 w",
        "9/9/9/9/9/9/9/9/9/4K4 w",
        "4k4/9/9/9/9/9/9/9/9/4K4 w",
        "3k4R/9/9/9/9/9/9/9/9/4K4 w",
        "3k5/9/9/9/9/9/9/9/9/Q3K4 w",
        "3k5/9/9/9/9/9/9/9/4K4 w",
        "3k5/9/9/9/9/9/9/9/9/4K4 x",
        "3k5/9/9/9/9/9/9/9/9/4K4 w - - many 1",
    ]
    .map(|fen| format!("{fen}\n    {}", Xiangqi::read_position(&options, fen).unwrap_err()));
    assert_snapshot!(answers.join("\n"));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn undoing_a_whole_game_restores_each_position(choices in prop::collection::vec(any::<prop::sample::Index>(), 1..200)) {
        let (mut game, mut earlier) = (Xiangqi::default(), Vec::new());
        for choice in choices {
            let legal = MoveList::legal(&game);
            if !legal.is_empty() {
                earlier.push((*choice.get(&legal), game.clone(), game.key(), game.evaluate()));
                game.apply(*choice.get(&legal));
            }
        }
        for (mv, before, key, evaluation) in earlier.into_iter().rev() {
            game.undo(mv, ());
            prop_assert_eq!((game.key(), game.evaluate(), &game), (key, evaluation, &before));
        }
    }
}

#[test]
fn odds_take_pieces_from_red() {
    let start = |odds| {
        format!("{odds}: {}", play::<Xiangqi>(&format!("odds={odds}"), "").position_text().unwrap())
    };
    assert_snapshot!(["horse", "two-horses", "chariot", "nine-pieces"].map(start).join("\n"));
}
