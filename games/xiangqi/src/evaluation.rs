//! The hand-crafted evaluation (HCE): material and piece-square tables (PST). It orders moves, and
//! is all that the lower levels judge by.

use crate::board::Board;
use crate::piece::{KINDS, Piece};
use crate::see::piece_value;
use crate::square::{SQUARES, Square};

/// The score for the side to move.
pub(crate) fn evaluate(board: &Board) -> i32 {
    let worth = |square| {
        let piece = board.piece_at(square)?;
        let worth = piece_value(piece.kind) + i32::from(piece_square(piece, square));
        Some(if piece.side == board.turn() { worth } else { -worth })
    };
    board.occupied().filter_map(worth).sum()
}

/// The merit of `piece` standing on `square`.
#[inline]
pub(crate) fn piece_square(piece: Piece, square: Square) -> i16 {
    static BY_SQUARE: [[i16; SQUARES]; 2 * KINDS] = {
        let (mut table, mut index) = ([[0; SQUARES]; 2 * KINDS], 0);
        while index < 2 * KINDS * SQUARES {
            let Piece { side, kind } = Piece::from_index(index / SQUARES);
            let square = Square::from_index(index % SQUARES);
            table[index / SQUARES][index % SQUARES] = PIECE_SQUARE_TABLES[kind.index()]
                [square.rank_for(side) as usize][square.file().abs_diff(4) as usize];
            index += 1;
        }
        table
    };
    BY_SQUARE[piece.index()][square.index()]
}

/// By kind, then by rank from its own side, then by distance from the centre file. The numbers were
/// fitted by least squares to this engine's games against itself.
#[rustfmt::skip]
const PIECE_SQUARE_TABLES: [[[i16; 5]; 10]; 7] = [
    [[0, 0, 0, 0, 0], [0, 0, 0, 0, 0], [0, 0, 0, 0, 0], [19, 0, -5, 0, -2],
     [20, 0, 6, 0, 0], [69, 38, 35, 48, 25], [69, 69, 60, 49, 44],
     [98, 90, 66, 51, 47], [108, 94, 80, 66, 48], [4, 9, 16, 3, -6]],
    [[0, -2, 0, 0, 0], [10, 0, 0, 0, 0], [0, -4, 0, 0, 0], [0, 0, 0, 0, 0],
     [0, 0, 0, 0, 0], [0, 0, 0, 0, 0], [0, 0, 0, 0, 0],
     [0, 0, 0, 0, 0], [0, 0, 0, 0, 0], [0, 0, 0, 0, 0]],
    [[0, 0, 1, 0, 0], [0, 0, 0, 0, 0], [12, 0, 0, 0, -11], [0, 0, 0, 0, 0],
     [0, 0, -10, 0, 0], [0, 0, 0, 0, 0], [0, 0, 0, 0, 0],
     [0, 0, 0, 0, 0], [0, 0, 0, 0, 0], [0, 0, 0, 0, 0]],
    [[2, 7, -10, -19, -14], [-20, 12, -18, -7, -28], [17, 19, 0, -1, -5], [18, 6, 13, -7, -19],
     [31, 15, 24, 11, 3], [33, 33, 19, 14, 4], [18, 37, 25, 39, 8],
     [46, 44, 21, 19, 23], [39, 37, 39, 36, 27], [40, 33, 36, 24, 17]],
    [[24, 5, -22, -7, -2], [14, 2, 5, 1, 1], [32, 12, 11, 4, -5], [31, 3, -9, -8, -11],
     [38, 11, 19, 17, 10], [23, 2, -1, -7, 0], [2, 14, 2, 3, 4],
     [1, -5, -1, 0, 5], [0, -2, -2, 1, -2], [10, -5, -27, 2, 23]],
    [[-2, -2, -2, -2, -21], [-19, 6, 21, -2, -9], [2, 21, 8, 11, 4], [17, 27, 19, 25, 3],
     [12, 11, 22, 13, 4], [4, 9, 17, -2, -12], [10, 18, 14, 10, 11],
     [-4, 11, 4, -4, 6], [28, 21, 5, 21, 6], [23, 19, 8, 8, 8]],
    [[6, 0, 0, 0, 0], [-11, -28, 0, 0, 0], [-58, -64, 0, 0, 0], [0, 0, 0, 0, 0],
     [0, 0, 0, 0, 0], [0, 0, 0, 0, 0], [0, 0, 0, 0, 0],
     [0, 0, 0, 0, 0], [0, 0, 0, 0, 0], [0, 0, 0, 0, 0]],
];
