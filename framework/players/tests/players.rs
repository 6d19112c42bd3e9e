//! How each kind of player plays.

use std::collections::HashSet;

use qipan_core::{Game, Limits, MoveList, Playable, Side};
use qipan_gomoku::Gomoku;
use qipan_players::{AnyPlayer, Player, PlayerSpec};
use qipan_testkit::{play, play_from};
use qipan_tictactoe::TicTacToe;
use qipan_xiangqi::Xiangqi;

const SEARCHES: [&str; 2] = ["alphabeta:nodes=20000", "mcts:simulations=3000"];

fn build<G: Playable>(spec: &str, game: &G, seed: u64) -> AnyPlayer<G> {
    spec.parse::<PlayerSpec>().unwrap().build(game, seed).unwrap()
}

fn choose<G: Playable>(player: &mut AnyPlayer<G>, game: &G) -> G::Move {
    *player.choose(game, &Limits::default(), &mut |_| {}).unwrap().best()
}

fn best<G: Playable>(spec: &str, game: &G, seed: u64) -> String {
    game.move_text(choose(&mut build(spec, game, seed), game))
}

fn losses_to_every_reply(player: &mut AnyPlayer<TicTacToe>, side: Side, game: &TicTacToe) -> usize {
    if let Some(outcome) = game.outcome() {
        return usize::from(outcome.winner == Some(!side));
    }
    let moves = if game.turn() == side {
        vec![choose(player, game)]
    } else {
        MoveList::legal(game).to_vec()
    };
    let losses = moves.into_iter().map(|mv| {
        let mut game = game.clone();
        game.apply(mv);
        losses_to_every_reply(player, side, &game)
    });
    losses.sum()
}

#[test]
fn both_searches_never_lose_at_tic_tac_toe() {
    let start = TicTacToe::default();
    for spec in [
        "alphabeta:depth=9",
        "mcts:simulations=20000",
        "mcts:style=textbook,simulations=5000",
        "hard",
    ] {
        for side in Side::BOTH {
            assert_eq!(
                losses_to_every_reply(&mut build(spec, &start, 1), side, &start),
                0,
                "{spec} as {side:?}"
            );
        }
    }
}

#[test]
fn easy_can_be_beaten_at_tic_tac_toe() {
    let start = TicTacToe::default();
    assert!(losses_to_every_reply(&mut build("easy", &start, 1), Side::Second, &start) > 0);
}

#[test]
fn gomoku_players_open_in_the_centre_win_block_and_build() {
    for spec in SEARCHES.into_iter().chain(["greedy", "easy", "normal", "easy:search=mcts"]) {
        for (moves, expected) in [
            ("", "h8"),
            ("h8 a1 i8 a2 j8 a3 k8 a4", "g8 l8"),
            ("h8 g8 i8 a1 j8 a3 k8", "l8"),
            ("h8 a1 i8 a15 j8", "g8 k8"),
            ("h8 a1 i8 a15 k8", "g8 j8 l8"),
            ("h8 a1 i9 a15 j10 o1", "g7 k11"),
        ] {
            let chosen = best(spec, &play::<Gomoku>("", moves), 1);
            assert!(
                expected.split(' ').any(|it| it == chosen),
                "{spec} plays {chosen} after {moves}"
            );
        }
    }
}

#[test]
fn greedy_breaks_ties_at_random() {
    let game = play::<TicTacToe>("", "b2");
    let corners: HashSet<String> = (0..40).map(|seed| best("greedy", &game, seed)).collect();
    assert_eq!(corners, HashSet::from(["a1", "a3", "c1", "c3"].map(String::from)));
}

#[test]
fn greedy_weighs_attack_against_defence() {
    let game = play::<Gomoku>("", "c8 l8 d8 m8");
    assert!(best("greedy:attack=10,defence=0", &game, 1).as_str() < "h");
    assert!(best("greedy:attack=0,defence=10", &game, 1).as_str() > "h");
}

#[test]
fn greedy_captures_unless_it_would_be_mated() {
    assert_eq!(
        best("greedy", &play_from::<Xiangqi>("", "4k4/9/9/9/9/9/9/9/n7R/3K5 w", ""), 1),
        "i1a1"
    );
    assert_ne!(
        best("greedy", &play_from::<Xiangqi>("", "4k4/9/n7R/1r7/9/9/9/9/r8/3K5 w", ""), 1),
        "i7a7"
    );
}

fn beats_random<G: Playable>() {
    for (spec, side) in SEARCHES.into_iter().flat_map(|spec| Side::BOTH.map(|side| (spec, side))) {
        let mut game = play::<G>("", "");
        let mut players = [build(spec, &game, 1), build("random", &game, 2)];
        while game.outcome().is_none() {
            let mv = choose(&mut players[usize::from(game.turn() != side)], &game);
            game.apply(mv);
        }
        assert_eq!(game.outcome().unwrap().winner, Some(side), "{spec}\n{}", game.view());
    }
}

#[test]
fn each_search_finishes_off_random() {
    beats_random::<Gomoku>();
    beats_random::<Xiangqi>();
}

#[test]
fn a_bad_spec_is_named_with_what_would_do() {
    for (spec, expected) in [
        ("deepblue", "unknown player \"deepblue\" (known: human, random,"),
        ("mcts:nodes=5", "unknown mcts option \"nodes\" (known: time, simulations,"),
        ("random:seed=1", "unknown random option \"seed\" (known: none)"),
        ("mcts:c=NaN", "c must be a number from 0 to 100, not \"NaN\""),
        ("mcts:style=bold", "style must be one of guided, textbook, not \"bold\""),
        ("alphabeta:time=300", "time must be a time such as 300ms or 2s, not \"300\""),
        ("alphabeta:hash=99999999", "hash must be a number from 1 to 1024"),
        ("alphabeta:depth=1,depth=2", "depth is given twice"),
    ] {
        let message = spec.parse::<PlayerSpec>().unwrap_err().to_string();
        assert!(message.starts_with(expected), "{message}");
    }
}

#[test]
fn every_player_follows_the_rule_in_force() {
    for spec in SEARCHES.into_iter().chain(["greedy", "easy"]) {
        // g8 makes six, and White threatens a5.
        let six = "e8 a1 f8 a2 h8 a3 i8 o15 j8 a4";
        assert_eq!(best(spec, &play::<Gomoku>("rule=freestyle", six), 1), "g8", "{spec}");
        assert_eq!(best(spec, &play::<Gomoku>("rule=standard", six), 1), "a5", "{spec}");
        assert_eq!(best(spec, &play::<Gomoku>("rule=renju", six), 1), "a5", "{spec}");
        assert_ne!(
            best(spec, &play::<Gomoku>("rule=renju", "f8 a1 g8 a15 h9 o1 h10 o15"), 1),
            "h8",
            "{spec}"
        );
        // The only block, g7, is a double three. Any other move at least lasts a ply longer.
        assert_ne!(
            best(spec, &play::<Gomoku>("rule=renju", "h8 g6 f6 g5 f7 g4 h7 g3 g2 a1"), 1),
            "g7",
            "{spec}"
        );
    }
}

#[test]
fn no_search_takes_a_perpetual_chase_for_a_draw() {
    // Red is far behind, and a3b3 would let Black complete the cycle a second time.
    let game = play_from::<Xiangqi>(
        "",
        "4k2rr/4a4/9/c8/9/9/1R7/4B4/4A4/3AK1B2 w",
        "b3a3 a6b6 a3b3 b6a6 b3a3 a6b6",
    );
    for spec in SEARCHES {
        assert_ne!(best(spec, &game, 1), "a3b3", "{spec}");
    }
}
