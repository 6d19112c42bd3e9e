//! UGI between whole programs, and the bots of the manual.

use std::fs;
use std::process::Command;

use super::QIPAN;
use crate::support::{failure, json, output, qipan};

const MANUAL: &str = include_str!("../../docs/engines.md");

#[test]
fn qipan_as_another_engine_is_told_the_game_and_its_options() {
    for (game, words) in [
        ("tictactoe", "protocol=ugi"),
        ("xiangqi:odds=horse,limit=60", "protocol=ugi"),
        ("xiangqi:odds=horse,limit=60", "protocol=ucci"),
        ("gomoku:size=7,rule=renju", "protocol=ugi"),
        ("gomoku:size=7,rule=renju", "protocol=uci"),
        ("gomoku:size=7", "protocol=uci,args=engine gomoku"),
        ("gomoku", "protocol=ugi,args=engine gomoku:size=7"),
    ] {
        let engine = format!("engine:cmd={QIPAN},depth=3,{words}");
        let run = qipan(&["match", game, &engine, "random", "--games", "2"]).assert().success();
        let [said, warned] = [&run.get_output().stdout, &run.get_output().stderr]
            .map(|bytes| String::from_utf8_lossy(bytes));
        assert!(said.contains(" -0, ") && warned.is_empty(), "{words}: {said}{warned}");
    }
    let engine = format!("engine:cmd={QIPAN},protocol=ugi,depth=3");
    let set_up = ["tictactoe", "--position", "xx1/oo1/3 o", "--player", &engine];
    let found = json(&[&["analyse"], &set_up[..]].concat());
    assert!(found["best"] == "c2" && found["win_in"] == 1, "{found}");
}

#[test]
fn an_engine_of_another_game_is_refused_under_ugi_and_warned_of_under_uci() {
    let engine = |protocol| format!("engine:cmd={QIPAN},args=engine gomoku,protocol={protocol}");
    let said = failure(&["match", "tictactoe", &engine("ugi"), "random"], 1);
    assert!(said.ends_with("UGI_Variant cannot be tictactoe\n"), "{said}");

    let run =
        qipan(&["match", "tictactoe", &engine("uci"), "random", "--games", "2"]).assert().success();
    let warned = String::from_utf8_lossy(&run.get_output().stderr);
    assert!(
        warned.contains("another game: its option UCI_Variant cannot be tictactoe"),
        "{warned}"
    );
}

#[cfg(unix)]
#[test]
fn a_bot_that_misbehaves_forfeits_and_one_in_the_dark_is_warned_of_once() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let bot = format!("engine:cmd=sh,args={},protocol=ugi,time=10ms", file.path().display());
    for (reply, why, games) in [
        ("echo one >&2; echo oops >&2; exit", "it crashed or quit, saying \"oops\"", "2"),
        ("echo bestmove h8", "its move h8 is illegal", "2"),
        ("echo bestmove", "it resigned, or found no move", "2"),
        ("yes info depth 1", "it gave no answer", "1"),
    ] {
        let cases = format!("ugi) echo ugiok;; isready) echo readyok;; go) {reply};;");
        fs::write(&file, format!("while read a b; do case $a in {cases} esac; done")).unwrap();
        let said = failure(&["match", "gomoku:size=7", &bot, "random", "--games", games], 0);
        assert!(said.contains(&format!("forfeits: {why}")), "{said}");
        assert_eq!(said.matches("may not be playing with size=7").count(), 1, "{said}");
    }
    let said = output(&["play", "gomoku:size=7", "--second", &bot], "");
    assert!(said.contains("may not be playing with size=7"), "{said}");
}

#[test]
fn the_bots_of_the_manual_play() {
    let is_new_enough = "import sys; sys.exit(sys.version_info < (3, 10))";
    if !Command::new("python3").args(["-c", is_new_enough]).status().is_ok_and(|it| it.success()) {
        return eprintln!("skipped: there is no python3 of version 3.10 or later");
    }
    let folder = tempfile::tempdir().unwrap();
    let programs = MANUAL.split("```python").skip(1).map(|it| it.split("```").next().unwrap());
    let bots = Vec::from_iter(programs.enumerate().map(|(number, program)| {
        assert!(program.trim().lines().count() <= 30);
        let path = folder.path().join(format!("bot{number}.py"));
        fs::write(&path, program).unwrap();
        format!("engine:cmd=python3,args={},protocol=ugi,time=20s", path.display())
    }));

    let result =
        json(&["tournament", "gomoku:size=9", "random", &bots[0], &bots[1], "--games", "2"]);
    let players = result["players"].as_array().unwrap();
    assert!(players[0]["name"] == *bots[0] && players[0]["points"] == 4.0, "{result}");
    assert!(players.iter().all(|player| player["forfeits"] == 0), "{result}");
    let on_a_clock = ["match", "xiangqi", &bots[1], "normal", "--games", "1", "--clock", "1h"];
    assert_eq!(json(&on_a_clock)["forfeits"], 0);
    assert!(output(&["play", "tictactoe", "--second", &bots[1]], "b2\n").contains("O plays"));
}
