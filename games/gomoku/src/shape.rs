//! Line patterns: what a stone would make along one line, by table lookup.
//!
//! No pattern is listed by hand. A five is five in a row, a four is one stone short of a five, a
//! three is one stone short of a four, and so on down; the tables are built from that definition.

use std::sync::OnceLock;

use qipan_core::{BySide, Side};

use crate::point::Direction;
use crate::rule::Rule;

/// What one more stone makes along a line, weakest first. A shape is *open* if it leads to a four
/// that can be completed in two places, which cannot both be blocked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Shape {
    /// No five can pass through here.
    Dead,
    /// Six or more, where that is a foul.
    Overline,
    /// Two fours on one line, such as `X.XXX.X`, where that is a foul.
    TwoFours,
    ClosedOne,
    OpenOne,
    ClosedTwo,
    OpenTwo,
    ClosedThree,
    /// An open three with only one way to an open four, such as `.XX.X.`.
    SplitThree,
    /// `..XXX..`
    OpenThree,
    ClosedFour,
    OpenFour,
    Five,
}

impl Shape {
    pub(crate) const ALL: [Shape; 13] = {
        use Shape::*;
        [
            Dead,
            Overline,
            TwoFours,
            ClosedOne,
            OpenOne,
            ClosedTwo,
            OpenTwo,
            ClosedThree,
            SplitThree,
            OpenThree,
            ClosedFour,
            OpenFour,
            Five,
        ]
    };
}

/// The shapes that a stone on one point would make, four bits for each direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cross(u16);

impl Cross {
    pub(crate) fn of(shapes: [Shape; 4]) -> Cross {
        Direction::ALL
            .into_iter()
            .zip(shapes)
            .fold(Cross(0), |cross, (way, shape)| cross.with(way, shape))
    }

    #[inline]
    pub(crate) fn with(self, direction: Direction, shape: Shape) -> Cross {
        let shift = 4 * direction as u16;
        Cross(self.0 & !(15 << shift) | (shape as u16) << shift)
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }

    pub(crate) fn shape(self, direction: Direction) -> Shape {
        Shape::ALL[usize::from(self.0 >> (4 * direction as u16) & 15)]
    }
}

/// How far a line is read on each side of a point: four for a five, and one more to see that it
/// is not six.
pub(crate) const REACH: usize = 5;

impl Rule {
    /// How far along a line a stone can change a shape.
    #[inline]
    pub(crate) fn reach(self) -> usize {
        if self == Rule::Freestyle { REACH - 1 } else { REACH }
    }
}

/// The `REACH` places each side of a point and the point itself, two bits each, starting from the
/// low bits: 0 for empty, a side's [`stone`] bits, or 3 for off the board.
#[derive(Clone, Copy)]
pub(crate) struct Window(pub(crate) u32);

pub(crate) const fn stone(side: Side) -> u32 {
    1 << side.index()
}

impl Window {
    fn shift(steps: i16) -> i16 {
        2 * (steps + REACH as i16)
    }

    #[inline]
    pub(crate) fn at(self, steps: i16) -> u32 {
        self.0 >> Window::shift(steps) & 3
    }

    /// The same line with a stone of `side` on the empty place `steps` from the point.
    #[inline]
    pub(crate) fn with(self, steps: i16, side: Side) -> Window {
        Window(self.0 | stone(side) << Window::shift(steps))
    }

    /// The steps from the point to each other empty place within `reach`.
    #[inline]
    pub(crate) fn gaps(self, reach: usize) -> impl Iterator<Item = i16> {
        const LOW_BITS: u32 = 0x5555_5555;
        let within = ((1 << (4 * reach + 2)) - 1) << (2 * (REACH - reach)) & !(1 << (2 * REACH));
        let mut empty = !(self.0 | self.0 >> 1) & LOW_BITS & within;
        std::iter::from_fn(move || {
            let steps = (empty != 0).then(|| empty.trailing_zeros() as i16 / 2 - REACH as i16);
            empty &= empty.wrapping_sub(1);
            steps
        })
    }
}

/// One side of a window as one player sees it: a bit for each place outwards, set for an own
/// stone, then a 1 where an enemy stone, the edge or the window ends the line.
///
/// What lies beyond that end cannot matter, and dropping it shrinks the table from a million
/// entries to four thousand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Arm(pub(crate) u8);

const ARMS: usize = 2 << REACH;
pub(crate) const HALF_WINDOWS: usize = 1 << (2 * REACH);

impl Arm {
    pub(crate) fn read(window: Window, way: i16, side: Side) -> Arm {
        let places = (1..=REACH as i16).map(|steps| window.at(way * steps));
        let usable = places.take_while(|&place| place == 0 || place == stone(side));
        let (length, stones) =
            usable.fold((0, 0), |(n, bits), place| (n + 1, bits | u8::from(place != 0) << n));
        Arm(stones | 1 << length)
    }

    pub(crate) fn length(self) -> u32 {
        self.0.ilog2()
    }

    pub(crate) fn has_stones(self) -> bool {
        !self.0.is_power_of_two()
    }

    /// Its first so many places.
    pub(crate) fn within(self, places: usize) -> Arm {
        let end = 1 << self.length().min(places as u32);
        Arm(self.0 & (end - 1) | end)
    }

    /// As many of its first four places as a five can take up without touching one more stone.
    pub(crate) fn short_of_an_overline(self) -> Arm {
        let has_stone = |place: &usize| (*place as u32) < self.length() && self.0 >> place & 1 != 0;
        self.within((0..REACH).rfind(|place| !has_stone(place)).unwrap_or(0))
    }

    /// The own stones that touch the point.
    fn run(self) -> u32 {
        self.0.trailing_ones().min(self.length())
    }

    /// This arm with each of its empty places filled in turn.
    fn filled(self) -> impl Iterator<Item = Arm> {
        (0..self.length())
            .map(move |place| Arm(self.0 | 1 << place))
            .filter(move |arm| arm.0 != self.0)
    }
}

/// The shape that a stone of one side makes in any window.
pub(crate) struct Shapes {
    before: [u8; HALF_WINDOWS],
    after: [u8; HALF_WINDOWS],
    by_arms: [[Shape; ARMS]; ARMS],
}

impl Shapes {
    pub(crate) fn under(rule: Rule) -> &'static BySide<Shapes> {
        static SHAPES: [OnceLock<BySide<Shapes>>; Rule::ALL.len()] =
            [const { OnceLock::new() }; Rule::ALL.len()];
        SHAPES[rule as usize].get_or_init(|| BySide::from_fn(|side| Shapes::build(rule, side)))
    }

    #[inline]
    pub(crate) fn get(&self, window: Window) -> Shape {
        let before = self.before[window.0 as usize % HALF_WINDOWS];
        let after = self.after[(window.0 >> (2 * REACH + 2)) as usize % HALF_WINDOWS];
        self.by_arms[usize::from(before) % ARMS][usize::from(after) % ARMS]
    }

    pub(crate) fn between(&self, before: Arm, after: Arm) -> Shape {
        self.by_arms[usize::from(before.0)][usize::from(after.0)]
    }

    fn build(rule: Rule, side: Side) -> Shapes {
        let arm = |window: usize, way| Arm::read(Window(window as u32), way, side).0;
        let mut shapes = Shapes {
            before: std::array::from_fn(|half| arm(half, -1)),
            after: std::array::from_fn(|half| arm(half << (2 * REACH + 2), 1)),
            by_arms: [[Shape::Dead; ARMS]; ARMS],
        };
        // Filling a place raises an arm's number, so counting down meets every shape after those
        // that it can grow into.
        for before in (1..ARMS).rev() {
            for after in (1..ARMS).rev() {
                shapes.by_arms[before][after] =
                    shapes.classify(Arm(before as u8), Arm(after as u8), rule, side);
            }
        }
        shapes
    }

    fn classify(&self, before: Arm, after: Arm, rule: Rule, side: Side) -> Shape {
        let run = before.run() + 1 + after.run();
        match run {
            6.. if rule.restricts(side) => return Shape::Overline,
            6.. if rule.needs_exactly_five(side) => return Shape::Dead,
            5.. => return Shape::Five,
            _ => {}
        }
        let grown =
            before.filled().map(|arm| (arm, after)).chain(after.filled().map(|arm| (before, arm)));
        let grown = grown.map(|(before, after)| self.between(before, after));
        let (best, ways) =
            grown.fold((Shape::Dead, 0), |(best, ways), shape| match shape.cmp(&best) {
                std::cmp::Ordering::Greater => (shape, 1),
                std::cmp::Ordering::Equal => (best, ways + 1),
                std::cmp::Ordering::Less => (best, ways),
            });
        match (best, ways) {
            (Shape::Five, 1) => Shape::ClosedFour,
            (Shape::Five, _) if run < 4 && rule.restricts(side) => Shape::TwoFours,
            (Shape::Five, _) => Shape::OpenFour,
            (Shape::OpenFour, 1) => Shape::SplitThree,
            (Shape::OpenFour, _) => Shape::OpenThree,
            (Shape::ClosedFour, _) => Shape::ClosedThree,
            (Shape::OpenThree | Shape::SplitThree, _) => Shape::OpenTwo,
            (Shape::ClosedThree, _) => Shape::ClosedTwo,
            (Shape::OpenTwo, _) => Shape::OpenOne,
            (Shape::ClosedTwo, _) => Shape::ClosedOne,
            _ => Shape::Dead,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The shape that X makes by playing on `*`. Beyond the picture is the edge.
    fn shape(picture: &str) -> Shape {
        let centre = picture.find('*').unwrap() as i16;
        let bits = |steps: i16| match picture.as_bytes().get((centre + steps) as usize) {
            Some(b'.' | b'*') => 0,
            Some(b'X') => 1,
            Some(b'O') => 2,
            _ => 3,
        };
        let window = (-5..=5).map(|steps| bits(steps) << Window::shift(steps)).sum();
        Shapes::under(Rule::Freestyle)[Side::First].get(Window(window))
    }

    #[test]
    fn shapes_have_the_names_that_players_give_them() {
        for (picture, expected) in [
            ("XX*XX", Shape::Five),
            ("OXXX*XXO", Shape::Five),
            (".XXX*.", Shape::OpenFour),
            ("X.X*X.X", Shape::OpenFour),
            ("OXXX*..", Shape::ClosedFour),
            ("..XX.*X..", Shape::ClosedFour),
            ("XXX*.", Shape::ClosedFour),
            ("..XX*..", Shape::OpenThree),
            (".XX.*.", Shape::SplitThree),
            ("O.XX*..", Shape::SplitThree),
            ("O.XX*.O", Shape::ClosedThree),
            ("OXX*...", Shape::ClosedThree),
            ("..X.*.X..", Shape::ClosedThree),
            ("...X*...", Shape::OpenTwo),
            ("OX*....", Shape::ClosedTwo),
            ("OXXX*O", Shape::Dead),
        ] {
            assert_eq!(shape(picture), expected, "{picture}");
        }
    }
}
