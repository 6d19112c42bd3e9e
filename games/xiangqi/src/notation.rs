//! Moves as players write them.

use qipan_core::Text;
use unicode_normalization::UnicodeNormalization;

use crate::board::Board;
use crate::square::{Move, Square};

/// The legal move that `text` names.
pub(crate) fn read(board: &Board, text: &str) -> Result<Move, Text> {
    let letters: Vec<char> = text.nfkc().map(|letter| letter.to_ascii_lowercase()).collect();
    let mv =
        read_iccs(&letters).ok_or(Text::new("write a move like h2e2", "着法应写成 h2e2 的形式"))?;
    board.check_move(mv)
}

fn read_iccs(letters: &[char]) -> Option<Move> {
    let square = |file: char, rank: char| {
        Square::at(file.to_digit(36)? as i8 - 10, rank.to_digit(10)? as i8)
    };
    match *letters {
        [a, b, c, d] | [a, b, '-', c, d] => Some(Move { from: square(a, b)?, to: square(c, d)? }),
        _ => None,
    }
}
