//! The session, driven as a front-end and its host would.

use qipan_core::{BySide, Cell, Limits, Side};
use qipan_record::{Record, Tree};
use qipan_session::{Command, Job, Registry, Session, Setup, Worker};
use qipan_tictactoe::TicTacToe;
use qipan_xiangqi::Xiangqi;

fn registry() -> Registry {
    Registry::default().with::<TicTacToe>().with::<Xiangqi>()
}

fn start(game: &str, first: &str, second: &str) -> Session {
    let mut setup = Setup::new(game);
    setup.players = BySide::new(first.parse().unwrap(), second.parse().unwrap());
    Session::new(&registry(), setup.record(), 1).unwrap()
}

fn answer(job: &Job) -> Command {
    let report = Worker::new(&registry()).run(job, &Limits::default(), &mut |_| {}).unwrap();
    Command::Answer { job: job.id, report }
}

fn let_computer_move(session: &mut Session) {
    session.handle(answer(session.job().unwrap())).unwrap();
}

fn play(session: &mut Session, moves: &str) {
    moves.split(' ').for_each(|text| session.handle(Command::Play { text: text.into() }).unwrap());
}

fn refusal(session: &mut Session, command: Command) -> String {
    let before = session.snapshot();
    let reason = session.handle(command).unwrap_err().to_string();
    assert_eq!(session.snapshot(), before);
    reason
}

fn main_line(session: &Session) -> String {
    session.record().main_line().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_persons_move_shows_before_the_computer_answers_and_no_other_lands_meanwhile() {
    let mut session = start("tictactoe", "human", "hard");
    play(&mut session, "B2");
    let snapshot = session.snapshot();
    assert!(snapshot.thinking && snapshot.legal.is_empty());
    assert_eq!((snapshot.last_move, main_line(&session)), (vec![Cell::new(1, 1)], "b2".into()));
    assert_eq!(
        refusal(&mut session, Command::Play { text: "a1".into() }),
        "it is the computer's move"
    );
}

#[test]
fn an_answer_to_a_job_that_was_undone_is_dropped() {
    let mut session = start("tictactoe", "human", "hard");
    play(&mut session, "b2");
    let stale = answer(session.job().unwrap());
    session.handle(Command::Undo).unwrap();
    session.handle(stale.clone()).unwrap();
    assert_eq!((main_line(&session), session.job()), (String::new(), None));

    play(&mut session, "b2");
    session.handle(stale).unwrap();
    assert_eq!(main_line(&session), "b2");
}

#[test]
fn against_the_computer_undo_and_redo_go_to_the_persons_turn() {
    let mut session = start("tictactoe", "hard", "human");
    let_computer_move(&mut session);
    assert_eq!(refusal(&mut session, Command::Undo), "there is nothing to undo");
    assert!(!session.snapshot().can_undo);
    while let Some(mv) = session.snapshot().legal.pop() {
        play(&mut session, &mv.text);
        let_computer_move(&mut session);
    }
    let end = session.snapshot();
    assert_eq!(end.outcome.as_ref().unwrap().winner, Some(Side::First));

    session.handle(Command::Undo).unwrap();
    let undone = session.snapshot();
    assert!(undone.can_undo && undone.can_redo && !end.can_redo);
    assert_eq!(
        (undone.turn, undone.ply, undone.outcome, undone.thinking),
        (Side::Second, end.ply - 2, None, false)
    );
    session.handle(Command::Redo).unwrap();
    assert_eq!((session.snapshot().view, session.snapshot().outcome), (end.view, end.outcome));
    assert_eq!(refusal(&mut session, Command::Redo), "there is nothing to redo");
}

#[test]
fn between_people_undo_takes_one_ply_and_keeps_it_as_a_variation() {
    let mut session = start("tictactoe", "human", "human");
    play(&mut session, "b2 a1 c3");
    session.handle(Command::Undo).unwrap();
    session.handle(Command::Undo).unwrap();
    assert_eq!(main_line(&session), "b2");
    play(&mut session, "b1");
    assert_eq!(
        (main_line(&session), session.snapshot().moves[1].alternatives),
        ("b2 b1".into(), 1)
    );

    session.handle(Command::NextVariation).unwrap();
    let shown: Vec<String> = session.snapshot().moves.into_iter().map(|mv| mv.text).collect();
    assert_eq!((shown.join(" "), main_line(&session)), ("b2 a1 c3".into(), "b2 b1".into()));
}

#[test]
fn undo_pauses_two_computers() {
    let mut session = start("tictactoe", "random", "random");
    let_computer_move(&mut session);
    session.handle(Command::Undo).unwrap();
    assert_eq!(session.job(), None);
    session.handle(Command::Pause { paused: false }).unwrap();
    assert!(session.job().is_some());
}

#[test]
fn looking_back_holds_the_computer_and_changes_nothing() {
    let mut session = start("tictactoe", "human", "hard");
    play(&mut session, "b2");
    let record = session.record().clone();
    session.handle(Command::GoTo { ply: 0 }).unwrap();
    assert_eq!((session.job(), session.record()), (None, &record));
    session.handle(Command::GoTo { ply: usize::MAX }).unwrap();
    assert!(session.job().is_some());
}

#[test]
fn the_person_resigns_even_on_the_computers_turn_and_may_think_again() {
    let mut session = start("xiangqi", "hard", "human");
    session.handle(Command::Resign).unwrap();
    assert_eq!(
        (session.snapshot().outcome.unwrap().winner, session.job()),
        (Some(Side::First), None)
    );
    assert_eq!(refusal(&mut session, Command::Resign), "the game is over");

    let reopened = Session::new(&registry(), session.record().clone(), 2).unwrap();
    assert_eq!(reopened.snapshot(), session.snapshot());
    session.handle(Command::Undo).unwrap();
    assert!(session.snapshot().outcome.is_none() && session.job().is_some());
}

#[test]
fn a_verdict_by_rule_stops_play_but_not_a_record() {
    let rounds = "h0g2 h9g7 g2h0 g7h9 h0g2 h9g7 g2h0 g7h9";
    let mut session = start("xiangqi", "human", "human");
    play(&mut session, rounds);
    assert_eq!(refusal(&mut session, Command::Play { text: "h2e2".into() }), "the game is over");

    let mut record = Record::new("xiangqi");
    record.play_on(Tree::ROOT, rounds.split(' ').chain(["h2e2"]));
    session.handle(Command::Load { record }).unwrap();
    assert_eq!((session.snapshot().ply, session.snapshot().outcome), (9, None));
}

#[test]
fn a_hint_is_shown_and_not_played() {
    let mut session = start("tictactoe", "human", "human");
    play(&mut session, "a1 b1 a2 b2");
    session.handle(Command::Hint).unwrap();
    let_computer_move(&mut session);
    assert_eq!((session.snapshot().hint.unwrap().text, session.snapshot().ply), ("a3".into(), 4));
}

#[test]
fn clicks_that_are_no_move_are_explained() {
    let mut session = start("xiangqi", "human", "human");
    let explain = |cells: &[Cell]| Command::Explain { cells: cells.into() };
    assert_eq!(
        refusal(&mut session, explain(&[Cell::new(1, 0), Cell::new(3, 1)])),
        "the horse's leg is blocked"
    );
    assert_eq!(
        refusal(&mut session, explain(&[Cell::new(200, 200)])),
        "there is no such move here"
    );
}

#[test]
fn a_bad_move_is_cut_out_and_no_variation_takes_its_place() {
    let mut record = Record::new("TicTacToe");
    let centre = record.tree.add(Tree::ROOT, "B2");
    record.tree.add(centre, "b2");
    let corner = record.tree.add(centre, "a1");
    record.tree.add(corner, "z9");

    let mut session = start("xiangqi", "human", "human");
    let message = refusal(&mut session, Command::Load { record: record.clone() });
    assert_eq!(message, "move 2 (ply 2), \"b2\": that square is taken");
    let checked = registry().check(record).unwrap();
    assert_eq!(checked.record.main_line().collect::<Vec<_>>(), ["b2"]);
    assert_eq!(
        checked.trimmed[0].to_string(),
        "move 3 (ply 3) of a variation, \"z9\": there is no such move here"
    );
}
