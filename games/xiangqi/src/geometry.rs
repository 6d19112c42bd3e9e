//! How pieces move on an empty board, and what can stand in their way.
//!
//! [`fits`] and [`path`] state the rules. The tables are built from them at compile time,
//! where each call is interpreted, so they ask only about moves that are [in reach](is_in_reach).

use qipan_core::Side;

use crate::piece::{KINDS, Kind, Piece};
use crate::square::{FILES, SQUARES, Square, Squares};

/// Whether the step from `from` to `to` has the shape of a move of `piece`, ignoring the palace
/// and, for an elephant, the river.
pub(crate) const fn has_shape(piece: Piece, from: Square, to: Square) -> bool {
    let (files, ranks) = (from.file().abs_diff(to.file()), from.rank().abs_diff(to.rank()));
    match piece.kind {
        Kind::General => files + ranks == 1,
        Kind::Advisor => files == 1 && ranks == 1,
        Kind::Elephant => files == 2 && ranks == 2,
        Kind::Horse => files * ranks == 2,
        Kind::Chariot | Kind::Cannon => (files == 0) != (ranks == 0),
        Kind::Soldier => {
            let forward = files == 0 && to.rank_for(piece.side) == from.rank_for(piece.side) + 1;
            forward || (files == 1 && ranks == 0 && from.is_across_river(piece.side))
        }
    }
}

/// Whether `piece` may go from `from` to `to` on an empty board.
pub(crate) const fn fits(piece: Piece, from: Square, to: Square) -> bool {
    has_shape(piece, from, to)
        && match piece.kind {
            Kind::General | Kind::Advisor => to.is_in_palace(piece.side),
            Kind::Elephant => !to.is_across_river(piece.side),
            _ => true,
        }
}

/// The squares that a move passes over. The shape of a move tells which rule applies: the squares
/// between on a line, a horse's leg, or an elephant's eye.
pub(crate) const fn path(from: Square, to: Square) -> Squares {
    let files = to.file() as i8 - from.file() as i8;
    let ranks = to.rank() as i8 - from.rank() as i8;
    if files == 0 || ranks == 0 {
        let (mut between, mut step) = (Squares::NONE, 1);
        while step < (files + ranks).abs() {
            between =
                between.with(from.offset(step * files.signum(), step * ranks.signum()).unwrap());
            step += 1;
        }
        between
    } else if files.abs() == 2 || ranks.abs() == 2 {
        Squares::only(from.offset(files / 2, ranks / 2).unwrap())
    } else {
        Squares::NONE
    }
}

/// Whether any piece might go between the squares with these numbers: along a line, or two steps.
const fn is_in_reach(from: usize, to: usize) -> bool {
    const WIDTH: usize = FILES as usize;
    let (files, ranks) = ((from % WIDTH).abs_diff(to % WIDTH), (from / WIDTH).abs_diff(to / WIDTH));
    files == 0 || ranks == 0 || files <= 2 && ranks <= 2
}

/// [`path`], looked up.
#[inline]
pub(crate) fn between(from: Square, to: Square) -> Squares {
    // By target first: most questions are about one target, a general.
    static PATHS: [[Squares; SQUARES]; SQUARES] = {
        let (mut table, mut pair) = ([[Squares::NONE; SQUARES]; SQUARES], 0);
        while pair < SQUARES * SQUARES {
            let (to, from) = (pair / SQUARES, pair % SQUARES);
            table[to][from] = path(Square::from_index(from), Square::from_index(to));
            pair += 1;
        }
        table
    };
    PATHS[to.index()][from.index()]
}

/// For each kind of piece, the squares from which one of `side` [`fits`] a move to `to`.
#[inline]
pub(crate) fn origins(side: Side, to: Square) -> &'static [Squares; KINDS] {
    const fn build(side: Side) -> [[Squares; KINDS]; SQUARES] {
        let (mut table, mut pair) = ([[Squares::NONE; KINDS]; SQUARES], 0);
        while pair < SQUARES * SQUARES {
            let (from, to) = (pair / SQUARES, pair % SQUARES);
            let mut kind = if is_in_reach(from, to) { 0 } else { KINDS };
            while kind < KINDS {
                let (piece, from) =
                    (Piece { side, kind: Kind::ALL[kind] }, Square::from_index(from));
                if fits(piece, from, Square::from_index(to)) {
                    table[to][kind] = table[to][kind].with(from);
                }
                kind += 1;
            }
            pair += 1;
        }
        table
    }
    static RED: [[Squares; KINDS]; SQUARES] = build(Side::First);
    static BLACK: [[Squares; KINDS]; SQUARES] = build(Side::Second);
    &side.pick(&RED, &BLACK)[to.index()]
}

/// A board has two spare places past its squares, so that every [`Step`] is tested alike: this
/// one is always empty,
pub(crate) const ALWAYS_EMPTY: u8 = SQUARES as u8;
/// and this one always taken.
pub(crate) const ALWAYS_TAKEN: u8 = SQUARES as u8 + 1;

/// A move of a piece that does not slide, possible while the place `over` is empty.
#[derive(Clone, Copy)]
pub(crate) struct Step {
    pub(crate) to: Square,
    pub(crate) over: u8,
}

/// Each side's steps from each square, padded to `N` with impossible ones.
pub(crate) type Steps<const N: usize> = [[[Step; N]; SQUARES]; 2];

pub(crate) static SOLDIER_STEPS: Steps<3> = steps(Kind::Soldier);
pub(crate) static ADVISOR_STEPS: Steps<4> = steps(Kind::Advisor);
pub(crate) static ELEPHANT_STEPS: Steps<4> = steps(Kind::Elephant);
pub(crate) static HORSE_STEPS: Steps<8> = steps(Kind::Horse);
pub(crate) static GENERAL_STEPS: Steps<4> = steps(Kind::General);

const fn steps<const N: usize>(kind: Kind) -> Steps<N> {
    let mut table = [[[Step { to: Square::new(0, 0), over: ALWAYS_TAKEN }; N]; SQUARES]; 2];
    let mut pair = 0;
    while pair < 2 * SQUARES {
        let (side, from) = (Side::BOTH[pair / SQUARES], Square::from_index(pair % SQUARES));
        // The five by five squares around it, in the order of their numbers.
        let (mut found, mut index) = (0, 0);
        while index < 25 {
            if let Some(to) = from.offset(index % 5 - 2, index / 5 - 2)
                && fits(Piece { side, kind }, from, to)
            {
                let over = match path(from, to).first() {
                    Some(square) => square.index() as u8,
                    None => ALWAYS_EMPTY,
                };
                table[side.index()][from.index()][found] = Step { to, over };
                found += 1;
            }
            index += 1;
        }
        pair += 1;
    }
    table
}
