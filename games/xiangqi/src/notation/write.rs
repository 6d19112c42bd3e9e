use std::cmp::Ordering;

use qipan_core::Side;

use super::{NUMERALS, Way, file_number, moves_aslant};
use crate::board::Board;
use crate::piece::Kind;
use crate::square::Move;

/// Which of its kind a piece is.
enum Which {
    /// The only one on this file. Advisors and elephants always are: of two on a file, only the
    /// rear one can advance and only the front one retreat.
    OnFile(u8),
    /// One of two on a file, when no other file has two.
    Tandem { is_front: bool },
    /// One of three or more soldiers that share files. Places count from 1.
    Crowded { file: u8, place_on_file: u8, place_in_all: u8, all: usize },
}

fn which(board: &Board, mv: Move) -> Which {
    let (kind, file) = (board.mover(mv).kind, file_number(mv.from, board.turn()));
    let place =
        |squares: &[_]| squares.iter().take_while(|&&square| square != mv.from).count() as u8 + 1;
    let mates = board.file_mates(mv.from, kind);
    if mates.len() == 1 || matches!(kind, Kind::Advisor | Kind::Elephant) {
        return Which::OnFile(file);
    }
    match board.numbered_soldiers() {
        all if kind == Kind::Soldier && all.len() > 2 => Which::Crowded {
            file,
            place_on_file: place(&mates),
            place_in_all: place(&all),
            all: all.len(),
        },
        _ => Which::Tandem { is_front: place(&mates) == 1 },
    }
}

/// The way that `mv` goes, and its last figure: a distance along a file, or else the file reached.
fn course(board: &Board, mv: Move) -> (Way, u8) {
    let (from, to) = (mv.from.rank_for(board.turn()), mv.to.rank_for(board.turn()));
    let way = match to.cmp(&from) {
        Ordering::Greater => Way::Forward,
        Ordering::Less => Way::Back,
        Ordering::Equal => Way::Sideways,
    };
    let names_file = way == Way::Sideways || moves_aslant(board.mover(mv).kind);
    (way, if names_file { file_number(mv.to, board.turn()) } else { from.abs_diff(to) })
}

/// As in `C2=5`, `H++7` and `23=4`.
pub(crate) fn wxf(board: &Board, mv: Move) -> String {
    let letter = char::from(b"PAEHCRK"[board.mover(mv).kind.index()]);
    let piece = match which(board, mv) {
        Which::OnFile(file) => format!("{letter}{file}"),
        Which::Tandem { is_front } => format!("{letter}{}", if is_front { '+' } else { '-' }),
        Which::Crowded { file, place_on_file, .. } => format!("{place_on_file}{file}"),
    };
    let (way, figure) = course(board, mv);
    format!("{piece}{}{figure}", ['+', '-', '='][way as usize])
}

/// As in `炮二平五`, `前马进７` and `二兵平四`.
pub(crate) fn chinese(board: &Board, mv: Move) -> String {
    const DIGITS: [char; 9] = ['１', '２', '３', '４', '５', '６', '７', '８', '９'];
    let numeral = |side: Side, number: u8| side.pick(NUMERALS, DIGITS)[usize::from(number) - 1];
    let character = board.mover(mv).character();
    let piece = match which(board, mv) {
        Which::OnFile(file) => [character, numeral(board.turn(), file)],
        Which::Tandem { is_front } => [if is_front { '前' } else { '后' }, character],
        Which::Crowded { place_in_all, all: 3, .. } => {
            [['前', '中', '后'][usize::from(place_in_all) - 1], character]
        }
        Which::Crowded { place_in_all, .. } => [numeral(Side::First, place_in_all), character],
    };
    let (way, figure) = course(board, mv);
    piece
        .into_iter()
        .chain([['进', '退', '平'][way as usize], numeral(board.turn(), figure)])
        .collect()
}
