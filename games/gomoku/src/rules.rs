use std::fmt;

use qipan_core::{BySide, Game, MoveList, Outcome, Playable, Score, Side, scramble, text};

use crate::board::Board;
use crate::foul::Foul;
use crate::patterns::Patterns;
use crate::point::Point;
use crate::rule::Rule;
use crate::shape::Cross;

/// A game of gomoku. The default is an empty board of 15 lines.
#[derive(Clone)]
pub struct Gomoku {
    pub(crate) board: Board,
    pub(crate) turn: Side,
    pub(crate) empty_points: usize,
    /// Whether the last move made a five.
    pub(crate) won: bool,
    /// The last move, if it was forbidden.
    pub(crate) foul: Option<(Point, Foul)>,
    key: u64,
    /// Read it through [`Gomoku::catch_up`].
    pub(crate) patterns: Patterns,
    /// The crosses whose features were last given. It is empty until some are asked for.
    pub(crate) described: Vec<BySide<Cross>>,
}

impl Gomoku {
    /// A board of `size` lines with `stones` on it.
    pub(crate) fn set_up(size: usize, rule: Rule, stones: &[(Point, Side)], turn: Side) -> Gomoku {
        let mut board = Board::new(size, rule);
        let mut key = 0;
        for &(point, side) in stones {
            board.toggle(point, side);
            key ^= zobrist_key(point, side);
        }
        let won = stones.iter().any(|&(point, side)| board.is_five(point, side));
        let (patterns, empty_points) = (Patterns::new(&board), size * size - stones.len());
        Gomoku { board, turn, empty_points, won, foul: None, key, patterns, described: Vec::new() }
    }

    #[inline]
    pub(crate) fn is_decided(&self) -> bool {
        self.won || self.foul.is_some()
    }

    /// Brings `patterns` up to date with the board.
    #[inline]
    pub(crate) fn catch_up(&mut self) {
        self.patterns.catch_up(&self.board);
    }

    #[inline(always)]
    fn toggle(&mut self, point: Point) {
        let side = self.turn;
        self.key ^= zobrist_key(point, side);
        self.board.toggle(point, side);
        self.patterns.note(point, side);
    }
}

/// Zobrist hashing: a position's key is the XOR of its stones', so a move updates it in one step.
#[inline]
fn zobrist_key(point: Point, side: Side) -> u64 {
    scramble((2 * point.index() + side.index()) as u64)
}

impl Default for Gomoku {
    fn default() -> Gomoku {
        Gomoku::start(&Gomoku::info().default_options())
    }
}

impl fmt::Debug for Gomoku {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Gomoku({})", self.position_text().unwrap_or_default())
    }
}

impl Game for Gomoku {
    type Move = Point;
    type Undo = ();

    #[inline]
    fn turn(&self) -> Side {
        self.turn
    }

    #[inline]
    fn legal_moves(&self, moves: &mut MoveList<Point>) {
        if !self.is_decided() {
            moves.extend(self.board.empty().iter());
        }
    }

    #[inline(always)]
    fn apply(&mut self, point: Point) {
        self.foul = self.board.foul(point, self.turn).map(|foul| (point, foul));
        self.toggle(point);
        self.won = self.board.has_run(point) && self.board.is_five(point, self.turn);
        self.empty_points -= 1;
        self.turn = !self.turn;
    }

    #[inline]
    fn undo(&mut self, point: Point, (): ()) {
        self.turn = !self.turn;
        self.empty_points += 1;
        self.toggle(point);
        (self.won, self.foul) = (false, None);
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        if self.won {
            Some(Outcome::win(!self.turn, text!("five in a row")))
        } else if let Some((_, foul)) = self.foul {
            Some(Outcome::foul(!self.turn, foul.name()))
        } else if self.empty_points == 0 {
            Some(Outcome::draw(text!("full board")))
        } else {
            None
        }
    }

    /// The worth of each side's empty points. The mover's count for more: it gets to use one.
    #[inline]
    fn evaluate(&mut self) -> Option<Score> {
        self.catch_up();
        Some(Score::new(self.patterns.worth(self.turn) * 5 / 4 - self.patterns.worth(!self.turn)))
    }

    #[inline]
    fn key(&self) -> Option<u64> {
        Some(self.key ^ self.turn.pick(0, scramble(u64::MAX)))
    }
}
