//! Connect four, added from outside: `cargo run --release -p qipan --example connect_four`.

use std::process::ExitCode;

use qipan::{
    BySide, Cell, Colour, Game, GameInfo, Gesture, Launcher, MarkKind, MoveList, Options, Outcome,
    Piece, Playable, Score, Side, Tactics, Text, View, scramble,
};

const COLUMNS: u8 = 7;
const ROWS: u8 = 6;

/// Discs are bits, column by column. Each column has a spare bit on top, so that no line of four
/// runs from one column into the next.
const STRIDE: u8 = ROWS + 1;
const BOTTOM_ROW: u64 = ((1 << (COLUMNS * STRIDE)) - 1) / ((1 << STRIDE) - 1);
const BOARD: u64 = BOTTOM_ROW * ((1 << ROWS) - 1);
const DIRECTIONS: [u8; 4] = [1, STRIDE - 1, STRIDE, STRIDE + 1];

#[derive(Clone, Default)]
pub(crate) struct ConnectFour {
    discs: BySide<u64>,
    heights: [u8; COLUMNS as usize],
    turn: Side,
}

fn bit(cell: Cell) -> u64 {
    1 << (cell.column * STRIDE + cell.row)
}

/// The bits of `set` that start four in a row, `step` apart.
fn fours(set: u64, step: u8) -> u64 {
    let pairs = set & set >> step;
    pairs & pairs >> (2 * step)
}

impl ConnectFour {
    /// Where a disc dropped into `column` comes to rest.
    fn landing(&self, column: u8) -> Cell {
        Cell::new(column, self.heights[usize::from(column)])
    }

    /// The discs in lines of four of the side that has just moved.
    fn winning_discs(&self) -> u64 {
        let spread = |step| {
            let starts = fours(self.discs[!self.turn], step);
            starts | starts << step | starts << (2 * step) | starts << (3 * step)
        };
        DIRECTIONS.into_iter().fold(0, |all, step| all | spread(step))
    }

    /// How many lines of four `side` could still complete.
    fn open_lines(&self, side: Side) -> i32 {
        DIRECTIONS
            .into_iter()
            .map(|step| fours(BOARD & !self.discs[!side], step).count_ones() as i32)
            .sum()
    }
}

impl Game for ConnectFour {
    /// The column.
    type Move = u8;
    type Undo = ();

    fn turn(&self) -> Side {
        self.turn
    }

    fn legal_moves(&self, moves: &mut MoveList<u8>) {
        if self.winning_discs() == 0 {
            moves.extend((0..COLUMNS).filter(|&column| self.landing(column).row < ROWS));
        }
    }

    fn apply(&mut self, column: u8) {
        self.discs[self.turn] ^= bit(self.landing(column));
        self.heights[usize::from(column)] += 1;
        self.turn = !self.turn;
    }

    fn undo(&mut self, column: u8, (): ()) {
        self.turn = !self.turn;
        self.heights[usize::from(column)] -= 1;
        self.discs[self.turn] ^= bit(self.landing(column));
    }

    fn outcome(&self) -> Option<Outcome> {
        if self.winning_discs() != 0 {
            return Some(Outcome::win(!self.turn, "four in a row"));
        }
        (self.heights == [ROWS; COLUMNS as usize]).then(|| Outcome::draw("full board"))
    }

    fn evaluate(&mut self) -> Option<Score> {
        Some(Score::new(20 * (self.open_lines(self.turn) - self.open_lines(!self.turn))))
    }

    fn key(&self) -> Option<u64> {
        Some(scramble(scramble(self.discs[Side::First]) ^ self.discs[Side::Second]))
    }
}

impl Tactics for ConnectFour {
    fn move_score(&mut self, column: u8) -> i32 {
        -i32::from(column.abs_diff(COLUMNS / 2))
    }
}

impl Playable for ConnectFour {
    fn info() -> GameInfo {
        let info = GameInfo::new("connect-four", "Connect four");
        info.side(Side::First, "Red", Colour::Red).side(Side::Second, "Blue", Colour::Blue)
    }

    fn start(_: &Options) -> ConnectFour {
        ConnectFour::default()
    }

    fn view(&self) -> View {
        let mut view = View::cells(COLUMNS, ROWS);
        for cell in view.all_cells() {
            if let Some(side) =
                Side::BOTH.into_iter().find(|&side| self.discs[side] & bit(cell) != 0)
            {
                view.put(cell, Piece::stone(side));
            }
            if self.winning_discs() & bit(cell) != 0 {
                view.mark(cell, MarkKind::WinningLine);
            }
        }
        view
    }

    fn gesture(&self, column: u8) -> Gesture {
        Gesture::place(self.landing(column)).also((0..ROWS).map(|row| Cell::new(column, row)))
    }

    fn move_text(&self, column: u8) -> String {
        char::from(b'a' + column).into()
    }

    fn refusal(&self, cells: &[Cell]) -> Option<Text> {
        (self.landing(cells.first()?.column).row == ROWS).then(|| "that column is full".into())
    }
}

fn main() -> ExitCode {
    Launcher::default().with::<ConnectFour>().run()
}

#[cfg(test)]
mod tests {
    use qipan::testkit::{check, playthrough, random_moves};

    use super::*;

    #[test]
    fn keeps_every_promise() {
        check::<ConnectFour>("");
    }

    #[test]
    fn perft_gives_the_published_count() {
        assert_eq!(qipan::perft(&mut ConnectFour::default(), 8), 5_673_234);
    }

    #[test]
    fn a_random_game() {
        let start = ConnectFour::default();
        insta::assert_snapshot!(playthrough(&start, &random_moves(&start, 1, 42)));
    }
}
