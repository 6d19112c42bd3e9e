//! Both searches against exhaustive search, in a game where a side sometimes moves twice.

use qipan_core::{
    BySide, Cell, Game, GameInfo, Gesture, Limits, MoveList, Options, Outcome, Playable, Score,
    Side, Tactics, Verdict, View, scramble,
};
use qipan_players::{Player, PlayerSpec};

/// Dots and boxes on three boxes in a row. Whoever completes a box scores it and moves again.
#[derive(Clone, Default)]
struct Boxes {
    /// A bit for each line: four uprights, three tops, three bottoms.
    drawn: u16,
    scores: BySide<u8>,
    turn: Side,
}

impl Boxes {
    fn complete(&self) -> u8 {
        (0..3)
            .map(|place| 0b00_1001_0011 << place)
            .filter(|&sides| self.drawn & sides == sides)
            .count() as u8
    }
}

impl Game for Boxes {
    type Move = u8;
    type Undo = Boxes;

    fn turn(&self) -> Side {
        self.turn
    }
    fn legal_moves(&self, moves: &mut MoveList<u8>) {
        moves.extend((0..10).filter(|line| self.drawn >> line & 1 == 0));
    }
    fn apply(&mut self, line: u8) -> Boxes {
        let before = self.clone();
        self.drawn |= 1 << line;
        match self.complete() - before.complete() {
            0 => self.turn = !self.turn,
            won => self.scores[self.turn] += won,
        }
        before
    }
    fn undo(&mut self, _: u8, before: Boxes) {
        *self = before;
    }
    fn outcome(&self) -> Option<Outcome> {
        let winner = if self.scores[Side::First] >= 2 { Side::First } else { Side::Second };
        (self.complete() == 3).then(|| Outcome::win(winner, "more boxes"))
    }
    fn key(&self) -> Option<u64> {
        Some(scramble(
            u64::from(self.drawn) << 3
                | u64::from(self.scores[Side::First]) << 1
                | self.turn.index() as u64,
        ))
    }
}

impl Tactics for Boxes {}

thread_local! {
    static IS_DAMAGED: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

impl Playable for Boxes {
    fn info() -> GameInfo {
        GameInfo::new("boxes", "Boxes")
    }
    fn start(_: &Options) -> Boxes {
        Boxes::default()
    }
    fn view(&self) -> View {
        View::cells(10, 1)
    }
    fn weights() -> Option<&'static [u8]> {
        IS_DAMAGED.get().then_some(b"QIPANNET")
    }
    fn gesture(&self, line: u8) -> Gesture {
        Gesture::place(Cell::new(line, 0))
    }
}

fn after(game: &Boxes, line: u8) -> Boxes {
    let mut game = game.clone();
    game.apply(line);
    game
}

/// The value of `game` to `side`, by trying everything.
fn exhaustive(game: &Boxes, side: Side) -> Score {
    if let Some(outcome) = game.outcome() {
        return Verdict::of(&outcome, side).score;
    }
    let moves = MoveList::legal(game);
    let scores = moves.iter().map(|&line| exhaustive(&after(game, line), side).delayed(1));
    if game.turn == side { scores.max() } else { scores.min() }.unwrap()
}

#[test]
fn every_search_finds_the_true_value_and_a_move_that_keeps_it() {
    let (mut rng, mut extra_turns) = (qipan_core::Rng::new(1), 0);
    for round in 0..60 {
        let mut game = Boxes::default();
        for _ in 0..3 + round % 6 {
            game.apply(rng.pick(&MoveList::legal(&game)).unwrap());
        }
        let truth = exhaustive(&game, game.turn);
        for spec in [
            "alphabeta:depth=10,hash=1",
            "mcts:simulations=50000",
            "mcts:style=textbook,simulations=20000",
        ] {
            let mut player = spec.parse::<PlayerSpec>().unwrap().build(&game, 1).unwrap();
            let report = player.choose(&game, &Limits::default(), &mut |_| {}).unwrap();
            let next = after(&game, *report.best());
            assert_eq!(exhaustive(&next, game.turn).delayed(1), truth, "{spec} in round {round}");
            assert!(
                report.score == truth || spec.contains("textbook"),
                "{spec} in round {round}: {report:?}"
            );
            extra_turns += usize::from(next.turn == game.turn);
        }
    }
    assert!(extra_turns > 20);
}

#[test]
fn without_an_evaluation_levels_fall_back_on_monte_carlo() {
    for level in ["easy", "normal", "hard"] {
        let mut player = level.parse::<PlayerSpec>().unwrap().build(&Boxes::default(), 1).unwrap();
        let report = player.choose(&Boxes::default(), &Limits::default().nodes(50), &mut |_| {});
        assert!(report.unwrap().simulated);
    }
}

#[test]
fn a_game_that_ships_damaged_weights_is_told_so() {
    IS_DAMAGED.set(true);
    let refusal = PlayerSpec::hard().build(&Boxes::default(), 1).err().unwrap().to_string();
    IS_DAMAGED.set(false);
    assert_eq!(refusal, "cannot use the game's own weights file: it is damaged or incomplete");
}
