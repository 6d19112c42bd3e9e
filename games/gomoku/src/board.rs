//! The stones as rotated bitboards: each line is one integer, so any point's surroundings are one
//! shift away.

use qipan_core::{BySide, Side};

use crate::point::{Direction, MOST_LINES, Point, Points};
use crate::rule::Rule;
use crate::shape::{REACH, Shape, Shapes, Window, stone};

/// A board has this many diagonals each way.
const DIAGONALS: usize = 2 * MOST_LINES - 1;

#[derive(Clone)]
pub(crate) struct Board {
    size: usize,
    rule: Rule,
    empty: Points,
    /// Every line of each direction, laid out as a long [`Window`].
    lines: [[u64; DIAGONALS]; 4],
    shapes: &'static BySide<Shapes>,
}

impl Board {
    pub(crate) fn new(size: usize, rule: Rule) -> Board {
        let (empty, shapes) = (Points::square(size), Shapes::under(rule));
        let mut board = Board { size, rule, empty, lines: [[u64::MAX; DIAGONALS]; 4], shapes };
        for point in empty.iter() {
            board.flip(point, 3);
        }
        board
    }

    pub(crate) fn size(&self) -> usize {
        self.size
    }

    pub(crate) fn rule(&self) -> Rule {
        self.rule
    }

    pub(crate) fn empty(&self) -> &Points {
        &self.empty
    }

    pub(crate) fn occupied(&self) -> Points {
        Points::square(self.size) - self.empty
    }

    pub(crate) fn owner(&self, point: Point) -> Option<Side> {
        let place = self.window(point, Direction::Across).at(0);
        Side::BOTH.into_iter().find(|&side| place == stone(side))
    }

    /// Puts a stone of `side` on `point`, or takes it off again.
    #[inline(always)]
    pub(crate) fn toggle(&mut self, point: Point, side: Side) {
        self.empty.toggle(point);
        self.flip(point, stone(side));
    }

    #[inline(always)]
    fn flip(&mut self, point: Point, bits: u32) {
        for direction in Direction::ALL {
            let (line, place) = locate(point, direction);
            self.lines[direction as usize][line] ^= u64::from(bits) << (2 * (place + REACH));
        }
    }

    #[inline]
    pub(crate) fn window(&self, point: Point, direction: Direction) -> Window {
        let (line, place) = locate(point, direction);
        Window((self.lines[direction as usize][line] >> (2 * place)) as u32)
    }

    /// The window of the point so many steps from `point` in `direction`.
    #[inline]
    pub(crate) fn line(&self, point: Point, direction: Direction) -> impl Fn(i16) -> Window {
        let (line, place) = locate(point, direction);
        let line = self.lines[direction as usize][line];
        move |steps| Window((line >> (2 * (place as i16 + steps))) as u32)
    }

    /// What a stone of `side` in the middle of `window` makes. What is there now is ignored.
    #[inline]
    pub(crate) fn shape(&self, window: Window, side: Side) -> Shape {
        self.shapes[side].get(window)
    }

    /// What a stone of `side` on `point` makes in each direction.
    #[inline]
    pub(crate) fn shapes(&self, point: Point, side: Side) -> [Shape; 4] {
        // A loop, since an array's `map` is not inlined here.
        let mut shapes = [Shape::Dead; 4];
        for (shape, direction) in shapes.iter_mut().zip(Direction::ALL) {
            *shape = self.shape(self.window(point, direction), side);
        }
        shapes
    }

    /// Whether some line through `point` has five or more stones of one colour in a row. That is seldom
    /// so, and is much quicker to tell than [`is_five`](Self::is_five).
    #[inline(always)]
    pub(crate) fn has_run(&self, point: Point) -> bool {
        let mut runs = 0;
        for direction in Direction::ALL {
            let line = self.lines[direction as usize][locate(point, direction).0];
            let stones = line ^ (3 * (line & line >> 1 & 0x5555_5555_5555_5555));
            let twos = stones & stones >> 2;
            runs |= twos & twos >> 4 & stones >> 8;
        }
        runs != 0
    }

    /// Whether a stone of `side` on `point` is part of a winning line.
    #[inline]
    pub(crate) fn is_five(&self, point: Point, side: Side) -> bool {
        self.shapes(point, side).contains(&Shape::Five)
    }
}

/// The line through `point` in `direction`, and the point's place on it.
#[inline]
fn locate(point: Point, direction: Direction) -> (usize, usize) {
    let (column, row) = (point.column(), point.row());
    match direction {
        Direction::Across => (row, column),
        Direction::Up => (column, row),
        Direction::Rising => (column + MOST_LINES - 1 - row, column),
        Direction::Falling => (column + row, column),
    }
}
