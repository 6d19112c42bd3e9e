//! Finding the symmetries of a game that has not named its own, for data augmentation.
//!
//! A way of turning the board is one if random games can be played again with every click turned,
//! and give the turned boards and the same results.

use qipan_core::{Cell, FeatureSet, MoveList, Playable, Rng, View};
use qipan_eval::Describer;

/// The random games tried, and the most plies of each.
const TRIAL: (usize, usize) = (20, 200);

/// One of the eight ways to lay a square on itself.
#[derive(Clone, Copy)]
struct Symmetry {
    mirrors_columns: bool,
    mirrors_rows: bool,
    transposes: bool,
}

impl Symmetry {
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

/// The game's own feature set, or else that of `describer` with the symmetries that the game has.
pub(crate) fn feature_set<G: Playable>(start: &G, describer: &Describer) -> FeatureSet {
    G::feature_set().unwrap_or_else(|| {
        let (view, mut rng) = (start.view(), Rng::new(1));
        let cells: Vec<Cell> = View::cells(view.columns, view.rows).all_cells().collect();
        let on_board = describer.count() - describer.in_hand();
        let family =
            |number: usize| number.min(on_board) / cells.len() + number.saturating_sub(on_board);
        let set = FeatureSet::new(describer.name(), describer.count());
        let ways = 1..if view.columns == view.rows { 8 } else { 4 };
        ways.map(|way| Symmetry {
            mirrors_columns: way & 1 > 0,
            mirrors_rows: way & 2 > 0,
            transposes: way & 4 > 0,
        })
        .filter(|turn| (0..TRIAL.0).all(|_| turn.holds(start, &mut rng)))
        .fold(set.grouped(family), |set, turn| {
            set.symmetry(|number| {
                if number >= on_board {
                    return number;
                }
                let place = number % cells.len();
                let Cell { column, row } = turn.of(cells[place], &view);
                number - place + usize::from(row) * usize::from(view.columns) + usize::from(column)
            })
        })
    })
}

#[cfg(test)]
mod tests {
    use qipan_testkit::play;
    use qipan_tictactoe::TicTacToe;
    use qipan_xiangqi::Xiangqi;

    use super::*;

    #[test]
    fn only_the_turns_that_keep_the_game_are_found() {
        let count = |game: &TicTacToe| feature_set(game, &Describer::of(game)).symmetries.len();
        assert_eq!(count(&play("", "")), 7);
        assert_eq!(count(&play("", "a1")), 1);
        assert_eq!(count(&play("", "a1 b1")), 0);

        let holds = |mirrors_columns, mirrors_rows| {
            let turn = Symmetry { mirrors_columns, mirrors_rows, transposes: false };
            turn.holds(&Xiangqi::default(), &mut Rng::new(1))
        };
        assert!(holds(true, false) && !holds(false, true));
    }
}
