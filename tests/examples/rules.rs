//! The examples' rules, against published counts and other programs' games.

use qipan::testkit::{Check, play, play_from, playthrough, random_moves};
use qipan::{Game, MoveList, Playable, Side, perft};

use crate::breakthrough::Breakthrough;
use crate::dots_and_boxes::DotsAndBoxes;
use crate::draughts::Draughts;
use crate::hex::Hex;
use crate::kalah::Kalah;
use crate::minishogi::Minishogi;
use crate::morris::Morris;

const JUDGED: &str = include_str!("judged.tsv");

/// `small` are options under which a snapshot can be read.
fn examine<G: Playable>(small: &str, source: &str, most_lines: usize) {
    let name = G::info().name;
    assert!(source.lines().count() <= most_lines);
    Check::<G>::new("").strict().run().unwrap();
    let start = play::<G>(small, "");
    insta::assert_snapshot!(name, playthrough(&start, &random_moves(&start, 1, 90)));

    let rows = Vec::from_iter(
        JUDGED.lines().filter_map(|row| row.strip_prefix(name)?.trim().split_once('\t')),
    );
    assert!(rows.len() >= 4);
    for (winner, moves) in rows {
        let mut game = play::<G>("", "");
        for (text, count) in moves.split(' ').map(|it| it.split_once(':').unwrap()) {
            assert_eq!(game.outcome(), None);
            assert_eq!(MoveList::legal(&game).len().to_string(), count, "\n{}", game.view());
            game.apply(game.read_move(text).unwrap());
        }
        let found = game.outcome().unwrap().winner.map_or("draw", |it| it.pick("first", "second"));
        assert_eq!(found, winner, "\n{}", game.view());
    }
}

macro_rules! examine {
    ($($name:ident: $game:ty, $small:expr, $most_lines:expr;)+) => {$(
        #[test]
        fn $name() {
            let source = include_str!(concat!("../../frontends/launcher/examples/", stringify!($name), ".rs"));
            examine::<$game>($small, source, $most_lines);
        }
    )+};
}

examine! {
    breakthrough: Breakthrough, "size=6", 200;
    dots_and_boxes: DotsAndBoxes, "size=3", 200;
    draughts: Draughts, "", 200;
    hex: Hex, "size=5", 200;
    kalah: Kalah, "", 200;
    minishogi: Minishogi, "", 300;
    morris: Morris, "", 200;
}

#[test]
fn perft_gives_the_published_counts() {
    let (mut draughts, mut minishogi) = (play::<Draughts>("", ""), play::<Minishogi>("", ""));
    let counts = [1, 2, 3, 4, 5, 6, 7].map(|depth| perft(&mut draughts, depth));
    assert_eq!(counts, [7, 49, 302, 1469, 7361, 36768, 179740]);
    let counts = [1, 2, 3, 4, 5].map(|depth| perft(&mut minishogi, depth));
    assert_eq!(counts, [14, 181, 2512, 35401, 533203]);
}

#[test]
fn a_pawn_is_not_dropped_to_mate() {
    let game = play_from::<Minishogi>("", "2R1k/5/3G1/5/K4[P] b", "");
    assert_eq!(game.outcome().unwrap().reason.to_string(), "checkmate");
    let game = play_from::<Minishogi>("", "4k/2G2/3G1/5/K4[PS] w", "");
    assert!(game.read_move("P@e4").is_err() && game.read_move("S@e4").is_ok());
}

#[test]
fn repetition_loses_for_sente_unless_gote_checks_throughout() {
    let end = |position, cycle: &str| {
        let outcome = play_from::<Minishogi>("", position, &cycle.repeat(3)).outcome().unwrap();
        (outcome.winner, outcome.is_foul)
    };
    assert_eq!(end("4k/5/5/5/K4[] w", "a1a2 e5e4 a2a1 e4e5 "), (Some(Side::Second), false));
    assert_eq!(end("1r2k/5/5/5/K4[] b", "b5a5 a1b1 a5b5 b1a1 "), (Some(Side::First), true));
    assert_eq!(end("r3k/5/5/5/K4[] w", "a1b1 a5b5 b1a1 b5a5 "), (Some(Side::First), true));
}

#[test]
fn an_impossible_position_says_why() {
    let why = |text| {
        Minishogi::read_position(&Minishogi::info().default_options(), text)
            .err()
            .unwrap()
            .to_string()
    };
    assert_eq!(why("5/5/5/5/K4[] w"), "each side needs one king");
    assert_eq!(why("4k/5/5/5/K3X[] w"), "\"X\" on e1 is not a piece");
    assert_eq!(why("4k/5/5/5/K4[PPP] w"), "a hand holds up to two each of PSBRG");
    assert_eq!(why("4k/5/5/5/K3R[] w"), "the side that has just moved is in check");
}
