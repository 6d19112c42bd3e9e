//! Proof-number search in a game where one position is won by one path and drawn by another.

use qipan_alphabeta::{AlphaBeta, Settings};
use qipan_core::{Game, Limits, MoveList, Outcome, Score, Side, Tactics, Tuning, scramble};

use crate::{after, negamax};

/// Nim, drawn after `limit` plies in which nobody takes three. The key does not hold that count.
#[derive(Clone, Debug)]
struct Nim {
    stones: u32,
    slow_plies: u32,
    limit: u32,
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
        let next = Nim { stones: self.stones - taken, slow_plies, turn: !self.turn, ..*self };
        std::mem::replace(self, next)
    }
    fn undo(&mut self, _: u32, before: Nim) {
        *self = before;
    }
    fn outcome(&self) -> Option<Outcome> {
        match self.stones {
            0 => Some(Outcome::win(!self.turn, "the last stone")),
            _ => (self.slow_plies >= self.limit).then(|| Outcome::draw("too slow")),
        }
    }
    fn key(&self) -> Option<u64> {
        Some(scramble(u64::from(self.stones) << 1 | self.turn.index() as u64))
    }
}

impl Tactics for Nim {
    fn tuning(&self) -> Tuning {
        let mut tuning = Tuning::default();
        tuning.proof_effort = 1_000;
        tuning
    }
    fn may_end_by_rule(&self, plies: u32) -> bool {
        self.slow_plies + plies > self.limit
    }
    fn presses(&mut self, _: u32) -> bool {
        true
    }
    /// The quick paths to a position come first, and leave proofs for the slow ones to meet.
    fn move_score(&mut self, taken: u32) -> i32 {
        taken as i32
    }
}

#[test]
fn a_proof_comes_with_its_move_and_is_not_used_where_the_move_limit_comes_first() {
    let (mut settings, mut far_wins) = (Settings::default(), 0);
    settings.table_mib = 1;
    for (limit, stones) in (2..9).flat_map(|limit| (1..18).map(move |stones| (limit, stones))) {
        // From depth 4 on, nodes below the root return their proofs too.
        for (slow_plies, depth) in (0..limit).flat_map(|it| [(it, 3), (it, 4), (it, 6)]) {
            let mut game = Nim { stones, slow_plies, limit, turn: Side::First };
            let limits = Limits::default().depth(depth);
            let report = AlphaBeta::new(1, settings).search(&game, &limits, &mut |_| {}).unwrap();
            // A win that has no line to show for it is given as the highest estimate.
            if report.score >= Score::MOST_SHOWN {
                assert!(after(&mut game, *report.best(), stones).is_win(), "{game:?}: {report:?}");
                far_wins += usize::from(report.score < Score::win_in(depth));
            } else if limit > stones + slow_plies {
                assert!(!negamax(&mut game, stones).is_win(), "{game:?}: {report:?}");
            }
        }
    }
    assert!(far_wins > 20, "only {far_wins} wins were proved past the depth");
}
