//! Vietnamese notation: WXF in other letters and signs, as in `P2-5`, `Tg5.1` and `Xs/2`.

use qipan_core::{Text, text};

use super::Way;
use super::read::{self, Course, Place, number, with_letters};
use crate::board::Board;
use crate::piece::Kind;
use crate::square::Move;

pub(super) fn read(board: &Board, text: &str) -> Result<Move, Text> {
    let unknown = text!("write a move like P2-5 or M8.7");
    with_letters(text, parse).ok_or(unknown)?.on(board)
}

pub(super) fn parse(letters: &[char]) -> Option<Course> {
    let [ref name @ .., way, figure] = *letters else { return None };
    let way = match way {
        '.' => Way::Forward,
        '/' => Way::Back,
        '-' | '–' => Way::Sideways,
        _ => return None,
    };
    let (kind, place, file) = match *name {
        ['T' | 't', 'G' | 'g'] => (Kind::General, None, None),
        ['T' | 't', 'G' | 'g', file] => (Kind::General, None, Some(number(file)?)),
        [first, second] => match (kind_of(first), kind_of(second), number(second)) {
            (Some(kind), _, Some(file)) => (kind, None, Some(file)),
            (Some(kind), _, None) => (kind, Some(place_of(second)?), None),
            (None, Some(kind), _) => (kind, Some(place_of(first)?), None),
            // No soldier goes back, and "12/5" is a date.
            (None, None, _) if way == Way::Back => return None,
            (None, None, file) => (Kind::Soldier, Some(place_of(first)?), Some(file?)),
        },
        [kind, place, file @ '1'..='9'] | [kind, file, place] => {
            (kind_of(kind)?, Some(place_of(place)?), Some(number(file)?))
        }
        _ => return None,
    };
    Some(Course { kind, place, file, way, figure: number(figure)? })
}

fn kind_of(letter: char) -> Option<Kind> {
    Some(match letter.to_ascii_uppercase() {
        'B' => Kind::Soldier,
        'S' => Kind::Advisor,
        'T' => Kind::Elephant,
        'M' => Kind::Horse,
        'P' => Kind::Cannon,
        'X' => Kind::Chariot,
        _ => return None,
    })
}

/// *Trước*, *giữa* and *sau*, or the signs of WXF.
fn place_of(letter: char) -> Option<Place> {
    match letter.to_ascii_lowercase() {
        't' => Some(Place::Front),
        'g' => Some(Place::Middle),
        's' => Some(Place::Rear),
        _ => read::place_of(letter),
    }
}
