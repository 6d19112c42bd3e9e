//! A guess at who stands better: material, where it stands, how freely it moves, and the safety of
//! the generals.

use qipan_core::Side;

use crate::board::{Board, Occupant};
use crate::geometry::{HORSE_STEPS, between};
use crate::piece::{KINDS, Kind, Piece};
use crate::square::{SQUARES, Square, Squares};

/// By [`Kind`]. A soldier that has just crossed the river is worth about 100.
pub(crate) const MATERIAL: [i32; KINDS] = [50, 95, 95, 290, 310, 650, 0];

const HAVING_THE_MOVE: i32 = 10;
const CHARIOT_MOVE: i32 = 4;
const HORSE_MOVE: i32 = 7;
const CANNON_MOVE: i32 = 1;
const BY_CHARIOT: i32 = 14;
const BY_HORSE: i32 = 10;
const BY_CANNON: i32 = 14;
const HOLLOW_CANNON: i32 = 90;
const PINNING_CANNON: i32 = 18;

/// The score for the side to move.
pub(crate) fn evaluate(board: &Board) -> i32 {
    let side = board.turn();
    HAVING_THE_MOVE + standing(board, side) - standing(board, !side)
}

fn standing(board: &Board, side: Side) -> i32 {
    let mut total = 0;
    for kind in Kind::ALL {
        for square in board.pieces(side, kind) {
            let piece = Piece { side, kind };
            total += worth(piece, square) + mobility(board, piece, square);
        }
    }
    total + pressure(board, side)
}

/// The danger that `side` poses to the enemy general.
fn pressure(board: &Board, side: Side) -> i32 {
    let count = |side, kind| board.pieces(side, kind).count() as i32;
    let missing = |kind| 2 - count(!side, kind);
    let (general, occupied) = (board.general(!side), board.occupied());
    // Horses and chariots get past missing advisors, and cannons past missing elephants.
    let mut total = missing(Kind::Advisor)
        * (BY_CHARIOT * count(side, Kind::Chariot) + BY_HORSE * count(side, Kind::Horse))
        + missing(Kind::Elephant) * BY_CANNON * count(side, Kind::Cannon);

    for from in board.aimed_at_general(general, !side) & board.all(Kind::Cannon) {
        let (screens, is_in_front) =
            (between(from, general) & occupied, from.file() == general.file());
        total += match (screens.is_empty(), is_in_front) {
            // No defender can come between without becoming its screen.
            (true, true) if from.rank().abs_diff(general.rank()) > 2 => HOLLOW_CANNON,
            (true, _) => HOLLOW_CANNON / 4,
            (false, _) if screens.but_first().is_single() => PINNING_CANNON,
            (false, _) => 0,
        };
    }

    // One attacker near the palace does little; several together mate.
    let force: i32 = (board.attacking_pieces() & board.army(side) & NEAR_PALACE[(!side).index()])
        .map(|square| if board.all(Kind::Chariot).contains(square) { 3 } else { 2 })
        .sum();
    total + force * force * (3 + 2 * missing(Kind::Advisor) + missing(Kind::Elephant)) / 4
}

/// Each side's back four ranks, without their outermost files.
const NEAR_PALACE: [Squares; 2] = {
    let (mut zones, mut index) = ([Squares::NONE; 2], 0);
    while index < 2 * SQUARES {
        let (side, square) = (index / SQUARES, Square::from_index(index % SQUARES));
        if square.rank_for(Side::BOTH[side]) <= 3 && square.file().abs_diff(4) <= 3 {
            zones[side] = zones[side].with(square);
        }
        index += 1;
    }
    zones
};

#[inline]
fn mobility(board: &Board, piece: Piece, from: Square) -> i32 {
    let slides = || board.slides(from).iter().map(|slide| i32::from(slide.moves)).sum::<i32>();
    match piece.kind {
        Kind::Chariot => CHARIOT_MOVE * slides(),
        Kind::Cannon => CANNON_MOVE * slides(),
        Kind::Horse => {
            let own = Occupant::side_bit(piece.side);
            let open = HORSE_STEPS[piece.side.index()][from.index()].iter().filter(|step| {
                board.occupant(step.over.into()).0 | board.occupant(step.to.index()).0 & own == 0
            });
            HORSE_MOVE * open.count() as i32
        }
        _ => 0,
    }
}

/// The material of `piece` plus the merit of standing on `square`.
#[inline]
pub(crate) fn worth(piece: Piece, square: Square) -> i32 {
    static WORTH: [[i16; SQUARES]; 2 * KINDS] = {
        let (mut table, mut index) = ([[0; SQUARES]; 2 * KINDS], 0);
        while index < 2 * KINDS * SQUARES {
            let piece = Piece::from_index(index / SQUARES);
            let merit = placement(piece, Square::from_index(index % SQUARES));
            table[index / SQUARES][index % SQUARES] = (MATERIAL[piece.kind.index()] + merit) as i16;
            index += 1;
        }
        table
    };
    WORTH[piece.index()][square.index()].into()
}

/// The maxims of the game, as numbers.
const fn placement(Piece { side, kind }: Piece, square: Square) -> i32 {
    let rank = square.rank_for(side) as i32;
    let off_centre = square.file().abs_diff(4) as i32;
    let from_enemy_palace = off_centre + (rank - 8).abs();
    match kind {
        // A soldier cannot retreat, so on the last rank it is nearly spent.
        Kind::Soldier if rank == 9 => 15 - 3 * off_centre,
        Kind::Soldier if rank >= 5 => 100 - 11 * from_enemy_palace,
        Kind::Soldier if off_centre == 0 => 20,
        Kind::Soldier if off_centre == 2 => 12 * (rank - 3),
        Kind::Soldier => 0,
        // Defenders belong on the centre file, where they guard each other.
        Kind::Advisor | Kind::Elephant if off_centre == 0 => 12,
        Kind::Advisor | Kind::Elephant if rank > 0 => -6,
        Kind::Advisor | Kind::Elephant => 0,
        // A horse in the heart of its own palace smothers the general.
        Kind::Horse if off_centre == 0 && rank == 1 => -35,
        Kind::Horse => 45 - 5 * from_enemy_palace,
        Kind::Cannon if off_centre == 0 && rank < 7 => 22,
        Kind::Cannon if off_centre >= 3 && rank == 9 => 15,
        Kind::Cannon => 6 - 2 * off_centre,
        // A chariot in its corner is out of play; the files beside the general are its best.
        Kind::Chariot if off_centre == 4 && rank == 0 => -20,
        Kind::Chariot if off_centre == 1 => 12 + rank,
        Kind::Chariot => 2 * rank - off_centre,
        Kind::General => -22 * rank - 8 * off_centre,
    }
}
