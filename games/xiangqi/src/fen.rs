//! Positions in Forsyth-Edwards notation.

use qipan_core::{Cell, Side, Text, rows, text};

use crate::board::Board;
use crate::notation::point_name;
use crate::piece::{Kind, Piece, side_name};
use crate::square::{FILES, RANKS, Square};

pub(crate) const START: &str =
    "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1";

/// A position that play can start from.
pub(crate) struct Fen {
    pub(crate) board: Board,
    pub(crate) quiet_plies: u32,
    pub(crate) move_number: u32,
}

impl Fen {
    /// Reads `text`, in which all but the board may be missing.
    pub(crate) fn read(text: &str) -> Result<Fen, Text> {
        let mut fields = text.split_whitespace();
        let placement = rows::read(fields.next().unwrap_or(""), FILES, RANKS)?;
        let mut board = Board::empty(match fields.next().unwrap_or("w") {
            "w" | "W" | "r" | "R" => Side::First,
            "b" | "B" => Side::Second,
            word => {
                return Err(text!("the side to move is w or b, not \"{word}\"", word));
            }
        });
        for (cell, letter) in placement {
            place(&mut board, cell, letter)?;
        }
        check_generals(&board)?;

        let mut counters = fields.skip_while(|&field| field == "-").map(|field| {
            let count = field.parse::<u16>().map(u32::from);
            count.map_err(|_| text!("\"{field}\" is not a count of moves", field))
        });
        let quiet_plies = counters.next().unwrap_or(Ok(0))?;
        let move_number = counters.next().unwrap_or(Ok(1))?.max(1);
        match counters.next() {
            Some(_) => Err(text!("there is more text after the move number")),
            None => Ok(Fen { board, quiet_plies, move_number }),
        }
    }

    pub(crate) fn write(&self) -> String {
        let placement =
            rows::write(FILES, RANKS, |cell| self.board.piece_at(cell.into()).map(Piece::letter));
        let turn = self.board.turn().pick('w', 'b');
        format!("{placement} {turn} - - {} {}", self.quiet_plies, self.move_number)
    }
}

fn place(board: &mut Board, cell: Cell, letter: char) -> Result<(), Text> {
    let square = Square::from(cell);
    let Some(kind) = Kind::from_letter(letter) else {
        return Err(text!(
            "\"{letter}\" on {square} is not a piece",
            letter,
            square = point_name(square)
        ));
    };
    let piece =
        Piece { side: if letter.is_ascii_uppercase() { Side::First } else { Side::Second }, kind };
    let problem = if !can_stand(piece, square) {
        text!("could never stand there")
    } else if board.pieces(piece.side, kind).len() == kind.supply() {
        text!("is one too many")
    } else {
        board.put(square, piece);
        return Ok(());
    };
    let (side, name) = (side_name(piece.side), piece.name());
    Err(text!(
        "{side}'s {name} on {square} {problem}",
        side,
        name,
        square = point_name(square),
        problem
    ))
}

fn can_stand(Piece { side, kind }: Piece, square: Square) -> bool {
    let (file, rank) = (square.file(), square.rank_for(side));
    match kind {
        Kind::General => square.is_in_palace(side),
        Kind::Advisor => square.is_in_palace(side) && (file + rank) % 2 == 1,
        Kind::Elephant => matches!((file, rank), (2 | 6, 0 | 4) | (0 | 4 | 8, 2)),
        Kind::Soldier => square.is_across_river(side) || (rank >= 3 && file % 2 == 0),
        Kind::Horse | Kind::Cannon | Kind::Chariot => true,
    }
}

fn check_generals(board: &Board) -> Result<(), Text> {
    if let Some(side) =
        Side::BOTH.into_iter().find(|&side| board.pieces(side, Kind::General).is_empty())
    {
        let side = side_name(side);
        return Err(text!("{side} has no general", side));
    }
    let waiting = !board.turn();
    if board.is_in_check(waiting) {
        let (side, square) = (side_name(waiting), board.general(waiting));
        return Err(text!(
            "{side}'s general on {square} is attacked, but it is not {side}'s move",
            side,
            square = point_name(square)
        ));
    }
    Ok(())
}
