//! What a cell can show besides one piece: a count, a stack, a colour, a name. And pieces in hand.

use crate::{Cell, Piece, Shape, Side, Site, Spot, Text, View};

/// From the outermost row to a hand, which leaves room for labels between them.
const TO_HAND: i32 = Spot::STEP * 7 / 5;

/// All of these but [`hold`](Self::hold) and [`site`](Self::site) panic on a cell that the board
/// does not have.
impl View {
    /// Puts `count` like pieces on `cell`, and shows their number, as for the seeds in a pit.
    ///
    /// ```
    /// use qipan_core::{Cell, Piece, View};
    ///
    /// let mut view = View::cells(2, 1);
    /// view.pile(Cell::new(0, 0), Piece::seed(), 18);
    /// assert_eq!(view.to_string(), "1  18  .\n   a   b");
    /// ```
    pub fn pile(&mut self, cell: Cell, piece: Piece, count: u16) {
        if count > 0 {
            self.put(cell, piece.clone());
        }
        if let Some(pad) = &mut self.pad {
            return pad.restack(cell, &[piece], Some(count));
        }
        let site = self.site_mut(cell);
        (site.stack, site.count) = (vec![piece], Some(count));
    }

    /// Puts `pieces` on `cell`, each on top of the one before.
    pub fn stack(&mut self, cell: Cell, pieces: impl IntoIterator<Item = Piece>) {
        let pieces = Vec::from_iter(pieces);
        pieces.last().into_iter().for_each(|top| self.put(cell, top.clone()));
        match &mut self.pad {
            Some(pad) => pad.restack(cell, &pieces, None),
            None => self.site_mut(cell).stack = pieces,
        }
    }

    /// Shows `count` of `piece` in its owner's hand, on the cell [`Cell::hand`] of its ASCII form.
    ///
    /// Kinds lie side by side in the order given. Give each one always, with a count of 0 if need
    /// be, so that it keeps its place.
    #[inline]
    pub fn hold(&mut self, piece: Piece, count: u16) {
        match &mut self.pad {
            Some(pad) => pad.hold(&piece, count),
            None => self.keep_in_hand(piece, count),
        }
    }

    fn keep_in_hand(&mut self, piece: Piece, count: u16) {
        let (side, layout) = (piece.side, self.layout_mut());
        let cell = Cell::hand(side, piece.ascii);
        let place = layout.find(cell).unwrap_or_else(|place| {
            let (low, high) = layout.bounds();
            let held = layout.sites.iter().filter(|it| it.cell.holder() == Some(side)).count();
            let along = held as i32 * Spot::STEP;
            let at = side.pick(
                Spot::new(low.x + along, low.y - TO_HAND),
                Spot::new(high.x - along, high.y + TO_HAND),
            );
            layout.sites.insert(place, Site::new(cell, at, Shape::Hand));
            place
        });
        let site = &mut layout.sites[place];
        (site.stack, site.count) = (vec![piece], Some(count));
    }

    /// Gives `cell` the colour of `side`.
    pub fn region(&mut self, cell: Cell, side: Side) {
        match &mut self.pad {
            Some(pad) => pad.change(cell, |heap| heap.region = Some(side)),
            None => self.site_mut(cell).region = Some(side),
        }
    }

    /// Gives `cell` the name that players know it by. Once half the board is named, the margins lose
    /// their labels. If moves are to be written with names, say so in
    /// [`move_text`](crate::Playable::move_text).
    pub fn rename(&mut self, cell: Cell, name: impl Into<Text>) {
        if self.pad.is_some() {
            return;
        }
        self.site_mut(cell).name = Some(name.into());
        if self.has_named_sites() {
            self.layout_mut().labels.clear();
        }
    }

    /// Whether at least half the sites that are played on bear their own names, so that the margins
    /// have no labels.
    pub fn has_named_sites(&self) -> bool {
        let sites =
            self.layout.iter().flat_map(|it| it.board()).filter(|it| it.shape.is_played_on());
        let named = sites.clone().filter(|site| site.name.is_some()).count();
        named > 0 && 2 * named >= sites.count()
    }

    /// The site of `cell`. A [plain](Self::is_plain) grid keeps none.
    pub fn site(&self, cell: Cell) -> Option<&Site> {
        self.layout.as_ref()?.site(cell)
    }

    /// Takes the top piece off `cell`, and returns it.
    pub fn take(&mut self, cell: Cell) -> Option<Piece> {
        let top = self.piece(cell)?.clone();
        if let Some(pad) = &mut self.pad {
            pad.empty(cell);
            return Some(top);
        }
        let below = self.site(cell).is_some().then(|| {
            let site = self.site_mut(cell);
            match &mut site.count {
                Some(count) => *count = count.saturating_sub(1),
                None => drop(site.stack.pop()),
            }
            site.stack.last().filter(|_| site.count != Some(0)).cloned()
        });
        if let Some(index) = self.index(cell) {
            self.pieces[index] = below.flatten();
        }
        Some(top)
    }
}
