//! The game of the amazons with one queen a side, for moves that the examples do not have: one that
//! returns to its origin and, with `arrows=optional`, one that is the start of another.

use qipan::*;

#[derive(Clone)]
pub(crate) struct Amazons {
    /// `None` within is an arrow.
    board: Grid<Option<Side>, 16>,
    turn: Side,
    must_shoot: bool,
}

impl Game for Amazons {
    type Move = (Cell, Cell, Option<Cell>);

    undo_by_copy!(|game, (from, to, arrow)| {
        game.board[to] = game.board[from].take();
        arrow.into_iter().for_each(|arrow| game.board[arrow] = Some(None));
        game.turn = !game.turn;
    });

    fn turn(&self) -> Side {
        self.turn
    }

    fn legal_moves(&self, moves: &mut MoveList<Self::Move>) {
        let from = self.board.cells_of(Some(self.turn)).next().unwrap();
        let is_open = |cell: &Cell| *cell == from || self.board[*cell].is_none();
        let reach = |at| {
            Direction::ALL
                .into_iter()
                .flat_map(move |it| self.board.ray(at, it).take_while(is_open))
        };
        for to in reach(from) {
            moves.extend(reach(to).map(|arrow| (from, to, Some(arrow))));
            moves.extend((!self.must_shoot).then_some((from, to, None)));
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        MoveList::legal(self).is_empty().then(|| Outcome::win(!self.turn, "walled in"))
    }
}

impl Tactics for Amazons {}

impl Playable for Amazons {
    fn info() -> GameInfo {
        let arrows =
            Setting::choice("arrows", "Arrows", [("always", "Always"), ("optional", "Optional")]);
        GameInfo::new("amazons", "Amazons").setting(arrows)
    }

    fn start(options: &Options) -> Amazons {
        let queen = |letter| Some(Some(if letter == 'x' { Side::First } else { Side::Second }));
        let board = Grid::read("3o/4/4/x3", 4, 4, queen).unwrap();
        Amazons { board, turn: Side::First, must_shoot: options.get("arrows") == "always" }
    }

    fn view(&self) -> View {
        let arrow = || Piece::neutral(Figure::Stone, '#', "arrow");
        self.board.draw(View::cells(4, 4), |it| it.map_or_else(arrow, Piece::stone))
    }

    /// Where the arrow may be kept, the queen is seen to have left and not yet to have come.
    fn preview(&self, cells: &[Cell]) -> Option<View> {
        let mut view = (!self.must_shoot).then(|| self.view())?;
        view.take(cells[0]);
        Some(view)
    }

    fn gesture(&self, (from, to, arrow): Self::Move) -> Gesture {
        Gesture::path([from, to].into_iter().chain(arrow))
    }
}
