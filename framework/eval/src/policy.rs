//! The learned policy: how likely a move is to be the best, from what a person would click to play
//! it.
//!
//! It is log-linear. A move states a few *facts*, and each has a weight: its class, its piece on
//! the cell that it leaves and on the one that it reaches, and what stands around those two. The
//! two cells also weigh the sums of the evaluation, which is how it sees the rest of the board.

use qipan_core::{Cell, Gesture, HISTORY_SLOTS, Rating, Side, Sketch};

use crate::accumulator::Accumulator;
use crate::neighbours::{NO_CELL, Occupancy, kind_at};
use crate::viewed::Viewed;
use crate::{Describer, Hints};

/// How a move gets to its last cell: from nowhere, from next door, from afar, or in another way.
const REACHES: usize = 4;

/// A move as a policy sees it. Cells are numbered row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The first of several cells that are clicked, if it is on the board.
    pub from: Option<u16>,
    /// The last cell.
    pub to: Option<u16>,
    /// The kind that it takes from a hand, counting from 1, or else 0.
    pub held: u8,
    /// The place of its word among the [hints'](Hints::words), counting from 1, or else 0.
    pub word: u8,
    reach: u8,
}

impl Step {
    /// Whether it goes in one step to a cell that is not next to its own.
    pub fn is_far(&self) -> bool {
        self.reach == 2
    }
}

/// The numbering of the facts about a game's moves.
#[derive(Clone, Copy)]
pub struct Policy<'a> {
    viewed: &'a Viewed,
    hints: &'a Hints,
}

impl<'a> Policy<'a> {
    /// How many of the evaluation's sums a row weighs: the first of the side to move.
    pub const WIDTH: usize = 64;

    /// That of a game with the features of `describer`, unless those are its own.
    #[inline]
    pub fn new(describer: &'a Describer, hints: &'a Hints) -> Option<Policy<'a>> {
        Some(Policy { viewed: describer.viewed.as_ref()?, hints })
    }

    /// Each kind, and no piece.
    #[inline]
    fn contents(&self) -> usize {
        self.viewed.kinds.len() + 1
    }

    /// Each kind, and for a move that picks nothing up, each side.
    #[inline]
    fn movers(&self) -> usize {
        self.viewed.kinds.len() + 2
    }

    /// What can be seen in one direction: the rim, or a content next door or further on.
    #[inline]
    fn sights(&self) -> usize {
        1 + self.contents() * (1 + usize::from(self.hints.looks_far))
    }

    /// How many [classes](Self::class) there are.
    #[inline]
    pub fn classes(&self) -> usize {
        self.movers() * self.contents() * (self.hints.words.len() + 1) * REACHES
    }

    /// How many [rows](Self::rows) there are.
    #[inline]
    pub fn row_count(&self) -> usize {
        2 * self.movers() * (self.viewed.cells + 1)
    }

    /// How many [facts](Self::facts) there are.
    pub fn fact_count(&self) -> usize {
        let around = 2 * self.movers() * self.viewed.neighbours.directions * self.sights();
        self.classes() + self.row_count() + around
    }

    /// Whether the hints' lists have these lengths.
    pub(crate) fn is_whole(&self) -> bool {
        let Hints { forcing, biases, rows, .. } = self.hints;
        [forcing.len(), biases.len(), rows.len()]
            == [self.classes(), self.fact_count(), self.row_count() * Policy::WIDTH]
    }

    /// The move that `gesture` plays.
    #[inline(always)]
    pub fn step(&self, gesture: Gesture) -> Step {
        let (clicks, word) = gesture.into_clicks();
        let Viewed { columns, cells, kinds, .. } = self.viewed;
        let place = |cell: Cell| {
            let place = usize::from(cell.row) * columns + usize::from(cell.column);
            (usize::from(cell.column) < *columns && place < *cells).then_some(place as u16)
        };
        let word = word.and_then(|word| self.hints.words.iter().position(|it| *it == word));
        let word = word.map_or(0, |place| place as u8 + 1);
        match clicks[..] {
            [] => Step { from: None, to: None, held: 0, word, reach: 0 },
            [to] => Step { from: None, to: place(to), held: 0, word, reach: 0 },
            [from, .., to] => {
                let is_held =
                    |it: &char| from.holder().is_some_and(|side| Cell::hand(side, *it) == from);
                // A hand's cell does not tell a letter's case, and the first side's is the earlier.
                let held = match from.holder() {
                    None => None,
                    Some(Side::First) => kinds.iter().position(is_held),
                    Some(Side::Second) => kinds.iter().rposition(is_held),
                };
                let distance = from.column.abs_diff(to.column).max(from.row.abs_diff(to.row));
                let is_plain = from.holder().is_none() && clicks.len() == 2;
                let reach = if is_plain { distance.clamp(1, 2) } else { 3 };
                Step {
                    from: place(from),
                    to: place(to),
                    held: held.map_or(0, |it| it as u8 + 1),
                    word,
                    reach,
                }
            }
        }
    }

    #[inline(always)]
    fn mover(&self, step: Step, sketch: &Sketch, turn: Side) -> usize {
        match step.from.map_or(step.held, |from| sketch.bytes[usize::from(from)] / 2) {
            0 => turn.index(),
            kind => usize::from(kind) + 1,
        }
    }

    /// The class of a move: what moves, onto what, under which word, and from how far.
    #[inline(always)]
    pub fn class(&self, step: Step, sketch: &Sketch, turn: Side) -> usize {
        let victim = step.to.map_or(0, |to| usize::from(sketch.bytes[usize::from(to)] / 2));
        let pieces = self.mover(step, sketch, turn) * self.contents() + victim;
        (pieces * (self.hints.words.len() + 1) + usize::from(step.word)) * REACHES
            + usize::from(step.reach)
    }

    /// The rows of a move: for its piece on the cell that it reaches, and on the one that it leaves.
    #[inline(always)]
    pub fn rows(&self, step: Step, sketch: &Sketch, turn: Side) -> [usize; 2] {
        let (mover, cells) = (self.mover(step, sketch, turn), self.viewed.cells);
        let row = |end: usize, cell: Option<u16>| {
            (2 * mover + end) * (cells + 1) + cell.map_or(cells, usize::from)
        };
        [row(0, step.to), row(1, step.from)]
    }

    /// Calls `state` with each fact of a move.
    #[inline(always)]
    pub fn facts(&self, step: Step, sketch: &Sketch, turn: Side, mut state: impl FnMut(usize)) {
        state(self.class(step, sketch, turn));
        let (mover, occupancy) = (self.mover(step, sketch, turn), self.occupancy(sketch));
        for (end, row) in self.rows(step, sketch, turn).into_iter().enumerate() {
            state(self.classes() + row);
            self.surroundings(step, (mover, end), sketch, occupancy, &mut state);
        }
    }

    #[inline]
    fn occupancy(&self, sketch: &Sketch) -> Occupancy {
        if self.hints.looks_far { Occupancy::of(&sketch.bytes) } else { Occupancy::default() }
    }

    /// Calls `state` with what is seen in each direction from one `end` of a move: 0 for the cell
    /// that it reaches, and 1 for the one that it leaves.
    #[inline(always)]
    fn surroundings(
        &self,
        step: Step,
        (mover, end): (usize, usize),
        sketch: &Sketch,
        occupancy: Occupancy,
        mut state: impl FnMut(usize),
    ) {
        let Some(cell) = [step.to, step.from][end].map(usize::from) else { return };
        let (neighbours, sights) = (&self.viewed.neighbours, self.sights());
        let first =
            self.classes() + self.row_count() + (2 * mover + end) * neighbours.directions * sights;
        let kind = |cell: u16| usize::from(kind_at(&sketch.bytes, cell));
        let occupancy = step.from.map_or(occupancy, |from| occupancy.without(from));
        for (direction, &next) in neighbours.around(cell).iter().enumerate() {
            let mut sight = usize::from(next != NO_CELL) + kind(next);
            if self.hints.looks_far {
                let far = kind(neighbours.nearest(cell, direction, &occupancy));
                sight += usize::from((sight == 1) & (far > 0)) * (self.contents() + far);
            }
            state(first + direction * sights + sight);
        }
    }

    /// Rates a move of the position that `outlook` is on.
    pub(crate) fn rate(
        &self,
        step: Step,
        sketch: &Sketch,
        turn: Side,
        outlook: &mut Outlook,
    ) -> Rating {
        let (mover, rows) = (self.mover(step, sketch, turn), self.rows(step, sketch, turn));
        let occupancy = *outlook.occupancy.get_or_insert_with(|| self.occupancy(sketch));
        let bias = |fact: usize| i32::from(self.hints.biases[fact]);
        let worth = |end: usize| {
            let weights = &self.hints.rows.as_chunks::<{ Policy::WIDTH }>().0[rows[end]];
            let products = weights.iter().zip(&outlook.sums);
            let dot: i32 = products.map(|(&weight, &sum)| i32::from(weight) * i32::from(sum)).sum();
            let mut total = dot / 128 + bias(self.classes() + rows[end]);
            self.surroundings(step, (mover, end), sketch, occupancy, |fact| total += bias(fact));
            total
        };
        // The moves of one piece are mostly listed together.
        let known = outlook.origin.filter(|origin| origin.0 == rows[1]);
        let origin = known.map_or_else(|| worth(1), |origin| origin.1);
        let class = self.class(step, sketch, turn);
        let total = bias(class) + worth(0) + origin;
        outlook.origin = Some((rows[1], origin));
        // Odd factors, so that moves which share a cell or a piece seldom share a slot.
        let slot = (rows[0] * 37 + rows[1] * 601 + usize::from(step.word) * 1021) % HISTORY_SLOTS;
        Rating::new(total * 100 / Hints::ONE, self.hints.forcing[class], slot)
    }
}

/// What the ratings of the moves of one position have in common.
#[derive(Clone)]
pub(crate) struct Outlook {
    /// The evaluation's sums, between 0 and 127.
    sums: [i16; Policy::WIDTH],
    occupancy: Option<Occupancy>,
    /// The row of the cell that the last move left, and all that this cell added to its rating.
    origin: Option<(usize, i32)>,
}

impl Outlook {
    pub(crate) fn new() -> Outlook {
        Outlook { sums: [0; Policy::WIDTH], occupancy: None, origin: None }
    }

    /// Turns to the position of `accumulator`, in which `turn` is to move.
    #[inline]
    pub(crate) fn turn_to(&mut self, accumulator: &Accumulator, turn: Side) {
        accumulator.read(turn, &mut self.sums);
        (self.occupancy, self.origin) = (None, None);
    }
}
