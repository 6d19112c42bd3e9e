use std::fmt::Debug;

use crate::{MoveList, Outcome, Score, Side};

/// The rules of a game for two sides, with no chance and nothing hidden.
///
/// A value is a position, together with as much of its past as the rules need.
///
/// A game can end in two ways. After a *natural* end (a completed line, a mate, a full board)
/// there are no legal moves. A *verdict by rule* (repetition, a move limit) shows only in
/// [`outcome`](Self::outcome) and leaves the moves legal, so that [`perft`] and records made
/// under other rules can pass over it.
pub trait Game: Clone + Send + 'static {
    /// One side's action. Searches copy millions of these, so keep it small.
    type Move: Copy + Eq + Debug + Send;

    /// What [`undo`](Self::undo) needs besides the move: a captured piece, say, or `()`.
    type Undo;

    /// The side to move. It is asked after every move, so turns need not alternate.
    fn turn(&self) -> Side;

    /// Adds every legal move, once each, to the empty list `moves`.
    ///
    /// A game that has no [`outcome`](Self::outcome) must have a move. If a side may have to
    /// pass, make the pass a move.
    #[doc(alias = "movegen")]
    fn legal_moves(&self, moves: &mut MoveList<Self::Move>);

    /// How many [`legal_moves`](Self::legal_moves) there are. Override it if they can be counted
    /// without a list, which speeds up [`perft`].
    #[doc(alias = "bulk counting")]
    fn count_moves(&self) -> usize {
        MoveList::legal(self).len()
    }

    /// Plays `mv`, which the caller promises is legal.
    #[doc(alias = "make move")]
    fn apply(&mut self, mv: Self::Move) -> Self::Undo;

    /// Takes back `mv`, the last move applied, restoring all that any method can show.
    #[doc(alias = "unmake move")]
    fn undo(&mut self, mv: Self::Move, undo: Self::Undo);

    /// Who won and why, or `None` while the game goes on.
    fn outcome(&self) -> Option<Outcome>;

    /// A guess at how well the side to move stands in an unfinished game.
    ///
    /// Return `Some` always or never. A game without an evaluation is played by Monte Carlo tree
    /// search, which needs none. `&mut self` lets a game bring costly state up to date only here,
    /// so that [`perft`] and random playouts do not pay for it.
    #[doc(alias = "static evaluation")]
    fn evaluate(&mut self) -> Option<Score> {
        None
    }

    /// A hash of the position and the side to move, with well-mixed bits, such as a Zobrist key:
    /// see [`scramble`](crate::scramble).
    ///
    /// Alpha-beta's transposition table goes by it. `None` makes the search slower, never wrong.
    #[doc(alias("Zobrist", "hash"))]
    fn key(&self) -> Option<u64> {
        None
    }
}

/// In an `impl Game`, writes [`apply`](Game::apply) and [`undo`](Game::undo) from a function that
/// only plays a move. The game is copied before each move, which suits a small position.
///
/// ```
/// # use qipan_core::*;
/// #[derive(Clone)]
/// struct Nim {
///     stones: u8,
///     turn: Side,
/// }
///
/// impl Game for Nim {
///     type Move = u8;
///
///     undo_by_copy!(|game, taken| {
///         game.stones -= taken;
///         game.turn = !game.turn;
///     });
///     // …
/// #   fn turn(&self) -> Side { self.turn }
/// #   fn legal_moves(&self, moves: &mut MoveList<u8>) { moves.extend(1..=self.stones.min(3)) }
/// #   fn outcome(&self) -> Option<Outcome> { None }
/// }
/// # assert_eq!(perft(&mut Nim { stones: 4, turn: Side::First }, 2), 6);
/// ```
#[macro_export]
#[doc(alias = "copy-make")]
macro_rules! undo_by_copy {
    ($play:expr) => {
        type Undo = Self;

        #[inline]
        fn apply(&mut self, mv: Self::Move) -> Self {
            let play: fn(&mut Self, Self::Move) = $play;
            let before = Clone::clone(self);
            play(self, mv);
            before
        }

        #[inline]
        fn undo(&mut self, _: Self::Move, before: Self) {
            *self = before;
        }
    };
}

/// Counts the sequences of exactly `depth` legal moves: the usual test of a move generator.
pub fn perft<G: Game>(game: &mut G, depth: u32) -> u64 {
    match depth {
        0 => return 1,
        1 => return game.count_moves() as u64,
        _ => {}
    }
    let (mut moves, mut leaves) = (MoveList::new(), 0);
    game.legal_moves(&mut moves);
    for &mv in &moves {
        let undo = game.apply(mv);
        leaves += if depth == 2 { game.count_moves() as u64 } else { perft(game, depth - 1) };
        game.undo(mv, undo);
    }
    leaves
}
