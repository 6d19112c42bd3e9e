use std::ops::Neg;

use crate::Side;

/// The way from a [`Cell`](crate::Cell) to another: a step, or a leap such as a knight's.
///
/// ```
/// use qipan_core::{Direction, Side};
///
/// assert_eq!(Direction::UP.facing(Side::Second), Direction::DOWN);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Direction {
    /// Columns to the right.
    pub right: i8,
    /// Rows up.
    pub up: i8,
}

#[expect(missing_docs, reason = "the names say it all")]
impl Direction {
    pub const UP: Direction = Direction::new(0, 1);
    pub const DOWN: Direction = Direction::new(0, -1);
    pub const LEFT: Direction = Direction::new(-1, 0);
    pub const RIGHT: Direction = Direction::new(1, 0);
    pub const UP_LEFT: Direction = Direction::new(-1, 1);
    pub const UP_RIGHT: Direction = Direction::new(1, 1);
    pub const DOWN_LEFT: Direction = Direction::new(-1, -1);
    pub const DOWN_RIGHT: Direction = Direction::new(1, -1);
}

impl Direction {
    /// Along rows and columns.
    pub const ORTHOGONAL: [Direction; 4] = [Self::UP, Self::RIGHT, Self::DOWN, Self::LEFT];
    /// Across corners, the upward two first.
    pub const DIAGONAL: [Direction; 4] =
        [Self::UP_LEFT, Self::UP_RIGHT, Self::DOWN_RIGHT, Self::DOWN_LEFT];
    /// To the eight neighbours of a square, clockwise.
    pub const ALL: [Direction; 8] = [
        Self::UP,
        Self::UP_RIGHT,
        Self::RIGHT,
        Self::DOWN_RIGHT,
        Self::DOWN,
        Self::DOWN_LEFT,
        Self::LEFT,
        Self::UP_LEFT,
    ];
    /// To the six neighbours on a board of [hexagons](crate::View::hexagons), clockwise.
    pub const HEXAGONAL: [Direction; 6] =
        [Self::UP, Self::RIGHT, Self::DOWN_RIGHT, Self::DOWN, Self::LEFT, Self::UP_LEFT];

    /// So many columns to the right and rows up.
    #[inline]
    pub const fn new(right: i8, up: i8) -> Direction {
        Direction { right, up }
    }

    /// Straight ahead for `side`, and ahead to its left and right.
    #[inline]
    pub fn forward(side: Side) -> [Direction; 3] {
        [Self::UP_LEFT, Self::UP, Self::UP_RIGHT].map(|direction| direction.facing(side))
    }

    /// The direction as `side` sees it from its own edge, where up is forward.
    #[inline]
    #[must_use]
    pub fn facing(self, side: Side) -> Direction {
        side.pick(self, -self)
    }
}

impl Neg for Direction {
    type Output = Direction;

    #[inline]
    fn neg(self) -> Direction {
        Direction::new(-self.right, -self.up)
    }
}
