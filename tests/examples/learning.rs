//! The hints that are learned from rules alone.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use qipan::alphabeta::{AlphaBeta, Settings};
use qipan::eval::{Judge, Learned, Network};
use qipan::players::{Player, PlayerSpec};
use qipan::testkit::{play, play_from};
use qipan::{
    Game, GameInfo, Gesture, Limits, MoveList, Options, Outcome, Playable, Rating, Side, Tactics,
    View,
};
use qipan_learn::{Plan, Summary, learn};

use crate::breakthrough::Breakthrough;
use crate::draughts::Draughts;
use crate::hex::Hex;
use crate::minishogi::Minishogi;

/// A game with its rules and its view, and nothing else.
#[derive(Clone)]
struct Bare<G>(G);

impl<G: Game> Game for Bare<G> {
    type Move = G::Move;
    type Undo = G::Undo;

    fn turn(&self) -> Side {
        self.0.turn()
    }

    fn legal_moves(&self, moves: &mut MoveList<G::Move>) {
        self.0.legal_moves(moves);
    }

    fn apply(&mut self, mv: G::Move) -> G::Undo {
        self.0.apply(mv)
    }

    fn undo(&mut self, mv: G::Move, undo: G::Undo) {
        self.0.undo(mv, undo);
    }

    fn outcome(&self) -> Option<Outcome> {
        self.0.outcome()
    }
}

impl<G: Game> Tactics for Bare<G> {}

impl<G: Playable> Playable for Bare<G> {
    fn info() -> GameInfo {
        G::info()
    }

    fn start(options: &Options) -> Self {
        Bare(G::start(options))
    }

    fn view(&self) -> View {
        self.0.view()
    }

    fn gesture(&self, mv: G::Move) -> Gesture {
        self.0.gesture(mv)
    }
}

/// The last weights of a short run.
fn learned<G: Playable>(options: &str, rounds: usize, games: usize) -> Judge<G> {
    run(options, rounds, games, None).0
}

fn run<G: Playable>(
    options: &str,
    rounds: usize,
    games: usize,
    install: Option<&Path>,
) -> (Judge<G>, Summary) {
    let folder = tempfile::tempdir().unwrap();
    let mut plan = Plan::new(folder.path());
    (plan.rounds, plan.games, plan.nodes) = (Some(rounds), games, 100);
    (plan.match_games, plan.threads, plan.width) = (20, 2, Some(32));
    let options = G::info().options_of(&format!("{}{options}", G::info().name)).unwrap();
    plan.install = install.map(Into::into);
    let summary = learn::<G>(&options, &plan, &|_| {}).unwrap();
    let bytes = fs::read(folder.path().join(format!("round-{rounds:04}.weights"))).unwrap();
    (Judge::new(Network::read(&bytes).unwrap(), &G::start(&options)).unwrap(), summary)
}

/// The legal moves with their ratings, by their texts.
fn rated<G: Playable>(game: &G, judge: &Judge<G>) -> Vec<(String, Rating)> {
    let (mut learned, moves) =
        (Learned::new(game.clone(), Some(judge.clone())), MoveList::legal(game));
    let mut rated = Vec::from_iter(
        moves.iter().map(|&mv| (game.move_text(mv), learned.rate(mv, false).unwrap())),
    );
    rated.sort_by(|one, other| one.0.cmp(&other.0));
    rated
}

fn forcing<G: Playable>(game: &G, judge: &Judge<G>) -> Vec<String> {
    rated(game, judge).into_iter().filter(|it| it.1.is_forcing).map(|it| it.0).collect()
}

#[test]
fn captures_and_promotions_are_forcing_and_a_marked_check_is_a_threat() {
    let judge = learned::<Minishogi>("", 1, 10);
    let at = |position: &str| play_from::<Minishogi>("", position, "");
    assert_eq!(forcing(&at("4k/P4/2s2/5/K1R2[G] w"), &judge), ["a4a5+", "c1c3"]);
    let is_threatened = |position| Learned::new(at(position), Some(judge.clone())).under_threat();
    assert!(is_threatened("4k/5/5/5/K3R b") && !is_threatened("4k/5/5/5/K2R1 b"));

    // The game has no key, so its view stands in, with the hands and the side to move.
    let keys = ["[] w", "[] b", "[P] w", "[p] w"].map(|rest| {
        Learned::new(at(&format!("4k/5/5/5/K4{rest}")), Some(judge.clone())).key().unwrap()
    });
    assert!((1..4).all(|place| !keys[..place].contains(&keys[place])));
}

#[test]
fn a_jump_is_forcing_and_placing_a_stone_is_not() {
    let (judge, game) = (learned::<Draughts>("", 1, 4), play::<Draughts>("", "11-15 22-18"));
    assert_eq!(forcing(&game, &judge), ["15x22"]);
    assert!(forcing(&play::<Draughts>("", ""), &judge).is_empty());
    assert!(
        forcing(&play::<Hex>("size=4,swap=off", "a1"), &learned(":size=4,swap=off", 1, 10))
            .is_empty()
    );
}

#[test]
fn breakthrough_is_learned_from_its_rules_and_a_shorter_run_does_not_replace_that() {
    let home = tempfile::tempdir().unwrap();
    let file = home.path().join("weights/breakthrough.weights");
    let (judge, long) = run::<Bare<Breakthrough>>(":size=6", 5, 300, Some(&file));
    let installed = fs::read(long.installed.unwrap()).unwrap();
    let (_, short) = run::<Bare<Breakthrough>>(":size=6", 1, 100, Some(&file));
    assert!(short.rounds[0].promoted && short.installed.is_none());
    assert_eq!(fs::read(&file).unwrap(), installed);

    let game = play::<Bare<Breakthrough>>("size=6", "a2a3 f5f4 a3a4 e5e4 a4b5");
    let (likeliest, _) = rated(&game, &judge).into_iter().max_by_key(|it| it.1.logit).unwrap();
    assert!(likeliest.ends_with("6b5"), "{likeliest}");
    // As it is and mirrored; and with the sides swapped, upside down with or without the mirror.
    assert_eq!(judge.network().hints().unwrap().symmetries, 0b1100_0000_0011);

    let search = |game| {
        let (game, limits) =
            (Learned::new(game, Some(judge.clone())), Limits::default().nodes(3_000));
        AlphaBeta::new(1, Settings::default()).search(&game, &limits, &mut |_| {}).unwrap()
    };
    assert!(game.move_text(*search(game.clone()).best()).ends_with("6b5"));
}

/// How many of ten games of Hex the `first` player wins, each side by turns.
fn wins(first: &PlayerSpec, second: &PlayerSpec) -> usize {
    let is_won = |&seed: &u64| {
        let (mut game, side) = (play::<Hex>("size=5,swap=off", ""), Side::BOTH[seed as usize % 2]);
        let mut players = [first, second].map(|spec| spec.build(&game, seed).unwrap());
        while game.outcome().is_none() {
            let player = &mut players[usize::from(game.turn() != side)];
            game.apply(*player.choose(&game, &Limits::default(), &mut |_| {}).unwrap().best());
        }
        game.outcome().unwrap().winner == Some(side)
    };
    (0..10).filter(is_won).count()
}

fn installed(player: &str, bytes: Vec<u8>) -> PlayerSpec {
    player.parse::<PlayerSpec>().unwrap().or_weights("installed", bytes)
}

#[test]
fn a_growing_run_calibrates_the_levels() {
    let folder = tempfile::tempdir().unwrap();
    let mut plan = Plan::growing(folder.path());
    (plan.nodes, plan.epochs, plan.match_games, plan.width) = (30, 1, 40, Some(32));
    let options = Hex::info().options_of("hex:size=5,swap=off").unwrap();
    let calibrated = (6..=10).find_map(|rounds| {
        plan.rounds = Some(rounds);
        let summary = learn::<Hex>(&options, &plan, &|_| {}).unwrap();
        summary.weights.filter(|_| summary.rounds[rounds - 1].promoted)
    });
    let bytes = fs::read(calibrated.unwrap()).unwrap();
    let grades = Network::read(&bytes).unwrap().hints().unwrap().levels.clone();
    assert!(grades.len() == 7 && grades.is_sorted() && grades[0] < 30, "{grades:?}");
    assert!(wins(&installed("level:6", bytes.clone()), &installed("level:1", bytes)) >= 7);
}

#[test]
fn calibrated_weights_set_the_levels_even_of_a_game_with_its_own_evaluation() {
    let (judge, game) =
        (learned::<Breakthrough>(":size=6", 1, 10), play::<Breakthrough>("size=6", ""));
    let depth = |player: &str, grades: &[u8]| {
        let mut model = judge.network().model();
        model.hints.as_mut().unwrap().levels = grades.into();
        let network = Network::from_model("breakthrough", judge.describer().name(), &model);
        let mut player = installed(player, network.to_bytes()).build(&game, 1).unwrap();
        player.choose(&game, &Limits::default(), &mut |_| {}).unwrap().depth
    };
    assert_eq!([depth("level:1", &[]), depth("level:6", &[])], [1, 4]);
    assert_eq!([depth("level:1", &[50; 7]), depth("level:6", &[0; 7])], [2, 1]);
}

#[test]
fn without_an_evaluation_gestures_tell_moves_apart_for_the_playouts() {
    let game = Learned::new(play::<Hex>("size=5,swap=off", ""), None);
    let moves = MoveList::legal(&game);
    let slots = BTreeSet::from_iter(moves.iter().map(|&mv| game.history_slot(mv).unwrap()));
    assert_eq!(slots.len(), 25);
}
