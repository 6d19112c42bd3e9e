//! What the levels see, and what they overlook.

use std::collections::HashSet;

use qipan_core::{Game, Limits, Playable};
use qipan_gomoku::Gomoku;
use qipan_players::{Player, PlayerSpec, TOP_LEVEL};
use qipan_testkit::{play, play_from};
use qipan_tictactoe::TicTacToe;
use qipan_xiangqi::Xiangqi;

/// Every move that `spec` chooses, over many seeds.
fn choices<G: Playable>(spec: &str, game: &G, limits: &Limits) -> HashSet<String> {
    let choose = |seed| {
        let mut player = spec.parse::<PlayerSpec>().unwrap().build(game, seed).unwrap();
        game.move_text(*player.choose(game, limits, &mut |_| {}).unwrap().best())
    };
    (0..30).map(choose).collect()
}

fn always<G: Playable>(spec: &str, game: &G, allowed: &str) -> bool {
    choices(spec, game, &Limits::default()).iter().all(|mv| allowed.split(' ').any(|it| it == mv))
}

#[test]
fn the_lowest_levels_take_a_win_block_a_four_and_recapture() {
    for spec in ["level:1", "level:2", "level:1,search=mcts"] {
        assert!(always(spec, &play::<Gomoku>("", "h8 a1 i8 a2 j8 a3 k8 a4"), "g8 l8"), "{spec}");
        assert!(always(spec, &play::<Gomoku>("", "h8 g8 i8 a1 j8 a3 k8"), "l8"), "{spec}");
        assert!(always(spec, &play::<TicTacToe>("", "a1 b2 a2"), "a3"), "{spec}");
        let stalemate = play_from::<Xiangqi>("", "3k5/9/9/9/9/9/9/9/R8/4K4 w", "");
        assert!(always(spec, &stalemate, "a1a8 a1d1"), "{spec}");
    }
    // Red's cannon has taken the horse on b9.
    assert!(always("level:1", &play::<Xiangqi>("", "h0g2 h7e7 b2b9"), "a9b9"));
    // A mere soldier, among many quiet moves.
    let soldiers = play_from::<Xiangqi>("", "r1b1kabr1/4a4/9/9/9/2p6/9/4B4/9/1RBAKA2R w", "");
    assert!(always("level:1", &soldiers, "e2c4"));
}

#[test]
fn level_one_misses_a_split_three_and_a_fork_that_level_five_sees() {
    let three = play::<Gomoku>("", "h8 h10 i8 i11 k8");
    assert!(!always("level:1", &three, "g8 j8 l8") && always("level:5", &three, "g8 j8 l8"));
    // Only an edge keeps X from two threats at once.
    let (fork, edges) = (play::<TicTacToe>("", "a1 b2 c3"), "a2 b1 b3 c2");
    assert!(!always("level:1", &fork, edges) && always("level:6", &fork, edges));
}

#[test]
fn every_level_varies_its_opening() {
    let mut limits = Limits::default().nodes(3_000);
    limits.is_opening = true;
    for level in 1..=TOP_LEVEL {
        let spec = format!("level:{level}");
        assert!(choices(&spec, &play::<Xiangqi>("", ""), &limits).len() >= 3, "{spec}");
        assert!(choices(&spec, &play::<Gomoku>("", "h8"), &limits).len() >= 3, "{spec}");
    }
}

#[test]
fn below_the_top_a_seed_gives_the_same_game() {
    for level in 1..TOP_LEVEL {
        let reports = [(); 2].map(|()| {
            let mut game = play::<Xiangqi>("", "");
            let mut player = PlayerSpec::normal().at_level(level).build(&game, 5).unwrap();
            [(); 4].map(|()| {
                let report = player.choose(&game, &Limits::default(), &mut |_| {}).unwrap();
                game.apply(*report.best());
                (report.line, report.nodes)
            })
        });
        assert_eq!(reports[0], reports[1], "level {level}");
    }
}

#[test]
fn a_level_plays_alike_whether_or_not_it_is_built_afresh_for_each_move() {
    let (mut game, spec) = (play::<Xiangqi>("", ""), PlayerSpec::normal().at_level(2));
    let mut kept = spec.build(&game, 9).unwrap();
    for _ in 0..12 {
        let afresh = spec.build(&game, 9).unwrap().choose(&game, &Limits::default(), &mut |_| {});
        let report = kept.choose(&game, &Limits::default(), &mut |_| {}).unwrap();
        assert_eq!(afresh.unwrap().score, report.score);
        game.apply(*report.best());
    }
}

#[test]
fn levels_have_numbers_and_three_have_names() {
    let read = |text: &str| text.parse::<PlayerSpec>().map_err(|error| error.to_string());
    let levels = ["easy", "normal", "hard", "Level: 3"].map(|it| read(it).unwrap().level());
    assert_eq!(levels, [2, 4, 8, 3].map(Some));
    let by_mcts = read("easy:search=mcts").unwrap();
    assert_eq!(by_mcts.at_level(3).to_string(), "level:3,search=mcts");
    assert_eq!(by_mcts.at_level(8).to_string(), "hard:search=mcts");
    assert_eq!(
        read("mcts:weights=W").unwrap().at_level(8).to_string(),
        "hard:search=mcts,weights=W"
    );
    for bad in ["level", "level:0", "level:9", "level:x"] {
        assert_eq!(read(bad).unwrap_err(), "a level from level:1 to level:8 must be given");
    }
    assert!(read("level:2,3").is_err() && read("level:2,time=1s").is_err());
}

#[test]
fn only_the_two_top_levels_go_by_the_shipped_weights() {
    let game = play::<Xiangqi>("", "h2e2 h9g7");
    let report = |spec: String| {
        let mut player = spec.parse::<PlayerSpec>().unwrap().build(&game, 1).unwrap();
        let report = player.choose(&game, &Limits::default().nodes(2_000), &mut |_| {}).unwrap();
        (report.line, report.score)
    };
    for level in 1..=TOP_LEVEL {
        let [usual, unlearned] =
            ["", ",weights=none"].map(|it| report(format!("level:{level}{it}")));
        assert_eq!(usual != unlearned, level >= 7, "level {level}");
    }
}
