//! Algebraic notation, as in chess: `Che3`, `Cxe7+`, `R1a2`, `c4`, `cxc5`, or just `h10g8`.
//!
//! Only its case tells a piece's letter from a file's: `Cxc5` is a cannon's move, `cxc5` a soldier's.

use qipan_core::{Text, text};

use super::read::{only_legal, with_letters};
use crate::board::Board;
use crate::piece::{Kind, Piece};
use crate::square::{FILES, Move, RANKS, Square};

/// A move as written, with ranks counted from 0.
pub(super) struct Algebraic {
    kind: Option<Kind>,
    from_file: Option<i8>,
    from_rank: Option<i8>,
    captures: bool,
    to: Square,
}

/// The legal move that `text` names, if Red's back rank is number `first_rank`.
pub(super) fn read(board: &Board, text: &str, first_rank: i8) -> Result<Move, Text> {
    let written = with_letters(text, |letters| parse(letters, first_rank)).ok_or_else(|| {
        let rank = first_rank + 2;
        text!("write a move like Che{rank} or h{rank}e{rank}", rank)
    })?;
    if written.captures && board.piece_at(written.to).is_none() {
        return Err(text!("there is nothing to capture there"));
    }
    match written.points() {
        Some(mv) => board.check_move(mv),
        None => written.find_piece(board),
    }
}

impl Algebraic {
    /// The move, if it is written as two points and no more.
    pub(super) fn points(&self) -> Option<Move> {
        let from = Square::at(self.from_file?, self.from_rank?)?;
        self.kind.is_none().then_some(Move { from, to: self.to })
    }

    fn find_piece(&self, board: &Board) -> Result<Move, Text> {
        let piece = Piece { side: board.turn(), kind: self.kind.unwrap_or(Kind::Soldier) };
        let meant = board.pieces(piece.side, piece.kind).filter(|from| {
            self.from_file.is_none_or(|file| file == from.file() as i8)
                && self.from_rank.is_none_or(|rank| rank == from.rank() as i8)
        });
        let tries: Vec<_> =
            meant.map(|from| board.check_move(Move { from, to: self.to })).collect();
        // Where a soldier has no letter, a step sideways gives its file and a step forward need not.
        let forward = tries.iter().flatten().find(|mv| mv.from.file() == mv.to.file());
        if let Some(&mv) = forward.filter(|_| self.kind.is_none()) {
            Ok(mv)
        } else if tries.len() > 1 && tries.iter().all(Result::is_err) {
            let name = piece.name();
            Err(text!("no {name} can go there", name))
        } else {
            only_legal(board, tries, piece)
        }
    }
}

pub(super) fn parse(mut letters: &[char], first_rank: i8) -> Option<Algebraic> {
    while let [rest @ .., '+' | '#'] = letters {
        letters = rest;
    }
    let to_rank = take_rank(&mut letters)? - first_rank;
    // Two points may be in capitals, and then no piece is named.
    let is_capitals = letters.last()?.is_ascii_uppercase();
    let file_a = if is_capitals { 'A' } else { 'a' };
    let to = Square::at(take_file(&mut letters, file_a)?, to_rank)?;
    let link = letters.last().copied().filter(|sign| "xX-".contains(*sign));
    letters = &letters[..letters.len() - usize::from(link.is_some())];
    let from_rank = take_rank(&mut letters).map(|rank| rank - first_rank);
    if from_rank.is_some_and(|rank| !(0..RANKS as i8).contains(&rank)) {
        return None;
    }
    let from_file = take_file(&mut letters, file_a);
    let kind = match *letters {
        [] => None,
        [letter @ 'A'..='Z'] => Some(Kind::from_letter(letter)?),
        _ => return None,
    };
    let captures = link.is_some_and(|sign| sign != '-');
    let written = Algebraic { kind, from_file, from_rank, captures, to };
    (!is_capitals || written.points().is_some()).then_some(written)
}

/// Takes a rank's number off the end of `letters`.
fn take_rank(letters: &mut &[char]) -> Option<i8> {
    let (rest, rank) = match *letters {
        [rest @ .., '1', '0'] => (rest, 10),
        [rest @ .., digit] => (rest, digit.to_digit(10)? as i8),
        [] => return None,
    };
    *letters = rest;
    Some(rank)
}

/// Takes a file's letter off the end of `letters`, in the case of `file_a`.
fn take_file(letters: &mut &[char], file_a: char) -> Option<i8> {
    let (last, rest) = letters.split_last()?;
    let file = (file_a..).take(FILES.into()).position(|letter| letter == *last)?;
    *letters = rest;
    Some(file as i8)
}
