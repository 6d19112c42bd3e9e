//! Every kind of turn in the searches, undo, records and review.

use qipan::{BySide, Limits, Report, Side};
use qipan_record::{Output, Source};
use qipan_session::{Command, Job, Seat, Session, Setup, Severity, Worker};

use crate::REGISTRY;

const GAMES: [&str; 6] =
    ["hex:size=5", "morris", "kalah", "dots_and_boxes:size=3", "draughts", "minishogi"];

fn session(game: &str, players: [&str; 2], moves: &str) -> Session {
    let mut setup = Setup::new(game);
    setup.players = BySide::from_fn(|side| players[side.index()].parse().unwrap());
    let mut record = setup.record();
    REGISTRY.play_on(&mut record, &Vec::from_iter(moves.split_whitespace()), None).unwrap();
    Session::new(&REGISTRY, record, 1).unwrap()
}

/// Lets the computer do all that it is asked.
fn think(session: &mut Session) {
    let mut worker = Worker::new(&REGISTRY);
    while let Some(job) = session.job().cloned() {
        let report = worker.run(&job, &Limits::default(), &mut |_| {}).unwrap();
        session.handle(Command::Answer { job: job.id, report }).unwrap();
    }
}

fn analyse(game: &str, player: &str, moves: &str) -> Report<String> {
    let seat = Seat::new(game.into(), None, player.parse().unwrap(), 1);
    let job = Job::new(seat, moves.split_whitespace().map(String::from).collect());
    Worker::new(&REGISTRY).run(&job, &Limits::default(), &mut |_| {}).unwrap()
}

#[test]
fn a_search_beats_chance_and_its_game_is_saved_whole() {
    for game in GAMES {
        let mut session = session(game, ["mcts:simulations=40", "random"], "");
        think(&mut session);
        assert_eq!(session.snapshot().outcome.unwrap().winner, Some(Side::First), "{game}");

        let (json, mut output) = (REGISTRY.format("json").unwrap(), Output::default());
        REGISTRY.write(session.record(), json, &mut output).unwrap();
        let source = Source::new(output.finish(json).into(), None);
        let read = REGISTRY.read(&source).unwrap().next().unwrap();
        assert_eq!(&REGISTRY.check_read(read).unwrap().whole().unwrap(), session.record());
    }
}

/// Two by two boxes is a win for the first side. So is Hex, until the pie rule hands it over.
#[test]
fn both_searches_solve_small_boards() {
    for player in ["alphabeta:depth=12", "mcts:simulations=2000000"] {
        assert!(analyse("hex:size=3,swap=off", player, "").score.is_win(), "{player}");
        assert!(analyse("hex:size=3", player, "").score.is_loss(), "{player}");
        assert_eq!(analyse("hex:size=3", player, "b2").best(), "swap", "{player}");
        // The fourth side of a box, and then another move.
        let report = analyse("dots_and_boxes:size=2", player, "b1 a2 c2 d1 e2 a4");
        assert!(
            report.score.is_win() && ["b3", "d3"].contains(&report.best().as_str()),
            "{player}: {report:?}"
        );
    }
    assert!(analyse("dots_and_boxes:size=2", "alphabeta:depth=12", "").score.is_win());
}

#[test]
fn both_searches_find_a_mate_by_a_drop() {
    let position = Some("p3k/5/3S1/5/K4[G] w".to_owned());
    for player in ["alphabeta:depth=3", "mcts:simulations=2000"] {
        let seat = Seat::new("minishogi".into(), position.clone(), player.parse().unwrap(), 1);
        let found = Worker::new(&REGISTRY).run(
            &Job::new(seat, Vec::new()),
            &Limits::default(),
            &mut |_| {},
        );
        let report = found.unwrap();
        assert!(["G@d4", "G@e4"].contains(&report.best().as_str()), "{player}: {report:?}");
        assert_eq!(report.score.plies_to_end(), Some(1));
    }
}

#[test]
fn a_game_with_no_evaluation_is_not_said_to_be_played_by_alpha_beta() {
    let form = REGISTRY.form(REGISTRY.games().next().unwrap());
    let search = form.seat.iter().find(|field| field.key.ends_with("Search")).unwrap();
    assert_eq!(Vec::from_iter(search.choices.iter().map(|it| it.1.to_string())), ["Monte Carlo"]);
}

#[test]
fn undo_stops_at_each_move_of_a_person_who_moved_twice() {
    let mut session = session("kalah", ["human", "random"], "c1 f1");
    think(&mut session);
    for left in [1, 0] {
        session.handle(Command::Undo).unwrap();
        assert_eq!((session.snapshot().ply, session.snapshot().turn), (left, Side::First));
    }
}

#[test]
fn a_review_blames_the_side_that_erred_and_not_the_one_that_moves_again() {
    // Red could take two boxes and win, but offers them. Blue then moves five times running.
    let moves = "b1 a2 c2 d1 e2 a4 b5 b3 d3 c4 e4 d5";
    let mut session = session("dots_and_boxes:size=2", ["human", "human"], moves);
    session
        .handle(Command::Review { player: Some("alphabeta:depth=12".parse().unwrap()) })
        .unwrap();
    think(&mut session);
    let review = session.review().unwrap();
    let late = Vec::from_iter(
        review.mistakes.iter().filter(|it| it.ply > 6).map(|it| (it.ply, it.side, it.severity)),
    );
    assert_eq!(late, [(7, Side::First, Severity::Blunder)]);
    assert_eq!(review.chances[6..=7], [Some(1.0), Some(0.0)]);
}
