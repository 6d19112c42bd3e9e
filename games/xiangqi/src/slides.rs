//! Sliding attacks: what a chariot or a cannon sees along one rank or file, looked up by that
//! line's occupancy.

use crate::square::{FILES, Move, RANKS, SQUARES, Square};

/// The outlook from one place on a line.
///
/// Where there is no piece to meet, the offset is 0. That is the mover's own square, which it
/// cannot capture, so no test for "none" is needed.
#[derive(Clone, Copy)]
pub(crate) struct Slide {
    /// Where the moves to empty squares start in [`LineMoves`].
    pub(crate) first_move: u8,
    /// How many such moves there are.
    pub(crate) moves: u8,
    /// The offset in square numbers to the nearest piece each way: a chariot's targets.
    pub(crate) nearest: [i8; 2],
    /// The offset to the piece behind that: a cannon's targets.
    pub(crate) behind: [i8; 2],
}

/// The moves from one square to every other of its line, in order, so that those it can make are
/// one run. Padding lets [`RUN`] of them be copied from anywhere, which beats copying a count.
pub(crate) type LineMoves = [Move; 2 * RUN];
pub(crate) const RUN: usize = RANKS as usize - 1;

pub(crate) static ALONG_RANK: [[Slide; 1 << FILES]; FILES as usize] = slides(1);
pub(crate) static ALONG_FILE: [[Slide; 1 << RANKS]; RANKS as usize] = slides(FILES as i8);

/// Each square's moves along its rank, then along its file.
pub(crate) static LINE_MOVES: [[LineMoves; 2]; SQUARES] = {
    let corner = Square::new(0, 0);
    let (mut table, mut index) = ([[[Move { from: corner, to: corner }; 2 * RUN]; 2]; SQUARES], 0);
    while index < SQUARES * RUN {
        let (from, slot) = (Square::from_index(index / RUN), (index % RUN) as u8);
        let file = slot + (slot >= from.file()) as u8;
        let rank = slot + (slot >= from.rank()) as u8;
        let lines = &mut table[from.index()];
        lines[0][slot as usize] = Move { from, to: Square::new(file, from.rank()) };
        lines[1][slot as usize] = Move { from, to: Square::new(from.file(), rank) };
        index += 1;
    }
    table
};

const fn slides<const LENGTH: usize, const OCCUPANCIES: usize>(
    stride: i8,
) -> [[Slide; OCCUPANCIES]; LENGTH] {
    let blank = Slide { first_move: 0, moves: 0, nearest: [0; 2], behind: [0; 2] };
    let (mut table, mut index) = ([[blank; OCCUPANCIES]; LENGTH], 0);
    while index < LENGTH * OCCUPANCIES {
        let (place, occupancy) = (index / OCCUPANCIES, index % OCCUPANCIES);
        let down = look(place as i8, -1, occupancy, LENGTH as i8);
        let up = look(place as i8, 1, occupancy, LENGTH as i8);
        table[place][occupancy] = Slide {
            first_move: place as u8 - down.empty,
            moves: down.empty + up.empty,
            nearest: [down.pieces[0] * stride, up.pieces[0] * stride],
            behind: [down.pieces[1] * stride, up.pieces[1] * stride],
        };
        index += 1;
    }
    table
}

/// One direction: the empty places before the first piece, and the offsets of the first two.
struct Ray {
    empty: u8,
    pieces: [i8; 2],
}

const fn look(place: i8, step: i8, occupancy: usize, length: i8) -> Ray {
    let (mut ray, mut met, mut at) = (Ray { empty: 0, pieces: [0; 2] }, 0, place + step);
    while 0 <= at && at < length && met < 2 {
        if occupancy >> at & 1 != 0 {
            ray.pieces[met] = at - place;
            met += 1;
        } else if met == 0 {
            ray.empty += 1;
        }
        at += step;
    }
    ray
}
