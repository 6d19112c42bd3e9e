//! English draughts, or checkers. It shows a chain of jumps as one move, and squares that have
//! names of their own. `cargo run --release --example draughts`

use qipan::*;

/// The game is drawn after so many plies in which only kings move, and none captures.
const MOST_QUIET_PLIES: u8 = 80;

#[derive(Clone, Copy, PartialEq, Hash)]
struct Man {
    side: Side,
    is_king: bool,
}

impl Man {
    fn directions(self) -> impl Iterator<Item = Direction> {
        let count = if self.is_king { 4 } else { 2 };
        Direction::DIAGONAL.into_iter().take(count).map(move |it| it.facing(self.side))
    }
}

/// The squares that a man stands on in turn. There is room on the board for nine jumps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Move {
    squares: [Cell; 10],
    length: u8,
}

impl Move {
    fn then(mut self, square: Cell) -> Move {
        self.squares[usize::from(self.length)] = square;
        Move { length: self.length + 1, ..self }
    }

    fn path(&self) -> &[Cell] {
        &self.squares[..self.length.into()]
    }

    fn captures(&self) -> impl Iterator<Item = Cell> {
        let jumps = self.path().windows(2).filter(|ends| ends[0].row.abs_diff(ends[1].row) == 2);
        jumps
            .map(|it| Cell::new(it[0].column.midpoint(it[1].column), it[0].row.midpoint(it[1].row)))
    }
}

#[derive(Clone, Hash)]
pub(crate) struct Draughts {
    board: Grid<Man>,
    turn: Side,
    quiet_plies: u8,
}

/// The dark squares are numbered from 1 at Black's right to 32.
fn number(square: Cell) -> Option<String> {
    let is_dark = square.column % 2 == square.row % 2;
    is_dark.then(|| (4 * square.row + (7 - square.column) / 2 + 1).to_string())
}

impl Draughts {
    /// Adds every way for `man`, who has come to `at` by `mv`, to jump on as far as he can.
    fn add_jumps(&self, man: Man, mv: Move, at: Cell, moves: &mut MoveList<Move>) {
        let count = moves.len();
        for direction in man.directions() {
            let mut ray = self.board.ray(at, direction);
            if let (Some(over), Some(to)) = (ray.next(), ray.next())
                && self.board[over].is_some_and(|enemy| enemy.side != man.side)
                && (self.board[to].is_none() || to == mv.squares[0])
                && mv.captures().all(|taken| taken != over)
            {
                self.add_jumps(man, mv.then(to), to, moves);
            }
        }
        if moves.len() == count && mv.length > 1 {
            moves.push(mv);
        }
    }

    fn play(&mut self, mv: Move) {
        let (from, to) = (mv.squares[0], mv.path()[mv.path().len() - 1]);
        let was_king = self.board[from].take().is_some_and(|man| man.is_king);
        let is_king = was_king || self.board.rank(to, self.turn) == 7;
        self.board[to] = Some(Man { side: self.turn, is_king });
        mv.captures().for_each(|square| self.board[square] = None);
        let is_quiet = was_king && mv.captures().next().is_none();
        self.quiet_plies = if is_quiet { self.quiet_plies.saturating_add(1) } else { 0 };
        self.turn = !self.turn;
    }
}

impl Game for Draughts {
    type Move = Move;

    undo_by_copy!(Draughts::play);

    fn turn(&self) -> Side {
        self.turn
    }

    fn legal_moves(&self, moves: &mut MoveList<Move>) {
        let men = || self.board.pieces().filter(|(_, man)| man.side == self.turn);
        men().for_each(|(from, man)| self.add_jumps(man, Move::default().then(from), from, moves));
        // A side that can jump must.
        if moves.is_empty() {
            for (from, man) in men() {
                let steps = self.board.neighbours(from, man.directions());
                let open = steps.filter(|&to| self.board[to].is_none());
                moves.extend(open.map(|to| Move::default().then(from).then(to)));
            }
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        if MoveList::legal(self).is_empty() {
            return Some(Outcome::win(!self.turn, "no move is left"));
        }
        (self.quiet_plies >= MOST_QUIET_PLIES).then(|| Outcome::draw("forty moves by kings alone"))
    }

    fn key(&self) -> Option<u64> {
        Some(key_of(self))
    }
}

impl Tactics for Draughts {}

impl Playable for Draughts {
    fn info() -> GameInfo {
        GameInfo::new("draughts", "English draughts").face_to_face()
    }

    fn start(_: &Options) -> Draughts {
        let side = |square: Cell| match square.row {
            ..3 => Some(Side::First),
            5.. => Some(Side::Second),
            _ => None,
        };
        let man =
            |square| number(square).and(side(square)).map(|side| Man { side, is_king: false });
        Draughts { board: Grid::from_fn(8, 8, man), turn: Side::First, quiet_plies: 0 }
    }

    fn view(&self) -> View {
        let mut view = self.board.draw(View::chequered(8, 8), |Man { side, is_king }| {
            let (letters, name) = if is_king { (['B', 'W'], "king") } else { (['b', 'w'], "man") };
            Piece::new(side, Figure::Disc, letters[side.index()], name).promoted(is_king)
        });
        for square in self.board.cells() {
            number(square).into_iter().for_each(|number| view.rename(square, number));
        }
        view
    }

    fn gesture(&self, mv: Move) -> Gesture {
        Gesture::path(mv.path().iter().copied())
    }

    fn move_text(&self, mv: Move) -> String {
        let numbers = Vec::from_iter(mv.path().iter().filter_map(|&square| number(square)));
        numbers.join(if mv.captures().next().is_some() { "x" } else { "-" })
    }

    fn prompt(&self, squares: &[Cell]) -> Option<Text> {
        let must_jump = MoveList::legal(self).first()?.captures().next().is_some();
        must_jump.then(|| if squares.len() > 1 { "jump on" } else { "a jump must be taken" }.into())
    }

    fn refusal(&self, squares: &[Cell]) -> Option<Text> {
        self.prompt(squares)
    }
}

fn main() -> std::process::ExitCode {
    Launcher::default().with::<Draughts>().run()
}
