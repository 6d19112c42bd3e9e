//! Reversi, added from outside: `cargo run --release -p qipan --example reversi`.
//!
//! It gives the rules alone, with no evaluation, so the levels play it by Monte Carlo tree search.

use std::cmp::Ordering;
use std::process::ExitCode;

use qipan::{
    BySide, Cell, Game, GameInfo, Gesture, Launcher, MoveList, Options, Outcome, Piece, Playable,
    Side, Tactics, Text, View, scramble,
};

const NOT_COLUMN_A: u64 = 0xfefe_fefe_fefe_fefe;
const NOT_COLUMN_H: u64 = 0x7f7f_7f7f_7f7f_7f7f;

/// Each direction as a rotation of the board's bits, and the cells that a step can arrive on.
const DIRECTIONS: [(u32, u64); 8] = {
    let (up, down) = (u64::MAX << 8, u64::MAX >> 8);
    [
        (1, NOT_COLUMN_A),
        (9, NOT_COLUMN_A & up),
        (8, up),
        (7, NOT_COLUMN_H & up),
        (63, NOT_COLUMN_H),
        (55, NOT_COLUMN_H & down),
        (56, down),
        (57, NOT_COLUMN_A & down),
    ]
};

#[derive(Clone)]
pub(crate) struct Reversi {
    /// A bit for each cell, row by row from the bottom left.
    discs: BySide<u64>,
    turn: Side,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Move {
    Place(Cell),
    Pass,
}

fn bit(cell: Cell) -> u64 {
    1 << (8 * cell.row + cell.column)
}

/// The unbroken runs of `through` that lead away from `from` in one direction, and the cells just
/// past their ends.
fn runs(from: u64, through: u64, (rotation, arrivals): (u32, u64)) -> (u64, u64) {
    let step = |cells: u64| cells.rotate_left(rotation) & arrivals;
    let run = (0..6).fold(0, |run, _| step(from | run) & through);
    (run, step(run) & !through)
}

impl Reversi {
    /// The empty cells on which `side` would flip something.
    fn placements(&self, side: Side) -> u64 {
        let ends =
            DIRECTIONS.map(|direction| runs(self.discs[side], self.discs[!side], direction).1);
        ends.into_iter().fold(0, |all, ends| all | ends) & !self.discs[side]
    }

    fn flips(&self, cell: Cell) -> u64 {
        let runs = DIRECTIONS.map(|direction| runs(bit(cell), self.discs[!self.turn], direction));
        runs.into_iter()
            .filter(|(_, end)| end & self.discs[self.turn] != 0)
            .fold(0, |all, (run, _)| all | run)
    }
}

impl Game for Reversi {
    type Move = Move;
    type Undo = BySide<u64>;

    fn turn(&self) -> Side {
        self.turn
    }

    fn legal_moves(&self, moves: &mut MoveList<Move>) {
        let mut placements = self.placements(self.turn);
        if placements == 0 && self.placements(!self.turn) != 0 {
            moves.push(Move::Pass);
        }
        while placements != 0 {
            let index = placements.trailing_zeros() as u8;
            moves.push(Move::Place(Cell::new(index % 8, index / 8)));
            placements &= placements - 1;
        }
    }

    fn apply(&mut self, mv: Move) -> BySide<u64> {
        let before = self.discs;
        if let Move::Place(cell) = mv {
            let flips = self.flips(cell);
            self.discs[self.turn] |= flips | bit(cell);
            self.discs[!self.turn] &= !flips;
        }
        self.turn = !self.turn;
        before
    }

    fn undo(&mut self, _: Move, before: BySide<u64>) {
        (self.discs, self.turn) = (before, !self.turn);
    }

    fn outcome(&self) -> Option<Outcome> {
        if Side::BOTH.into_iter().any(|side| self.placements(side) != 0) {
            return None;
        }
        let [black, white] = Side::BOTH.map(|side| self.discs[side].count_ones());
        let score = format!("{} discs to {}", black.max(white), black.min(white));
        Some(match black.cmp(&white) {
            Ordering::Greater => Outcome::win(Side::First, score),
            Ordering::Less => Outcome::win(Side::Second, score),
            Ordering::Equal => Outcome::draw(score),
        })
    }

    fn key(&self) -> Option<u64> {
        Some(
            scramble(scramble(self.discs[self.turn]) ^ self.discs[!self.turn])
                ^ self.turn.index() as u64,
        )
    }
}

impl Tactics for Reversi {}

impl Playable for Reversi {
    fn info() -> GameInfo {
        GameInfo::new("reversi", "Reversi")
    }

    fn start(_: &Options) -> Reversi {
        let pair = |low, high| bit(Cell::new(low, 3)) | bit(Cell::new(high, 4));
        Reversi { discs: BySide::new(pair(3, 4), pair(4, 3)), turn: Side::First }
    }

    fn view(&self) -> View {
        let mut view = View::cells(8, 8);
        for cell in view.all_cells() {
            if let Some(side) =
                Side::BOTH.into_iter().find(|&side| self.discs[side] & bit(cell) != 0)
            {
                view.put(cell, Piece::stone(side));
            }
        }
        view
    }

    fn gesture(&self, mv: Move) -> Gesture {
        match mv {
            Move::Place(cell) => Gesture::place(cell),
            Move::Pass => Gesture::action("pass", "Pass"),
        }
    }

    fn refusal(&self, cells: &[Cell]) -> Option<Text> {
        let is_taken =
            (self.discs[Side::First] | self.discs[Side::Second]) & bit(*cells.first()?) != 0;
        Some(
            if is_taken { "that square is taken" } else { "a disc there would flip nothing" }
                .into(),
        )
    }
}

fn main() -> ExitCode {
    Launcher::default().with::<Reversi>().run()
}

#[cfg(test)]
mod tests {
    use qipan::testkit::{check, perft_table, play, playthrough, random_moves};

    use super::*;

    #[test]
    fn keeps_every_promise() {
        check::<Reversi>("");
    }

    #[test]
    fn perft_gives_the_published_counts() {
        insta::assert_snapshot!(perft_table(&play::<Reversi>("", ""), 8), @r"
        perft 1: 4
        perft 2: 12
        perft 3: 56
        perft 4: 244
        perft 5: 1396
        perft 6: 8200
        perft 7: 55092
        perft 8: 390216
        ");
    }

    #[test]
    fn a_random_game_with_a_pass() {
        let start = play::<Reversi>("", "");
        let moves = (0..)
            .map(|seed| random_moves(&start, seed, 99))
            .find(|moves| moves.contains("pass"))
            .unwrap();
        insta::assert_snapshot!(playthrough(&start, &moves));
    }
}
