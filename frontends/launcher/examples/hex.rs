//! Hex: join your two edges with a chain of stones. It shows a board of hexagons, and the pie rule.
//! `cargo run --release --example hex`

use qipan::*;

#[derive(Clone, Hash)]
pub(crate) struct Hex {
    board: Grid<Side, 361>,
    turn: Side,
    has_pie_rule: bool,
    /// The stone that completed a chain.
    winning_stone: Option<Cell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Move {
    Place(Cell),
    /// The pie rule: the second side takes the first stone for its own, mirrored to suit its edges.
    Swap,
}

impl Hex {
    /// Whether the stone on `cell` joins its side's edges: Red's two rows, or Blue's two columns.
    fn joins_edges(&self, cell: Cell, side: Side) -> bool {
        let chain = self.board.group(cell, &Direction::HEXAGONAL);
        let reaches = |edge| chain.iter().any(|stone| side.pick(stone.row, stone.column) == edge);
        reaches(0) && reaches(self.board.rows() - 1)
    }

    fn play(&mut self, mv: Move) {
        match mv {
            Move::Place(cell) => {
                self.board[cell] = Some(self.turn);
                self.winning_stone = self.joins_edges(cell, self.turn).then_some(cell);
            }
            Move::Swap => {
                let (before, size) = (self.board, self.board.rows());
                let mirrored = |cell: Cell| before[Cell::new(cell.row, cell.column)].map(|it| !it);
                self.board = Grid::from_fn(size, size, mirrored);
            }
        }
        self.turn = !self.turn;
    }
}

impl Game for Hex {
    type Move = Move;

    undo_by_copy!(Hex::play);

    fn turn(&self) -> Side {
        self.turn
    }

    fn legal_moves(&self, moves: &mut MoveList<Move>) {
        if self.winning_stone.is_some() {
            return;
        }
        moves.extend(self.board.empty_cells().map(Move::Place));
        let stones = usize::from(self.board.rows()).pow(2) - moves.len();
        if self.has_pie_rule && self.turn == Side::Second && stones == 1 {
            moves.push(Move::Swap);
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        Some(Outcome::win(self.board[self.winning_stone?]?, "the edges are joined"))
    }

    fn key(&self) -> Option<u64> {
        Some(key_of(&(self.board, self.turn)))
    }
}

impl Tactics for Hex {}

impl Playable for Hex {
    fn info() -> GameInfo {
        GameInfo::new("hex", "Hex")
            .side(Side::First, "Red", Colour::Red)
            .side(Side::Second, "Blue", Colour::Blue)
            .setting(Setting::number("size", "Board size", 3..=19, 11))
            .setting(Setting::choice("swap", "Pie rule", [("on", "On"), ("off", "Off")]))
    }

    fn start(options: &Options) -> Hex {
        let (size, has_pie_rule) = (options.number("size"), options.get("swap") == "on");
        Hex { board: Grid::new(size, size), turn: Side::First, has_pie_rule, winning_stone: None }
    }

    fn view(&self) -> View {
        let board = View::hexagons(self.board.columns(), self.board.rows())
            .bordered(Side::First, [Direction::UP, Direction::DOWN])
            .bordered(Side::Second, [Direction::LEFT, Direction::RIGHT]);
        let mut view = self.board.draw(board, Piece::stone);
        if let Some(stone) = self.winning_stone {
            let chain = self.board.group(stone, &Direction::HEXAGONAL);
            let in_order = self.board.cells().filter(|cell| chain.contains(cell));
            in_order.for_each(|cell| view.mark(cell, MarkKind::WinningLine));
        }
        view
    }

    fn gesture(&self, mv: Move) -> Gesture {
        match mv {
            Move::Place(cell) => Gesture::place(cell),
            Move::Swap => Gesture::action("swap", "Swap"),
        }
    }

    fn position_text(&self) -> Option<String> {
        Some(self.board.write_stones(self.turn))
    }

    fn read_position(options: &Options, text: &str) -> Result<Hex, Text> {
        let size = options.number("size");
        let (board, turn) = Grid::read_stones(text, size, size)?;
        let game = Hex { board, turn, ..Hex::start(options) };
        let winning = board.pieces().find(|&(cell, side)| game.joins_edges(cell, side));
        Ok(Hex { winning_stone: winning.map(|(cell, _)| cell), ..game })
    }
}

fn main() -> std::process::ExitCode {
    Launcher::default().with::<Hex>().run()
}
