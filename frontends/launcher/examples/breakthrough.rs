//! The game that `docs/adding-a-game.md` builds, with all its hints:
//! `cargo run --release -p qipan --example breakthrough`.

use qipan::*;

const SIZE: u8 = 6;

#[derive(Clone)]
struct Breakthrough {
    /// By row from the bottom, then by column.
    board: [[Option<Side>; SIZE as usize]; SIZE as usize],
    turn: Side,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Move {
    from: Cell,
    to: Cell,
}

/// How many rows a pawn of `side` on `cell` is from its own back row.
fn progress(cell: Cell, side: Side) -> u8 {
    side.pick(cell.row, SIZE - 1 - cell.row)
}

impl Breakthrough {
    fn at(&self, cell: Cell) -> Option<Side> {
        self.board[usize::from(cell.row)][usize::from(cell.column)]
    }

    fn set(&mut self, cell: Cell, pawn: Option<Side>) {
        self.board[usize::from(cell.row)][usize::from(cell.column)] = pawn;
    }

    fn pawns(&self, side: Side) -> impl Iterator<Item = Cell> {
        let cells = (0..SIZE).flat_map(|row| (0..SIZE).map(move |column| Cell::new(column, row)));
        cells.filter(move |&cell| self.at(cell) == Some(side))
    }

    /// Whether the side that has just moved is on the far row.
    fn has_broken_through(&self) -> bool {
        self.board[usize::from(self.turn.pick(0, SIZE - 1))].contains(&Some(!self.turn))
    }
}

impl Game for Breakthrough {
    type Move = Move;
    /// What the move captured.
    type Undo = Option<Side>;

    fn turn(&self) -> Side {
        self.turn
    }

    fn legal_moves(&self, moves: &mut MoveList<Move>) {
        if self.has_broken_through() {
            return;
        }
        for from in self.pawns(self.turn) {
            let row = from.row.wrapping_add_signed(self.turn.pick(1, -1));
            for column in from.column.saturating_sub(1)..SIZE.min(from.column + 2) {
                let to = Cell::new(column, row);
                let captures = column != from.column && self.at(to) == Some(!self.turn);
                if captures || self.at(to).is_none() {
                    moves.push(Move { from, to });
                }
            }
        }
    }

    fn apply(&mut self, mv: Move) -> Option<Side> {
        let captured = self.at(mv.to);
        self.set(mv.from, None);
        self.set(mv.to, Some(self.turn));
        self.turn = !self.turn;
        captured
    }

    fn undo(&mut self, mv: Move, captured: Option<Side>) {
        self.turn = !self.turn;
        self.set(mv.from, Some(self.turn));
        self.set(mv.to, captured);
    }

    fn outcome(&self) -> Option<Outcome> {
        if self.has_broken_through() {
            return Some(Outcome::win(!self.turn, "a pawn broke through"));
        }
        let has_no_pawn = self.pawns(self.turn).next().is_none();
        has_no_pawn.then(|| Outcome::win(!self.turn, "every pawn is taken"))
    }

    fn evaluate(&mut self) -> Option<Score> {
        // A pawn at home guards against a breakthrough, and one far ahead threatens one.
        let worth = |cell, side| [125, 100, 104, 115, 135, 0][usize::from(progress(cell, side))];
        let total = |side| self.pawns(side).map(|cell| worth(cell, side)).sum::<i32>();
        Some(Score::new(total(self.turn) - total(!self.turn)))
    }

    fn key(&self) -> Option<u64> {
        let bits = |side| self.pawns(side).map(|at| 1 << (at.row * SIZE + at.column)).sum::<u64>();
        Some(scramble(scramble(bits(self.turn)) ^ bits(!self.turn)) ^ self.turn.index() as u64)
    }
}

impl Tactics for Breakthrough {
    fn forcing_moves(&mut self, moves: &mut MoveList<Move>) {
        self.legal_moves(moves);
        moves.retain(|mv| self.at(mv.to).is_some() || progress(mv.to, self.turn) == SIZE - 1);
    }

    fn move_score(&mut self, mv: Move) -> i32 {
        10 * i32::from(progress(mv.to, self.turn))
    }

    fn history_slot(&self, mv: Move) -> Option<usize> {
        let number = |cell: Cell| usize::from(cell.row * SIZE + cell.column);
        Some(number(mv.from) * usize::from(SIZE * SIZE) + number(mv.to))
    }

    fn tuning(&self) -> Tuning {
        let mut tuning = Tuning::default();
        tuning.reductions = 50;
        tuning.futility_margin = 60;
        tuning
    }

    fn under_threat(&mut self) -> bool {
        self.board[usize::from(self.turn.pick(1, SIZE - 2))].contains(&Some(!self.turn))
    }
}

impl Playable for Breakthrough {
    fn info() -> GameInfo {
        GameInfo::new("breakthrough", "Breakthrough").face_to_face()
    }

    fn start(_: &Options) -> Breakthrough {
        let (first, second) = (Some(Side::First), Some(Side::Second));
        let rows = [first, first, None, None, second, second];
        Breakthrough { board: rows.map(|pawn| [pawn; SIZE as usize]), turn: Side::First }
    }

    fn view(&self) -> View {
        let mut view = View::cells(SIZE, SIZE);
        for side in Side::BOTH {
            self.pawns(side).for_each(|cell| view.put(cell, Piece::stone(side)));
        }
        view
    }

    fn gesture(&self, mv: Move) -> Gesture {
        Gesture::shift(mv.from, mv.to)
    }
}

fn main() -> std::process::ExitCode {
    Launcher::default().with::<Breakthrough>().run()
}

#[cfg(test)]
mod tests {
    use qipan::testkit::{check, perft_table, play, playthrough, random_moves};

    use super::*;

    #[test]
    fn keeps_every_promise() {
        check::<Breakthrough>("");
    }

    #[test]
    fn the_rules_are_unchanged() {
        let start = play::<Breakthrough>("", "");
        insta::assert_snapshot!("perft", perft_table(&start, 4));
        insta::assert_snapshot!("game", playthrough(&start, &random_moves(&start, 1, 100)));
    }
}
