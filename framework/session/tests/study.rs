//! Hints, analysis and reviews.

use qipan_core::{Language, Limits, Score, Side};
use qipan_gomoku::Gomoku;
use qipan_record::{Record, Tree};
use qipan_session::{Command, Registry, Session, Severity, Worker, words};
use qipan_tictactoe::TicTacToe;
use qipan_xiangqi::Xiangqi;

fn open(game: &str, position: Option<&str>, moves: &str) -> Session {
    let mut record = Record::new(game);
    record.position = position.map(String::from);
    record.play_on(Tree::ROOT, moves.split_whitespace());
    let registry = Registry::default().with::<TicTacToe>().with::<Gomoku>().with::<Xiangqi>();
    Session::new(&registry, record, 1).unwrap()
}

/// Gives `command`, and does all the thinking that follows from it.
fn obey(session: &mut Session, command: Command) {
    session.handle(command).unwrap();
    let mut worker = Worker::new(session.registry());
    while let Some(job) = session.job() {
        let report = worker.run(job, &Limits::default().nodes(20_000), &mut |_| {}).unwrap();
        session.handle(Command::Answer { job: job.id, report }).unwrap();
    }
}

#[test]
fn a_hint_gives_its_reason_where_there_is_one() {
    for (game, position, moves, expected) in [
        ("gomoku", None, "h8 g8 i8 a1 j8 a3 k8", "l8, blocks a four"),
        ("gomoku", None, "h8 a1 i8 a15 j8 o1", ", wins in 3"),
        ("gomoku", None, "h8 h9 i8 i10 j8", ", blocks an open three"),
        ("tictactoe", None, "a1 b2 a2", "a3, any other move loses at once"),
        ("xiangqi", Some("r1bakab2/9/9/7n1/9/9/9/4B4/9/3AKABR1 w"), "", "h0h6, wins a horse"),
        ("gomoku", None, "", "Hint: h8"),
    ] {
        let mut session = open(game, position, moves);
        obey(&mut session, Command::Hint);
        let hint = words::hint(&session.snapshot()).unwrap().to_string();
        assert!(hint.ends_with(expected), "{hint} after {moves}");
    }
}

#[test]
fn analysis_gives_three_lines_and_follows_the_position_on_show() {
    let mut session = open("tictactoe", None, "a1 b1 b2 c3");
    obey(&mut session, Command::Analyse { on: true });
    let analysis = session.snapshot().analysis.unwrap();
    let mut firsts: Vec<_> =
        analysis.lines.iter().map(|it| (it.moves[0].text.as_str(), it.score)).collect();
    firsts[..2].sort();
    assert_eq!(firsts[..2], [("a2", Score::win_in(3)), ("a3", Score::win_in(3))]);
    assert!(firsts[2].1 < Score::win_in(3) && analysis.chances == Some(1.0));
    assert!(!session.snapshot().thinking && session.record().main_line().count() == 4);

    obey(&mut session, Command::GoTo { ply: 0 });
    assert_eq!(session.snapshot().analysis.unwrap().chances, Some(0.5));
    obey(&mut session, Command::Analyse { on: false });
    assert_eq!(session.snapshot().analysis, None);
}

#[test]
fn a_review_finds_the_losing_move_and_annotates_a_copy() {
    let mut session = open("tictactoe", None, "a1 b1 b2 c3 a3 a2 c1");
    let original = session.record().clone();
    obey(&mut session, Command::Review { player: None });
    let review = session.review().unwrap();
    assert_eq!(review.chances, [0.5, 0.5, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0].map(Some));
    let [mistake] = &review.mistakes[..] else { panic!("{review:?}") };
    assert_eq!((mistake.ply, mistake.side, mistake.severity), (2, Side::Second, Severity::Blunder));
    assert_eq!(mistake.better[0].text, "b2");

    let copy = session.annotated(Language::English);
    assert!(*session.record() == original && copy.main_line().eq(original.main_line()));
    let replies = copy.tree.children(copy.tree.next(Tree::ROOT).unwrap());
    assert!(copy.tree.comment(replies[0]).starts_with("b1?? Blunder: 50% to 0%. Better: b2"));
    assert_eq!(copy.tree.text(replies[1]), "b2");

    obey(&mut session, Command::GoTo { ply: 1 });
    obey(&mut session, Command::Play { text: "b2".into() });
    assert_eq!(session.review(), None, "it was of another line");
}

#[test]
fn studying_pauses_a_computer_that_is_to_move() {
    let player = "mcts:style=textbook".parse().unwrap();
    for study in [Command::Review { player: None }, Command::Watch { player, seed: 1, steps: 5 }] {
        let mut session = open("tictactoe", None, "a1");
        let seat = Command::Seat { side: Side::Second, player: "easy".parse().unwrap() };
        session.handle(seat).unwrap();
        obey(&mut session, study);
        assert!(session.snapshot().paused && session.snapshot().ply == 1);
        assert!(session.review().is_some() || session.take_watched().unwrap().nodes == 5);
    }
}

#[test]
fn changing_the_level_while_looking_back_leaves_the_game_whole() {
    let mut session = open("tictactoe", None, "a1 b1 b2 c3");
    let seat = |level: &str| Command::Seat { side: Side::Second, player: level.parse().unwrap() };
    for command in [seat("easy"), Command::GoTo { ply: 1 }, seat("hard")] {
        obey(&mut session, command);
    }
    assert!(session.record().main_line().eq(["a1", "b1", "b2", "c3"]));
}
