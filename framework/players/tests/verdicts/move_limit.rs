//! What a search remembers of a position must not outrank the rules on another path to it.

use qipan_alphabeta::AlphaBeta;
use qipan_core::{Game, Limits, MoveList, Outcome, Score, Side, Tactics, Verdict, scramble};
use qipan_mcts::Mcts;

use crate::shows_its_end;

const LIMIT: u32 = 4;

/// Nim, drawn after [`LIMIT`] plies in which nobody takes three. The key does not hold that count.
#[derive(Clone, Debug)]
struct Nim {
    stones: u32,
    slow_plies: u32,
    turn: Side,
}

impl Game for Nim {
    type Move = u32;
    type Undo = Nim;

    fn turn(&self) -> Side {
        self.turn
    }
    fn legal_moves(&self, moves: &mut MoveList<u32>) {
        moves.extend(1..=self.stones.min(3));
    }
    fn apply(&mut self, taken: u32) -> Nim {
        let slow_plies = if taken == 3 { 0 } else { self.slow_plies + 1 };
        std::mem::replace(self, Nim { stones: self.stones - taken, slow_plies, turn: !self.turn })
    }
    fn undo(&mut self, _: u32, before: Nim) {
        *self = before;
    }
    fn outcome(&self) -> Option<Outcome> {
        match self.stones {
            0 => Some(Outcome::win(!self.turn, "the last stone")),
            _ => (self.slow_plies >= LIMIT).then(|| Outcome::draw("too slow")),
        }
    }
    fn key(&self) -> Option<u64> {
        Some(scramble(u64::from(self.stones) << 1 | self.turn.index() as u64))
    }
}

impl Tactics for Nim {
    fn may_end_by_rule(&self, plies: u32) -> bool {
        self.slow_plies + plies > LIMIT
    }
}

fn negamax(game: &Nim) -> Score {
    if let Some(outcome) = game.outcome() {
        return Verdict::of(&outcome, game.turn).score;
    }
    let after = |&taken: &u32| {
        let mut game = game.clone();
        game.apply(taken);
        -negamax(&game).delayed(1)
    };
    MoveList::legal(game).iter().map(after).max().unwrap()
}

#[test]
fn a_remembered_win_is_not_announced_where_the_move_limit_comes_first() {
    let limits = Limits::default().nodes(20_000);
    for seed in 0..8 {
        let mut settings = qipan_alphabeta::Settings::default();
        settings.table_mib = 1;
        let mut alpha_beta = AlphaBeta::new(seed, settings);
        let mut mcts = Mcts::new(seed, qipan_mcts::Settings::default());
        for (stones, slow_plies) in (1..14).flat_map(|it| (0..LIMIT).map(move |slow| (it, slow))) {
            let game = Nim { stones, slow_plies, turn: Side::First };
            let truth = negamax(&game);
            for report in [
                alpha_beta.search(&game, &limits, &mut |_| {}).unwrap(),
                mcts.search(&game, &limits, &mut |_| {}).unwrap(),
            ] {
                shows_its_end(&report, &game);
                let sign = |score: Score| score.points().signum();
                assert_eq!(sign(report.score), sign(truth), "{game:?}: {report:?}");
            }
        }
    }
}
