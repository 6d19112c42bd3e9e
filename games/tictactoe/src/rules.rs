use qipan_core::{BySide, Game, MoveList, Outcome, Score, Side, scramble, text};

/// The eight lines of three, as sets of squares. An octal digit is one row.
pub(crate) const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o124, 0o421];
const FULL_BOARD: u16 = 0o777;

/// One of the nine squares. A move is the square that it marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Square(pub(crate) u8);

impl Square {
    /// Every square of a set, row by row from the bottom left.
    pub(crate) fn all_in(set: u16) -> impl Iterator<Item = Square> {
        (0..9).map(Square).filter(move |square| set & square.bit() != 0)
    }

    pub(crate) fn bit(self) -> u16 {
        1 << self.0
    }
}

/// A game of tic-tac-toe. The default is the empty board, with X to move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TicTacToe {
    /// Each side's squares, one bit each.
    pub(crate) marks: BySide<u16>,
    pub(crate) turn: Side,
}

impl TicTacToe {
    pub(crate) fn completed_line(&self, side: Side) -> Option<u16> {
        LINES.into_iter().find(|&line| self.marks[side] & line == line)
    }

    fn empty_squares(&self) -> u16 {
        FULL_BOARD & !(self.marks[Side::First] | self.marks[Side::Second])
    }

    /// What `side` has in `line`: nothing if the opponent has a mark there, else more for each
    /// mark of its own.
    pub(crate) fn promise(&self, line: u16, side: Side) -> i32 {
        let marks = (self.marks[side] & line).count_ones() as usize;
        if self.marks[!side] & line == 0 { [10, 30, 90, 270][marks] } else { 0 }
    }
}

impl Game for TicTacToe {
    type Move = Square;
    type Undo = ();

    fn turn(&self) -> Side {
        self.turn
    }

    fn legal_moves(&self, moves: &mut MoveList<Square>) {
        if self.completed_line(!self.turn).is_none() {
            moves.extend(Square::all_in(self.empty_squares()));
        }
    }

    fn apply(&mut self, square: Square) {
        self.marks[self.turn] |= square.bit();
        self.turn = !self.turn;
    }

    fn undo(&mut self, square: Square, (): ()) {
        self.turn = !self.turn;
        self.marks[self.turn] &= !square.bit();
    }

    fn outcome(&self) -> Option<Outcome> {
        if self.completed_line(!self.turn).is_some() {
            Some(Outcome::win(!self.turn, text!("three in a row")))
        } else if self.empty_squares() == 0 {
            Some(Outcome::draw(text!("full board")))
        } else {
            None
        }
    }

    fn evaluate(&mut self) -> Option<Score> {
        let lead = |line| self.promise(line, self.turn) - self.promise(line, !self.turn);
        Some(Score::new(LINES.into_iter().map(lead).sum()))
    }

    fn key(&self) -> Option<u64> {
        let [x, o] = Side::BOTH.map(|side| u64::from(self.marks[side]));
        Some(scramble(x << 10 | o << 1 | self.turn.index() as u64))
    }
}
