//! The NNUE's input features: each piece on its point, and a few facts that are hard to add up from
//! those.
//!
//! What an attacking piece is worth on a point depends on where the enemy general stands, so it has a
//! number for each *bucket* of the general's places.

use qipan_core::{Feature, FeatureSet, Features, Side};

use crate::board::Board;
use crate::geometry::{between, origins};
use crate::piece::{KINDS, Kind, Piece};
use crate::square::{SQUARES, Square, Squares};

const ATTACKERS: [Kind; 4] = [Kind::Soldier, Kind::Horse, Kind::Cannon, Kind::Chariot];
/// At home, further up the centre file, and on each side file.
const BUCKETS: usize = 4;
/// Every piece has one of the first numbers while the enemy general is at home. Those of the attackers
/// for each other bucket follow.
const AT_HOME: usize = KINDS * SQUARES;
const BUCKET: usize = ATTACKERS.len() * SQUARES;
/// How many of each attacker a side has, counting up to three soldiers.
const ARMIES: usize = AT_HOME + (BUCKETS - 1) * BUCKET;
/// How many advisors and elephants.
const GUARDS: usize = ARMIES + 3 * 3 * 3 * 4;
/// A chariot or cannon on the enemy general's rank or file, with up to three pieces between.
const AIMS: usize = GUARDS + 3 * 3;
const COUNT: usize = AIMS + 2 * 2 * 4;

pub(crate) fn set() -> FeatureSet {
    const FILES: usize = crate::square::FILES as usize;
    let at_home = |number: usize| match number.checked_sub(AT_HOME) {
        None => Some(number),
        Some(_) if number >= ARMIES => None,
        Some(later) => {
            Some(ATTACKERS[later % BUCKET / SQUARES].index() * SQUARES + later % SQUARES)
        }
    };
    let mirrored = |number: usize| {
        let other_file = number / FILES * FILES + (FILES - 1 - number % FILES);
        match number.saturating_sub(AT_HOME) / BUCKET {
            0 => other_file,
            1 => other_file + BUCKET,
            2 => other_file - BUCKET,
            _ => number,
        }
    };
    let by = |family: fn(usize) -> usize| move |number| at_home(number).map(family);
    FeatureSet::new("pieces by the general, and material", COUNT)
        .symmetry(mirrored)
        .grouped_in_part(by(|number| number))
        .grouped_in_part(by(|number| number / SQUARES))
        .grouped_in_part(by(|number| number / FILES))
        .grouped_in_part(by(|number| number / SQUARES * FILES + number % FILES))
        .formerly("pieces on points", at_home)
}

/// The position whose features were last given. The default has no piece.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Described {
    board: Board,
    buckets: [usize; 2],
    aims: [u16; 2],
}

impl Default for Described {
    fn default() -> Described {
        Described { board: Board::empty(Side::First), buckets: [0; 2], aims: [0; 2] }
    }
}

impl Described {
    /// Turns to `new`, however many moves away it is, and notes how it differs.
    #[inline]
    pub(crate) fn update(&mut self, new: &Board, changes: &mut Features) {
        let (old, buckets) = (&self.board, buckets(new));
        let mut squares = old.differences(new);
        for side in Side::BOTH {
            if self.buckets[side.index()] != buckets[side.index()] {
                squares |= new.attacking_pieces() & new.army(side);
            }
            let is = aims(new, side);
            let was = std::mem::replace(&mut self.aims[side.index()], is);
            note_aims(was & !is, side, &mut changes.removed);
            note_aims(is & !was, side, &mut changes.added);
        }
        // Four bits count the pieces of each kind that have come, less those that have gone.
        let mut census = 0;
        for square in squares {
            let [gone, come] = [old.piece_at(square), new.piece_at(square)];
            let count = |piece: Option<Piece>| piece.map_or(0, |it| 1_i64 << (4 * it.index()));
            census += count(come) - count(gone);
            let was = gone.map(|piece| feature(piece, square, self.buckets));
            changes.replace(was, come.map(|piece| feature(piece, square, buckets)));
        }
        for side in Side::BOTH.into_iter().filter(|_| census != 0) {
            for (old, new) in material(old, side).into_iter().zip(material(new, side)) {
                changes.replace(old, new);
            }
        }
        self.buckets = buckets;
        self.board.clone_from(new);
    }
}

/// For each side, the bucket of the enemy general.
#[inline]
fn buckets(board: &Board) -> [usize; 2] {
    let bucket = |owner: Side| {
        board.pieces(owner, Kind::General).first().map_or(0, |general| match general.file() {
            3 => 2,
            5 => 3,
            _ => usize::from(general.rank_for(owner) > 0),
        })
    };
    [bucket(Side::Second), bucket(Side::First)]
}

/// Ranks are counted from the owner's side.
#[inline]
fn feature(piece: Piece, square: Square, buckets: [usize; 2]) -> Feature {
    static FIRST_NUMBERS: [[usize; KINDS]; BUCKETS] = {
        let (mut table, mut index) = ([[0; KINDS]; BUCKETS], 0);
        while index < BUCKETS * KINDS {
            table[index / KINDS][index % KINDS] = index % KINDS * SQUARES;
            index += 1;
        }
        while index < BUCKETS * KINDS + (BUCKETS - 1) * ATTACKERS.len() {
            let later = index - BUCKETS * KINDS;
            table[later / 4 + 1][ATTACKERS[later % 4].index()] = AT_HOME + later * SQUARES;
            index += 1;
        }
        table
    };
    let seen = Square::new(square.file(), square.rank_for(piece.side));
    let first = FIRST_NUMBERS[buckets[piece.side.index()]][piece.kind.index()];
    Feature::new(piece.side, first + seen.index())
}

fn material(board: &Board, side: Side) -> [Option<Feature>; 2] {
    let up_to_two = |kind| {
        let pieces = board.pieces(side, kind);
        usize::from(!pieces.is_empty()) + usize::from(!pieces.but_first().is_empty())
    };
    let soldiers = board.pieces(side, Kind::Soldier).but_first().but_first();
    let swift =
        (up_to_two(Kind::Chariot) * 3 + up_to_two(Kind::Horse)) * 3 + up_to_two(Kind::Cannon);
    let army = swift * 4 + up_to_two(Kind::Soldier) + usize::from(!soldiers.is_empty());
    let guard = up_to_two(Kind::Advisor) * 3 + up_to_two(Kind::Elephant);
    let feature = |number| (!board.army(side).is_empty()).then(|| Feature::new(side, number));
    [feature(ARMIES + army), feature(GUARDS + guard)]
}

/// A bit for each of the [`AIMS`] that `side` has.
#[inline]
fn aims(board: &Board, side: Side) -> u16 {
    let Some(general) = board.pieces(!side, Kind::General).first() else { return 0 };
    let sliders = (board.all(Kind::Chariot) | board.all(Kind::Cannon)) & board.army(side);
    let bit = |from: Square| {
        let screens: Squares = between(from, general) & board.occupied();
        let is_cannon = board.all(Kind::Cannon).contains(from);
        let line = 2 * u32::from(is_cannon) + u32::from(from.file() == general.file());
        1 << (4 * line + screens.len().min(3))
    };
    (sliders & origins(side, general)[Kind::Chariot.index()]).fold(0, |all, from| all | bit(from))
}

#[inline]
fn note_aims(mut aims: u16, side: Side, features: &mut Vec<Feature>) {
    while aims != 0 {
        features.push(Feature::new(side, AIMS + aims.trailing_zeros() as usize));
        aims &= aims - 1;
    }
}
