//! Nine men's morris: three in a line make a mill, which takes an enemy man. It shows a board that
//! is a graph, men in hand, and a move of several steps. `cargo run --release --example morris`

use std::sync::LazyLock;

use qipan::*;

const LINES: &str = "a1-d1-g1 b2-d2-f2 c3-d3-e3 a4-b4-c4 e4-f4-g4 c5-d5-e5 b6-d6-f6 a7-d7-g7 \
                     a1-a4-a7 b2-b4-b6 c3-c4-c5 d1-d2-d3 d5-d6-d7 e3-e4-e5 f2-f4-f6 g1-g4-g7";
static MILLS: LazyLock<Vec<Vec<Cell>>> = LazyLock::new(|| Cell::lines(LINES));

/// The game is drawn after so many plies in which no man is placed or taken.
const MOST_QUIET_PLIES: u8 = 100;

type Board = Grid<Side, 49>;

#[derive(Clone, Hash)]
pub(crate) struct Morris {
    board: Board,
    hands: BySide<u8>,
    turn: Side,
    quiet_plies: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Move {
    /// `None` for a man from the hand.
    from: Option<Cell>,
    to: Cell,
    takes: Option<Cell>,
}

fn is_in_mill(board: &Board, man: Cell) -> bool {
    MILLS.iter().any(|mill| mill.contains(&man) && mill.iter().all(|&it| board[it] == board[man]))
}

impl Morris {
    fn men(&self, side: Side) -> usize {
        usize::from(self.hands[side]) + self.board.cells_of(side).count()
    }

    /// Adds the move to the point `to` if that is empty: once for each man that it may take.
    fn add(&self, from: Option<Cell>, to: Cell, moves: &mut MoveList<Move>) {
        let mut board = self.board;
        if board[to].replace(self.turn).is_some() {
            return;
        }
        from.into_iter().for_each(|from| board[from] = None);
        let enemies = || board.cells_of(!self.turn);
        if !is_in_mill(&board, to) || enemies().next().is_none() {
            return moves.push(Move { from, to, takes: None });
        }
        // A man in a mill is safe while there is another to take.
        let are_all_safe = enemies().all(|man| is_in_mill(&board, man));
        let victims = enemies().filter(|&man| are_all_safe || !is_in_mill(&board, man));
        moves.extend(victims.map(|man| Move { from, to, takes: Some(man) }));
    }

    fn play(&mut self, Move { from, to, takes }: Move) {
        match from {
            Some(from) => self.board[from] = None,
            None => self.hands[self.turn] -= 1,
        }
        self.board[to] = Some(self.turn);
        takes.into_iter().for_each(|man| self.board[man] = None);
        let is_quiet = from.is_some() && takes.is_none();
        self.quiet_plies = if is_quiet { self.quiet_plies.saturating_add(1) } else { 0 };
        self.turn = !self.turn;
    }
}

impl Game for Morris {
    type Move = Move;

    undo_by_copy!(Morris::play);

    fn turn(&self) -> Side {
        self.turn
    }

    fn legal_moves(&self, moves: &mut MoveList<Move>) {
        // The first eight lines hold each point once.
        let points = || MILLS[..8].iter().flatten().copied();
        match self.men(self.turn) {
            ..3 => {}
            _ if self.hands[self.turn] > 0 => points().for_each(|to| self.add(None, to, moves)),
            // The last three men fly.
            3 => {
                for from in self.board.cells_of(self.turn) {
                    points().for_each(|to| self.add(Some(from), to, moves));
                }
            }
            _ => {
                let links = MILLS.iter().flat_map(|mill| mill.windows(2));
                for (from, to) in links.flat_map(|ends| [(ends[0], ends[1]), (ends[1], ends[0])]) {
                    if self.board[from] == Some(self.turn) {
                        self.add(Some(from), to, moves);
                    }
                }
            }
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        if self.men(self.turn) < 3 {
            Some(Outcome::win(!self.turn, "two men are left"))
        } else if MoveList::legal(self).is_empty() {
            Some(Outcome::win(!self.turn, "no man can move"))
        } else {
            (self.quiet_plies >= MOST_QUIET_PLIES)
                .then(|| Outcome::draw("fifty moves with no mill"))
        }
    }

    fn key(&self) -> Option<u64> {
        Some(key_of(self))
    }
}

impl Tactics for Morris {}

impl Playable for Morris {
    fn info() -> GameInfo {
        GameInfo::new("morris", "Nine men's morris").side(Side::First, "White", Colour::White).side(
            Side::Second,
            "Black",
            Colour::Black,
        )
    }

    fn start(_: &Options) -> Morris {
        Morris {
            board: Grid::new(7, 7),
            hands: BySide::new(9, 9),
            turn: Side::First,
            quiet_plies: 0,
        }
    }

    fn view(&self) -> View {
        let man = |side: Side| Piece::new(side, Figure::Disc, side.pick('W', 'B'), "man");
        let mut view = self.board.draw(View::graph(LINES), man);
        Side::BOTH.into_iter().for_each(|side| view.hold(man(side), self.hands[side].into()));
        view
    }

    fn gesture(&self, mv: Move) -> Gesture {
        Gesture::path([mv.from, Some(mv.to), mv.takes].into_iter().flatten())
    }

    fn move_text(&self, mv: Move) -> String {
        let from = mv.from.map(|from| format!("{from}-")).unwrap_or_default();
        let takes = mv.takes.map(|man| format!("x{man}")).unwrap_or_default();
        format!("{from}{}{takes}", mv.to)
    }

    fn prompt(&self, cells: &[Cell]) -> Option<Text> {
        self.board[*cells.last()?].is_none().then(|| "a mill, so take a man".into())
    }

    fn refusal(&self, cells: &[Cell]) -> Option<Text> {
        let [.., to, man] = *cells else { return None };
        let is_safe = self.board[to].is_none()
            && man.holder().is_none()
            && self.board[man] == Some(!self.turn);
        is_safe.then(|| "a man in a mill is safe while there is another to take".into())
    }
}

fn main() -> std::process::ExitCode {
    Launcher::default().with::<Morris>().run()
}
