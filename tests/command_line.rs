//! The commands, their JSON and line mode, through the real binary.

mod support;

use std::fs;

use insta::assert_snapshot;
use serde_json::json;
use support::{failure, json, output, qipan};

#[test]
fn games_lists_each_with_its_options() {
    assert_snapshot!(output(&["games"], ""));
    assert_eq!(json(&["games"])["games"][1]["options"][0]["default"], "15");
}

#[test]
fn show_gives_the_position_and_its_status() {
    let expected = json!({
        "game": "tictactoe",
        "position": "x2/xo1/xo1 o",
        "turn": "second",
        "moves": ["a3"],
        "notated": ["a3"],
        "legal": [],
        "marks": (["a1", "a2", "a3"].map(|cell| json!({ "cell": cell, "kind": "winning-line" }))),
        "outcome": { "winner": "first", "reason": "three in a row" },
    });
    assert_eq!(
        json(&["show", "tictactoe", "--position", "3/XO1/xo.", "--moves", "3. A3"]),
        expected
    );
    let check = json(&["show", "xiangqi", "--moves", "h2e2 h7e7 e2e6"]);
    assert_eq!(check["marks"], json!([{ "cell": "e9", "kind": "check" }]));
}

#[test]
fn perft_ends_with_the_count_alone() {
    assert_eq!(output(&["perft", "xiangqi", "3"], ""), "79666\n");
    let divided =
        output(&["perft", "tictactoe", "2", "--moves", "a1 b1 a2 b2 c3 c2", "--divide"], "");
    assert_eq!(divided, "a3 0\nb3 2\nc1 2\n4\n");
}

#[test]
fn analyse_counts_plies_to_a_forced_end() {
    let found = json(&["analyse", "tictactoe", "--moves", "b2 b1 a1"]);
    assert_eq!((&found["best"], &found["win_in"]), (&json!("c3"), &json!(-4)));
    let found = json(&["analyse", "xiangqi", "--player", "mcts:simulations=300"]);
    assert_eq!((&found["nodes"], &found["win_in"]), (&json!(300), &json!(null)));
}

#[test]
fn bad_input_is_named_and_exits_1() {
    let cases: [&[&str]; 11] = [
        &["show", "chess"],
        &["show", "gomoku:colour=red"],
        &["show", "gomoku:size=21"],
        &["show", "gomoku", "--moves", "h8 i9 h8"],
        &["show", "gomoku", "--moves", "\x1b[2J"],
        &["show", "tictactoe", "--moves", "a1 b1 a2 b2 a3 b3"],
        &["show", "tictactoe", "--notation", "morse"],
        &["show", "xiangqi", "--position", "4k4/9/9/9/9/9/9/c8/9/R2B1K3 w"],
        &["play", "xiangqi", "--second", "alphabeta:depth=0"],
        &["analyse", "tictactoe", "--moves", "a1 b1 a2 b2 a3"],
        &["analyse", "tictactoe", "--player", "human"],
    ];
    assert_snapshot!(cases.map(|arguments| failure(arguments, 1)).concat());
    assert!(failure(&["show", "--load", "missing.json"], 1).contains("missing.json"));
}

#[test]
fn bad_usage_exits_2() {
    let cases: [&[&str]; 4] =
        [&["dance"], &["show"], &["perft", "xiangqi", "deep"], &["show", "xiangqi", "--load", "a"]];
    for arguments in cases {
        assert!(failure(arguments, 2).starts_with("error:"));
    }
}

#[test]
fn line_mode_plays_on_after_a_bad_line() {
    let input = "\u{feff}b2\r\n\nb2\nhelp\nUNDO\nredo\nsave\nb1\nhint\nresign\nc3\nquit\na1\n";
    assert_snapshot!(output(
        &["play", "tictactoe", "--second", "human", "--moves", "a1 a2", "--seed", "1"],
        input
    ));
}

#[test]
fn line_mode_speaks_chinese_by_flag_or_locale() {
    let chinese = output(&["play", "xiangqi", "--lang", "zh"], "b0d1\n");
    assert!(chinese.contains("b0d1：蹩马腿"));
    assert!(chinese.contains("   a b c d e f g h i\n   九八七六五四三二一\n"));
    #[cfg(target_os = "linux")]
    {
        let printed = qipan(&["show", "gomoku"])
            .env_clear()
            .env("LANG", "zh_CN.UTF-8")
            .output()
            .unwrap()
            .stdout;
        assert!(String::from_utf8(printed).unwrap().contains("轮到黑方走棋"));
    }
}

#[test]
fn two_computers_read_no_input_and_a_seed_repeats_their_game() {
    let game = |seed| {
        output(
            &["play", "gomoku:size=9", "--first", "easy", "--second", "random", "--seed", seed],
            "quit\n",
        )
    };
    assert!(game("1").ends_with("Black wins: five in a row\n"));
    assert_eq!(game("1"), game("1"));
    assert_ne!(game("1"), game("2"));
}

#[test]
fn a_saved_game_goes_on_with_its_players_and_keeps_undone_moves() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.json");
    let path = path.to_str().unwrap();
    output(&["play", "gomoku:size=9", "--second", "human", "--save", path], "e5\nd4\nundo\n");
    assert_eq!(json(&["show", "--load", path])["moves"], json!(["e5"]));
    assert_eq!(output(&["perft", "--load", path, "1"], ""), "80\n");
    output(&["play", "--load", path, "--save", path], "redo\nc3\n");
    assert_eq!(json(&["show", "--load", path])["moves"], json!(["e5", "d4", "c3"]));

    assert!(failure(&["show", "--load", path, "--index", "2"], 1).contains("no game 2"));
    fs::write(path, fs::read_to_string(path).unwrap().replace("c3", "e5")).unwrap();
    assert!(
        failure(&["show", "--load", path], 1)
            .contains("game.json: game 1: move 3 (ply 3), \"e5\": that point is taken")
    );
}

#[test]
fn a_game_can_be_followed_from_its_log() {
    let log = tempfile::NamedTempFile::new().unwrap();
    let arguments = [
        "play",
        "tictactoe",
        "--moves",
        "b2 b1 a1 c3 a3",
        "--first",
        "hard",
        "--log",
        log.path().to_str().unwrap(),
    ];
    output(&arguments, "b2\na2\n");
    let log = fs::read_to_string(log.path()).unwrap();
    let events: Vec<&str> = log
        .lines()
        .map(|line| line.split([' ', '=']).filter(|it| !it.is_empty()).nth(1).unwrap())
        .collect();
    assert_eq!(events, ["seed", "start", "refused", "move", "search", "move", "verdict"], "{log}");
    assert!(
        log.contains("ply=7 side=First text=\"c1\"") && log.contains("reason=three in a row"),
        "{log}"
    );
}

#[test]
fn completions_know_the_commands_games_and_players() {
    for shell in ["bash", "zsh", "fish"] {
        let script = output(&["completions", shell], "");
        assert!(["analyse", "notation", "greedy"].iter().all(|it| script.contains(it)), "{shell}");
    }
    assert!(output(&["completions", "bash"], "").contains("tictactoe gomoku xiangqi"));
}
