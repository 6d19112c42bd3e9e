//! Forbidden moves: those that Black may not make in renju.

use qipan_core::{Side, Text, text};

use crate::board::Board;
use crate::point::{Direction, Point};
use crate::rule::BLACK;
use crate::shape::{REACH, Shape, stone};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Foul {
    Overline,
    DoubleFour,
    DoubleThree,
}

impl Foul {
    pub(crate) fn name(self) -> Text {
        match self {
            Foul::Overline => text!("overline"),
            Foul::DoubleFour => text!("double four"),
            Foul::DoubleThree => text!("double three"),
        }
    }

    /// The foul that `shapes` look like. A five overrides any. A double three may yet prove false:
    /// only [`Board::foul`] can tell.
    #[inline]
    pub(crate) fn apparent(shapes: [Shape; 4]) -> Option<Foul> {
        let count =
            |wanted: [Shape; 2]| shapes.iter().filter(|shape| wanted.contains(shape)).count();
        if shapes.contains(&Shape::Five) {
            None
        } else if shapes.contains(&Shape::Overline) {
            Some(Foul::Overline)
        } else if shapes.contains(&Shape::TwoFours)
            || count([Shape::ClosedFour, Shape::OpenFour]) >= 2
        {
            Some(Foul::DoubleFour)
        } else {
            (count([Shape::SplitThree, Shape::OpenThree]) >= 2).then_some(Foul::DoubleThree)
        }
    }
}

impl Board {
    /// The foul that a stone of `side` on the empty `point` would be.
    #[inline]
    pub(crate) fn foul(&self, point: Point, side: Side) -> Option<Foul> {
        if self.rule().restricts(side) { self.foul_by_black(point) } else { None }
    }

    fn foul_by_black(&self, point: Point) -> Option<Foul> {
        let shapes = self.shapes(point, BLACK);
        Foul::apparent(shapes)
            .filter(|&foul| foul != Foul::DoubleThree || self.real_threes(point, shapes) >= 2)
    }

    #[cold]
    fn real_threes(&self, point: Point, shapes: [Shape; 4]) -> usize {
        let mut after = self.clone();
        after.toggle(point, BLACK);
        let threes = Direction::ALL
            .into_iter()
            .zip(shapes)
            .filter(|(_, it)| matches!(it, Shape::SplitThree | Shape::OpenThree));
        threes.filter(|&(direction, _)| after.can_straighten(point, direction)).count()
    }

    /// A three counts only if one more stone makes it a straight four, on a point that Black may
    /// play and that does not win outright. A straight four has no gap, so that point is the first
    /// one past the stones that touch `point`.
    fn can_straighten(&self, point: Point, direction: Direction) -> bool {
        let window = self.window(point, direction);
        [-1, 1].into_iter().any(|way| {
            let past = (1..REACH as i16)
                .map(|steps| way * steps)
                .find(|&steps| window.at(steps) != stone(BLACK));
            past.filter(|&steps| window.at(steps) == 0)
                .map(|steps| point.along(direction, steps))
                .is_some_and(|next| {
                    self.shape(self.window(next, direction), BLACK) == Shape::OpenFour
                        && !self.is_five(next, BLACK)
                        && self.foul(next, BLACK).is_none()
                })
        })
    }
}
