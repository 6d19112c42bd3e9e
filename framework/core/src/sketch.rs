//! Reading a position from its view, at the speed that a search needs.
//!
//! A [`View`] is built for people, with names, labels and links, and takes microseconds. So while a
//! [`Sketcher`] asks a game for one, the constructors hand the game a *pad*: a finished board that
//! is used again and again, on which a piece is noted as one byte. The game's code is the same
//! either way.

use std::cell::{Cell as Shared, RefCell};
use std::sync::atomic::{AtomicU64, Ordering};

use crate::{Cell, MarkKind, Piece, Playable, Side, View, key_of};

thread_local! {
    /// The pad that this thread used last.
    static PAD: RefCell<Option<View>> = const { RefCell::new(None) };
    /// Whether the next view that is made should be the pad.
    static IS_OFFERED: Shared<bool> = const { Shared::new(false) };
}

/// What a view shows of a position, in a few bytes.
///
/// A piece is a *code*: twice its kind, counting from 1, plus the index of its side. 0 is no piece,
/// and 1 is a piece of a kind that the [`Sketcher`] was not told of.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Sketch {
    /// The code on each cell, row by row from the bottom left, and then for each code the number
    /// in hand. Zeros fill it up to a multiple of eight.
    pub bytes: Vec<u8>,
    /// What else each cell shows. It is empty if none shows more than a piece.
    pub heaps: Vec<Heap>,
    /// Whether a piece of the side to move is [in check](MarkKind::Check).
    pub is_check: bool,
}

impl Sketch {
    /// A hash of it and of the side to move, which can stand in for a [`key`](crate::Game::key).
    #[inline]
    pub fn key(&self, turn: Side) -> u64 {
        let words = self.bytes.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word));
        words.fold(key_of(&(&self.heaps, turn)), |key, word| key_of(&(key ^ word)))
    }
}

/// What a cell shows besides its top piece.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Heap {
    /// The number of a [pile](View::pile).
    pub count: Option<u16>,
    /// The side whose colour the cell has.
    pub region: Option<Side>,
    /// How many pieces are [stacked](View::stack), up to 16. A pile is one.
    pub height: u8,
    /// From the top of the stack down, a bit that is set for each piece of the second side.
    pub sides: u16,
}

impl Heap {
    fn restack(&mut self, stack: &[Piece]) {
        let from_top = stack.iter().rev().take(16);
        self.height = from_top.len() as u8;
        self.sides = from_top.rev().fold(0, |bits, it| bits << 1 | it.side.index() as u16);
    }
}

/// Makes [sketches](Sketch) of the positions of one game.
#[derive(Clone, Debug)]
pub struct Sketcher {
    board: View,
    kinds: Vec<char>,
    /// Tells its pads from those of other sketchers.
    number: u64,
}

impl Sketcher {
    /// The most kinds that codes tell apart.
    pub const MOST_KINDS: usize = 127;

    /// For a game that is played on `board`, with pieces whose ASCII forms are `kinds`.
    pub fn new(mut board: View, kinds: &[char]) -> Sketcher {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        // A new view has no hands yet, and a game may go through all its cells.
        board.layout.iter_mut().for_each(|it| it.sites.retain(|site| site.cell.holder().is_none()));
        let kinds = kinds.iter().copied().take(Sketcher::MOST_KINDS).collect();
        Sketcher { board, kinds, number: COUNT.fetch_add(1, Ordering::Relaxed) }
    }

    /// Makes `sketch` that of `game`.
    ///
    /// It is what [`read`](Self::read) gives for the game's view, unless the game, while it builds
    /// that, goes by the [sites](View::site) that it has just filled, or takes a piece off a stack.
    #[inline(never)]
    pub fn draw<G: Playable>(&self, game: &G, sketch: &mut Sketch) {
        /// Withdraws the offer even after a panic, which a thread may survive.
        struct Offer;
        impl Drop for Offer {
            #[inline]
            fn drop(&mut self) {
                IS_OFFERED.set(false);
            }
        }
        self.offer();
        let _offer = Offer;
        self.collect(game.view(), game.turn(), sketch);
    }

    /// The sketch of a finished `view`, in which `turn` is to move.
    #[cold]
    pub fn read(&self, view: &View, turn: Side) -> Sketch {
        let mut pad = self.pad();
        for cell in view.all_cells() {
            view.piece(cell).into_iter().for_each(|piece| pad.put(cell, piece.clone()));
            let Some(site) = view.site(cell) else { continue };
            if cell.holder().is_some() {
                site.stack.iter().for_each(|piece| pad.hold(piece, site.count.unwrap_or(1)));
            } else if site.region.is_some() || !site.stack.is_empty() {
                pad.restack(cell, &site.stack, site.count);
                pad.change(cell, |heap| heap.region = site.region);
            }
        }
        Sketch { is_check: is_check(view, turn), ..pad.sketch }
    }

    fn offer(&self) {
        PAD.with_borrow_mut(|kept| {
            let is_mine =
                |view: &View| view.pad.as_ref().is_some_and(|it| it.number == self.number);
            if !kept.as_ref().is_some_and(is_mine) {
                let pad = Some(Box::new(self.pad()));
                *kept = Some(View { pad, pieces: Vec::new(), ..self.board.clone() });
            }
            let Some(View { pad: Some(pad), marks, decorations, .. }) = kept else { return };
            pad.sketch.bytes.fill(0);
            pad.sketch.heaps.clear();
            marks.clear();
            decorations.clear();
        });
        IS_OFFERED.set(true);
    }

    /// The game may have left the pad unused, as when it copies a board that it keeps.
    fn collect(&self, view: View, turn: Side, sketch: &mut Sketch) {
        let own = view.pad.as_ref().filter(|pad| pad.number == self.number);
        let Some(pad) = own else { return *sketch = self.read(&view, turn) };
        sketch.bytes.clone_from(&pad.sketch.bytes);
        sketch.heaps.clone_from(&pad.sketch.heaps);
        sketch.is_check = is_check(&view, turn);
        PAD.set(Some(view));
    }

    #[cold]
    fn pad(&self) -> Pad {
        let (columns, rows) = (self.board.columns, self.board.rows);
        let (cells, codes) = (usize::from(columns) * usize::from(rows), 2 * self.kinds.len() + 2);
        let bytes = vec![0; (cells + codes).next_multiple_of(8)];
        Pad {
            number: self.number,
            columns,
            rows,
            kinds: self.kinds.clone(),
            ascii_kinds: std::array::from_fn(|letter| kind(&self.kinds, char::from(letter as u8))),
            looks: vec![None; codes],
            sketch: Sketch { bytes, ..Sketch::default() },
        }
    }
}

fn is_check(view: &View, turn: Side) -> bool {
    let mut checks = view.marks.iter().filter(|mark| matches!(mark.kind, MarkKind::Check));
    checks.any(|mark| view.piece(mark.cell).is_some_and(|piece| piece.side == turn))
}

fn kind(kinds: &[char], letter: char) -> u8 {
    kinds.iter().position(|&kind| kind == letter).map_or(0, |place| place as u8 + 1)
}

/// What makes a view a pad. Cells that are off its board are passed over.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Pad {
    number: u64,
    columns: u8,
    rows: u8,
    kinds: Vec<char>,
    ascii_kinds: [u8; 128],
    /// A piece of each code that has been put, for a game that asks what it has drawn.
    looks: Vec<Option<Piece>>,
    sketch: Sketch,
}

impl Pad {
    /// The pad, if one is on offer, and has the `size` that is asked for.
    #[inline]
    pub(crate) fn offered(size: Option<(u8, u8)>) -> Option<View> {
        let fits = |view: &mut View| size.is_none_or(|size| size == (view.columns, view.rows));
        IS_OFFERED.replace(false).then(|| PAD.with_borrow_mut(|pad| pad.take_if(fits)))?
    }

    #[inline]
    fn cells(&self) -> usize {
        usize::from(self.columns) * usize::from(self.rows)
    }

    #[inline]
    fn place(&self, cell: Cell) -> Option<usize> {
        let place = usize::from(cell.row) * usize::from(self.columns) + usize::from(cell.column);
        (cell.column < self.columns && cell.row < self.rows).then_some(place)
    }

    #[inline]
    fn code(&self, piece: &Piece) -> u8 {
        let known = self.ascii_kinds.get(piece.ascii as usize).copied();
        match known.unwrap_or_else(|| kind(&self.kinds, piece.ascii)) {
            0 => 1,
            kind => 2 * kind + piece.side.index() as u8,
        }
    }

    #[inline(always)]
    pub(crate) fn put(&mut self, cell: Cell, piece: Piece) {
        let code = self.code(&piece);
        if let Some(place) = self.place(cell) {
            self.sketch.bytes[place] = code;
        }
        match &mut self.looks[usize::from(code)] {
            Some(_) => piece.name.discard(),
            look => *look = Some(piece),
        }
    }

    pub(crate) fn piece(&self, cell: Cell) -> Option<&Piece> {
        self.looks[usize::from(self.sketch.bytes[self.place(cell)?])].as_ref()
    }

    pub(crate) fn empty(&mut self, cell: Cell) {
        self.place(cell).into_iter().for_each(|place| self.sketch.bytes[place] = 0);
    }

    #[inline]
    pub(crate) fn hold(&mut self, piece: &Piece, count: u16) {
        let place = self.cells() + usize::from(self.code(piece));
        self.sketch.bytes[place] = count.min(u8::MAX.into()) as u8;
    }

    #[inline]
    pub(crate) fn restack(&mut self, cell: Cell, stack: &[Piece], count: Option<u16>) {
        self.change(cell, |heap| {
            heap.restack(stack);
            heap.count = count.or(heap.count);
        });
    }

    #[inline]
    pub(crate) fn change(&mut self, cell: Cell, change: impl FnOnce(&mut Heap)) {
        let Some(place) = self.place(cell) else { return };
        self.sketch.heaps.resize(self.cells(), Heap::default());
        change(&mut self.sketch.heaps[place]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pad_begins_without_hands_as_any_new_view_does() {
        let mut board = View::cells(3, 3);
        let cells = Vec::from_iter(board.all_cells());
        board.hold(Piece::stone(Side::First), 2);
        Sketcher::new(board, &['X']).offer();
        let pad = View::cells(3, 3);
        assert!(pad.pad.is_some());
        assert_eq!(Vec::from_iter(pad.all_cells()), cells);
    }
}
