use qipan_core::{Text, text};
use unicode_normalization::UnicodeNormalization;

use super::{NUMERALS, Way, file_number, moves_aslant};
use crate::board::Board;
use crate::piece::{Kind, Piece};
use crate::square::{FILES, Move, Square};

/// The characters of a move; ICCS with its hyphen and a few soldiers' moves have one more.
const USUAL_LENGTH: usize = 4;

/// A move as written, before any board is looked at.
enum Written {
    Points(Move),
    Course { kind: Kind, place: Option<Place>, file: Option<u8>, way: Way, figure: u8 },
}

#[derive(Clone, Copy)]
enum Place {
    Front,
    Middle,
    Rear,
    /// From 1: within the file if that is given, else among all soldiers that share files.
    Number(u8),
}

/// The legal move that `text` names, in any notation.
pub(crate) fn read(board: &Board, text: &str) -> Result<Move, Text> {
    let unknown = Text::new("write a move like h2e2 or C2=5", "着法应写成 炮二平五 或 h2e2 的形式");
    let (kind, place, file, way, figure) = match parse(text).ok_or(unknown)? {
        Written::Points(mv) => return board.check_move(mv),
        Written::Course { kind, place, file, way, figure } => (kind, place, file, way, figure),
    };
    let piece = Piece { side: board.turn(), kind };
    // Many records name one of two pieces on a file by the file alone, so legality decides.
    let meant =
        board.pieces(piece.side, kind).filter(|&from| is_named(board, from, kind, place, file));
    let tries: Vec<Result<Move, Text>> = meant
        .map(|from| board.check_move(Move { from, to: target(piece, from, way, figure)? }))
        .collect();
    let mut legal = tries.iter().flatten();
    match (legal.next(), legal.next()) {
        (Some(&only), None) => Ok(only),
        (Some(one), Some(other)) => {
            Err(text!("two moves fit, {one} and {other}", "{one} 和 {other} 两步棋都符合"))
        }
        (None, _) => tries.into_iter().next().unwrap_or_else(|| {
            let name = piece.name();
            Err(text!("there is no such {name}", "没有这样的{name}"; name))
        }),
    }
}

/// The moves that `word` spells, one or several run together, if it spells nothing else.
pub(crate) fn split(mut word: &str) -> Option<Vec<&str>> {
    let mut moves = Vec::new();
    while !word.is_empty() {
        let ends = word.char_indices().map(|(start, letter)| start + letter.len_utf8());
        let end = ends.skip(USUAL_LENGTH - 1).take(2).find(|&end| parse(&word[..end]).is_some())?;
        moves.push(&word[..end]);
        word = &word[end..];
    }
    Some(moves)
}

fn parse(text: &str) -> Option<Written> {
    let mut buffer = ['\0'; USUAL_LENGTH + 2];
    let length = buffer.iter_mut().zip(text.nfkc()).map(|(slot, letter)| *slot = letter).count();
    let letters = &buffer[..length];
    if let [a, b, c, d] | [a, b, '-', c, d] = *letters
        && let (Some(from), Some(to)) = (point(a, b), point(c, d))
    {
        return Some(Written::Points(Move { from, to }));
    }
    let [ref name @ .., way, figure] = *letters else { return None };
    let (kind, place, file) = match *name {
        [first, second] => match (kind_of(first), kind_of(second), number(second)) {
            (Some(kind), _, Some(file)) => (kind, None, Some(file)),
            (Some(kind), _, None) => (kind, Some(place_of(second)?), None),
            (None, Some(kind), _) => (kind, Some(place_of(first)?), None),
            (None, None, file) => (Kind::Soldier, Some(place_of(first)?), Some(file?)),
        },
        [place, kind, file] => (kind_of(kind)?, Some(place_of(place)?), Some(number(file)?)),
        _ => return None,
    };
    Some(Written::Course { kind, place, file, way: way_of(way)?, figure: number(figure)? })
}

fn point(file: char, rank: char) -> Option<Square> {
    Square::at(file.to_digit(36)? as i8 - 10, rank.to_digit(10)? as i8)
}

/// Writers use either side's characters for either side, so the side is not checked.
fn kind_of(letter: char) -> Option<Kind> {
    Some(match letter {
        '兵' | '卒' => Kind::Soldier,
        '仕' | '士' => Kind::Advisor,
        '相' | '象' => Kind::Elephant,
        '马' | '馬' | '傌' => Kind::Horse,
        '炮' | '砲' | '包' => Kind::Cannon,
        '车' | '車' | '俥' => Kind::Chariot,
        '帅' | '帥' | '将' | '將' => Kind::General,
        _ => return Kind::from_letter(letter),
    })
}

fn number(letter: char) -> Option<u8> {
    let numeral =
        || NUMERALS.iter().position(|&numeral| numeral == letter).map(|index| index as u8 + 1);
    letter.to_digit(10).filter(|&digit| digit > 0).map(|digit| digit as u8).or_else(numeral)
}

fn place_of(letter: char) -> Option<Place> {
    match letter {
        '前' | '+' => Some(Place::Front),
        '中' | '=' | '.' => Some(Place::Middle),
        '后' | '後' | '-' => Some(Place::Rear),
        _ => number(letter).map(Place::Number),
    }
}

fn way_of(letter: char) -> Option<Way> {
    match letter {
        '进' | '進' | '+' => Some(Way::Forward),
        '退' | '-' => Some(Way::Back),
        '平' | '=' | '.' => Some(Way::Sideways),
        _ => None,
    }
}

fn is_named(
    board: &Board,
    from: Square,
    kind: Kind,
    place: Option<Place>,
    file: Option<u8>,
) -> bool {
    let is_in_place = |place| {
        let mates = board.file_mates(from, kind);
        match place {
            Place::Front => mates.len() > 1 && mates.first() == Some(&from),
            Place::Middle => mates.len() == 3 && mates[1] == from,
            Place::Rear => mates.len() > 1 && mates.last() == Some(&from),
            Place::Number(place) => {
                let among = if file.is_some() { mates } else { board.numbered_soldiers() };
                among.get(usize::from(place) - 1) == Some(&from)
            }
        }
    };
    file.is_none_or(|file| file == file_number(from, board.turn())) && place.is_none_or(is_in_place)
}

/// Where `piece` lands, whether or not it may go there.
fn target(piece: Piece, from: Square, way: Way, figure: u8) -> Result<Square, Text> {
    let to_file = piece.side.pick(FILES - figure, figure - 1) as i8 - from.file() as i8;
    let ahead = piece.side.pick(1, -1) * if way == Way::Back { -1 } else { 1 };
    let (files, ranks) = match (way, piece.kind) {
        (Way::Sideways, _) => (to_file, 0),
        (_, Kind::Horse) => (to_file, if to_file.abs() == 1 { 2 } else { 1 }),
        (_, kind) if moves_aslant(kind) => (to_file, if kind == Kind::Elephant { 2 } else { 1 }),
        _ => (0, figure as i8),
    };
    from.offset(files, ahead * ranks).ok_or(Text::new("that is off the board", "走到了棋盘之外"))
}
