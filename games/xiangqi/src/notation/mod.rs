//! Moves as players write them.
//!
//! ICCS gives two points. WXF and Chinese are one notation in two alphabets: they name a piece, and
//! say how it moves as its owner sees the board. The dialects are only read.

mod algebraic;
mod read;
mod split;
mod vietnamese;
mod write;

use qipan_core::{Language, Side, Text, text};

pub(crate) use self::read::read;
pub(crate) use self::split::split;
pub(crate) use self::write::{chinese, wxf};
use crate::board::Board;
use crate::piece::Kind;
use crate::square::{FILES, Move, Square};

/// What Red calls the files, from `a`.
pub(crate) const RED_FILES: &str = "九八七六五四三二一";

const NUMERALS: [char; 9] = ['一', '二', '三', '四', '五', '六', '七', '八', '九'];

/// Algebraic notation or two points, with ranks from 0.
const WINBOARD: &str = "WinBoard";
/// The same with ranks from 1.
const PYCHESS: &str = "pychess";
const VIETNAMESE: &str = "Vietnamese";
pub(crate) const DIALECTS: [&str; 3] = [WINBOARD, PYCHESS, VIETNAMESE];

/// The legal move that `text` names in one of the [`DIALECTS`].
pub(crate) fn read_dialect(board: &Board, text: &str, dialect: &str) -> Result<Move, Text> {
    match dialect {
        WINBOARD => algebraic::read(board, text, 0),
        PYCHESS => algebraic::read(board, text, 1),
        VIETNAMESE => vietnamese::read(board, text),
        _ => read(board, text),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Way {
    Forward,
    Back,
    Sideways,
}

/// Files count from 1 on the owner's right.
/// What a message calls `square`. A Chinese board has no letters, so there it is by Red's file and rank.
pub(crate) fn point_name(square: Square) -> Text {
    let file = RED_FILES.chars().nth(square.file().into()).unwrap_or_default();
    let chinese = text!("file {file}, rank {rank}", file, rank = square.rank() + 1);
    Text::each(&|language| match language.base() {
        Language::Chinese => chinese.get(language).into(),
        _ => square.to_string(),
    })
}

fn file_number(square: Square, side: Side) -> u8 {
    side.pick(FILES - square.file(), square.file() + 1)
}

/// Whether the last figure of a move of `kind` is always a file, never a distance.
fn moves_aslant(kind: Kind) -> bool {
    matches!(kind, Kind::Horse | Kind::Elephant | Kind::Advisor)
}

impl Board {
    /// The mover's pieces of `kind` on the file of `square`, from the front.
    fn file_mates(&self, square: Square, kind: Kind) -> Vec<Square> {
        let mut mates: Vec<_> =
            self.pieces(self.turn(), kind).filter(|it| it.file() == square.file()).collect();
        // Squares come in the order of their ranks.
        if self.turn() == Side::First {
            mates.reverse();
        }
        mates
    }

    /// The mover's soldiers that share a file, in the order that numbers them: the rightmost file
    /// first, each from the front.
    fn numbered_soldiers(&self) -> Vec<Square> {
        let (side, soldiers) = (self.turn(), self.pieces(self.turn(), Kind::Soldier));
        let on_file = |number| { soldiers }.find(|&it| file_number(it, side) == number);
        let files = (1..=FILES).filter_map(on_file).map(|it| self.file_mates(it, Kind::Soldier));
        files.filter(|mates| mates.len() > 1).flatten().collect()
    }
}
