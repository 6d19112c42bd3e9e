//! Finding the symmetries of a game that has not named its own, for data augmentation.
//!
//! A way of turning the board is one if random games can be played again with every click turned,
//! and give the turned boards and the same results. No game can be replayed with the sides swapped,
//! since the same side always begins. So that is left to a network to judge: see `Fitter::swaps`.

use std::collections::BTreeMap;

use qipan_core::{Cell, MoveList, Piece, Playable, Rng, Side, Sketch, View};
use qipan_eval::Step;

/// The random games tried, and the most plies of each.
const TRIAL: (usize, usize) = (20, 200);
/// What swapping the sides adds to a way's number.
const SWAPS: u16 = 8;

/// One of the eight ways to lay a square on itself.
#[derive(Clone, Copy)]
struct Way {
    mirrors_columns: bool,
    mirrors_rows: bool,
    transposes: bool,
}

impl Way {
    fn numbered(way: u16) -> Way {
        Way { mirrors_columns: way & 1 > 0, mirrors_rows: way & 2 > 0, transposes: way & 4 > 0 }
    }

    fn count(view: &View) -> u16 {
        if view.columns == view.rows { 8 } else { 4 }
    }

    fn of(self, cell: Cell, view: &View) -> Cell {
        if cell.holder().is_some() {
            return cell;
        }
        let column =
            if self.mirrors_columns { view.columns - 1 - cell.column } else { cell.column };
        let row = if self.mirrors_rows { view.rows - 1 - cell.row } else { cell.row };
        if self.transposes { Cell::new(row, column) } else { Cell::new(column, row) }
    }

    fn holds<G: Playable>(self, start: &G, rng: &mut Rng) -> bool {
        let (mut game, mut turned) = (start.clone(), start.clone());
        for _ in 0..TRIAL.1 {
            let (view, other, moves) = (game.view(), turned.view(), MoveList::legal(&turned));
            let state = |game: &G| {
                (game.turn(), game.outcome().map(|it| it.winner), MoveList::legal(game).len())
            };
            if state(&game) != state(&turned)
                || view
                    .all_cells()
                    .any(|cell| contents(&view, cell) != contents(&other, self.of(cell, &view)))
            {
                return false;
            }
            let Some(mv) = rng.pick(&MoveList::legal(&game)) else { break };
            let gesture = game.gesture(mv);
            let clicks: Vec<Cell> =
                gesture.cells.iter().map(|&cell| self.of(cell, &view)).collect();
            let Some(&image) = moves.iter().find(|&&it| {
                let candidate = turned.gesture(it);
                candidate.cells == clicks && candidate.label == gesture.label
            }) else {
                return false;
            };
            game.apply(mv);
            turned.apply(image);
        }
        true
    }
}

/// All that the features of `cell` are made from, if the board has it.
fn contents(view: &View, cell: Cell) -> Option<impl PartialEq> {
    let site = view.site(cell).map(|site| (site.region, site.count, &site.stack));
    view.contains(cell).then(|| (view.piece(cell), site))
}

/// A bit for each [way](Way::numbered) that keeps the game, and the sides as they are.
pub(crate) fn ways<G: Playable>(start: &G) -> u16 {
    let (view, mut rng) = (start.view(), Rng::new(1));
    let holds = |&way: &u16| (0..TRIAL.0).all(|_| Way::numbered(way).holds(start, &mut rng));
    (1..Way::count(&view)).filter(holds).fold(1, |ways, way| ways | 1 << way)
}

/// A way of turning the sketches of one game.
pub(crate) struct Symmetry {
    /// As in [`Hints::symmetries`](qipan_eval::Hints::symmetries).
    pub(crate) number: u16,
    /// The place to which each byte of a sketch goes.
    places: Vec<u16>,
    codes: [u8; 256],
    cells: usize,
}

impl Symmetry {
    /// Every way to turn `view`. Those that swap the sides are among them if each of the `kinds` of
    /// piece, as far as they are among the `pieces`, has a counterpart.
    pub(crate) fn all(
        view: &View,
        kinds: &[char],
        pieces: &BTreeMap<usize, Piece>,
    ) -> Vec<Symmetry> {
        let same = std::array::from_fn(|code| code as u8);
        let cells = Vec::from_iter(View::cells(view.columns, view.rows).all_cells());
        let ways = [(0, Some(same)), (SWAPS, swapped_codes(kinds, pieces))];
        let ways = ways.into_iter().filter_map(|(swaps, codes)| Some((swaps, codes?)));
        let each = ways
            .flat_map(|(swaps, codes)| (0..Way::count(view)).map(move |way| (way, swaps, codes)));
        each.map(|(way, swaps, codes)| {
            let on_board = cells.iter().map(|&cell| {
                let Cell { column, row } = Way::numbered(way).of(cell, view);
                u16::from(row) * u16::from(view.columns) + u16::from(column)
            });
            let in_hand = codes[..2 * kinds.len() + 2]
                .iter()
                .map(|&code| cells.len() as u16 + u16::from(code));
            Symmetry {
                number: way + swaps,
                places: on_board.chain(in_hand).collect(),
                codes,
                cells: cells.len(),
            }
        })
        .collect()
    }

    /// Whether it moves the cells as `first` and `then` do together.
    pub(crate) fn is_same_as(&self, first: &Symmetry, then: &Symmetry) -> bool {
        (0..self.cells)
            .all(|cell| self.places[cell] == then.places[usize::from(first.places[cell])])
    }

    pub(crate) fn swaps_sides(&self) -> bool {
        self.number >= SWAPS
    }

    #[inline]
    pub(crate) fn side(&self, side: Side) -> Side {
        if self.swaps_sides() { !side } else { side }
    }

    /// Makes `image` the turned `sketch`.
    #[inline]
    pub(crate) fn turn(&self, sketch: &Sketch, image: &mut Sketch) {
        image.bytes.resize(sketch.bytes.len(), 0);
        image.heaps.clone_from(&sketch.heaps);
        for (from, (&byte, &to)) in sketch.bytes.iter().zip(&self.places).enumerate() {
            image.bytes[usize::from(to)] =
                if from < self.cells { self.codes[usize::from(byte)] } else { byte };
        }
        for ((&code, &to), mut heap) in
            sketch.bytes.iter().zip(&self.places).zip(sketch.heaps.iter().copied())
        {
            heap.region = heap.region.map(|side| self.side(side));
            if self.codes[usize::from(code)] != code {
                heap.sides ^= ((1_u32 << heap.height) - 1) as u16;
            }
            image.heaps[usize::from(to)] = heap;
        }
    }

    #[inline]
    pub(crate) fn step(&self, mut step: Step) -> Step {
        let turned = |cell: u16| self.places[usize::from(cell)];
        (step.from, step.to) = (step.from.map(turned), step.to.map(turned));
        step.held = self.codes[2 * usize::from(step.held)] / 2;
        step
    }
}

/// What each code becomes when the sides swap. A piece's counterpart is its letter in the other
/// case, or else the other side's one piece of the same name. A neutral piece is its own.
fn swapped_codes(kinds: &[char], pieces: &BTreeMap<usize, Piece>) -> Option<[u8; 256]> {
    let mut codes = std::array::from_fn(|code| code as u8);
    for (kind, letter) in kinds.iter().enumerate() {
        let piece = pieces.get(&kind);
        if piece.is_some_and(|piece| piece.is_neutral) {
            continue;
        }
        let by_case = kinds.iter().position(|it| it != letter && it.eq_ignore_ascii_case(letter));
        let is_like = |other: &Piece| {
            piece.is_some_and(|it| it.name == other.name && other.owner() == Some(!it.side))
        };
        let other = by_case.or_else(|| Some(*pieces.iter().find(|it| is_like(it.1))?.0))?;
        for side in 0..2 {
            codes[2 * (kind + 1) + side] = (2 * (other + 1) + 1 - side) as u8;
        }
    }
    (0..=u8::MAX).all(|code| codes[usize::from(codes[usize::from(code)])] == code).then_some(codes)
}

#[cfg(test)]
mod tests {
    use qipan_testkit::play;
    use qipan_tictactoe::TicTacToe;
    use qipan_xiangqi::Xiangqi;

    use super::*;

    #[test]
    fn only_the_turns_that_keep_the_game_are_found() {
        let count = |game: &TicTacToe| ways(game).count_ones() - 1;
        assert_eq!(count(&play("", "")), 7);
        assert_eq!(count(&play("", "a1")), 1);
        assert_eq!(count(&play("", "a1 b1")), 0);

        let holds = |mirrors_columns, mirrors_rows| {
            let turn = Way { mirrors_columns, mirrors_rows, transposes: false };
            turn.holds(&Xiangqi::default(), &mut Rng::new(1))
        };
        assert!(holds(true, false) && !holds(false, true));
    }
}
