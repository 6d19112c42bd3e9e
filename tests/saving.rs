//! No command destroys a game, in a file that it opens or in one that it writes.

mod support;

use std::fs;

use serde_json::json;
use support::{failure, json, output, qipan};
use tempfile::TempDir;

const RESIGNED: &str =
    "[Red \"Ann\"]\n[Result \"1-0\"]\n1. 炮二平五 马8进7 {Solid.} 2. 马二进三 1-0\n";

struct Folder(TempDir);

impl Folder {
    fn new() -> Folder {
        Folder(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).display().to_string()
    }

    fn file(&self, name: &str, contents: &str) -> String {
        fs::write(self.path(name), contents).unwrap();
        self.path(name)
    }
}

fn read(path: &str) -> String {
    fs::read_to_string(path).unwrap()
}

fn moves(path: &str) -> serde_json::Value {
    json(&["show", "--load", path])["moves"].clone()
}

#[test]
fn an_opened_game_is_read_until_the_person_plays_on() {
    for game in [RESIGNED.into(), RESIGNED.replace("1-0", "*")] {
        let folder = Folder::new();
        let path = folder.file("m.pgn", &game);
        let play = |input| output(&["play", "--load", &path, "--save", &path], input);
        assert!(play("undo\nundo\nredo\nresign\n").contains("open for reading"));
        assert_eq!((read(&path), fs::read_dir(&folder.0).unwrap().count()), (game.clone(), 1));

        assert!(play("i9h9\nundo\nundo\nc3c4\n").contains("In a variation"));
        assert_eq!(moves(&path), json!(["h2e2", "h9g7", "h0g2"]));
        assert_eq!(read(&path).contains("[Result \"1-0\"]"), game == RESIGNED);
        assert!(read(&path).contains("C3-C4") && read(&path).contains("{Solid.}"));
        assert_eq!(read(&folder.path("m.pgn.bak")), game);

        play("undo\nplay on human\nb0c2\n");
        assert_eq!(moves(&path), json!(["h2e2", "h9g7", "b0c2"]));
        assert!(!read(&path).contains("1-0"));
    }
}

#[test]
fn no_command_replaces_a_collection_unasked() {
    let (folder, both) = (Folder::new(), RESIGNED.repeat(2));
    let (path, one) = (folder.file("all.pgn", &both), folder.file("one.pgn", RESIGNED));
    let games = folder.path("match");
    output(&["match", "xiangqi", "random", "random", "--games", "1", "--save", &games], "");
    let commands: [&[&str]; 4] = [
        &["play", "xiangqi", "--save", &path],
        &["convert", &one, &path],
        &["review", &one, "--player", "easy", "--save", &path],
        &["merge", &games, "--to", &path],
    ];
    for arguments in commands {
        assert!(failure(arguments, 1).contains("it holds 2 games; --force"), "{arguments:?}");
        assert_eq!(read(&path), both);
    }
    assert!(output(&["play", "xiangqi"], &format!("save {path}\n")).contains("it holds 2 games"));
    assert_eq!(read(&path), both);

    output(&["play", "xiangqi"], &format!("replace {path}\n"));
    output(&["convert", &one, &path], "");
    assert_eq!(read(&folder.path("all.pgn.bak")), both);
    assert_eq!(moves(&folder.path("all.pgn.2.bak")), json!([]));
    output(&["convert", &one, &folder.file("forced.pgn", &both), "--force"], "");
    assert_eq!(read(&folder.path("forced.pgn.bak")), both);
}

#[test]
fn a_conversion_can_be_repeated_as_its_collection_grows() {
    let folder = Folder::new();
    let (from, to) = (folder.file("all.pgn", &RESIGNED.repeat(2)), folder.path("all.json"));
    assert_eq!(output(&["convert", &from, &to], ""), output(&["convert", &from, &to], ""));
    folder.file("all.pgn", &RESIGNED.repeat(3));
    assert!(output(&["convert", &from, &to], "").contains("Wrote 3 games"));
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 2);
}

#[test]
fn no_command_writes_over_its_input_or_logs_into_a_game() {
    let folder = Folder::new();
    let (path, other_name) = (folder.path("t.json"), folder.path("./t.json"));
    output(&["convert", &folder.file("t.pgn", RESIGNED), &path], "");
    let (before, openings) = (read(&path), folder.file("openings", "b2\n"));
    let commands: [&[&str]; 5] = [
        &["analyse", "--load", &path, "--trace", &other_name],
        &["analyse", "--load", &path, "--log", &other_name],
        &["play", "--load", &path, "--log", &path],
        &["show", "gomoku", "--log", &path],
        &["match", "tictactoe", "easy", "easy", "--openings", &openings, "--log", &openings],
    ];
    for arguments in commands {
        assert!(failure(arguments, 1).contains("--force"), "{arguments:?}");
        assert_eq!((read(&path), read(&openings)), (before.clone(), "b2\n".into()));
    }
}

#[test]
fn the_backup_is_the_game_that_was_replaced_however_many_moves_follow() {
    let folder = Folder::new();
    let path = folder.file("game.pgn", RESIGNED);
    output(&["play", "xiangqi", "--second", "human", "--save", &path], "c3c4\ng6g5\n");
    assert_eq!(moves(&path), json!(["c3c4", "g6g5"]));
    output(&["play", "xiangqi", "--save", &path], "");
    assert_eq!(read(&folder.path("game.pgn.bak")), RESIGNED);
    assert_eq!(moves(&folder.path("game.pgn.2.bak")), json!(["c3c4", "g6g5"]));
}

#[test]
fn a_script_is_told_that_a_files_engine_was_not_started() {
    let (folder, engine) = (Folder::new(), "engine:cmd=/no/such/engine,protocol=uci");
    let game = json!({ "game": "xiangqi", "players": ["human", engine], "moves": ["h2e2"] });
    let file = json!({ "format": "qipan-games", "version": 1, "games": [game] }).to_string();
    let path = folder.file("game.json", &file);
    let said = |more: &[&str]| {
        let ended = qipan(&["play", "--load", &path]).args(more).assert().success();
        String::from_utf8(ended.get_output().stderr.clone()).unwrap()
    };
    assert!(said(&[]).contains(engine) && said(&[]).contains("--second"));
    assert_eq!(said(&["--second", "easy"]), "");
    output(&["convert", &path, &folder.path("copy.json")], "");
    assert!(read(&folder.path("copy.json")).contains(engine));
}

#[test]
fn a_script_can_say_who_resigns() {
    let printed = output(&["play", "tictactoe", "--second", "human"], "resign z\nresign O\n");
    assert!(printed.contains("Who resigns?") && printed.contains("X wins: resignation"));
}

#[test]
fn an_engine_that_cannot_start_costs_no_game() {
    let folder = Folder::new();
    let (path, engine) = (folder.file("m.pgn", RESIGNED), "engine:cmd=/no/such,protocol=uci");
    let said = failure(&["play", "--load", &path, "--save", &path, "--second", engine], 1);
    assert!(said.contains("cannot start /no/such") && read(&path) == RESIGNED);
}

#[test]
fn a_log_goes_on_in_its_own_file_but_in_no_damaged_file_of_games() {
    let folder = Folder::new();
    for game in ["xiangqi", "gomoku", "xiangqi"] {
        let log = folder.path("log");
        output(&["play", game, "--first", "random", "--second", "random", "--log", &log], "");
    }
    let newer = r#"{"format":"qipan-games","version":9}"#;
    for contents in [&RESIGNED.replace("马8进7", "马8进8").repeat(2), newer] {
        let path = folder.file("games", contents);
        failure(&["show", "gomoku", "--log", &path], 1);
        assert_eq!(read(&path), contents);
    }
}

#[test]
fn a_variation_that_the_format_cannot_hold_costs_the_file_nothing() {
    let (folder, game) = (Folder::new(), "Piskvorky 15x15, 11:11, 0\n8,8,120\n9,9,340\n-1\n");
    let path = folder.file("game.psq", game);
    output(&["play", "--load", &path, "--save", &path], "undo\na15\n");
    assert_eq!(read(&path), game);
}

#[test]
fn nothing_changes_who_played_a_finished_game() {
    let folder = Folder::new();
    let path = folder.path("game.json");
    output(&["play", "gomoku", "--second", "easy", "--save", &path], "h8\nresign\nlevel 8\n");
    output(&["play", "--load", &path, "--first", "hard", "--save", &path], "");
    assert!(read(&path).contains(r#"["human","easy"],"resigned":"first""#));
}
