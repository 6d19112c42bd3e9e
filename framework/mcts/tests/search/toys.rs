//! Games so small that what the search should make of them can be worked out by hand.

use qipan_core::{
    Coverage, Finding, Game, MoveList, Outcome, Score, Side, Tactics, Tuning, Verdict, Watch,
};
use qipan_mcts::Settings;

use crate::{STYLES, search, settings, simulations};

/// A game with one move in each position, drawn after a thousand.
#[derive(Clone)]
struct Corridor {
    ply: i32,
    /// The first side's lead after so many plies.
    lead: fn(i32) -> i32,
    is_all_threats: bool,
}

impl Corridor {
    fn new(lead: fn(i32) -> i32) -> Corridor {
        Corridor { ply: 0, lead, is_all_threats: false }
    }
}

impl Game for Corridor {
    type Move = ();
    type Undo = ();

    fn turn(&self) -> Side {
        Side::BOTH[self.ply as usize % 2]
    }
    fn legal_moves(&self, moves: &mut MoveList<()>) {
        moves.extend(self.outcome().is_none().then_some(()));
    }
    fn apply(&mut self, (): ()) {
        self.ply += 1;
    }
    fn undo(&mut self, (): (), (): ()) {
        self.ply -= 1;
    }
    fn outcome(&self) -> Option<Outcome> {
        (self.ply == 1_000).then(|| Outcome::draw("the end of the corridor"))
    }
    fn evaluate(&mut self) -> Option<Score> {
        Some(Score::new((self.lead)(self.ply) * self.turn().pick(1, -1)))
    }
}

impl Tactics for Corridor {
    fn under_threat(&mut self) -> bool {
        self.is_all_threats
    }
}

fn capped(mut settings: Settings, plies: u32) -> Settings {
    settings.playout_cap = Some(plies);
    settings
}

#[track_caller]
fn assert_near(score: Score, points: i32) {
    assert!((score.points() - points).abs() <= 1, "{score}, not {points}");
}

#[test]
fn a_playout_is_evaluated_just_at_its_cap() {
    for style in STYLES {
        // One move is in the tree, and three in the playout.
        let settings = capped(settings(style), 3);
        assert_near(search(&Corridor::new(|ply| 10 * ply), settings, simulations(1)).score, 40);
    }
}

#[test]
fn endless_threats_are_followed_only_so_far_before_a_leaf_is_evaluated() {
    let game = Corridor { is_all_threats: true, ..Corridor::new(|ply| ply) };
    let score = search(&game, capped(Settings::default(), 0), simulations(1)).score;
    assert!((10..500).contains(&score.points()), "{score}");
}

#[test]
fn threads_take_back_their_virtual_losses() {
    let mut settings = capped(Settings::default(), 0);
    settings.threads = 2;
    assert_near(search(&Corridor::new(|_| 150), settings, simulations(200)).score, 150);
}

#[test]
fn a_step_is_shown_whatever_the_threads() {
    let (mut settings, mut limits) = (capped(Settings::default(), 0), simulations(5));
    (settings.threads, limits.watch) = (2, Some(Watch::step(10)));
    assert!(search(&Corridor::new(|_| 0), settings, limits).trace.unwrap().simulation.is_some());
}

/// Nim, where a move takes one to three stones: a multiple of four is lost.
#[derive(Clone)]
struct Nim {
    stones: u32,
    turn: Side,
    hint: Hint,
}

#[derive(Clone, Copy, PartialEq)]
enum Hint {
    /// The only candidate is to take one stone.
    TakeOne,
    /// Four stones are said to be as good as won.
    Misleading,
    /// Each stone taken scores one `prior_temperature`.
    TakeMany,
}

impl Game for Nim {
    type Move = u32;
    type Undo = ();

    fn turn(&self) -> Side {
        self.turn
    }
    fn legal_moves(&self, moves: &mut MoveList<u32>) {
        moves.extend(1..=self.stones.min(3));
    }
    fn apply(&mut self, taken: u32) {
        (self.stones, self.turn) = (self.stones - taken, !self.turn);
    }
    fn undo(&mut self, taken: u32, (): ()) {
        (self.stones, self.turn) = (self.stones + taken, !self.turn);
    }
    fn outcome(&self) -> Option<Outcome> {
        (self.stones == 0).then(|| Outcome::win(!self.turn, "the last stone"))
    }
}

impl Tactics for Nim {
    fn tuning(&self) -> Tuning {
        let mut tuning = Tuning::default();
        tuning.playout_cap = (self.hint == Hint::TakeMany).then_some(0);
        tuning
    }
    fn verdict(&mut self) -> Option<Verdict> {
        (self.hint == Hint::Misleading && self.stones == 4).then(|| Verdict::new(Score::DECISIVE))
    }
    fn quiet_moves(&mut self, moves: &mut MoveList<u32>) -> Coverage {
        self.legal_moves(moves);
        moves.retain(|taken| taken == 1 || self.hint != Hint::TakeOne);
        if self.hint == Hint::TakeOne { Coverage::Partial } else { Coverage::Complete }
    }
    fn move_score(&mut self, taken: u32) -> i32 {
        taken as i32 * self.tuning().prior_temperature
    }
}

fn solves_nim(hint: Hint) {
    for stones in 1..=8 {
        let game = Nim { stones, turn: Side::First, hint };
        let report = search(&game, Settings::default(), simulations(20_000));
        match stones % 4 {
            0 => assert!(report.score.is_loss(), "{stones}: {report:?}"),
            spare => assert!(report.score.is_win() && *report.best() == spare, "{report:?}"),
        }
    }
}

#[test]
fn the_moves_left_out_are_tried_once_no_candidate_wins() {
    solves_nim(Hint::TakeOne);
}

#[test]
fn the_tree_grows_past_a_verdict_that_is_only_provisional() {
    solves_nim(Hint::Misleading);
}

#[test]
fn a_lead_of_one_temperature_makes_a_move_e_times_as_likely() {
    let (game, mut limits) =
        (Nim { stones: 99, turn: Side::First, hint: Hint::TakeMany }, simulations(3));
    limits.watch = Some(Watch::step(10));
    let mut branches = search(&game, Settings::default(), limits).trace.unwrap().tree.branches;
    branches.sort_by_key(|branch| branch.mv);
    // After one visit each, the bonuses are in proportion to the priors.
    let [one, two, three] = [0, 1, 2].map(|place| match branches[place].finding {
        Finding::Sampled { exploration: Some(bonus), .. } => bonus,
        _ => panic!("{branches:?}"),
    });
    // Differences leave out the share that is spread evenly.
    let ratio = (three - two) / (two - one);
    assert!(two > one && (ratio - std::f32::consts::E).abs() < 0.01, "{one} {two} {three}");
}

#[test]
fn a_move_that_is_proved_to_lose_is_shown_with_its_record_and_no_bonus() {
    let (game, mut limits) =
        (Nim { stones: 4, turn: Side::First, hint: Hint::TakeMany }, simulations(1_000));
    limits.watch = Some(Watch::result(10));
    let branches = search(&game, Settings::default(), limits).trace.unwrap().tree.branches;
    assert_eq!(branches.len(), 3);
    for branch in branches {
        let Finding::Sampled { mean, exploration, proof, .. } = branch.finding else { panic!() };
        assert_eq!((mean.is_some(), exploration, proof), (true, None, Some(Score::loss_in(2))));
    }
}
