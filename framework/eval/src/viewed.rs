//! The features of a game that has none of its own, read from a sketch of its view.

use std::collections::BTreeSet;

use qipan_core::{
    Feature, FeatureSet, Features, Heap, MoveList, Playable, Rng, Side, Site, Sketch, Sketcher,
    View,
};

use crate::neighbours::{MOST_DIRECTIONS, Neighbours, kind_at};

/// The random games in which a game's kinds of piece are looked for, and the most plies of each.
const SURVEY: (usize, usize) = (100, 300);
/// Counts, and depths in a stack, are told apart up to this.
const LEVELS: usize = 16;
/// No more of a pile's pieces count singly, so that an accumulator's sums stay small.
const MOST_PILED: u16 = 64;

/// The numbers come in planes, each with one for every cell, row by row:
///
/// - a plane for each kind of piece, stated once for each piece of a pile;
/// - unless the board is a plain grid, one for the cells in a side's colour;
/// - if it has piles or stacks, one for each count, which is also that of each depth in a stack.
///
/// After them, a board that is not plain has a number for each kind's first, second, … piece in hand.
/// Last come any *pairs*: for each cell, each two kinds of piece on it and on a
/// [neighbour](Neighbours).
///
/// The sides have kinds of their own, so nothing is assumed of how one side's view of the board
/// matches the other's. That is also how a network knows whose move it is.
#[derive(Clone, Debug)]
pub(crate) struct Viewed {
    pub(crate) columns: usize,
    pub(crate) cells: usize,
    /// By their ASCII forms.
    pub(crate) kinds: Vec<char>,
    has_sites: bool,
    has_counts: bool,
    pub(crate) has_pairs: bool,
    pub(crate) neighbours: Neighbours,
    pub(crate) sketcher: Sketcher,
}

impl Viewed {
    /// Finds what the views of the game that begins with `start` can show.
    #[cold]
    pub(crate) fn survey<G: Playable>(start: &G) -> Viewed {
        let (mut kinds, mut rng, (games, plies)) = (BTreeSet::new(), Rng::new(1), SURVEY);
        let (mut has_sites, mut has_counts) = (false, false);
        for mut game in std::iter::repeat_n(start.clone(), games) {
            for _ in 0..plies {
                let view = game.view();
                kinds.extend(view.all_cells().filter_map(|cell| Some(view.piece(cell)?.ascii)));
                has_sites |= !view.is_plain();
                has_counts |= has_sites && view.layout().board().any(is_heaped);
                let Some(mv) = rng.pick(&MoveList::legal(&game)) else { break };
                game.apply(mv);
            }
        }
        Viewed::new(start.view(), kinds.into_iter().collect(), [has_sites, has_counts, false])
    }

    /// Those that `name` stands for, on the board `view`.
    #[cold]
    pub(crate) fn named(view: View, name: &str) -> Viewed {
        let (board, kinds) = name.split_once(": ").unwrap_or_default();
        let parts = ["sites", "counts", "pairs"].map(|part| board.contains(part));
        Viewed::new(view, kinds.chars().collect(), parts)
    }

    #[cold]
    fn new(
        view: View,
        mut kinds: Vec<char>,
        [has_sites, has_counts, has_pairs]: [bool; 3],
    ) -> Viewed {
        kinds.truncate(Sketcher::MOST_KINDS);
        let (columns, neighbours) = (usize::from(view.columns), Neighbours::of(&view));
        let (cells, sketcher) =
            (columns * usize::from(view.rows), Sketcher::new(view.clone(), &[]));
        let mut viewed = Viewed {
            columns,
            cells,
            kinds,
            has_sites,
            has_counts,
            has_pairs,
            neighbours,
            sketcher,
        };
        while viewed.count() > FeatureSet::MOST {
            viewed.kinds.pop();
        }
        Viewed { sketcher: Sketcher::new(view, &viewed.kinds), ..viewed }
    }

    pub(crate) fn name(&self) -> String {
        let sites = if self.has_sites { " sites" } else { "" };
        let counts = if self.has_counts { " counts" } else { "" };
        let pairs = if self.has_pairs { " pairs" } else { "" };
        let (rows, kinds) = (self.cells / self.columns, String::from_iter(&self.kinds));
        format!("view {}x{rows}{sites}{counts}{pairs}: {kinds}", self.columns)
    }

    /// How many numbers the planes have.
    #[inline]
    fn on_board(&self) -> usize {
        let others = usize::from(self.has_sites) + LEVELS * usize::from(self.has_counts);
        (self.kinds.len() + others) * self.cells
    }

    #[inline]
    fn in_hand(&self) -> usize {
        self.kinds.len() * LEVELS * usize::from(self.has_sites)
    }

    /// How many numbers a pair's direction and kinds can have.
    #[inline]
    fn pair_shapes(&self) -> usize {
        self.neighbours.directions / 2 * self.kinds.len().pow(2) * usize::from(self.has_pairs)
    }

    pub(crate) fn count(&self) -> usize {
        self.on_board() + self.in_hand() + self.pair_shapes() * self.cells
    }

    /// The numbers of one plane are a family, and so are the pairs that differ only in their place.
    pub(crate) fn family(&self, number: usize) -> usize {
        let (planes, pairs) = (self.on_board() / self.cells, self.on_board() + self.in_hand());
        match number {
            _ if number < self.on_board() => number / self.cells,
            _ if number < pairs => planes + number - self.on_board(),
            _ => planes + self.in_hand() + (number - pairs) % self.pair_shapes(),
        }
    }

    /// Adds every feature of `sketch` to `features.added`.
    pub(crate) fn describe(&self, sketch: &Sketch, features: &mut Features) {
        let (codes, added) = (&sketch.bytes, &mut features.added);
        for (place, &byte) in codes.iter().enumerate().filter(|it| *it.1 != 0) {
            self.state(place, byte, added);
            if self.has_pairs && place < self.cells {
                self.state_pairs(place, byte, codes, false, added);
            }
        }
        (0..sketch.heaps.len()).for_each(|cell| self.state_heap(cell, sketch, added));
    }

    /// Makes `old` the same as `new`, and notes the features that this changes.
    pub(crate) fn update(&self, old: &mut Sketch, new: &Sketch, changes: &mut Features) {
        for cell in 0..old.heaps.len().max(new.heaps.len()) {
            if (old.heaps.get(cell), old.bytes[cell]) != (new.heaps.get(cell), new.bytes[cell]) {
                self.state_heap(cell, old, &mut changes.removed);
                self.state_heap(cell, new, &mut changes.added);
            }
        }
        old.heaps.clone_from(&new.heaps);
        // A move changes few cells, so they are compared eight at a time.
        for (word, &bytes) in new.bytes.as_chunks::<8>().0.iter().enumerate() {
            let before = old.bytes.as_chunks::<8>().0[word];
            let mut differences = u64::from_le_bytes(before) ^ u64::from_le_bytes(bytes);
            while differences != 0 {
                let byte = differences.trailing_zeros() as usize / 8;
                differences &= !(0xff << (8 * byte));
                let place = 8 * word + byte;
                self.state(place, before[byte], &mut changes.removed);
                self.state(place, bytes[byte], &mut changes.added);
                if self.has_pairs && place < self.cells {
                    self.state_pairs(place, before[byte], &old.bytes, true, &mut changes.removed);
                    self.state_pairs(place, bytes[byte], &old.bytes, true, &mut changes.added);
                }
                old.bytes[place] = bytes[byte];
            }
        }
    }

    /// States a piece on a cell, or how many of one are in hand.
    #[inline(always)]
    fn state(&self, place: usize, byte: u8, features: &mut Vec<Feature>) {
        if place < self.cells {
            features.extend(
                piece(byte).map(|(side, kind)| Feature::new(side, kind * self.cells + place)),
            );
        } else if let Some((side, kind)) =
            piece((place - self.cells) as u8).filter(|_| self.has_sites)
        {
            let held = (self.on_board() + kind * LEVELS..).take(LEVELS.min(byte.into()));
            features.extend(held.map(|number| Feature::new(side, number)));
        }
    }

    /// States the pairs that a piece of `code` on `cell` is in. Unless `both_ways`, those that begin
    /// at the other piece are left out.
    #[inline(always)]
    fn state_pairs(
        &self,
        cell: usize,
        code: u8,
        codes: &[u8],
        both_ways: bool,
        features: &mut Vec<Feature>,
    ) {
        let Some((_, kind)) = piece(code) else { return };
        let (kinds, first) = (self.kinds.len(), self.on_board() + self.in_hand());
        let span = self.pair_shapes();
        // Which neighbours are there cannot be predicted, so each is written and perhaps not counted.
        let (mut found, mut count) = ([Feature::new(Side::First, 0); MOST_DIRECTIONS], 0);
        let mut note = |next: u16, number: usize, stride: usize| {
            let other = usize::from(kind_at(codes, next));
            found[count] = Feature::new(
                Side::First,
                (number + other * stride).wrapping_sub(stride) % FeatureSet::MOST,
            );
            count += usize::from(other > 0);
        };
        for (way, &[ahead, behind]) in self.neighbours.around(cell).as_chunks().0.iter().enumerate()
        {
            let first = first + way * kinds * kinds;
            note(ahead, first + cell * span + kind * kinds, 1);
            if both_ways {
                note(behind, first + usize::from(behind) * span + kind, kinds);
            }
        }
        let length = features.len() + count;
        features.extend_from_slice(&found);
        features.truncate(length);
    }

    /// States what `cell` shows besides one piece.
    fn state_heap(&self, cell: usize, sketch: &Sketch, features: &mut Vec<Feature>) {
        let Some(&Heap { count, region, height, sides, .. }) =
            sketch.heaps.get(cell).filter(|_| self.has_sites)
        else {
            return;
        };
        let on = |plane: usize| plane * self.cells + cell;
        if let Some((side, kind)) = piece(sketch.bytes[cell]) {
            features.extend(
                (1..count.unwrap_or(1).min(MOST_PILED)).map(|_| Feature::new(side, on(kind))),
            );
        }
        features.extend(region.map(|side| Feature::new(side, on(self.kinds.len()))));
        if self.has_counts && (count.is_some() || height > 1) {
            for depth in 0..usize::from(height) {
                let level = count.map_or(depth, |count| usize::from(count).min(LEVELS - 1));
                let side = Side::BOTH[usize::from(sides >> depth & 1)];
                features.push(Feature::new(side, on(self.kinds.len() + 1 + level)));
            }
        }
    }
}

/// The side of a sketch's code, and the place of its kind.
#[inline(always)]
fn piece(code: u8) -> Option<(Side, usize)> {
    Some((Side::BOTH[usize::from(code % 2)], usize::from(code / 2).checked_sub(1)?))
}

fn is_heaped(site: &Site) -> bool {
    site.count.is_some() || site.stack.len() > 1
}
