//! Reviews, traces and levels, through the real binary.

mod support;

use std::fs;

use insta::assert_snapshot;
use serde_json::{Value, json};
use support::{failure, json, output};

/// Where a tic-tac-toe game that O loses with its first move is saved.
fn lost_game(folder: &tempfile::TempDir) -> String {
    let file = folder.path().join("game.json").display().to_string();
    output(
        &["play", "tictactoe", "--second", "human", "--save", &file],
        "a1\nb1\nb2\nc3\na3\na2\nc1\n",
    );
    file
}

#[test]
fn review_draws_the_chances_and_saves_an_annotated_copy() {
    let folder = tempfile::tempdir().unwrap();
    let (file, copy) = (lost_game(&folder), folder.path().join("copy.json").display().to_string());
    assert_snapshot!(output(&["review", &file, "--save", &copy, "--seed", "1"], ""));
    assert!(fs::read_to_string(&copy).unwrap().contains("b1?? Blunder"));
    assert_eq!(json(&["show", "--load", &copy]), json(&["show", "--load", &file]));

    let mistake = &json(&["review", &file, "--player", "mcts:simulations=20000"])["mistakes"][0];
    assert_eq!(
        [&mistake["ply"], &mistake["side"], &mistake["better"][0]],
        [&json!(2), &json!("second"), &json!("b2")]
    );
    assert!(failure(&["review", &file, "--save", &file], 1).contains("cannot replace"));
    assert!(failure(&["review", &file, "--index", "2"], 1).contains("no game 2"));
}

#[test]
fn analyse_prints_the_moves_of_the_root() {
    let table = |player| {
        let printed = output(
            &["analyse", "tictactoe", "--moves", "a1 b2 c3", "--player", player, "--seed", "1"],
            "",
        );
        printed.split_once("\n\n").unwrap().1.to_owned()
    };
    assert_snapshot!(table("alphabeta") + "\n" + &table("mcts:style=textbook,simulations=500"));
}

#[test]
fn a_trace_is_cut_to_its_size_and_changes_nothing() {
    fn size(tree: &Value) -> usize {
        tree["moves"].as_array().unwrap().iter().map(|it| 1 + size(&it["next"])).sum()
    }
    let folder = tempfile::tempdir().unwrap();
    let [as_json, as_dot] =
        ["tree.json", "tree.DOT"].map(|it| folder.path().join(it).display().to_string());
    for player in ["alphabeta:depth=6", "mcts:simulations=2000"] {
        let analyse = |more: &[&str]| {
            let found =
                json(&[&["analyse", "xiangqi", "--player", player, "--seed", "1"], more].concat());
            (found["line"].clone(), found["nodes"].clone())
        };
        assert_eq!(analyse(&["--trace", &as_json, "--trace-size", "120"]), analyse(&[]));
        assert_eq!(size(&serde_json::from_slice(&fs::read(&as_json).unwrap()).unwrap()), 120);
        analyse(&["--trace", &as_dot]);
        let dot = fs::read_to_string(&as_dot).unwrap();
        assert_eq!(
            dot.lines().filter(|it| it.contains("->") && !it.contains("_more")).count(),
            200
        );
    }
    assert!(failure(&["analyse", "gomoku", "--trace", "tree.txt"], 1).contains(".json or .dot"));
    let by_greedy = ["analyse", "gomoku", "--player", "greedy", "--trace", &as_dot];
    assert!(failure(&by_greedy, 1).contains("two searches"));
}

#[test]
fn the_level_changes_in_mid_game() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.json").display().to_string();
    let printed = output(
        &["play", "gomoku", "--second", "level:1", "--save", &file],
        "h8\nlevel 9\nlevel 5\n",
    );
    assert!(printed.contains("levels go from 1 to 8"));
    assert!(fs::read_to_string(&file).unwrap().contains(r#"["human","level:5"]"#));
}
