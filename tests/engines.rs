//! Qipan as an engine, other programs as players, and matches.

mod support;
#[path = "engines/ugi.rs"]
mod ugi;

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use insta::assert_snapshot;
use serde_json::json;
use support::{failure, json, output};

const QIPAN: &str = env!("CARGO_BIN_EXE_qipan");

/// The binary with no arguments, as an interface starts it.
struct Engine(Child, BufReader<ChildStdout>);

impl Engine {
    fn start() -> Engine {
        let mut child =
            Command::new(QIPAN).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        Engine(child, output)
    }

    /// Sends `lines`, and returns the next line that starts with `answer`.
    fn ask(&mut self, lines: &str, answer: &str) -> String {
        writeln!(self.0.stdin.as_mut().unwrap(), "{lines}").unwrap();
        let mut said = (&mut self.1)
            .lines()
            .map(Result::unwrap)
            .filter(|line| !line.starts_with("info depth") || answer == "info depth");
        said.find(|line| line.starts_with(answer) || line.contains("bestmove")).unwrap()
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        drop(self.0.stdin.take());
        assert!(self.0.wait().unwrap().success());
    }
}

const MATE_IN_ONE: &str = "position fen 3k5/R8/9/9/9/9/9/9/p7R/4K4 w";

#[test]
fn uci_is_answered_during_a_search_and_ends_with_its_input() {
    let mut engine = Engine::start();
    engine.ask("uci", "uciok");
    assert!(
        engine.ask(&format!("{MATE_IN_ONE}\ngo infinite"), "info depth").contains("score mate 1 ")
    );
    assert_eq!(engine.ask("isready", "readyok"), "readyok");
    assert!(["bestmove i1i9", "bestmove i1d1"].contains(&engine.ask("stop", "bestmove").as_str()));
    assert_eq!(
        engine.ask("position startpos moves h2e2\ngo depth 3 searchmoves a6a5", "bestmove"),
        "bestmove a6a5"
    );
    assert!(engine.ask("position startpos moves b0d1", "info string").contains("leg is blocked"));
    assert_eq!(engine.ask("go wtime 100 btime 100", "bestmove"), "bestmove (none)");
    engine.ask("position startpos\ngo infinite", "info depth");
}

#[test]
fn ucci_has_its_own_words() {
    let mut engine = Engine::start();
    engine.ask("ucci", "option usemillisec");
    let banned = engine.ask(
        &format!(
            "setoption usemillisec true\n{MATE_IN_ONE}\nbanmoves i1i9 i1d1\ngo time 300 movestogo 2"
        ),
        "bestmove",
    );
    assert!(!banned.contains("i1i9") && !banned.contains("i1d1"), "{banned}");
    assert_eq!(
        engine.ask(&format!("{MATE_IN_ONE} moves i1i9\ngo depth 2"), "bestmove"),
        "nobestmove"
    );
    assert_eq!(engine.ask("quit", "bye"), "bye");
}

#[test]
fn gomocup_is_answered_line_for_line() {
    let conversation = [
        "TURN 1,1",
        "start 20",
        "INFO timeout_turn 0",
        "INFO time_left -5",
        "BEGIN",
        "TAKEBACK 10,9",
        "TAKEBACK 10,9",
        "TURN 20,0",
        // Its own four wins; the opponent's would only be blocked.
        "BOARD\r\n0,0,2\r\n1,0,2\r\n2,0,2\r\n3,0,2\r\n19,19,1\r\n19,18,1\r\n19,17,1\r\n19,16,1\r\nDONE",
        "START 15",
        "INFO rule 8",
        "BEGIN",
        "INFO rule 1",
        // 2,5 makes six, which does not win here, so it blocks.
        "BOARD\n0,5,1\n1,5,1\n3,5,1\n4,5,1\n5,5,1\n0,0,2\n1,0,2\n2,0,2\n3,0,2\n14,14,2\nDONE",
        "BOARD\n1,1,3\nDONE",
        "RESTART",
        "START 21",
        "ABOUT",
        "DANCE",
        "END",
        "ABOUT",
    ];
    let said = output(&[], &conversation.join("\r\n"));
    assert!(said.ends_with("\r\n"));
    assert_snapshot!(said.replace(env!("CARGO_PKG_VERSION"), "VERSION"));
}

#[test]
fn another_engine_plays_whole_games_in_each_protocol() {
    for (game, protocol) in
        [("xiangqi", "uci"), ("xiangqi", "ucci"), ("gomoku:size=20,rule=renju", "gomocup")]
    {
        let engine = format!(
            "engine:cmd={QIPAN},protocol={protocol},{}",
            if protocol == "gomocup" { "time=30ms" } else { "depth=4" }
        );
        let result = json(&["match", game, &engine, "random", "--games", "2"]);
        assert_eq!((&result["wins"], &result["forfeits"]), (&json!(2), &json!(0)), "{protocol}");
    }
}

#[test]
fn another_engine_finds_the_blunder_in_each_protocol() {
    let folder = tempfile::tempdir().unwrap();
    for (name, moves, protocol, blunder) in [
        ("one.pgn", "1. h2e2 h9g7 2. e2e6 g7e6", "uci", "e2e6"),
        ("two.pgn", "1. h2e2 h9g7 2. e2e6 g7e6", "ucci", "e2e6"),
        ("three.txt", "h8 h9 i8 i9 g8 j8 k12 g9 a15 j9", "gomocup", "a15"),
    ] {
        let path = folder.path().join(name);
        std::fs::write(&path, moves).unwrap();
        let engine = format!("engine:cmd={QIPAN},protocol={protocol},depth=4");
        let review = json(&["review", path.to_str().unwrap(), "--player", &engine]);
        let mut mistakes = review["mistakes"].as_array().unwrap().iter();
        assert!(mistakes.any(|it| it["move"] == blunder), "{protocol}: {review}");
    }
}

#[test]
fn a_saved_game_cannot_start_a_program() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let game = json!({ "game": "xiangqi", "players": ["engine:cmd=/no/such,protocol=uci", "human"], "moves": [] });
    std::fs::write(
        &file,
        json!({ "format": "qipan-games", "version": 1, "games": [game] }).to_string(),
    )
    .unwrap();
    assert!(
        output(&["play", "--load", file.path().to_str().unwrap()], "h2e2\n")
            .contains("Red plays h2e2")
    );
}

/// A player that greets as a UCI engine does, writes its process id, and answers `go` with `reply`.
#[cfg(unix)]
fn scripted(folder: &std::path::Path, reply: &str) -> String {
    let script = format!(
        "while read a b; do case $a in uci) echo uciok;; isready) echo readyok;; go) echo $$ >{}; {reply};; esac; done",
        folder.join("id").display()
    );
    std::fs::write(folder.join("engine"), script).unwrap();
    format!("engine:cmd=sh,args={},protocol=uci,time=10ms", folder.join("engine").display())
}

#[cfg(unix)]
fn signal(name: &str, id: &str) -> bool {
    Command::new("sh")
        .arg("-c")
        .arg(format!("kill {name} {id}"))
        .stderr(Stdio::null())
        .status()
        .unwrap()
        .success()
}

#[cfg(unix)]
#[test]
fn an_engine_that_crashes_hangs_or_moves_illegally_forfeits_and_is_ended() {
    let folder = tempfile::tempdir().unwrap();
    for (reply, why) in [
        ("exit", "it crashed"),
        ("exec sleep 600", "it gave no answer"),
        ("echo bestmove a0a9", "its move a0a9 is illegal"),
    ] {
        let engine = scripted(folder.path(), reply);
        assert!(
            failure(&["match", "xiangqi", "random", &engine, "--games", "1"], 0)
                .contains(&format!("forfeits: {why}"))
        );
        assert!(
            output(&["play", "xiangqi", "--first", &engine], "")
                .contains(&format!("Black wins: {engine} forfeits: {why}"))
        );
        assert!(!signal("-0", &std::fs::read_to_string(folder.path().join("id")).unwrap()));
    }
}

#[cfg(unix)]
#[test]
fn no_engine_outlives_a_match_that_is_ended_by_a_signal() {
    let folder = tempfile::tempdir().unwrap();
    let engine = scripted(folder.path(), "exec sleep 600").replace("10ms", "1h");
    let mut qipan =
        Command::new(QIPAN).args(["match", "xiangqi", &engine, "random"]).spawn().unwrap();
    let id = std::iter::repeat_with(|| std::fs::read_to_string(folder.path().join("id")))
        .flatten()
        .find(|id| id.ends_with('\n'))
        .unwrap();
    assert!(signal("-TERM", &qipan.id().to_string()) && !qipan.wait().unwrap().success());
    assert!(!signal("-0", &id));
}

#[test]
fn shards_resumed_and_merged_are_the_same_match() {
    let folder = tempfile::tempdir().unwrap();
    let [one, two, all] = ["one", "two", "all.json"]
        .map(|name| folder.path().join(name).to_str().unwrap().to_owned());
    let play = |more: &[&str]| json(&[&["match", "tictactoe", "greedy", "random"], more].concat());
    let whole = play(&["--games", "30", "--jobs", "3"]);
    assert!(whole["wins"].as_u64() > whole["losses"].as_u64() && whole["elo"].as_f64() > Some(0.0));

    play(&["--games", "9", "--shard", "1/2", "--save", &one]);
    let first = folder.path().join("one/game-000001.json");
    let written = first.metadata().unwrap().modified().unwrap();
    play(&["--games", "30", "--shard", "1/2", "--save", &one]);
    assert_eq!(first.metadata().unwrap().modified().unwrap(), written);
    play(&["--games", "30", "--shard", "2/2", "--save", &two]);
    assert_eq!(json(&["merge", &one, &two, &one, "--to", &all]), whole);

    let opening = |index| {
        json(&["show", "--load", &all, "--index", index])["moves"].as_array().unwrap()[..2].to_vec()
    };
    assert!(opening("1") == opening("2") && opening("2") != opening("3"));
    assert!(
        failure(&["match", "tictactoe", "hard", "random", "--save", &one], 1)
            .contains("another match")
    );
}

#[test]
fn a_match_on_the_clock_from_listed_openings_stops_when_the_test_decides() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let path = file.path().to_str().unwrap();
    std::fs::write(path, "\u{feff}# mine\r\nMoves\r\n\r\n1. H8 i9\r\ng7g8\r\n").unwrap();
    let arguments = [
        "match",
        "gomoku",
        "normal",
        "random",
        "--openings",
        path,
        "--clock",
        "1h+1s",
        "--sprt",
        "0,100",
    ];
    let result = json(&arguments);
    assert!(result["sprt"]["result"] == "passed" && result["wins"].as_u64() < Some(30), "{result}");
    std::fs::write(path, "h8\nh8 h8\n").unwrap();
    assert!(failure(&arguments, 1).contains("line 2"));
}

#[test]
fn analyse_gives_several_lines() {
    let found = json(&["analyse", "tictactoe", "--moves", "a1 b1 a2 b2", "--lines", "3"]);
    let ends: Vec<_> =
        found["lines"].as_array().unwrap().iter().map(|line| line["win_in"].clone()).collect();
    assert_eq!(json!(ends), json!([1, null, -2]));
}

#[test]
fn a_loss_is_proved_where_threats_keep_the_search_shallow() {
    let moves = "k7 e7 h9 j10 g5 i9 j7 i8 h8 h7 i7 i10 k10 i11 i12 j11 k9 k11 h11 h10 g9 j6 h5 l9 \
                 f10 e11 l11 j8 j13 m13 l12 k14 f12";
    let player = "alphabeta:nodes=1000000";
    let found = json(&["analyse", "gomoku", "--moves", moves, "--player", player, "--seed", "1"]);
    assert!(found["win_in"].as_i64().is_some_and(|plies| plies < 0), "{found}");
}

#[test]
fn a_lead_fades_as_the_move_limit_nears_unless_the_search_is_exact() {
    let lead = |quiet_plies: u32, options: &str| {
        let position =
            format!("2bakab2/9/2n3n2/4p4/9/9/4P4/2N3N2/9/R1BAKAB2 w - - {quiet_plies} 60");
        let player = format!("alphabeta:depth=1,weights=none{options}");
        let found = json(&["analyse", "xiangqi", "--position", &position, "--player", &player]);
        found["score"].as_i64().unwrap()
    };
    let [fresh, patient, stale] = [0, 8, 80].map(|plies| lead(plies, ""));
    assert!(fresh > 400 && patient == fresh, "{fresh} {patient}");
    assert!((fresh / 3..fresh * 2 / 3).contains(&stale), "{fresh} {stale}");
    assert_eq!(lead(80, ",selection=off"), lead(0, ",selection=off"));
}

/// A change to this snapshot is a change to how a search plays, and needs a match.
#[test]
fn bench_counts_the_same_nodes_everywhere() {
    let games = json(&["bench"])["games"].as_array().unwrap().clone();
    assert_snapshot!(
        games
            .iter()
            .map(|game| format!("{} {}\n", game["game"], game["nodes"]))
            .collect::<String>()
    );
}
