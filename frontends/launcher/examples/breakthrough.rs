//! The game that `docs/adding-a-game.md` builds, with all its hints:
//! `cargo run --release --example breakthrough`.

use qipan::*;

#[derive(Clone, Hash)]
pub(crate) struct Breakthrough {
    board: Grid<Side, 100>,
    turn: Side,
}

impl Breakthrough {
    /// Whether an enemy pawn is so many rows from the edge of the side to move.
    fn has_enemy_on(&self, rank: u8) -> bool {
        self.board.row(rank, self.turn).any(|cell| self.board[cell] == Some(!self.turn))
    }
}

impl Game for Breakthrough {
    type Move = (Cell, Cell);

    undo_by_copy!(|game, (from, to)| {
        game.board[to] = game.board[from].take();
        game.turn = !game.turn;
    });

    fn turn(&self) -> Side {
        self.turn
    }

    fn legal_moves(&self, moves: &mut MoveList<(Cell, Cell)>) {
        if self.has_enemy_on(0) {
            return;
        }
        for from in self.board.cells_of(self.turn) {
            for to in self.board.neighbours(from, Direction::forward(self.turn)) {
                let captures = to.column != from.column && self.board[to] == Some(!self.turn);
                if captures || self.board[to].is_none() {
                    moves.push((from, to));
                }
            }
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        if self.has_enemy_on(0) {
            return Some(Outcome::win(!self.turn, "a pawn broke through"));
        }
        let has_no_pawn = self.board.cells_of(self.turn).next().is_none();
        has_no_pawn.then(|| Outcome::win(!self.turn, "every pawn is taken"))
    }

    fn evaluate(&mut self) -> Option<Score> {
        // A pawn at home guards against a breakthrough, and one far ahead threatens one.
        let worth = |(cell, side)| match i32::from(self.board.rank(cell, side)) {
            0 => 125,
            rank => 100 + 35 * (rank - 1).pow(2) / i32::from(self.board.rows() - 3).pow(2),
        };
        let lead =
            |pawn: (Cell, Side)| if pawn.1 == self.turn { worth(pawn) } else { -worth(pawn) };
        Some(Score::new(self.board.pieces().map(lead).sum()))
    }

    fn key(&self) -> Option<u64> {
        Some(key_of(self))
    }
}

impl Tactics for Breakthrough {
    fn forcing_moves(&mut self, moves: &mut MoveList<(Cell, Cell)>) {
        self.legal_moves(moves);
        moves.retain(|(_, to)| self.board[to].is_some() || self.board.rank(to, !self.turn) == 0);
    }

    fn move_score(&mut self, (_, to): (Cell, Cell)) -> i32 {
        10 * i32::from(self.board.rank(to, self.turn))
    }

    fn history_slot(&self, (from, to): (Cell, Cell)) -> Option<usize> {
        let origin = usize::from(from.row * 10 + from.column);
        Some(3 * origin + usize::from(1 + to.column - from.column))
    }

    fn tuning(&self) -> Tuning {
        let mut tuning = Tuning::default();
        tuning.reductions = 50;
        tuning.futility_margin = 60;
        tuning
    }

    fn under_threat(&mut self) -> bool {
        self.has_enemy_on(1)
    }
}

impl Playable for Breakthrough {
    fn info() -> GameInfo {
        let size = Setting::number("size", "Board size", 6..=10, 8).formerly("6");
        GameInfo::new("breakthrough", "Breakthrough").setting(size).face_to_face()
    }

    fn start(options: &Options) -> Breakthrough {
        let size = options.number("size");
        let mut board = Grid::new(size, size);
        for side in Side::BOTH {
            board.row(0, side).chain(board.row(1, side)).for_each(|cell| board[cell] = Some(side));
        }
        Breakthrough { board, turn: Side::First }
    }

    fn view(&self) -> View {
        self.board.draw(View::cells(self.board.columns(), self.board.rows()), Piece::stone)
    }

    fn gesture(&self, (from, to): (Cell, Cell)) -> Gesture {
        Gesture::shift(from, to)
    }
}

fn main() -> std::process::ExitCode {
    Launcher::default().with::<Breakthrough>().run()
}
