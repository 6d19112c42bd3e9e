use qipan_core::{Game, MoveList, Playable, Side, Tactics};
use qipan_testkit::play;

use crate::{from, result, rows};

#[test]
fn the_third_occurrence_draws_and_leaves_the_moves_legal() {
    let round = "h0g2 h9g7 g2h0 g7h9 ";
    assert_eq!(result(&play("", &format!("{round} h0g2 h9g7 g2h0"))), None);
    let drawn = play("", &round.repeat(2));
    assert_eq!(result(&drawn), Some((None, "repetition".into())));
    assert_eq!(MoveList::legal(&drawn).len(), 44);
}

#[test]
fn perpetual_check_loses() {
    let game = from("4k4/8R/9/9/9/9/9/9/9/rrBA1K3 w", &"i8i9 e9e8 i9i8 e8e9 ".repeat(2));
    assert_eq!(result(&game), Some((Some(Side::Second), "perpetual check by Red".into())));
}

#[test]
fn checking_on_only_some_moves_draws() {
    let game = from("4k4/8R/9/9/9/9/9/9/9/3A1K3 w", "i8i9 e9e8 i9i8 e8e9 i8i7 e9d9 i7i8 d9e9");
    assert_eq!(result(&game), Some((None, "repetition".into())));
}

#[test]
fn the_searches_are_told_when_the_past_could_end_the_game() {
    let near_the_limit = from("4k4/8R/9/9/9/9/9/9/9/3A1K3 w - - 115 70", "");
    assert!(!near_the_limit.may_end_by_rule(5) && near_the_limit.may_end_by_rule(6));
    let may_end = |moves| play::<qipan_xiangqi::Xiangqi>("", moves).may_end_by_rule(9);
    assert!(!may_end("h0g2 h9g7 g2h0"));
    assert!(may_end("h0g2 h9g7 g2h0 g7h9 b0c2 b9c7"));
    assert!(!may_end("h0g2 h9g7 g2h0 g7h9 b2b9"));
}

#[test]
fn verdicts_agree_with_other_programs() {
    for [fen, moves, expected, kind] in rows(include_str!("data/repetition.tsv")) {
        let winner = from(fen, moves)
            .outcome()
            .map(|it| it.winner.map_or("draw", |side| side.pick("first", "second")));
        assert_eq!(winner.unwrap_or("ongoing"), expected, "{kind}: {fen} {moves}");
    }
}

/// For each clause of the rule: a position, one round of moves, and the piece that Red is found to
/// chase, if any. Most differ from the row above in just the thing that the clause names.
#[rustfmt::skip]
const CLAUSES: [(&str, &str, &str, Option<&str>); 10] = [
    ("an unprotected piece", "4k4/9/9/c8/9/9/1R7/9/9/3K5 w", "b3a3 a6b6 a3b3 b6a6", Some("cannon")),
    ("a protected piece", "4k4/9/9/c3r4/9/9/1R7/9/9/3K5 w", "b3a3 a6b6 a3b3 b6a6", None),
    ("a pinned defender", "4k4/9/9/c3r4/9/9/1R7/9/4R4/3K5 w", "b3a3 a6b6 a3b3 b6a6", Some("cannon")),
    ("a like piece that can capture first", "4k4/9/9/r8/9/9/1R7/9/9/3K5 w", "b3a3 a6b6 a3b3 b6a6", None),
    ("by a soldier", "4k4/9/9/c8/1P7/9/9/9/9/3K5 w", "b5a5 a6b6 a5b5 b6a6", None),
    ("by the general", "5k3/9/9/9/9/9/9/9/3c5/4K4 w", "e0d0 d1e1 d0e0 e1d1", None),
    ("a free attacker", "4k4/9/9/9/9/9/c8/9/3R5/3K5 w", "d1d3 a3a1 d3d1 a1a3", Some("cannon")),
    ("a pinned attacker", "3rk4/9/9/9/9/9/c8/9/3R5/3K5 w", "d1d3 a3a1 d3d1 a1a3", None),
    ("a soldier across the river", "4k4/9/9/9/9/p8/9/1R7/9/3K5 w", "b2a2 a4b4 a2b2 b4a4", Some("soldier")),
    ("a threat that already stood", "4k4/9/9/c8/9/9/R8/9/9/3K5 w", "a3a2 e9e8 a2a3 e8e9", None),
];

#[test]
fn each_clause_of_the_chase_rule_holds() {
    for (clause, fen, round, chased) in CLAUSES {
        let expected = match chased {
            Some(piece) => (Some(Side::Second), format!("perpetual chase of the {piece} by Red")),
            None => (None, "repetition".into()),
        };
        assert_eq!(result(&from(fen, &format!("{round} {round}"))), Some(expected), "{clause}");
    }
}

#[test]
fn the_offender_is_warned_on_the_last_move_that_can_avoid_the_loss() {
    let (_, fen, round, _) = CLAUSES[0];
    let warned = |moves: &str| {
        let game = from(fen, moves);
        let legal = MoveList::legal(&game);
        legal
            .iter()
            .filter_map(|&mv| Some(format!("{mv}: {}", game.warning(mv)?)))
            .collect::<Vec<_>>()
    };
    assert_eq!(warned(round), [""; 0]);
    assert_eq!(
        warned(&format!("{round} b3a3 a6b6")),
        ["a3b3: it risks losing at once, for perpetual chase of the cannon by Red"]
    );
    assert_eq!(warned(&format!("{round} b3a3 a6b6 a3b3")), [""; 0]);
}
