//! How often a game without hints has to list its moves.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use qipan_core::{Game, Limits, MoveList, Outcome, Score, Side, Tactics};
use qipan_xiangqi::Xiangqi;

/// It counts the first list of moves that each position is asked for, and any further ones.
#[derive(Clone)]
struct Counted {
    game: Xiangqi,
    /// For each position of the line, how often its moves have been listed since it was reached.
    line: Vec<Arc<AtomicU64>>,
    counts: Arc<[AtomicU64; 2]>,
}

impl Game for Counted {
    type Move = <Xiangqi as Game>::Move;
    type Undo = <Xiangqi as Game>::Undo;

    fn turn(&self) -> Side {
        self.game.turn()
    }

    fn legal_moves(&self, moves: &mut MoveList<Self::Move>) {
        if let Some(lists) = self.line.last() {
            self.counts[usize::from(lists.fetch_add(1, Relaxed) > 0)].fetch_add(1, Relaxed);
        }
        self.game.legal_moves(moves);
    }

    fn apply(&mut self, mv: Self::Move) -> Self::Undo {
        self.line.push(Arc::default());
        self.game.apply(mv)
    }

    fn undo(&mut self, mv: Self::Move, undo: Self::Undo) {
        self.line.pop();
        self.game.undo(mv, undo);
    }

    fn outcome(&self) -> Option<Outcome> {
        self.game.outcome()
    }

    fn evaluate(&mut self) -> Option<Score> {
        self.game.evaluate()
    }

    fn key(&self) -> Option<u64> {
        self.game.key()
    }
}

impl Tactics for Counted {}

#[test]
fn a_game_without_hints_lists_its_moves_once_a_node() {
    let game = Counted { game: Xiangqi::default(), line: Vec::new(), counts: Arc::default() };
    crate::search(&game, Limits::default().depth(4));
    let [first, again] = [0, 1].map(|it| game.counts[it].load(Relaxed));
    // What is left is the few moves that are searched again with a wider window.
    assert!(first > 1_000 && again < first / 10, "{first} lists, and {again} more");
}
