//! Programs with bots and games of their own, used as their authors would use them.
//!
//! Each of them is this program, run again with [`IS_LAUNCHER`] set. A launcher reads the program's
//! arguments, which is why these tests do without the usual harness.

#[path = "../frontends/launcher/examples/my_bot.rs"]
#[expect(dead_code, unreachable_pub, reason = "it is a program of its own too")]
mod my_bot;

use std::io::{Read, Write};
use std::process::ExitCode;
use std::time::Duration;

use assert_cmd::Command;
use my_bot::MyBot;
use portable_pty::{CommandBuilder, PtySize, native_pty_system};
use qipan::gomoku::Gomoku;
use qipan::*;
use serde_json::{Value, json};

const IS_LAUNCHER: &str = "QIPAN_TEST_IS_LAUNCHER";
/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

/// Take one to three stones, and win by taking the last. It has no evaluation.
#[derive(Clone)]
struct Nim(u8, Side);

impl Game for Nim {
    type Move = u8;
    type Undo = ();

    fn turn(&self) -> Side {
        self.1
    }
    fn legal_moves(&self, moves: &mut MoveList<u8>) {
        moves.extend(1..=self.0.min(3));
    }
    fn apply(&mut self, taken: u8) {
        *self = Nim(self.0.checked_sub(taken).expect("the move is legal"), !self.1);
    }
    fn undo(&mut self, taken: u8, (): ()) {
        *self = Nim(self.0 + taken, !self.1);
    }
    fn outcome(&self) -> Option<Outcome> {
        (self.0 == 0).then(|| Outcome::win(!self.1, "the last stone"))
    }
}

impl Tactics for Nim {}

impl Playable for Nim {
    fn info() -> GameInfo {
        GameInfo::new("nim", "Nim")
    }
    fn start(_: &Options) -> Nim {
        Nim(10, Side::First)
    }
    fn view(&self) -> View {
        View::cells(10, 1)
    }
    fn gesture(&self, taken: u8) -> Gesture {
        Gesture::place(Cell::new(self.0 - taken, 0))
    }
    fn move_text(&self, taken: u8) -> String {
        taken.to_string()
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Bug {
    Panic,
    Illegal,
    Nothing,
    BadLine,
    AtStart,
    None,
}

/// Plays Nim perfectly, but for its bug.
struct Nimble(Bug);

impl Bot<Nim> for Nimble {
    const NAME: &str = "nimble";

    fn new(options: &mut BotOptions, _: Rng) -> Nimble {
        let bugs = [
            ("panic", Bug::Panic),
            ("illegal", Bug::Illegal),
            ("nothing", Bug::Nothing),
            ("line", Bug::BadLine),
            ("start", Bug::AtStart),
            ("none", Bug::None),
        ];
        let bug = options.choice("bug", &bugs);
        assert!(bug != Bug::AtStart, "a bug in new");
        Nimble(bug)
    }

    fn choose(
        &mut self,
        game: &Nim,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<u8>),
    ) -> Option<Report<u8>> {
        let best = (game.0 % 4).max(1);
        let report = |line| Report::new(line, Score::new(7), 1, &Budget::start(limits));
        match self.0 {
            Bug::Panic => panic!("a bug\nin choose"),
            Bug::Illegal => Some(report(vec![99])),
            Bug::Nothing => None,
            Bug::BadLine => {
                progress(&report(vec![99]));
                Some(report(vec![best, 1, 99, 1]))
            }
            Bug::AtStart | Bug::None => Some(report(vec![best])),
        }
    }
}

/// The program that the value of [`IS_LAUNCHER`] asks for.
fn launcher(kind: &str) -> Launcher {
    match kind {
        "empty" => return Launcher::empty(),
        "alone" => return Launcher::empty().with::<Nim>(),
        _ => {}
    }
    let launcher = Launcher::default().with_player::<BuiltIn, MyBot>().with::<Nim>();
    launcher.with_player::<Nim, Nimble>().with_player::<Nim, MyBot>()
}

/// What a run that ends with `status` prints: its results, and its errors.
#[track_caller]
fn run(arguments: &str, input: &str, status: i32) -> (String, String) {
    run_as("bots", arguments, input, status)
}

#[track_caller]
fn run_as(kind: &str, arguments: &str, input: &str, status: i32) -> (String, String) {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(arguments.split_whitespace()).env(IS_LAUNCHER, kind).env("LANGUAGE", "en");
    let done = command.timeout(PATIENCE).write_stdin(input).assert().code(status);
    let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
    (text(&done.get_output().stdout), text(&done.get_output().stderr))
}

#[track_caller]
fn json(arguments: &str) -> Value {
    serde_json::from_str(&run(&format!("{arguments} --json"), "", 0).0).unwrap()
}

#[track_caller]
fn assert_has(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "{wanted:?} is not in:\n{text}");
}

fn the_template_is_short_and_beats_chance() {
    assert!(include_str!("../frontends/launcher/examples/my_bot.rs").lines().count() < 60);
    let result = json("match gomoku:size=6 my_bot:nodes=1500 random --games 4");
    assert_eq!((&result["wins"], &result["forfeits"]), (&json!(4), &json!(0)));
}

fn the_template_keeps_to_its_budget_and_tells_of_its_progress() {
    let game = Gomoku::start(&Gomoku::info().default_options());
    let think = |limits: &Limits| {
        let registry = qipan_session::Registry::default().with::<Gomoku>();
        let player = registry.with_player::<Gomoku, MyBot>().player("gomoku", "my_bot").unwrap();
        let (mut bot, mut told) = (player.build(&game, 1).unwrap(), 0);
        let report = bot.try_choose(&game, limits, &mut |_| told += 1).unwrap().unwrap();
        (report.nodes, told)
    };
    // A round is one playout for each of 225 moves.
    assert_eq!(think(&Limits::default().nodes(500)), (500, 2));

    let mut limits = Limits::default().depth(3);
    limits.time_per_node = Some(Duration::from_millis(10));
    assert_eq!(think(&limits).0, 30, "with only a depth, it has the usual 300 ms");
    limits.clock = Some(Clock::new(Duration::from_millis(20_030), Duration::ZERO));
    assert_eq!(think(&limits).0, 60, "on a clock, it has an ordinary move's share");
    limits.stop.request();
    assert_eq!(think(&limits).0, 1);
}

fn a_bot_plays_analyses_reviews_and_is_an_engine() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.json").display().to_string();
    let play = format!("play nim --first Nimble:bug=none --second my_bot:nodes=9 --save {file}");
    assert_has(&run(&play, "", 0).0, "wins: the last stone");
    assert_has(&std::fs::read_to_string(&file).unwrap(), "my_bot:nodes=9");

    let found = json("analyse nim --player nimble:bug=none");
    assert_eq!((&found["best"], &found["score"]), (&json!("2"), &json!(7)));
    let lines = &json("analyse tictactoe --player my_bot:nodes=90 --lines 2")["lines"];
    assert_ne!(lines[0]["best"], lines[1]["best"]);
    assert!(json(&format!("review {file} --player my_bot:nodes=30"))["chances"][0].is_number());
    let said = run("engine nim --player nimble:bug=none", "uci\ngo depth 1\nquit\n", 0).0;
    assert_has(&said, "bestmove 2");
    let standings = json("tournament nim random nimble:bug=none nimble:bug=nothing --games 2");
    assert_eq!(standings["players"][2]["name"], "nimble:bug=nothing");
}

fn a_bot_that_fails_forfeits_and_says_why() {
    for (bug, reason) in [
        ("panic", "it panicked: a bug in choose"),
        ("illegal", "its move 99 is illegal"),
        ("nothing", "it gave no move"),
    ] {
        let bot = format!("nimble:bug={bug}");
        let forfeit = format!("{bot} forfeits: {reason}");
        assert_has(&run(&format!("play nim --second {bot}"), "1\n", 0).0, &forfeit);
        let (result, errors) = run(&format!("match nim {bot} random --games 2 --json"), "", 0);
        assert_eq!(serde_json::from_str::<Value>(&result).unwrap()["forfeits"], 2);
        assert_has(&errors, &forfeit);
        let errors = run(&format!("analyse nim --player {bot}"), "", 1).1;
        assert_has(&errors, &format!("error: {bot}: {reason}"));
        let said =
            run(&format!("engine nim --player {bot}"), "uci\ngo depth 1\nucinewgame\nisready\n", 0);
        assert_has(&said.0, reason);
        assert_has(&said.0, "readyok");
    }
    assert_eq!(json("analyse nim --player nimble:bug=line")["line"], json!(["2", "1"]));
    let errors = run("analyse nim --player nimble:bug=none --lines 2", "", 1).1;
    assert_has(&errors, "its move 2 is banned from this search");
}

fn a_bad_name_or_option_is_refused_with_what_there_is() {
    for (game, player, error) in [
        ("nim", "nobody", "mcts, engine, nimble, my_bot)"),
        ("gomoku", "nobody", "mcts, engine, my_bot)"),
        ("gomoku", "nimble", "nimble does not play gomoku, only nim"),
        ("nim", "my_bot:ply=1", "unknown my_bot option \"ply\" (known: plies, time, nodes)"),
        ("nim", "my_bot:plies=0", "plies must be a number from 1 to 1000, not \"0\""),
        ("nim", "my_bot:time=soon", "time must be a time"),
        ("nim", "nimble:bug=ant", "bug must be one of panic, illegal,"),
        ("nim", "nimble:bug=start", "nimble: it panicked: a bug in new"),
    ] {
        for command in
            ["play {} --second", "match {} random", "analyse {} --player", "engine {} --player"]
        {
            assert_has(&run(&format!("{} {player}", command.replace("{}", game)), "", 1).1, error);
        }
    }
}

fn bots_are_listed_with_their_games_and_options() {
    let listed = run("games", "", 0).0;
    assert_has(&listed, "\nmy_bot        tictactoe, gomoku, xiangqi, nim\n  plies=200 ");
    let nimble = &json("games")["players"][1];
    assert_eq!((&nimble["games"], &nimble["options"][0]["key"]), (&json!(["nim"]), &json!("bug")));
    assert_has(&run("completions bash", "", 0).0, "nimble");
}

fn a_save_opens_in_a_program_that_lacks_its_bot() {
    let folder = tempfile::tempdir().unwrap();
    let [file, copy] = ["a.json", "b.json"].map(|it| folder.path().join(it).display().to_string());
    run(&format!("play tictactoe --second my_bot:nodes=9 --save {file}"), "b2\n", 0);
    let plain = |arguments: &[&str]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_qipan"));
        let done = command.args(arguments).env("LANGUAGE", "en").write_stdin("").assert().success();
        String::from_utf8_lossy(&done.get_output().stderr).into_owned()
    };
    assert_has(&plain(&["play", "--load", &file]), "has no player \"my_bot:nodes=9\"");
    plain(&["show", "--load", &file]);
    plain(&["convert", &file, &copy]);
    assert_has(&std::fs::read_to_string(&copy).unwrap(), "my_bot:nodes=9");

    // Where it is known, it plays on.
    let first_free = json(&format!("show --load {copy}"))["legal"][0].as_str().unwrap().to_owned();
    assert_eq!(run(&format!("play --load {copy} --save {copy}"), &first_free, 0).1, "");
    assert_eq!(json(&format!("show --load {copy}"))["moves"].as_array().unwrap().len(), 4);
}

fn a_game_with_no_evaluation_is_searched_by_mcts() {
    assert_has(&run("analyse nim", "", 0).0, "simulations");
    assert_has(&run("analyse tictactoe", "", 0).0, "depth");
    // One node is too few for alpha-beta to have a score that is not 0, but a playout has a winner.
    let said = run("engine nim", "uci\ngo nodes 1\nquit\n", 0).0;
    assert!(said.contains("score cp") && !said.contains("score cp 0"), "{said}");
    assert_has(&run("analyse nim --player alphabeta", "", 0).1, "this game has no evaluation");
    assert_eq!(run("analyse tictactoe --player alphabeta", "", 0).1, "");
}

fn the_menu_offers_a_bot_and_outlives_its_panic() {
    let (home, pty) = (tempfile::tempdir().unwrap(), native_pty_system());
    let pair = pty.openpty(PtySize::default()).unwrap();
    let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
    command.env("QIPAN_HOME", home.path());
    for (key, value) in [(IS_LAUNCHER, "bots"), ("TERM", "xterm-256color"), ("LANGUAGE", "en")] {
        command.env(key, value);
    }
    let mut child = pair.slave.spawn_command(command).unwrap();
    let (mut screen, mut keys) =
        (pair.master.try_clone_reader().unwrap(), pair.master.take_writer().unwrap());
    let (sender, output) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        let mut bytes = [0; 4096];
        while let Ok(count @ 1..) = screen.read(&mut bytes) {
            let _ = sender.send(bytes[..count].to_vec());
        }
    });
    let mut parser = vt100::Parser::default();
    let mut after = |typed: &str, wanted: &str| {
        keys.write_all(typed.as_bytes()).unwrap();
        while !parser.screen().contents().contains(wanted) {
            let bytes = output.recv_timeout(PATIENCE);
            parser.process(&bytes.unwrap_or_else(|_| panic!("{}", parser.screen().contents())));
        }
    };
    after("", "< Qipan >");
    // Down to "You play", right to the second side, down to "Bot", and right.
    after("\x1b[B\x1b[B\x1b[C\x1b[B\x1b[C", "< nimble >");
    after("\r", "nimble forfeits");
    after("\x03", "tests/bots.rs");
    assert!(child.wait().unwrap().success());
}

fn an_empty_launcher_says_that_it_has_no_game() {
    for command in ["", "play gomoku", "web --no-open --port 0", "bench"] {
        assert_has(&run_as("empty", command, "", 1).1, "this program has no game");
    }
    assert_eq!(run_as("empty", "games", "", 0).0, "");
    assert_has(&run_as("empty", "--help", "", 0).0, "qipan play GAME");
}

fn a_launcher_with_only_its_authors_game_knows_of_no_other() {
    let printed = |arguments, input| run_as("alone", arguments, input, 0).0;
    for command in ["games", "bench"] {
        let lines = printed(command, "");
        assert!(lines.starts_with("nim ") && lines.lines().count() == 1, "{lines}");
    }
    let help = printed("--help", "");
    assert!(
        help.contains("qipan play nim") && !help.contains("xiangqi") && !help.contains("gomoku")
    );
    for protocol in ["uci", "ugi"] {
        let dialogue = format!("{protocol}\nposition startpos moves 3 1\ngo nodes 5000\nisready\n");
        assert_has(&run_as("alone", "", &format!("{dialogue}go nodes 1\n"), 0).0, "bestmove 2");
    }
    assert_has(&printed("", "START 15\n"), "ERROR");
    assert_has(&run_as("alone", "play gomoku", "", 1).1, "(known: nim)");
}

macro_rules! named {
    ($($test:ident,)*) => { [$((stringify!($test), $test as fn())),*] };
}

fn main() -> ExitCode {
    if let Ok(kind) = std::env::var(IS_LAUNCHER) {
        return launcher(&kind).run();
    }
    let tests = named![
        the_template_is_short_and_beats_chance,
        the_template_keeps_to_its_budget_and_tells_of_its_progress,
        a_bot_plays_analyses_reviews_and_is_an_engine,
        a_bot_that_fails_forfeits_and_says_why,
        a_bad_name_or_option_is_refused_with_what_there_is,
        bots_are_listed_with_their_games_and_options,
        a_save_opens_in_a_program_that_lacks_its_bot,
        a_game_with_no_evaluation_is_searched_by_mcts,
        the_menu_offers_a_bot_and_outlives_its_panic,
        an_empty_launcher_says_that_it_has_no_game,
        a_launcher_with_only_its_authors_game_knows_of_no_other,
    ];
    let filter = std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    let mut status = ExitCode::SUCCESS;
    for (name, test) in tests.into_iter().filter(|test| test.0.contains(&filter)) {
        let passed = std::panic::catch_unwind(test).is_ok();
        println!("test {name} ... {}", if passed { "ok" } else { "FAILED" });
        status = if passed { status } else { ExitCode::FAILURE };
    }
    status
}
