use qipan_core::{Text, text};
use qipan_record::pgn::plain_letter;

use super::{NUMERALS, Way, file_number, moves_aslant};
use crate::board::Board;
use crate::piece::{Kind, Piece};
use crate::square::{FILES, Move, Square};

/// More characters than any move has.
const ROOM: usize = 12;

/// A move as written, before any board is looked at.
pub(super) enum Written {
    Points(Move),
    Course(Course),
}

/// A piece, which of its kind it is, and how it goes.
pub(super) struct Course {
    pub(super) kind: Kind,
    pub(super) place: Option<Place>,
    pub(super) file: Option<u8>,
    pub(super) way: Way,
    pub(super) figure: u8,
}

#[derive(Clone, Copy)]
pub(super) enum Place {
    Front,
    Middle,
    Rear,
    /// From 1: within the file if that is given, else among all soldiers that share files.
    Number(u8),
}

/// The legal move that `text` names, in ICCS, WXF or Chinese.
pub(crate) fn read(board: &Board, text: &str) -> Result<Move, Text> {
    let unknown = text!("write a move like h2e2 or C2=5");
    match with_letters(text, parse).ok_or(unknown)? {
        Written::Points(mv) => board.check_move(mv),
        Written::Course(course) => course.on(board),
    }
}

impl Course {
    /// The legal move that this is on `board`.
    pub(super) fn on(self, board: &Board) -> Result<Move, Text> {
        let Course { kind, place, file, way, figure } = self;
        let piece = Piece { side: board.turn(), kind };
        // Many records name one of two pieces on a file by the file alone, so legality decides.
        let meant =
            board.pieces(piece.side, kind).filter(|&from| is_named(board, from, kind, place, file));
        let tries = meant
            .map(|from| board.check_move(Move { from, to: target(piece, from, way, figure)? }));
        only_legal(board, tries.collect(), piece)
    }
}

/// The one legal move among the `tries` of each `piece` that could be meant.
pub(super) fn only_legal(
    board: &Board,
    tries: Vec<Result<Move, Text>>,
    piece: Piece,
) -> Result<Move, Text> {
    let mut legal = tries.iter().flatten();
    match (legal.next(), legal.next()) {
        (Some(&only), None) => Ok(only),
        (Some(&one), Some(&other)) => {
            let [one, other] =
                [one, other].map(|mv| Text::owned(mv.to_string(), super::chinese(board, mv)));
            Err(text!("two moves fit, {one} and {other}", one, other))
        }
        (None, _) => tries.into_iter().next().unwrap_or_else(|| {
            let name = piece.name();
            Err(text!("there is no such {name}", name))
        }),
    }
}

/// Shows `parse` the characters of `text` at their ordinary width, unless they are too many for a move.
pub(super) fn with_letters<T>(text: &str, parse: impl FnOnce(&[char]) -> Option<T>) -> Option<T> {
    let mut buffer = ['\0'; ROOM];
    let letters = text.chars().map(plain_letter);
    let length = buffer.iter_mut().zip(letters).map(|(slot, letter)| *slot = letter).count();
    parse(Some(&buffer[..length]).filter(|_| length < ROOM)?)
}

pub(super) fn parse(letters: &[char]) -> Option<Written> {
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
    Some(Written::Course(Course { kind, place, file, way: way_of(way)?, figure: number(figure)? }))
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

pub(super) fn number(letter: char) -> Option<u8> {
    let numeral =
        || NUMERALS.iter().position(|&numeral| numeral == letter).map(|index| index as u8 + 1);
    letter.to_digit(10).filter(|&digit| digit > 0).map(|digit| digit as u8).or_else(numeral)
}

pub(super) fn place_of(letter: char) -> Option<Place> {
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
    from.offset(files, ahead * ranks).ok_or(text!("that is off the board"))
}
