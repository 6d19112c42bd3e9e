//! Dots and boxes: whoever draws the fourth side of a box wins it, and draws again. It shows edges
//! that are played on, and regions. `cargo run --release --example dots_and_boxes`

use std::cmp::Ordering;

use qipan::*;

#[derive(Clone, Copy, PartialEq, Hash)]
enum Ink {
    Line,
    Box(Side),
}

/// Dots, edges and boxes each have a cell. So the dots are in every other column and row, `b1` is
/// the edge from `a1` to `c1`, and `b2` is the box above it.
#[derive(Clone, Hash)]
pub(crate) struct DotsAndBoxes {
    paper: Grid<Ink, 289>,
    boxes: BySide<u8>,
    turn: Side,
}

fn shape(Cell { column, row }: Cell) -> Shape {
    match (column % 2, row % 2) {
        (0, 0) => Shape::Dot,
        (1, 0) => Shape::Edge(Cell::new(column - 1, row), Cell::new(column + 1, row)),
        (0, 1) => Shape::Edge(Cell::new(column, row - 1), Cell::new(column, row + 1)),
        _ => Shape::Area,
    }
}

impl DotsAndBoxes {
    fn draw_line(&mut self, edge: Cell) {
        self.paper[edge] = Some(Ink::Line);
        let (paper, boxes_before) = (self.paper, self.boxes);
        let around = |cell| paper.neighbours(cell, Direction::ORTHOGONAL);
        for area in around(edge).filter(|&cell| shape(cell) == Shape::Area) {
            if around(area).all(|side| paper[side].is_some()) {
                self.paper[area] = Some(Ink::Box(self.turn));
                self.boxes[self.turn] += 1;
            }
        }
        if self.boxes == boxes_before {
            self.turn = !self.turn;
        }
    }
}

impl Game for DotsAndBoxes {
    /// The edge to draw.
    type Move = Cell;

    undo_by_copy!(DotsAndBoxes::draw_line);

    fn turn(&self) -> Side {
        self.turn
    }

    fn legal_moves(&self, moves: &mut MoveList<Cell>) {
        moves.extend(
            self.paper.empty_cells().filter(|&cell| matches!(shape(cell), Shape::Edge(..))),
        );
    }

    fn outcome(&self) -> Option<Outcome> {
        let [red, blue] = Side::BOTH.map(|side| self.boxes[side]);
        let is_full = red + blue == (self.paper.columns() / 2) * (self.paper.rows() / 2);
        is_full.then(|| match red.cmp(&blue) {
            Ordering::Greater => Outcome::win(Side::First, format!("{red} boxes to {blue}")),
            Ordering::Less => Outcome::win(Side::Second, format!("{blue} boxes to {red}")),
            Ordering::Equal => Outcome::draw("as many boxes each"),
        })
    }

    fn key(&self) -> Option<u64> {
        Some(key_of(self))
    }
}

impl Tactics for DotsAndBoxes {}

impl Playable for DotsAndBoxes {
    fn info() -> GameInfo {
        GameInfo::new("dots_and_boxes", "Dots and boxes")
            .side(Side::First, "Red", Colour::Red)
            .side(Side::Second, "Blue", Colour::Blue)
            .setting(Setting::number("size", "Boxes to a side", 2..=8, 5))
    }

    fn start(options: &Options) -> DotsAndBoxes {
        let cells = 2 * options.number("size") + 1;
        DotsAndBoxes { paper: Grid::new(cells, cells), boxes: BySide::new(0, 0), turn: Side::First }
    }

    fn view(&self) -> View {
        let mut view = View::shaped(self.paper.columns(), self.paper.rows(), |it| Some(shape(it)));
        for (cell, ink) in self.paper.pieces() {
            match ink {
                Ink::Line => view.put(cell, Piece::neutral(Figure::Stone, '-', "line")),
                Ink::Box(side) => view.region(cell, side),
            }
        }
        view
    }

    fn gesture(&self, edge: Cell) -> Gesture {
        Gesture::place(edge)
    }

    fn refusal(&self, _: &[Cell]) -> Option<Text> {
        Some("draw a new line between two dots".into())
    }
}

fn main() -> std::process::ExitCode {
    Launcher::default().with::<DotsAndBoxes>().run()
}
