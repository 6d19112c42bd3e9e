//! Reading clicks: the move being made on the board, and what the next click would do to it.

use qipan_core::{Cell, Side, View};
use serde::Serialize;

use crate::LegalMove;

/// Where pieces are placed, legal points are dotted only if they are at most this share of the
/// empty ones. Otherwise the dots say nothing.
const MOST_DOTTED: f32 = 0.9;

/// A move that a person has begun.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Selection {
    /// The cells clicked so far.
    pub cells: Vec<Cell>,
    /// The cell that a second tap would play.
    pub aim: Option<Cell>,
    /// The cells to dot, as those that the move may go on to.
    pub targets: Vec<Cell>,
    /// The cells where a click would do something, with the move that it would complete, by its
    /// place among the legal moves. Of several entries for one cell, the first counts.
    pub live: Vec<(Cell, Option<usize>)>,
}

/// What a click means.
pub(crate) enum Click<'a> {
    /// It completes a move, or several that share their cells.
    Completes(Vec<&'a LegalMove>),
    /// These are the cells clicked from now on.
    Selects(Vec<Cell>),
    /// These cells are no move.
    Refused(Vec<Cell>),
}

/// A board as a person finds it.
pub(crate) struct Clickable<'a> {
    pub(crate) view: &'a View,
    pub(crate) turn: Side,
    pub(crate) legal: &'a [LegalMove],
}

impl<'a> Clickable<'a> {
    /// A click on `cell` after `earlier` ones.
    pub(crate) fn click(&self, earlier: &[Cell], cell: Cell) -> Click<'a> {
        if let Some(rest) = earlier.strip_suffix(&[cell]) {
            return Click::Selects(rest.into());
        }
        let cells = [earlier, &[cell]].concat();
        let complete = Vec::from_iter(self.legal.iter().filter(|mv| mv.gesture.matches(&cells)));
        match self.legal {
            _ if !complete.is_empty() => Click::Completes(complete),
            _ if self.next_cells(&cells).next().is_some() => Click::Selects(cells),
            _ if self.can_pick_up(cell) => Click::Selects(vec![cell]),
            // A forced pass is made by a click anywhere.
            [only] if only.gesture.cells.is_empty() => Click::Completes(vec![only]),
            _ => Click::Refused(cells),
        }
    }

    pub(crate) fn selection(&self, cells: &[Cell], aim: Option<Cell>) -> Selection {
        let mut live = Vec::new();
        for (place, LegalMove { gesture, .. }) in self.legal.iter().enumerate() {
            match gesture.cells.strip_prefix(cells) {
                Some([last]) => {
                    live.extend(gesture.also.iter().chain([last]).map(|&it| (it, Some(place))))
                }
                Some([next, ..]) => live.push((*next, None)),
                _ => {}
            }
        }
        let pieces = self.view.all_cells().filter(|&cell| self.view.piece(cell).is_some());
        live.extend(pieces.filter(|&cell| self.can_pick_up(cell)).map(|cell| (cell, None)));
        Selection { cells: cells.into(), aim, targets: self.targets(cells), live }
    }

    fn targets(&self, cells: &[Cell]) -> Vec<Cell> {
        if !cells.is_empty() {
            return self.next_cells(cells).collect();
        }
        let gestures = self.legal.iter().map(|mv| &mv.gesture.cells);
        let placements = Vec::from_iter(gestures.filter(|it| it.len() == 1).map(|it| it[0]));
        let empty = self.view.all_cells().filter(|&cell| self.view.piece(cell).is_none()).count();
        if placements.len() as f32 <= MOST_DOTTED * empty as f32 { placements } else { Vec::new() }
    }

    fn next_cells(&self, cells: &[Cell]) -> impl Iterator<Item = Cell> {
        self.legal
            .iter()
            .filter_map(move |mv| mv.gesture.cells.strip_prefix(cells)?.first().copied())
    }

    /// A piece with no move can still be picked up, so that its owner can be told why not.
    fn can_pick_up(&self, cell: Cell) -> bool {
        let is_own = self.view.piece(cell).is_some_and(|piece| piece.side == self.turn);
        let mut journeys = self.legal.iter().map(|mv| &mv.gesture.cells).filter(|it| it.len() > 1);
        journeys.any(|cells| is_own || cells[0] == cell)
    }
}
