//! Hints, analysis and reviews.

use qipan_core::{Budget, Language, Limits, Report, Score, Side};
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
        ("gomoku", None, "h8 g8 i8 i9 j8 j7 k8", "l8, blocks a four"),
        ("gomoku", None, "h8 a1 i8 a15 j8 o1", ", Black wins in 2"),
        ("gomoku", None, "h8 h9 i8 i10 j8", ", blocks an open three"),
        ("tictactoe", None, "a1 b2 a2", "a3, any other move loses at once"),
        ("xiangqi", Some("r1bakab2/9/9/7n1/9/9/9/4B4/9/3AKABR1 w"), "", "h0h6, wins a horse"),
        ("gomoku", None, "", "Hint: h8"),
        ("gomoku", None, "h8 a1 i8 a15 j8 o1 k8", ", but Black wins in 1 whatever is played"),
        ("xiangqi", None, "h2e2 h9g7 h0g2 i9h9 i0h0 h7i7 h0h9", "g7h9, recaptures"),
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
    let tried = session.review().unwrap();
    assert_eq!((tried.shared_plies, tried.mistakes), (1, review.mistakes));
    obey(&mut session, Command::GoToReviewed { ply: 2 });
    assert_eq!(session.snapshot().moves[1].text, "b1");

    obey(&mut session, Command::NextVariation);
    obey(&mut session, Command::PlayOn { opponent: None });
    assert_eq!(session.review(), None, "it was of another line");
}

/// Answers the job in hand as if a search had found `line` to be worth `score`.
fn report(session: &mut Session, line: &str, score: Score) {
    let line = line.split(' ').map(String::from).collect();
    let report = Report::new(line, score, 1, &Budget::start(&Limits::default()));
    session.handle(Command::Answer { job: session.job().unwrap().id, report }).unwrap();
}

#[test]
fn a_hint_claims_only_what_its_own_move_gains() {
    let quiet = "r3kabr1/4a4/c1n1b3n/p5p1p/2p1C4/9/P1P1N1PcP/C5N2/9/1RBAKABR1 b";
    let horse = "3k5/9/9/2r1c4/9/3N5/9/9/9/5K3 w";
    let rooks = "3k5/9/2r1r4/9/9/9/9/9/2R6/5K3 w";
    for (position, line, expected) in [
        (quiet, "a9d9 b0b6 h3e3 f0e1 a6a5", "Hint: a9d9"),
        (horse, "d4c6 d9e9 f0f1", "Hint: d4c6, wins a chariot"),
        (horse, "d4c6", "Hint: d4c6, takes a chariot"),
        (&horse.replace("2r1c4", "2r1r4"), "d4c6 e6c6 f0f1 d9d8", "takes a chariot for a horse"),
        (rooks, "c1c7 e7c7 f0f1 d9d8", "Hint: c1c7, trades a chariot"),
    ] {
        let mut session = open("xiangqi", Some(position), "");
        session.handle(Command::Hint).unwrap();
        report(&mut session, line, Score::new(50));
        let hint = words::hint(&session.snapshot()).unwrap().to_string();
        assert!(hint.ends_with(expected), "{hint} for {line}");
    }
}

#[test]
fn a_verdict_does_not_outlive_its_position() {
    let mut session = open("tictactoe", Some("xx1/oo1/3 x"), "");
    let said = |session: &Session| words::search(&session.snapshot()).map(|it| it.to_string());
    obey(&mut session, Command::Hint);
    assert!(said(&session).unwrap().starts_with("X wins in 1,"));
    obey(&mut session, Command::Play { text: "a1".into() });
    assert_eq!(said(&session), None);

    let mut session = open("tictactoe", None, "a1 b1 b2 c3");
    session.handle(Command::Seat { side: Side::First, player: "hard".parse().unwrap() }).unwrap();
    report(&mut session, "a3 a2 c1", Score::win_in(3));
    assert!(said(&session).unwrap().starts_with("X wins in 1,"), "one of its two is played");
}

#[test]
fn a_verdict_names_the_winner_and_counts_its_moves() {
    let mut session = open("tictactoe", None, "a1 b1 b2");
    obey(&mut session, Command::Analyse { on: true });
    let lines = session.snapshot().analysis.unwrap().lines;
    let words: Vec<String> = lines.iter().map(|it| it.words.to_string()).collect();
    assert_eq!(words, ["X wins in 2", "X wins in 1", "X wins in 1"]);
    assert_eq!(words::score(-Score::DECISIVE).to_string(), "losing, not proved");

    let foul = open("gomoku:rule=renju", None, "f8 a1 g8 a15 h9 o1 h10 o15 h8").snapshot();
    assert_eq!(words::headline(&foul).to_string(), "White wins: double three, a foul by Black");
}

#[test]
fn a_position_is_worth_at_least_what_the_move_played_achieves() {
    let mut session = open("xiangqi", None, "h2e2 h9g7");
    session.handle(Command::Review { player: None }).unwrap();
    report(&mut session, "h0g2", Score::win_in(9));
    report(&mut session, "b9c7", Score::loss_in(10));
    report(&mut session, "c3c4", Score::new(-20));
    let review = session.review().unwrap();
    assert_eq!((review.chances, review.mistakes), (vec![Some(1.0); 3], Vec::new()));
}

#[test]
fn a_second_review_replaces_the_notes_of_the_first_and_keeps_a_persons() {
    let mut session = open("tictactoe", None, "a1 b1 b2 c3 a3 a2 c1");
    obey(&mut session, Command::Review { player: None });
    let mut record = session.annotated(Language::Chinese);
    let line: Vec<_> = record.tree.continuation(Tree::ROOT).collect();
    record.tree.add_comment(line[1], "What was I thinking? Mistake: my own.");
    record.tree.add_comment(line[2], "b2? Mistake: 90% to 65%. Better: a2");
    obey(&mut session, Command::Load { record });
    obey(&mut session, Command::Review { player: None });

    let tree = session.annotated(Language::English).tree;
    let [own, note] = tree.comment(line[1]).lines().collect::<Vec<_>>()[..] else { panic!() };
    assert_eq!((own, tree.comment(line[2])), ("What was I thinking? Mistake: my own.", ""));
    assert!(note.starts_with("b1?? Blunder: 50% to 0%. Better: b2"));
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
