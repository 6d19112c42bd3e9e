//! Kalah, the best-known mancala: sow seeds round the board, and gather the most. It shows counts,
//! sites that are arranged freely, and a side moving again. `cargo run --release --example kalah`

use std::cmp::Ordering;

use qipan::*;

/// A side's six pits come first, in the order of sowing, and then its store.
const STORE: usize = 6;

#[derive(Clone, Hash)]
pub(crate) struct Kalah {
    seeds: BySide<[u8; STORE + 1]>,
    turn: Side,
}

/// Each side has a row, and counts its pits from its own left.
fn cell(side: Side, pit: usize) -> Cell {
    Cell::new(pit as u8, side.index() as u8)
}

impl Kalah {
    fn has_run_out(&self) -> bool {
        Side::BOTH.into_iter().any(|side| self.seeds[side][..STORE] == [0; STORE])
    }

    fn sow(&mut self, start: usize) {
        let (mover, mut side, mut pit) = (self.turn, self.turn, start);
        for _ in 0..std::mem::take(&mut self.seeds[mover][start]) {
            // Sowing passes over the opponent's store.
            let last = if side == mover { STORE } else { STORE - 1 };
            (side, pit) = if pit == last { (!side, 0) } else { (side, pit + 1) };
            self.seeds[side][pit] += 1;
        }
        // A last seed in the store earns another move. One in an empty pit of the mover's
        // captures the seeds opposite, if there are any.
        if pit != STORE {
            let opposite = STORE - 1 - pit;
            if side == mover && self.seeds[mover][pit] == 1 && self.seeds[!mover][opposite] > 0 {
                self.seeds[mover][STORE] += 1 + std::mem::take(&mut self.seeds[!mover][opposite]);
                self.seeds[mover][pit] = 0;
            }
            self.turn = !mover;
        }
        if self.has_run_out() {
            self.seeds = BySide::from_fn(|side| [0, 0, 0, 0, 0, 0, self.seeds[side].iter().sum()]);
        }
    }
}

impl Game for Kalah {
    /// The pit to sow from.
    type Move = u8;

    undo_by_copy!(|game, pit| game.sow(pit.into()));

    fn turn(&self) -> Side {
        self.turn
    }

    fn legal_moves(&self, moves: &mut MoveList<u8>) {
        moves.extend((0..STORE as u8).filter(|&pit| self.seeds[self.turn][usize::from(pit)] > 0));
    }

    fn outcome(&self) -> Option<Outcome> {
        let [south, north] = Side::BOTH.map(|side| self.seeds[side][STORE]);
        self.has_run_out().then(|| match south.cmp(&north) {
            Ordering::Greater => Outcome::win(Side::First, "more seeds"),
            Ordering::Less => Outcome::win(Side::Second, "more seeds"),
            Ordering::Equal => Outcome::draw("as many seeds each"),
        })
    }

    fn key(&self) -> Option<u64> {
        Some(key_of(self))
    }
}

impl Tactics for Kalah {}

impl Playable for Kalah {
    fn info() -> GameInfo {
        GameInfo::new("kalah", "Kalah")
            .side(Side::First, "South", Colour::Red)
            .side(Side::Second, "North", Colour::Blue)
            .setting(Setting::number("seeds", "Seeds in a pit", 3..=6, 4))
            .face_to_face()
    }

    fn start(options: &Options) -> Kalah {
        let mut row = [options.number("seeds"); STORE + 1];
        row[STORE] = 0;
        Kalah { seeds: BySide::new(row, row), turn: Side::First }
    }

    fn view(&self) -> View {
        let is_store = |cell: Cell| usize::from(cell.column) == STORE;
        let shape = |cell| Some(if is_store(cell) { Shape::Store } else { Shape::Pit });
        // North's row is South's, turned half round the middle of the board.
        let mut view = View::shaped(7, 2, shape).arranged(|cell| {
            let (x, y) = (f32::from(cell.column) - 2.5, if is_store(cell) { 0.0 } else { -0.5 });
            if cell.row == 0 { (x, y) } else { (-x, -y) }
        });
        for side in Side::BOTH {
            for (pit, &seeds) in self.seeds[side].iter().enumerate() {
                view.pile(cell(side, pit), Piece::seed(), seeds.into());
                view.region(cell(side, pit), side);
            }
            view.rename(cell(side, STORE), side.pick("South", "North"));
        }
        view
    }

    fn gesture(&self, pit: u8) -> Gesture {
        Gesture::place(cell(self.turn, pit.into()))
    }

    fn refusal(&self, _: &[Cell]) -> Option<Text> {
        Some("sow from one of your own pits that has seeds".into())
    }
}

fn main() -> std::process::ExitCode {
    Launcher::default().with::<Kalah>().run()
}
