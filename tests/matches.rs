//! Matches that are interrupted, cannot begin, or meet in one folder.

#![cfg(unix)]

mod support;
#[path = "matches/tournaments.rs"]
mod tournaments;

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::Value;
use support::{failure, json, output};

const QIPAN: &str = env!("CARGO_BIN_EXE_qipan");

/// A UCI engine in `folder` that runs `greeting` first, and `reply` at `go`.
fn scripted(folder: &Path, greeting: &str, reply: &str) -> String {
    let cases = format!("uci) {greeting}; echo uciok;; isready) echo readyok;; go) {reply};;");
    let (path, folder) = (folder.join("engine"), folder.display());
    fs::write(&path, format!("cd {folder}; while read a b; do case $a in {cases} esac; done"))
        .unwrap();
    format!("engine:cmd=sh,args={},protocol=uci,time=1h", path.display())
}

/// A run that is ended if the test fails.
struct Running(Child);

impl Running {
    fn start(arguments: &[&str]) -> Running {
        let mut command = Command::new(QIPAN);
        command.args(arguments).stdout(Stdio::piped()).stderr(Stdio::piped());
        Running(command.spawn().unwrap())
    }

    fn wait_for(&mut self, file: PathBuf) {
        while !file.exists() {
            assert_eq!(self.0.try_wait().unwrap(), None);
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    fn signal(&mut self, name: &str) -> Option<i32> {
        let kill = format!("kill -{name} {}", self.0.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        self.0.wait().unwrap().code()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if self.0.try_wait().unwrap().is_none() {
            self.signal("TERM");
        }
    }
}

#[test]
fn an_interrupted_match_prints_the_games_that_were_finished() {
    for (signal, saves) in [("INT", false), ("TERM", true)] {
        let folder = tempfile::tempdir().unwrap();
        // It resigns two games, and thinks for ever in the third.
        let reply = "[ -e 2 ] && touch 3 || { [ -e 1 ] && touch 2; touch 1; echo bestmove 0000; }";
        let (engine, save) = (scripted(folder.path(), ":", reply), folder.path().to_str().unwrap());
        let arguments = ["match", "xiangqi", "random", &engine, "--json", "--save", save];
        let mut run = Running::start(&arguments[..if saves { 7 } else { 5 }]);
        run.wait_for(folder.path().join("3"));
        let mut warnings = BufReader::new(run.0.stderr.take().unwrap()).lines();
        assert!(warnings.nth(1).unwrap().unwrap().starts_with("game 2: "));
        assert_eq!(run.signal(signal), Some(130));
        let standing: Value = serde_json::from_reader(run.0.stdout.take().unwrap()).unwrap();
        assert_eq!([&standing["wins"], &standing["losses"]], [2, 0]);
        assert!(!saves || json(&["merge", save]) == standing);
    }
}

#[test]
fn a_signal_ends_our_own_search_too() {
    let folder = tempfile::tempdir().unwrap();
    let engine = scripted(folder.path(), ":", "echo bestmove h2e2; touch moved");
    let arguments = ["match", "xiangqi", &engine, "alphabeta:time=1h", "--opening-plies", "0"];
    let mut run = Running::start(&arguments);
    run.wait_for(folder.path().join("moved"));
    assert_eq!(run.signal("INT"), Some(130));
}

#[test]
fn an_engine_that_cannot_start_is_an_error_and_loses_no_game() {
    let folder = tempfile::tempdir().unwrap();
    let save = folder.path().to_str().unwrap();
    for engine in [
        "engine:cmd=/no/such,protocol=uci",
        "engine:cmd=true,protocol=ucci",
        &format!("engine:cmd={QIPAN},protocol=gomocup"),
    ] {
        let message = failure(&["match", "xiangqi", "random", engine, "--save", save], 1);
        assert!(message.starts_with("error: cannot start "), "{message}");
        assert!(failure(&["merge", save], 1).contains("no games"));
    }
}

#[test]
fn both_engines_have_started_before_a_clock_runs() {
    let folder = tempfile::tempdir().unwrap();
    let engine =
        scripted(folder.path(), "echo start >>log", "echo go $b >>log; echo bestmove 0000");
    let engine = engine.replace(",time=1h", "");
    output(&["match", "xiangqi", &engine, &engine, "--games", "1", "--clock", "1h"], "");
    assert_eq!(
        fs::read_to_string(folder.path().join("log")).unwrap(),
        "start\nstart\ngo wtime 3600000 btime 3600000 winc 0 binc 0\n"
    );
}

#[test]
fn only_shards_of_one_match_share_a_folder() {
    let folder = tempfile::tempdir().unwrap();
    let engine = scripted(folder.path(), ":", "[ -e busy ] && echo bestmove 0000; touch busy");
    let save = folder.path().to_str().unwrap();
    let of = |opponent, shard| {
        ["match", "xiangqi", &engine, opponent, "--games", "4", "--save", save, "--shard", shard]
    };
    let mut run = Running::start(&of("random", "1/2"));
    run.wait_for(folder.path().join("busy"));
    for (opponent, shard) in [("greedy", "1/1"), ("greedy", "2/2"), ("random", "1/2")] {
        assert!(failure(&of(opponent, shard), 1).contains("another match is using it"));
    }
    assert_eq!(json(&of("random", "2/2"))["losses"], 2);
    assert_eq!(json(&["merge", save])["losses"], 2);
    run.signal("TERM");
    assert_eq!(json(&of("random", "1/1"))["losses"], 4);
}

#[test]
fn an_engine_behind_a_wrapper_script_ends_with_qipan() {
    for (command, ending) in [("match", "echo bestmove 0000"), ("match", ":"), ("analyse", ":")] {
        let folder = tempfile::tempdir().unwrap();
        let pipe = folder.path().join("pipe");
        assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        // The pipe stays open for as long as the script's own child lives.
        let reply = format!(
            "{{ echo alive; sleep 3600; }} >pipe & until [ -e go ]; do sleep 0.01; done; {ending}"
        );
        let engine = scripted(folder.path(), ":", &reply);
        let mut run = Running::start(&match command {
            "match" => vec!["match", "xiangqi", &engine, "random", "--games", "1"],
            _ => vec!["analyse", "xiangqi", "--player", &engine],
        });
        let mut lines = BufReader::new(fs::File::open(pipe).unwrap()).lines();
        assert_eq!(lines.next().unwrap().unwrap(), "alive");
        fs::write(folder.path().join("go"), "").unwrap();
        match ending {
            ":" => assert_eq!(run.signal("TERM"), Some(130)),
            _ => assert!(run.0.wait().unwrap().success()),
        }
        assert!(lines.next().is_none());
    }
}

#[test]
fn a_short_sweep_claims_nothing() {
    let result = json(&["match", "gomoku:size=9", "normal", "random", "--games", "4"]);
    assert!(result["wins"] == 4 && result["elo_high"].is_null(), "{result}");
    assert!(result["elo_low"].as_f64().unwrap() < 0.0, "{result}");
    assert!(result["elo_margin"].as_f64() > result["elo"].as_f64(), "{result}");
}
