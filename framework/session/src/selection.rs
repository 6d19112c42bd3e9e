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
    /// A click on `cell` after `earlier` ones. A move that could go on is ended by a second click
    /// on its last cell, and any other step is taken back by one.
    pub(crate) fn click(&self, earlier: &[Cell], cell: Cell) -> Click<'a> {
        let cells = [self.of_gesture(earlier), &[cell]].concat();
        let (complete, before) = (self.completed(&cells), earlier.strip_suffix(&[cell]));
        match (self.legal, before) {
            _ if self.next_cells(&cells).next().is_some() => Click::Selects(cells),
            _ if !complete.is_empty() => Click::Completes(complete),
            (_, Some(before)) if self.completed(earlier).is_empty() => {
                Click::Selects(before.into())
            }
            (_, Some(_)) => Click::Completes(self.completed(earlier)),
            _ if self.can_pick_up(cell) => Click::Selects(vec![cell]),
            // A forced pass is made by a click anywhere.
            ([only], _) if only.gesture.cells.is_empty() => Click::Completes(vec![only]),
            _ => Click::Refused(cells),
        }
    }

    /// The click that typing `text` after `earlier` clicks comes to, if it names the next cells of
    /// a move as the board does. Signs such as `-` and `x` may stand between them.
    pub(crate) fn typed(&self, earlier: &[Cell], text: &str) -> Option<Click<'a>> {
        let (earlier, text) = (self.of_gesture(earlier), text.trim().to_lowercase());
        let named = |cells: &[Cell]| {
            let mut rest = text.as_str();
            for (count, &cell) in (1..).zip(cells) {
                let name = self.view.name(cell).to_lowercase();
                let bare = rest.trim_start_matches(['-', 'x', ':', ' ']);
                let after = rest.strip_prefix(&name).or(bare.strip_prefix(&name));
                rest = after.filter(|after| !after.starts_with(char::is_numeric))?;
                if rest.is_empty() {
                    return Some(count);
                }
            }
            None
        };
        let onward = self.legal.iter().find_map(|LegalMove { gesture, .. }| {
            let count = named(gesture.cells.strip_prefix(earlier)?)?;
            gesture.cells[..earlier.len() + count].split_last()
        });
        let again = earlier.last().filter(|&&last| named(&[last]).is_some());
        onward.or(again.map(|last| (last, earlier))).map(|(&last, before)| self.click(before, last))
    }

    pub(crate) fn selection(&self, clicked: &[Cell], aim: Option<Cell>) -> Selection {
        let (cells, mut live) = (self.of_gesture(clicked), Vec::new());
        for (place, LegalMove { gesture, .. }) in self.legal.iter().enumerate() {
            match gesture.cells.strip_prefix(cells) {
                Some([last]) => {
                    live.extend(gesture.also.iter().chain([last]).map(|&it| (it, Some(place))))
                }
                Some([next, ..]) => live.push((*next, None)),
                Some([]) => live.extend(cells.last().map(|&last| (last, Some(place)))),
                None => {}
            }
        }
        let pieces = self.view.all_cells().filter(|&cell| self.view.piece(cell).is_some());
        live.extend(pieces.filter(|&cell| self.can_pick_up(cell)).map(|cell| (cell, None)));
        Selection { cells: clicked.into(), aim, targets: self.targets(clicked), live }
    }

    /// The moves that `cells` are the whole of.
    pub(crate) fn completed(&self, cells: &[Cell]) -> Vec<&'a LegalMove> {
        self.legal.iter().filter(|mv| mv.gesture.matches(cells)).collect()
    }

    fn targets(&self, clicked: &[Cell]) -> Vec<Cell> {
        let next = Vec::from_iter(self.next_cells(self.of_gesture(clicked)));
        let mut targets = Vec::from_iter(self.view.all_cells().filter(|cell| next.contains(cell)));
        if self.of_gesture(clicked).is_empty() {
            targets.retain(|&cell| self.is_open(cell));
        }
        let open = || self.view.all_cells().filter(|&cell| self.is_open(cell)).count();
        if clicked.is_empty() && targets.len() as f32 > MOST_DOTTED * open() as f32 {
            targets.clear();
        }
        targets
    }

    fn next_cells(&self, cells: &[Cell]) -> impl Iterator<Item = Cell> {
        self.legal
            .iter()
            .filter_map(move |mv| mv.gesture.cells.strip_prefix(cells)?.first().copied())
    }

    /// Whether a piece could be put on `cell`, by the look of it.
    fn is_open(&self, cell: Cell) -> bool {
        let is_played_on = self.view.site(cell).is_none_or(|site| site.shape.is_played_on());
        is_played_on && cell.holder().is_none() && self.view.piece(cell).is_none()
    }

    /// Where one click places a piece, a person may take it from the hand first all the same.
    fn is_supply(&self, cell: Cell) -> bool {
        cell.holder() == Some(self.turn)
            && self.view.piece(cell).is_some()
            && self.next_cells(&[]).all(|first| first.holder().is_none())
            && self.next_cells(&[]).any(|first| self.is_open(first))
    }

    /// Those of the cells `clicked` that gestures have.
    fn of_gesture<'b>(&self, clicked: &'b [Cell]) -> &'b [Cell] {
        if matches!(clicked, &[only] if self.is_supply(only)) { &[] } else { clicked }
    }

    /// A piece with no move can still be picked up, so that its owner can be told why not.
    fn can_pick_up(&self, cell: Cell) -> bool {
        let is_own = self.view.piece(cell).is_some_and(|piece| piece.owner() == Some(self.turn));
        let gestures = self.legal.iter().map(|mv| &mv.gesture.cells);
        let mut journeys = gestures.filter(|it| it.len() > 1 && self.view.piece(it[0]).is_some());
        journeys.any(|cells| is_own || cells[0] == cell) || self.is_supply(cell)
    }
}
