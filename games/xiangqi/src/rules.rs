use qipan_core::{Game, MoveList, Outcome, Playable, Score, Side, Text, text};

use crate::board::Board;
use crate::evaluation::evaluate;
use crate::fen::Fen;
use crate::movegen::Moves;
use crate::piece::Piece;
use crate::repetition::FINAL_OCCURRENCE;
use crate::square::Move;

/// A game of xiangqi. The default is the usual start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Xiangqi {
    pub(crate) board: Board,
    pub(crate) past: Vec<Played>,
    /// The plies since the last capture.
    pub(crate) quiet_plies: u32,
    /// How many of those draw the game.
    quiet_limit: u32,
    /// The plies played before the first position of this game.
    earlier_plies: u32,
    /// The board whose features were last given.
    pub(crate) described: Board,
}

/// A move of the game, with what it overwrote.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Played {
    pub(crate) mv: Move,
    captured: Option<Piece>,
    quiet_plies_before: u32,
    pub(crate) key_before: u64,
}

impl Xiangqi {
    pub(crate) fn from_fen(text: &str, quiet_limit: u8) -> Result<Xiangqi, Text> {
        let Fen { board, quiet_plies, move_number } = Fen::read(text)?;
        let earlier_plies = 2 * (move_number - 1) + board.turn().pick(0, 1);
        Ok(Xiangqi {
            board,
            past: Vec::new(),
            quiet_plies,
            quiet_limit: quiet_limit.into(),
            earlier_plies,
            described: Board::empty(Side::First),
        })
    }

    pub(crate) fn fen(&self) -> String {
        let move_number = (self.earlier_plies + self.past.len() as u32) / 2 + 1;
        Fen { board: self.board.clone(), quiet_plies: self.quiet_plies, move_number }.write()
    }

    /// A pass counts as a capture, since no repetition across it is real.
    pub(crate) fn skip_turn(&mut self) {
        let quiet_plies_before = std::mem::take(&mut self.quiet_plies);
        self.past.push(Played {
            mv: Move::default(),
            captured: None,
            quiet_plies_before,
            key_before: self.board.key(),
        });
        self.board.switch_turn();
    }

    pub(crate) fn take_back_skip(&mut self) {
        self.quiet_plies = self.past.pop().expect("a pass was made").quiet_plies_before;
        self.board.switch_turn();
    }

    pub(crate) fn is_in_check(&self) -> bool {
        self.board.is_in_check(self.turn())
    }

    pub(crate) fn has_run_out_of_moves(&self) -> bool {
        self.quiet_plies >= self.quiet_limit
    }

    pub(crate) fn quiet_plies_left(&self) -> u32 {
        self.quiet_limit.saturating_sub(self.quiet_plies)
    }
}

impl Default for Xiangqi {
    fn default() -> Xiangqi {
        Xiangqi::start(&Xiangqi::info().default_options())
    }
}

impl Game for Xiangqi {
    type Move = Move;
    type Undo = ();

    #[inline]
    fn turn(&self) -> Side {
        self.board.turn()
    }

    #[inline]
    fn legal_moves(&self, moves: &mut MoveList<Move>) {
        let mut legal = Moves::new();
        self.board.legal_moves(&mut legal);
        moves.extend_from_slice(&legal);
    }

    #[inline]
    fn apply(&mut self, mv: Move) {
        let key_before = self.board.key();
        let captured = self.board.play(mv);
        self.past.push(Played { mv, captured, quiet_plies_before: self.quiet_plies, key_before });
        self.quiet_plies = if captured.is_some() { 0 } else { self.quiet_plies + 1 };
    }

    #[inline]
    fn undo(&mut self, mv: Move, (): ()) {
        let played = self.past.pop().expect("undo follows apply");
        self.board.take_back(mv, played.captured);
        self.quiet_plies = played.quiet_plies_before;
    }

    fn outcome(&self) -> Option<Outcome> {
        if !self.board.has_legal_move() {
            let reason = match self.is_in_check() {
                true => text!("checkmate"),
                false => text!("stalemate"),
            };
            Some(Outcome::win(!self.turn(), reason))
        } else if let Some(cycle) = self.cycle(FINAL_OCCURRENCE) {
            Some(cycle.outcome())
        } else if self.has_run_out_of_moves() {
            Some(Outcome::draw(text!("too many moves without a capture")))
        } else if self.board.attacking_pieces().is_empty() {
            Some(Outcome::draw(text!("no attacking piece is left")))
        } else {
            None
        }
    }

    #[inline]
    fn evaluate(&mut self) -> Option<Score> {
        Some(Score::new(evaluate(&self.board)))
    }

    #[inline]
    fn key(&self) -> Option<u64> {
        Some(self.board.key())
    }
}
