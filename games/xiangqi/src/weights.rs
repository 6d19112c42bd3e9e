//! What each count of the evaluation is worth.
//!
//! The numbers were fitted by least squares to quiet positions from this engine's games against
//! itself, the target being a blend of the search's score and the game's result.

use std::ops::{AddAssign, Mul};

/// A number of points with all pieces on the board, and with none.
#[derive(Clone, Copy, Default)]
pub(crate) struct Weight(i32, i32);

impl Weight {
    /// The points when `left` of the `whole` force is on the board.
    #[inline]
    pub(crate) fn at(self, left: i32, whole: i32) -> i32 {
        (self.0 * left + self.1 * (whole - left)) / whole
    }
}

impl AddAssign for Weight {
    #[inline]
    fn add_assign(&mut self, other: Weight) {
        *self = Weight(self.0 + other.0, self.1 + other.1);
    }
}

impl Mul<i32> for Weight {
    type Output = Weight;

    #[inline]
    fn mul(self, times: i32) -> Weight {
        Weight(self.0 * times, self.1 * times)
    }
}

/// For guarding a piece of each kind, and for attacking one.
pub(crate) type Aims = [[i16; 7]; 2];

pub(crate) const HAVING_THE_MOVE: i32 = 6;
/// The percentage of a lead that counts, by the force that the leader has left.
pub(crate) const WINNING_CHANCES: [i32; 12] = [71, 58, 61, 57, 62, 67, 73, 87, 76, 84, 88, 100];

/// By kind.
pub(crate) const MATERIAL: [Weight; 7] = [
    Weight(32, 52),
    Weight(78, 96),
    Weight(83, 67),
    Weight(239, 254),
    Weight(281, 285),
    Weight(640, 633),
    Weight(0, 0),
];
/// By the number of moves that a horse has.
pub(crate) const HORSE_MOVES: [Weight; 9] = [
    Weight(-7, -30),
    Weight(5, 2),
    Weight(10, 20),
    Weight(17, 33),
    Weight(18, 35),
    Weight(33, 23),
    Weight(38, 37),
    Weight(38, 46),
    Weight(49, 49),
];
/// For each move along the rank, and along the file.
pub(crate) const CHARIOT_MOVE: [Weight; 2] = [Weight(5, 2), Weight(4, 2)];
pub(crate) const CANNON_MOVE: [Weight; 2] = [Weight(2, 0), Weight(1, 1)];
/// By the kind aimed at, from the soldier up.
pub(crate) const HORSE_AIMS: Aims = [[2, 5, 8, 10, 9, 7, 5], [7, -6, -4, 5, 23, 2, 0]];
pub(crate) const CANNON_AIMS: Aims = [[-2, -1, 0, -1, -1, -2, -4], [5, 1, 5, 26, 0, 21, 0]];
pub(crate) const CHARIOT_AIMS: Aims = [[1, -3, 5, 3, 8, 2, 10], [12, 7, 9, 22, 19, 0, 0]];
/// For each missing advisor, and elephant, against each horse, cannon and chariot.
pub(crate) const MISSING_GUARD: [[Weight; 3]; 2] = [
    [Weight(13, -5), Weight(-24, -29), Weight(37, -11)],
    [Weight(-3, 9), Weight(25, -5), Weight(-10, 7)],
];
/// For the force near the palace: by itself, for each missing advisor, and for each missing elephant.
pub(crate) const SIEGE: [Weight; 3] = [Weight(-1, 2), Weight(2, 4), Weight(3, 0)];
/// For the force gathered on one wing.
pub(crate) const WING: Weight = Weight(1, 0);
/// A cannon that faces the general over an empty file.
pub(crate) const HOLLOW_CANNON: Weight = Weight(14, 20);
/// Pieces in line with the general: on its rank, and on its file.
pub(crate) const CLOSE_CANNON: [Weight; 2] = [Weight(16, 14), Weight(40, 8)];
pub(crate) const PINNING_CANNON: [Weight; 2] = [Weight(3, 9), Weight(5, 8)];
pub(crate) const PINNING_CHARIOT: [Weight; 2] = [Weight(2, -12), Weight(16, -5)];
pub(crate) const PINNING_GENERAL: Weight = Weight(5, 9);
/// By kind, then by rank from its own side, then by distance from the centre file.
#[rustfmt::skip]
pub(crate) const PLACEMENT: [[[i16; 5]; 10]; 7] = [
    [[0, 0, 0, 0, 0], [0, 0, 0, 0, 0], [0, 0, 0, 0, 0], [19, 0, -5, 0, -2],
     [20, 0, 6, 0, 0], [69, 38, 35, 48, 25], [69, 69, 60, 49, 44],
     [98, 90, 66, 51, 47], [108, 94, 80, 66, 48], [4, 9, 16, 3, -6]],
    [[0, -2, 0, 0, 0], [10, 0, 0, 0, 0], [0, -4, 0, 0, 0], [0, 0, 0, 0, 0],
     [0, 0, 0, 0, 0], [0, 0, 0, 0, 0], [0, 0, 0, 0, 0],
     [0, 0, 0, 0, 0], [0, 0, 0, 0, 0], [0, 0, 0, 0, 0]],
    [[0, 0, 1, 0, 0], [0, 0, 0, 0, 0], [12, 0, 0, 0, -11], [0, 0, 0, 0, 0],
     [0, 0, -10, 0, 0], [0, 0, 0, 0, 0], [0, 0, 0, 0, 0],
     [0, 0, 0, 0, 0], [0, 0, 0, 0, 0], [0, 0, 0, 0, 0]],
    [[2, 7, -10, -19, -14], [-20, 12, -18, -7, -28], [17, 19, 0, -1, -5], [18, 6, 13, -7, -19],
     [31, 15, 24, 11, 3], [33, 33, 19, 14, 4], [18, 37, 25, 39, 8],
     [46, 44, 21, 19, 23], [39, 37, 39, 36, 27], [40, 33, 36, 24, 17]],
    [[24, 5, -22, -7, -2], [14, 2, 5, 1, 1], [32, 12, 11, 4, -5], [31, 3, -9, -8, -11],
     [38, 11, 19, 17, 10], [23, 2, -1, -7, 0], [2, 14, 2, 3, 4],
     [1, -5, -1, 0, 5], [0, -2, -2, 1, -2], [10, -5, -27, 2, 23]],
    [[-2, -2, -2, -2, -21], [-19, 6, 21, -2, -9], [2, 21, 8, 11, 4], [17, 27, 19, 25, 3],
     [12, 11, 22, 13, 4], [4, 9, 17, -2, -12], [10, 18, 14, 10, 11],
     [-4, 11, 4, -4, 6], [28, 21, 5, 21, 6], [23, 19, 8, 8, 8]],
    [[6, 0, 0, 0, 0], [-11, -28, 0, 0, 0], [-58, -64, 0, 0, 0], [0, 0, 0, 0, 0],
     [0, 0, 0, 0, 0], [0, 0, 0, 0, 0], [0, 0, 0, 0, 0],
     [0, 0, 0, 0, 0], [0, 0, 0, 0, 0], [0, 0, 0, 0, 0]],
];
