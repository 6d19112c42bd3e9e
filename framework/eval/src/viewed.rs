//! The features of a game that has none of its own, read from its view.

use std::collections::BTreeSet;

use qipan_core::{Feature, FeatureSet, MoveList, Playable, Rng, Site, View};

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
/// The sides have kinds of their own, so nothing is assumed of how one side's view of the board
/// matches the other's.
#[derive(Clone, Debug)]
pub(crate) struct Viewed {
    columns: usize,
    rows: usize,
    /// By their ASCII forms.
    kinds: Vec<char>,
    has_sites: bool,
    has_counts: bool,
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
        Viewed::new(&start.view(), kinds.into_iter().collect(), has_sites, has_counts)
    }

    /// Those that `name` stands for, on a board of the size of `view`.
    pub(crate) fn named(view: &View, name: &str) -> Viewed {
        let (board, kinds) = name.split_once(": ").unwrap_or_default();
        Viewed::new(
            view,
            kinds.chars().collect(),
            board.contains("sites"),
            board.contains("counts"),
        )
    }

    fn new(view: &View, kinds: Vec<char>, has_sites: bool, has_counts: bool) -> Viewed {
        let (columns, rows) = (view.columns.into(), view.rows.into());
        let mut viewed = Viewed { columns, rows, kinds, has_sites, has_counts };
        while viewed.count() > FeatureSet::MOST {
            viewed.kinds.pop();
        }
        viewed
    }

    pub(crate) fn name(&self) -> String {
        let sites = if self.has_sites { " sites" } else { "" };
        let counts = if self.has_counts { " counts" } else { "" };
        let kinds = String::from_iter(&self.kinds);
        format!("view {}x{}{sites}{counts}: {kinds}", self.columns, self.rows)
    }

    /// How many numbers the planes have.
    pub(crate) fn on_board(&self) -> usize {
        let others = usize::from(self.has_sites) + LEVELS * usize::from(self.has_counts);
        (self.kinds.len() + others) * self.columns * self.rows
    }

    pub(crate) fn count(&self) -> usize {
        self.on_board() + self.kinds.len() * LEVELS * usize::from(self.has_sites)
    }

    pub(crate) fn describe(&self, view: &View, features: &mut Vec<Feature>) {
        for cell in view.all_cells() {
            let (column, row) = (usize::from(cell.column), usize::from(cell.row));
            let on = |plane: usize| (plane * self.rows + row) * self.columns + column;
            let site = view.site(cell).filter(|_| self.has_sites);
            let count = site.and_then(|site| site.count).unwrap_or(1);
            let top = view.piece(cell).and_then(|piece| {
                Some((piece.side, self.kinds.iter().position(|&kind| kind == piece.ascii)?))
            });
            if column >= self.columns || row >= self.rows {
                let Some((side, kind)) = top.filter(|_| site.is_some()) else { continue };
                let held = (self.on_board() + kind * LEVELS..).take(LEVELS.min(count.into()));
                features.extend(held.map(|number| Feature::new(side, number)));
                continue;
            }
            if let Some((side, kind)) = top {
                features.extend((0..count.min(MOST_PILED)).map(|_| Feature::new(side, on(kind))));
            }
            let Some(site) = site else { continue };
            features.extend(site.region.map(|side| Feature::new(side, on(self.kinds.len()))));
            if self.has_counts && is_heaped(site) {
                let pile = site.count.map(|count| usize::from(count).min(LEVELS - 1));
                for (depth, piece) in site.stack.iter().rev().enumerate().take(LEVELS) {
                    let level = pile.unwrap_or(depth);
                    features.push(Feature::new(piece.side, on(self.kinds.len() + 1 + level)));
                }
            }
        }
    }
}

fn is_heaped(site: &Site) -> bool {
    site.count.is_some() || site.stack.len() > 1
}
