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
    /// The rules know only whole moves, so it is worked out from the clicks. A piece that is
    /// clicked goes to each next cell, until another of its side is picked up. An empty cell that is
    /// clicked first gets the piece that the whole move leaves there.
    pub(crate) fn half_made(&self, position: &dyn Position, cells: &[Cell]) -> Option<View> {
        let whole = self.legal.iter().find(|mv| mv.gesture.cells.starts_with(cells));
        let (whole, mut after) =
            (whole.filter(|_| is_half_made(self.view, cells))?, position.duplicate());
        after.play(&whole.text, None).ok()?;
        let (mut view, after, mut held) = (self.view.clone(), after.view(), None);
        for &cell in cells {
            // Piles and stacks take pieces in their own ways.
            let is_simple =
                view.contains(cell) && view.site(cell).is_none_or(|it| it.stack.is_empty());
            let owner = view.piece(cell).map(|piece| piece.owner());
            let arrives = match (held, owner) {
                (Some(from), _) if owner != Some(Some(self.turn)) && is_simple => view.take(from),
                (None, None) if is_simple => after.piece(cell).cloned().inspect(|placed| {
                    view.take(Cell::hand(self.turn, placed.ascii));
                }),
                _ => None,
            };
            arrives.into_iter().for_each(|piece| view.put(cell, piece));
            held = (held.is_some() || owner.is_some()).then_some(cell);
        }
        Some(view)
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
