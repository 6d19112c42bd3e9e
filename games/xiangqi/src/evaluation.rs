//! A guess at who stands better: material, where it stands, how freely it moves, what it aims at,
//! and the safety of the generals. This file counts; [`weights`](crate::weights) says what each
//! count is worth.

use qipan_core::Side;

use crate::board::{Board, Occupant};
use crate::geometry::{HORSE_STEPS, between};
use crate::piece::{KINDS, Kind, Piece};
use crate::square::{SQUARES, Square};
use crate::weights::{self, Aims, Weight};

/// What each kind adds to its side's power to mate. An army starts with 27.
const FORCE: [i32; 6] = [1, 0, 0, 3, 3, 5];
const FULL_FORCE: i32 = 27;

/// The score for the side to move.
pub(crate) fn evaluate(board: &Board) -> i32 {
    let side = board.turn();
    let (own, other) = (Army::of(board, side), Army::of(board, !side));
    let standing = |side, army: &Army, enemy: &Army| {
        let mut total = army.standing;
        total += pressure(board, side, army, enemy);
        total.at(army.force + enemy.force, 2 * FULL_FORCE) + army.points
    };
    let lead = standing(side, &own, &other) - standing(!side, &other, &own);
    // A lead counts for little without the pieces to mate with.
    let leader = if lead > 0 { own } else { other };
    weights::HAVING_THE_MOVE + lead * weights::WINNING_CHANCES[leader.force.min(11) as usize] / 100
}

/// One side's pieces, each looked at by itself.
#[derive(Default)]
struct Army {
    standing: Weight,
    /// What is worth the same all through the game.
    points: i32,
    /// By kind.
    count: [i32; KINDS],
    force: i32,
    /// The force near the enemy palace.
    besieging: i32,
    /// The force across the river on each wing.
    on_wing: [i32; 2],
}

impl Army {
    #[inline]
    fn of(board: &Board, side: Side) -> Army {
        let mut army = Army::default();
        // One call for each kind, so that each is compiled for its own rule.
        army.add_all(board, Piece { side, kind: Kind::Soldier });
        army.add_all(board, Piece { side, kind: Kind::Advisor });
        army.add_all(board, Piece { side, kind: Kind::Elephant });
        army.add_all(board, Piece { side, kind: Kind::Horse });
        army.add_all(board, Piece { side, kind: Kind::Cannon });
        army.add_all(board, Piece { side, kind: Kind::Chariot });
        army.add(board, Piece { side, kind: Kind::General }, board.general(side));
        army
    }

    #[inline(always)]
    fn add_all(&mut self, board: &Board, piece: Piece) {
        for square in board.pieces(piece.side, piece.kind) {
            self.add(board, piece, square);
        }
    }

    #[inline(always)]
    fn add(&mut self, board: &Board, piece: Piece, from: Square) {
        let kind = piece.kind.index();
        self.count[kind] += 1;
        self.standing += weights::MATERIAL[kind];
        self.points += i32::from(placement(piece, from));
        match piece.kind {
            Kind::General | Kind::Advisor | Kind::Elephant => return,
            Kind::Soldier => {}
            Kind::Horse => self.add_leaps(board, piece.side, from),
            Kind::Cannon | Kind::Chariot => self.add_slides(board, piece, from),
        }
        let (force, zone) = (FORCE[kind], ZONES[piece.side.index()][from.index()]);
        self.force += force;
        self.besieging += zone.is_near_palace as i32 * (2 + force / 5);
        for wing in 0..2 {
            self.on_wing[wing] += zone.is_on_wing[wing] as i32 * force;
        }
    }

    #[inline(always)]
    fn add_leaps(&mut self, board: &Board, side: Side, from: Square) {
        let (own, mut moves) = (Occupant::side_bit(side), 0);
        for step in &HORSE_STEPS[side.index()][from.index()] {
            let target = board.occupant(step.to.index());
            let is_open = board.occupant(step.over.into()).0 == 0;
            moves += usize::from(is_open & (target.0 & own == 0));
            self.points += i32::from(is_open) * HORSE_AIMS.at(target, side);
        }
        self.standing += weights::HORSE_MOVES[moves];
    }

    #[inline(always)]
    fn add_slides(&mut self, board: &Board, Piece { side, kind }: Piece, from: Square) {
        let (for_moves, aims) = match kind {
            Kind::Chariot => (&weights::CHARIOT_MOVE, &CHARIOT_AIMS),
            _ => (&weights::CANNON_MOVE, &CANNON_AIMS),
        };
        for (slide, &weight) in board.slides(from).into_iter().zip(for_moves) {
            self.standing += weight * slide.moves.into();
            for offset in if kind == Kind::Chariot { slide.nearest } else { slide.behind } {
                let target = board.occupant(from.index().wrapping_add_signed(offset.into()));
                self.points += i32::from(offset != 0) * aims.at(target, side);
            }
        }
    }
}

static HORSE_AIMS: AimTable = AimTable::new(weights::HORSE_AIMS);
static CANNON_AIMS: AimTable = AimTable::new(weights::CANNON_AIMS);
static CHARIOT_AIMS: AimTable = AimTable::new(weights::CHARIOT_AIMS);

/// [`Aims`] by side and [`Occupant`], since a test of what stands on a square predicts badly.
struct AimTable([[i16; Occupant::VALUES]; 2]);

impl AimTable {
    const fn new([guarding, attacking]: Aims) -> AimTable {
        let (mut table, mut index) = ([[0; Occupant::VALUES]; 2], 0);
        while index < 2 * KINDS {
            let target = Piece::from_index(index);
            let (own, occupant) = (target.side.index(), Occupant::of(target).0 as usize);
            table[own][occupant] = guarding[target.kind.index()];
            table[1 - own][occupant] = attacking[target.kind.index()];
            index += 1;
        }
        AimTable(table)
    }

    #[inline]
    fn at(&self, target: Occupant, side: Side) -> i32 {
        self.0[side.index()][usize::from(target.0) % Occupant::VALUES].into()
    }
}

/// The danger that the `attackers`, of `side`, pose to the enemy general.
#[inline]
fn pressure(board: &Board, side: Side, attackers: &Army, defenders: &Army) -> Weight {
    let mut total = Weight::default();
    let missing = [Kind::Advisor, Kind::Elephant].map(|kind| 2 - defenders.count[kind.index()]);
    for (missing, against) in missing.into_iter().zip(&weights::MISSING_GUARD) {
        for (kind, &weight) in [Kind::Horse, Kind::Cannon, Kind::Chariot].iter().zip(against) {
            total += weight * (missing * attackers.count[kind.index()]);
        }
    }

    // One attacker near the palace does little; several together mate.
    let siege = attackers.besieging.pow(2);
    for (weight, times) in weights::SIEGE.into_iter().zip([1, missing[0], missing[1]]) {
        total += weight * (siege * times / 4);
    }
    total += weights::WING * (attackers.on_wing.map(|force| force * force).iter().sum::<i32>() / 8);

    let (general, occupied) = (board.general(!side), board.occupied());
    for from in board.aimed_at_general(general, !side) {
        let screens = between(from, general) & occupied;
        let is_in_front = usize::from(from.file() == general.file());
        match (board.piece_at(from).map(|piece| piece.kind), screens.len()) {
            // No defender can come between without becoming its screen.
            (Some(Kind::Cannon), 0) if from.rank().abs_diff(general.rank()) > 2 => {
                total += weights::HOLLOW_CANNON * (attackers.force / 3)
            }
            (Some(Kind::Cannon), 0) => total += weights::CLOSE_CANNON[is_in_front],
            (Some(Kind::Cannon), 2) => {
                total += weights::PINNING_CANNON[is_in_front] * (2 + siege / 8)
            }
            (Some(Kind::Chariot), 1) => total += weights::PINNING_CHARIOT[is_in_front],
            (Some(Kind::General), 1) if is_in_front == 1 => {
                total +=
                    weights::PINNING_GENERAL * i32::from(!(screens & board.army(!side)).is_empty())
            }
            _ => {}
        }
    }
    total
}

/// Where a square lies for an attacker.
#[derive(Clone, Copy)]
struct Zone {
    /// In the enemy's back four ranks, but not on their outermost files.
    is_near_palace: bool,
    /// Across the river, on the left or on the right. The centre file is on both.
    is_on_wing: [bool; 2],
}

static ZONES: [[Zone; SQUARES]; 2] = {
    let mut zones = [[Zone { is_near_palace: false, is_on_wing: [false; 2] }; SQUARES]; 2];
    let mut index = 0;
    while index < 2 * SQUARES {
        let (side, square) = (Side::BOTH[index / SQUARES], Square::from_index(index % SQUARES));
        let (file, is_across) = (square.file(), square.is_across_river(side));
        zones[side.index()][square.index()] = Zone {
            is_near_palace: square.rank_for(side) >= 6 && file.abs_diff(4) <= 3,
            is_on_wing: [is_across && file <= 4, is_across && file >= 4],
        };
        index += 1;
    }
    zones
};

/// The merit of `piece` standing on `square`.
#[inline]
pub(crate) fn placement(piece: Piece, square: Square) -> i16 {
    static BY_SQUARE: [[i16; SQUARES]; 2 * KINDS] = {
        let (mut table, mut index) = ([[0; SQUARES]; 2 * KINDS], 0);
        while index < 2 * KINDS * SQUARES {
            let Piece { side, kind } = Piece::from_index(index / SQUARES);
            let square = Square::from_index(index % SQUARES);
            table[index / SQUARES][index % SQUARES] = weights::PLACEMENT[kind.index()]
                [square.rank_for(side) as usize][square.file().abs_diff(4) as usize];
            index += 1;
        }
        table
    };
    BY_SQUARE[piece.index()][square.index()]
}
