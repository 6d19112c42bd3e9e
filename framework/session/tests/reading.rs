//! What a person does in a game that is opened, finished or studied leaves that game as it was.

use qipan_core::{BySide, Limits, Rng, Side};
use qipan_record::{Record, Source, Tree};
use qipan_session::{Command, Registry, Session, Setup, Worker};
use qipan_tictactoe::TicTacToe;
use qipan_xiangqi::Xiangqi;

const PGN: &str = r#"[Event "Club night"] [Red "Ann"] [Black "Bo"] [Result "0-1"]
    {From the club's book.} 1. h2e2 h9g7 {Solid.} (1... h7e7 {The same cannon.} 2. h0g2)
    2. h0g2 i9h9 3. i0h0 g6g5 {Red gave up.} 0-1"#;

fn registry() -> Registry {
    Registry::default().with::<TicTacToe>().with::<Xiangqi>().with_formats(qipan_xiangqi::formats())
}

fn read(text: &str) -> Record {
    let (registry, source) = (registry(), Source::new(text.into(), None));
    let game = registry.read(&source).unwrap().next().unwrap();
    registry.check_read(game).unwrap().whole().unwrap()
}

fn opened(record: Record) -> Session {
    let mut session = Session::new(&registry(), record, 1).unwrap();
    session.handle(Command::Read).unwrap();
    session
}

fn between(first: &str, second: &str, moves: &str) -> Session {
    let mut setup = Setup::new("tictactoe");
    setup.players = BySide::new(first.parse().unwrap(), second.parse().unwrap());
    let mut record = setup.record();
    record.play_on(Tree::ROOT, moves.split(' '));
    Session::new(&registry(), record, 1).unwrap()
}

fn play(text: &str) -> Command {
    Command::Play { text: text.into() }
}

fn obey<const N: usize>(session: &mut Session, commands: [Command; N]) {
    commands.into_iter().for_each(|command| session.handle(command).unwrap());
}

fn main_line(session: &Session) -> String {
    session.record().main_line().collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_holds(now: &Record, original: &Record) {
    assert!(now.main_line().eq(original.main_line()));
    let about = |it: &Record| (it.tags.clone(), it.resigned, it.players.clone());
    assert_eq!(about(now), about(original));
    let nodes = original.tree.lines().into_iter().flat_map(|line| line.nodes);
    for node in nodes.chain([Tree::ROOT]) {
        let moves = original.tree.path(node).into_iter().map(|it| original.tree.text(it));
        let same = now.tree.find(Tree::ROOT, moves).unwrap();
        assert_eq!(now.tree.comment(same), original.tree.comment(node));
    }
}

#[test]
fn nothing_but_playing_on_changes_an_opened_game() {
    let mut resigned = read(&PGN.replace("0-1", "*"));
    (resigned.resigned, resigned.players) =
        (Some(Side::First), Some(BySide::new("human".into(), "easy".into())));
    let mut unfinished = resigned.clone();
    unfinished.resigned = None;
    for (seed, original) in (0..30).zip([read(PGN), resigned, unfinished].iter().cycle()) {
        let (mut rng, mut session) = (Rng::new(seed), opened(original.clone()));
        let mut worker = Worker::new(&registry());
        for _ in 0..60 {
            let (legal, side) = (session.snapshot().legal, Side::BOTH[rng.below(2)]);
            let command = match rng.below(16) {
                0 | 1 => Command::Undo,
                2 | 3 => Command::Redo,
                4 => Command::GoTo { ply: rng.below(9) },
                5 => Command::GoToReviewed { ply: rng.below(9) },
                6 => Command::NextVariation,
                7 => [Command::Resign, Command::Concede { side }][rng.below(2)].clone(),
                8 => Command::Seat { side, player: "easy".parse().unwrap() },
                9 => Command::Review { player: Some("level:1".parse().unwrap()) },
                10 => Command::Pause { paused: false },
                11 => {
                    let (before, bookmark) = (session.snapshot(), session.bookmark());
                    session = Session::new(&registry(), session.record().clone(), 2).unwrap();
                    session.return_to(bookmark).unwrap();
                    assert_eq!(session.snapshot(), before);
                    continue;
                }
                _ if legal.is_empty() => continue,
                _ => play(&legal[rng.below(legal.len())].text),
            };
            let review = session.review().filter(|_| !matches!(command, Command::Review { .. }));
            let _ = session.handle(command);
            while let Some(job) = session.job() {
                assert!(!job.is_move);
                let report = worker.run(job, &Limits::default(), &mut |_| {}).unwrap();
                session.handle(Command::Answer { job: job.id, report }).unwrap();
            }
            assert_holds(session.record(), original);
            assert!(review.is_none_or(|it| it.chances == session.review().unwrap().chances));
        }
    }
}

#[test]
fn playing_on_drops_the_result_and_keeps_the_moves() {
    let mut session = opened(read(PGN));
    obey(&mut session, [Command::GoTo { ply: 3 }]);
    let question = session.snapshot().playing_on().unwrap();
    assert!(question.words.to_string().contains("result is dropped"));
    obey(&mut session, [question.answers[0].1.clone(), play("b9c7")]);
    assert_eq!(
        (main_line(&session), session.record().result()),
        ("h2e2 h9g7 h0g2 b9c7".into(), None)
    );
    assert!(session.job().unwrap().is_move && session.snapshot().moves[3].alternatives == 1);
}

#[test]
fn a_variation_is_made_the_main_line_to_its_end() {
    let mut session = opened(read(PGN));
    obey(&mut session, [Command::GoTo { ply: 2 }, Command::NextVariation, Command::MakeMainLine]);
    assert_eq!((main_line(&session), session.record().result()), ("h2e2 h7e7 h0g2".into(), None));
    assert!(session.is_reading() && session.snapshot().ply == 2);
}

#[test]
fn looking_back_in_a_finished_game_never_changes_its_result() {
    let mut session = between("human", "human", "a1 b1 a2 b2 a3");
    let original = session.record().clone();
    obey(&mut session, [Command::GoTo { ply: 4 }, play("c3"), play("b3")]);
    assert_eq!(session.snapshot().outcome.unwrap().winner, Some(Side::Second));
    obey(&mut session, [Command::Undo, Command::Undo, Command::Undo, Command::Redo]);
    assert_eq!(session.handle(Command::Resign).unwrap_err().to_string(), "the game is over");
    obey(&mut session, [Command::GoTo { ply: 5 }, Command::Undo]);
    assert_holds(session.record(), &original);
}

#[test]
fn looking_back_in_a_game_in_play_cuts_nothing() {
    let mut session = between("human", "easy", "a1 b1 a2 b2");
    obey(&mut session, [Command::GoTo { ply: 2 }, Command::Undo, Command::Redo, Command::Redo]);
    assert_eq!((session.snapshot().ply, main_line(&session)), (3, "a1 b1 a2 b2".into()));
    obey(&mut session, [Command::Analyse { on: true }, play("a3"), Command::Resign]);
    assert_eq!(main_line(&session), "a1 b1 a2 b2");
    assert_eq!(session.snapshot().outcome.unwrap().winner, Some(Side::Second));
}

#[test]
fn either_of_two_people_can_resign() {
    let mut session = between("human", "human", "a1 b1");
    let answers = session.snapshot().resigning().unwrap().answers;
    assert_eq!(answers[1].0.to_string(), "O resigns");
    obey(&mut session, [answers[1].1.clone()]);
    assert_eq!(session.snapshot().outcome.unwrap().winner, Some(Side::First));

    let refusal = between("human", "easy", "a1 b1").handle(Command::Concede { side: Side::Second });
    assert_eq!(refusal.unwrap_err().to_string(), "only a person can resign");
}
