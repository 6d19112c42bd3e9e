//! Round robins.

use std::fs;

use serde_json::{Value, json};

use super::{Running, scripted};
use crate::support::{failure, json, output};

const FIELD: [&str; 6] =
    ["tournament", "tictactoe", "random", "alphabeta:depth=9", "greedy", "random"];

fn play(more: &[&str]) -> Value {
    json(&[&FIELD, more].concat())
}

#[test]
fn every_pair_meets_and_the_table_adds_up() {
    let result = play(&["--games", "5", "--opening-plies", "0"]);
    let players = result["players"].as_array().unwrap();
    let perfect = players.iter().find(|it| it["name"] == "alphabeta:depth=9").unwrap();
    assert!(result["games"] == 30 && perfect["number"] == 2 && perfect["losses"] == 0, "{result}");
    assert!(players.is_sorted_by_key(|it| -it["points"].as_f64().unwrap()), "{result}");
    for (rank, player) in players.iter().enumerate() {
        let points = |one: &Value, other: usize| one["against"][other]["points"].as_f64();
        let others = || (0..4).filter(|&other| other != rank);
        for other in others() {
            assert_eq!(
                points(player, other).unwrap() + points(&players[other], rank).unwrap(),
                5.0
            );
        }
        assert_eq!(player["points"], others().flat_map(|it| points(player, it)).sum::<f64>());
    }
    assert_eq!(play(&["--games", "5", "--opening-plies", "0", "--jobs", "3"]), result);
    assert_ne!(play(&["--games", "5", "--opening-plies", "0", "--seed", "2"]), result);
}

#[test]
fn two_players_play_the_games_of_their_match() {
    let [tournament, duel] = ["tournament", "match"]
        .map(|command| json(&[command, "tictactoe", "greedy", "random", "--games", "15"]));
    for key in ["wins", "draws", "losses"] {
        assert_eq!(tournament["players"][0][key], duel[key]);
    }
}

#[test]
fn the_cross_table_names_who_forfeited() {
    let folder = tempfile::tempdir().unwrap();
    let engine = scripted(folder.path(), ":", "echo bestmove 0000");
    let field = ["tournament", "tictactoe", &engine, "alphabeta:depth=9", "alphabeta:depth=8"];
    let table = output(&[&field[..], &["--games", "4", "--opening-plies", "0"]].concat(), "");
    insta::assert_snapshot!(table.replace(&engine, "ENGINE"));
}

#[test]
fn a_tournament_resumes_in_its_own_folder_alone() {
    let folder = tempfile::tempdir().unwrap();
    let save = folder.path().to_str().unwrap();
    play(&["--games", "3", "--save", save]);
    fs::remove_file(folder.path().join("game-000004.json")).unwrap();
    let written = || folder.path().join("game-000003.json").metadata().unwrap().modified().unwrap();
    let before = written();
    assert_eq!(play(&["--games", "6", "--save", save]), play(&["--games", "6"]));
    assert_eq!(play(&["--games", "1", "--save", save]), play(&["--games", "1"]));
    assert_eq!(written(), before);

    let duel = ["match", "tictactoe", "random", "alphabeta:depth=9"];
    for other in [&FIELD[..5], &[&FIELD[..], &["--seed", "2"]].concat(), &duel] {
        let said = failure(&[other, &["--save", save]].concat(), 1);
        assert!(said.contains("is from another tournament"), "{said}");
    }
    assert!(failure(&["merge", save], 1).contains("holds a tournament"));
    let of_match = format!("{save}/match");
    json(&[&duel[..], &["--games", "1", "--save", &of_match]].concat());
    assert!(failure(&[&FIELD[..4], &["--save", &of_match]].concat(), 1).contains("another match"));
}

#[test]
fn a_tournament_that_is_killed_goes_on_where_it_was() {
    for (signal, status) in [("KILL", None), ("INT", Some(130))] {
        let folder = tempfile::tempdir().unwrap();
        // It resigns, but at the third time of asking waits until two games are saved, and never answers.
        let reply = "echo >>asked; until [ $(wc -l <asked) != 3 -o -e game-000002.json ]; do sleep 0.01; done; \
                     [ $(wc -l <asked) = 3 ] && touch stuck || echo bestmove 0000";
        let (engine, save) = (scripted(folder.path(), ":", reply), folder.path().to_str().unwrap());
        let arguments = [
            "tournament",
            "tictactoe",
            &engine,
            "random",
            "greedy",
            "--games",
            "2",
            "--save",
            save,
        ];
        let mut run = Running::start(&arguments);
        run.wait_for(folder.path().join("stuck"));
        assert_eq!(run.signal(signal), status);
        let last = &json(&arguments)["players"][2];
        assert_eq!(
            [&last["number"], &last["forfeits"], &last["elo_low"]],
            [&json!(1), &json!(4), &json!(null)]
        );
        assert_eq!(fs::read(folder.path().join("asked")).unwrap().len(), 5);
    }
}

#[test]
fn a_field_that_cannot_be_played_is_refused() {
    assert!(failure(&FIELD[..3], 2).contains("PLAYER"));
    assert!(failure(&[&FIELD[..], &["human"]].concat(), 1).contains("human"));
    for more in [&["--games", "20000"][..], &["random"; 61]] {
        assert!(
            failure(&[&FIELD, more].concat(), 1).contains("at most 64 players and 100000 games")
        );
    }
}
