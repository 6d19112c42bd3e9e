//! A game without end, in which the second side makes every move but the first. Its moves have names
//! that UCI would take for something else.

use qipan_core::{
    Game, GameInfo, Gesture, MoveList, Options, Outcome, Playable, Score, Side, Tactics, View,
};

const MOVES: [&str; 6] = ["0000", "007", "resign", "a", "b", "c"];

#[derive(Clone)]
pub(crate) struct Relay(u32);

impl Game for Relay {
    type Move = usize;
    type Undo = ();

    fn turn(&self) -> Side {
        if self.0 == 0 { Side::First } else { Side::Second }
    }

    fn legal_moves(&self, moves: &mut MoveList<usize>) {
        (0..MOVES.len()).for_each(|mv| moves.push(mv));
    }

    fn apply(&mut self, _: usize) {
        self.0 += 1;
    }

    fn undo(&mut self, _: usize, (): ()) {
        self.0 -= 1;
    }

    fn outcome(&self) -> Option<Outcome> {
        None
    }

    fn evaluate(&mut self) -> Option<Score> {
        Some(Score::DRAW)
    }
}

impl Tactics for Relay {}

impl Playable for Relay {
    fn info() -> GameInfo {
        GameInfo::new("relay", "Relay")
    }

    fn start(_: &Options) -> Relay {
        Relay(0)
    }

    fn view(&self) -> View {
        View::cells(1, 1)
    }

    fn gesture(&self, mv: usize) -> Gesture {
        Gesture::action(MOVES[mv], MOVES[mv])
    }
}
