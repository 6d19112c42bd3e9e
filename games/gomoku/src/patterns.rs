//! What every empty point would make for each side, kept up to date incrementally.
//!
//! Lazy update: a move only notes that its point changed. The work is done when someone asks, so
//! perft and random playouts never pay for it.

use qipan_core::{BySide, Feature, Features, Side};

use crate::board::Board;
use crate::point::{Direction, POINTS, Point, Points};
use crate::shape::Cross;
use crate::threat::{Merit, Merits, Threat};

#[derive(Clone)]
pub(crate) struct Patterns {
    /// A taken point has the default cross, which is worth nothing.
    crosses: [BySide<Cross>; POINTS],
    prospects: BySide<Prospects>,
    /// The stones put on or taken off since the last [`catch_up`](Self::catch_up).
    changes: Vec<(Point, Side)>,
    merits: BySide<&'static Merits>,
    /// The features that were last given for each point. It is empty until some are asked for.
    described: Vec<BySide<Option<Feature>>>,
    /// The points whose crosses may have changed since then.
    touched: Points,
}

/// One side's empty points, summed up.
#[derive(Clone, Default)]
struct Prospects {
    /// The points of each [`Threat`] above `None`, and their number.
    threats: [(Points, u16); 3],
    worth: i32,
}

impl Prospects {
    #[inline]
    fn change(&mut self, point: Point, old: Merit, new: Merit) {
        self.worth += i32::from(new.worth - old.worth);
        if old.threat != new.threat {
            for (threat, step) in [(old.threat, -1), (new.threat, 1)] {
                if let Some((points, count)) =
                    self.threats.get_mut((threat as usize).wrapping_sub(1))
                {
                    points.toggle(point);
                    *count = count.wrapping_add_signed(step);
                }
            }
        }
    }
}

impl Patterns {
    pub(crate) fn new(board: &Board) -> Patterns {
        let mut patterns = Patterns {
            crosses: [BySide::default(); POINTS],
            prospects: BySide::default(),
            changes: Vec::new(),
            merits: BySide::from_fn(|side| Merits::table(board.rule().restricts(side))),
            described: Vec::new(),
            touched: Points::default(),
        };
        board.empty().iter().for_each(|point| patterns.read_point(board, point));
        patterns
    }

    /// Notes a stone put on or taken off. Doing both in a row cancels out.
    #[inline]
    pub(crate) fn note(&mut self, point: Point, side: Side) {
        if self.changes.pop_if(|last| *last == (point, side)).is_none() {
            self.changes.push((point, side));
        }
    }

    #[inline]
    pub(crate) fn catch_up(&mut self, board: &Board) {
        if !self.changes.is_empty() {
            self.read_changes(board);
        }
    }

    #[inline(never)]
    fn read_changes(&mut self, board: &Board) {
        while let Some((point, _)) = self.changes.pop() {
            self.read_point(board, point);
            self.read_around(board, point);
        }
    }

    fn read_point(&mut self, board: &Board, point: Point) {
        self.touched.insert(point);
        let is_empty = board.empty().contains(point);
        for side in Side::BOTH {
            self.set(
                point,
                side,
                if is_empty { board.cross(point, side) } else { Cross::default() },
            );
        }
    }

    /// A stone changes one shape of each empty point in line with it, and nothing else.
    fn read_around(&mut self, board: &Board, centre: Point) {
        self.read_line(board, centre, Direction::Across);
        self.read_line(board, centre, Direction::Up);
        self.read_line(board, centre, Direction::Rising);
        self.read_line(board, centre, Direction::Falling);
    }

    /// Inlined, so that each direction gets a loop with its own constants.
    #[inline(always)]
    fn read_line(&mut self, board: &Board, centre: Point, direction: Direction) {
        let line = board.line(centre, direction);
        for steps in line(0).gaps(board.reach()) {
            let (point, window) = (centre.along(direction, steps), line(steps));
            self.touched.insert(point);
            for side in Side::BOTH {
                self.set(
                    point,
                    side,
                    self.cross(point, side).with(direction, board.shape(window, side)),
                );
            }
        }
    }

    #[inline]
    fn set(&mut self, point: Point, side: Side, cross: Cross) {
        let old = std::mem::replace(&mut self.crosses[point.index()][side], cross);
        self.prospects[side].change(
            point,
            self.merits[side].get(old),
            self.merits[side].get(cross),
        );
    }

    /// Has the next [`describe`](Self::describe) give every feature.
    pub(crate) fn forget_features(&mut self, board: &Board) {
        self.described.clear();
        self.described.resize(POINTS, BySide::default());
        self.touched = *board.empty();
    }

    /// Notes the features that have changed since the last call, unless none were ever given.
    #[inline]
    pub(crate) fn describe(&mut self, changes: &mut Features) -> bool {
        if self.described.is_empty() {
            return false;
        }
        for point in std::mem::take(&mut self.touched).iter() {
            let outlooks = BySide::from_fn(|side| self.merit(point, side).outlook);
            for side in Side::BOTH {
                let new = outlooks[side].feature(outlooks[!side], side);
                changes
                    .replace(std::mem::replace(&mut self.described[point.index()][side], new), new);
            }
        }
        true
    }

    #[inline]
    pub(crate) fn cross(&self, point: Point, side: Side) -> Cross {
        self.crosses[point.index()][side]
    }

    #[inline]
    pub(crate) fn merit_of(&self, cross: Cross, side: Side) -> Merit {
        self.merits[side].get(cross)
    }

    #[inline]
    pub(crate) fn merit(&self, point: Point, side: Side) -> Merit {
        self.merit_of(self.cross(point, side), side)
    }

    /// The points on which `side` makes exactly `threat`, which is not `None`.
    #[inline]
    pub(crate) fn points(&self, side: Side, threat: Threat) -> &Points {
        &self.prospects[side].threats[threat as usize - 1].0
    }

    /// The number of [`points`](Self::points).
    #[inline]
    pub(crate) fn count(&self, side: Side, threat: Threat) -> u16 {
        self.prospects[side].threats[threat as usize - 1].1
    }

    /// The worth to `side` of all the empty points.
    #[inline]
    pub(crate) fn worth(&self, side: Side) -> i32 {
        self.prospects[side].worth
    }
}
