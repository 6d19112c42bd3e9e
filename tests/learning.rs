//! `qipan learn`, and playing by its weights.

mod support;

use std::fs;

use support::{failure, json};

#[test]
fn learned_weights_play_in_both_searches_and_bad_ones_are_refused_before_any_game() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).display().to_string();
    let learn = ["learn", "tictactoe", "--rounds", "1", "--games", "200", "--save", &path("")];
    let summary = json(&learn);
    assert_eq!((&summary["games"], &summary["rounds"][0]["round"]), (&200.into(), &1.into()));

    let file = path("round-0001.weights");
    for search in ["alphabeta:depth=1", "mcts:simulations=12"] {
        let score = |weights: &str| {
            let player = format!("{search},weights={weights}");
            json(&["analyse", "tictactoe", "--seed", "1", "--player", &player])["score"].clone()
        };
        assert_ne!(score(&file), score("none"), "{search}");
    }

    fs::write(path("cut"), &fs::read(&file).unwrap()[..500]).unwrap();
    for (game, file, fault) in [
        ("gomoku", file.clone(), "it is for tictactoe, not gomoku"),
        ("tictactoe", path("cut"), "it is damaged or incomplete"),
        ("tictactoe", path("journal.json"), "it is not a Qipan weights file"),
        ("tictactoe", path("missing"), "cannot read"),
    ] {
        let player = format!("hard:weights={file}");
        for command in [
            &["analyse", game, "--player", &player][..],
            &["play", game, "--second", &player],
            &["match", game, "easy", &player],
            &["engine", game, "--player", &player],
            &["learn", game, "--save", &path(game), "--weights", &file],
        ] {
            let message = failure(command, 1);
            assert!(message.contains(fault), "{command:?}: {message}");
        }
    }
    assert!(failure(&["learn", "tictactoe", "--width", "33"], 2).contains("a multiple of 32"));
}
