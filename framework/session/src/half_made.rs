//! A move of several steps, between two of them: how the board looks, and what to do next.

use qipan_core::{Cell, Text, View, text};

use crate::Position;
use crate::selection::Clickable;

/// Whether clicks on `cells` of `view` have done more than pick up a piece.
pub(crate) fn is_half_made(view: &View, cells: &[Cell]) -> bool {
    cells.len() > 1 || cells.first().is_some_and(|&first| view.piece(first).is_none())
}

impl Clickable<'_> {
    /// The board of `position` after the clicks `cells`, if they have changed it.
    ///
    /// The rules know only whole moves, so unless the game has a preview of its own, the plain steps
    /// are worked out from the clicks. A piece that is clicked first goes to each next cell. If an
    /// empty cell is clicked first, each gets the piece that the whole move leaves there. That ends
    /// at the first cell that holds anything, since a click there could mean many things.
    pub(crate) fn half_made(&self, position: &dyn Position, cells: &[Cell]) -> Option<View> {
        let whole = self.legal.iter().find(|mv| mv.gesture.cells.starts_with(cells));
        let whole = whole.filter(|_| is_half_made(self.view, cells))?;
        position.preview(cells).or_else(|| {
            let (mut view, mut after) = (self.view.clone(), position.duplicate());
            after.play(&whole.text, None).ok()?;
            let (after, mut held) = (after.view(), view.piece(cells[0]).map(|_| cells[0]));
            for &cell in &cells[usize::from(held.is_some())..] {
                let is_heap = view.site(cell).is_some_and(|site| site.count.is_some());
                if is_heap || !view.contains(cell) || view.piece(cell).is_some() {
                    break;
                }
                let piece = match &mut held {
                    Some(held) => view.take(std::mem::replace(held, cell)),
                    None => after.piece(cell).cloned().inspect(|placed| {
                        view.take(Cell::hand(self.turn, placed.ascii));
                    }),
                };
                piece.into_iter().for_each(|piece| view.put(cell, piece));
            }
            Some(view)
        })
    }

    /// What a person should do next, if that needs saying.
    pub(crate) fn prompt(&self, position: &dyn Position, cells: &[Cell]) -> Option<Text> {
        let is_begun = self.legal.iter().any(|mv| mv.gesture.cells.starts_with(cells));
        let own = (!self.legal.is_empty())
            .then(|| position.prompt(if is_begun { cells } else { &[] }))?;
        own.or_else(|| match cells.last() {
            Some(&last) if !self.completed(cells).is_empty() => {
                Some(text!("go on, or choose {name} again to stop", name = self.view.name(last)))
            }
            _ => is_half_made(self.view, cells).then_some(text!("finish the move")),
        })
    }
}
