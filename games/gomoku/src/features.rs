//! The features of an NNUE, for weights that were not learned from lines: for each
//! empty point and each side, the shapes that a stone there would make, and how much the opponent
//! wants the same point.
//!
//! No feature says where its point is, or which way a shape runs. So they are the same under every
//! symmetry, and one set of weights serves every size of board.

use qipan_core::{Feature, FeatureSet, Side};

use crate::shape::Shape;

/// The shapes that features tell apart, weakest first.
const SHAPES: [Shape; 10] = {
    use Shape::*;
    [
        Dead,
        ClosedOne,
        OpenOne,
        ClosedTwo,
        OpenTwo,
        ClosedThree,
        SplitThree,
        OpenThree,
        ClosedFour,
        OpenFour,
    ]
};
/// The ways to choose four of those, with repeats.
const BLENDS: usize = 715;
/// The least shape of the opponent's for each degree of rivalry above none.
const RIVALRIES: [Shape; 3] = [Shape::OpenTwo, Shape::ClosedThree, Shape::SplitThree];
const DEGREES: usize = RIVALRIES.len() + 1;

/// What the features say of one side's shapes through a point.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Outlook {
    /// 0 where the side has less than a two, as on most of the board.
    blend: u16,
    rivalry: u8,
}

impl Outlook {
    /// The outlook of `shapes`, weakest first. A five counts as an open four: no search evaluates
    /// a position that has one.
    pub(crate) fn of(shapes: [Shape; 4]) -> Outlook {
        let ranks = shapes.map(|shape| SHAPES.partition_point(|&it| it <= shape) - 1);
        Outlook {
            blend: if shapes[3] >= Shape::ClosedTwo { blend(ranks) as u16 } else { 0 },
            rivalry: RIVALRIES.partition_point(|&it| it <= shapes[3]) as u8,
        }
    }

    /// The feature of `side`, whose outlook this is, where the opponent's is `rival`.
    #[inline]
    pub(crate) fn feature(self, rival: Outlook, side: Side) -> Option<Feature> {
        let number = usize::from(self.blend) * DEGREES + usize::from(rival.rivalry);
        (self.blend > 0).then(|| Feature::new(side, number))
    }
}

/// The place of four ascending ranks among all such, when the last counts most.
fn blend([a, b, c, d]: [usize; 4]) -> usize {
    a + b * (b + 1) / 2 + c * (c + 1) * (c + 2) / 6 + d * (d + 1) * (d + 2) * (d + 3) / 24
}

pub(crate) fn set() -> FeatureSet {
    let mut blends = Vec::new();
    for d in 0..SHAPES.len() {
        for c in 0..=d {
            blends.extend((0..=c).flat_map(|b| (0..=b).map(move |a| [a, b, c, d])));
        }
    }
    let rank = |number: usize, place: usize| blends[number / DEGREES][place];
    FeatureSet::new("shapes through empty points", BLENDS * DEGREES)
        .grouped(|number| number / DEGREES)
        .grouped(|number| rank(number, 3) * DEGREES + number % DEGREES)
        .grouped(|number| rank(number, 3) * SHAPES.len() + rank(number, 2))
        .grouped(|number| rank(number, 1))
}
