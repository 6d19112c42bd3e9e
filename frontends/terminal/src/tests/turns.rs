//! Moves that are more than a click or two, by mouse, by arrows, by typing and in line mode.

use insta::assert_snapshot;
use qipan_core::{
    BySide, Cell, Game, GameInfo, Gesture, Language, MoveList, Options, Outcome, Piece, Playable,
    Side, Tactics, View,
};
use qipan_host::Host;
use qipan_session::{Registry, Session, Setup};
use ratatui::crossterm::event::KeyCode::{Down, Enter, Left, Right, Up};

use super::layouts::cell;
use super::{Screen, USUAL};

/// Who moves at each ply, and the cells and word of each move that they may choose.
const SCRIPT: [(Side, &[(&str, &str)]); 6] = [
    (Side::First, &[("a1-a3-a1", ""), ("a1-a3-c3", "")]),
    (Side::Second, &[("", "swap"), ("", "pass"), ("b2", "")]),
    (Side::Second, &[("c1-c2", "promote"), ("c1-c2", "stay")]),
    (Side::First, &[("hand-b3", "")]),
    (Side::Second, &[("c1-b1-b2-c2-c3-b3-a3-a2-b2-b1-c1-c2-c3-b3-a3-a2-b2-b1-c1-c2-c3-b3", "")]),
    (Side::First, &[("b1", "")]),
];

/// A game that follows the script on a board that never changes.
#[derive(Clone)]
struct Drill(usize);

impl Game for Drill {
    type Move = usize;
    type Undo = ();

    fn turn(&self) -> Side {
        SCRIPT.get(self.0).map_or(Side::Second, |ply| ply.0)
    }

    fn legal_moves(&self, moves: &mut MoveList<usize>) {
        moves.extend(0..SCRIPT.get(self.0).map_or(0, |ply| ply.1.len()));
    }

    fn apply(&mut self, _: usize) {
        self.0 += 1;
    }

    fn undo(&mut self, _: usize, (): ()) {
        self.0 -= 1;
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.0 == SCRIPT.len()).then(|| Outcome::draw("the drill is done"))
    }
}

impl Tactics for Drill {}

impl Playable for Drill {
    fn info() -> GameInfo {
        GameInfo::new("drill", "Drill")
    }

    fn start(_: &Options) -> Drill {
        Drill(0)
    }

    fn view(&self) -> View {
        let mut view = View::graph("a1-b1-c1-c2-c3-b3-a3-a2-a1 a2-b2-c2");
        view.put(cell("a1"), Piece::stone(Side::First));
        view.put(cell("c1"), Piece::stone(Side::Second));
        view.hold(Piece::stone(Side::First), 2);
        view
    }

    fn gesture(&self, mv: usize) -> Gesture {
        let (cells, word) = SCRIPT[self.0].1[mv];
        let path = Gesture::path(cells.split_terminator('-').map(named));
        if word.is_empty() { path } else { path.variant(word, word.to_uppercase()) }
    }
}

fn named(name: &str) -> Cell {
    if name == "hand" { Cell::hand(Side::First, 'X') } else { cell(name) }
}

fn drill() -> Screen {
    let mut screen = Screen::of(&Registry::default().with::<Drill>(), USUAL, "drill", "human");
    screen.terminal.backend_mut().resize(60, 16);
    screen
}

impl Screen {
    fn tap(&mut self, cells: &str) -> &mut Screen {
        for name in cells.split('-') {
            self.text();
            let at = self.app.board().unwrap().grid.as_ref().unwrap().centre(named(name)).unwrap();
            self.click(at.into());
        }
        self
    }

    /// Clicks on `words`, which must have only narrow characters left of them.
    fn tap_on(&mut self, words: &str) -> &mut Screen {
        let text = self.text();
        let column = |line: &str| Some(line[..line.find(words)?].chars().count() as u16);
        self.click((0..).zip(text.lines()).find_map(|(y, line)| Some((column(line)?, y))).unwrap())
    }

    fn moves(&mut self) -> String {
        let moves = &self.app.board().unwrap().state.snapshot.moves;
        Vec::from_iter(moves.iter().map(|mv| mv.notated.clone())).join(" ")
    }
}

#[test]
fn a_move_s_origin_is_marked_when_it_is_a_target_again() {
    assert_snapshot!(drill().tap("a1-a3").text());
}

#[test]
fn a_whole_game_by_mouse_is_listed_though_sides_move_twice_and_moves_are_long() {
    let mut screen = drill();
    screen.tap("a1-a3-a1").tap_on("PASS").tap("c1-c2").tap_on("STAY").tap("hand-b3");
    assert_snapshot!(screen.tap(SCRIPT[4].1[0].0).tap("b1").text());
}

#[test]
fn the_arrows_reach_buttons_choices_and_hands() {
    let mut screen = drill();
    // The cursor starts on the only piece that can move, and shows on it when it comes back.
    screen.press(&[Enter, Up, Up, Enter, Down, Down]).shows("[•]").press(&[Enter]);
    screen.press(&[Right, Right, Right, Right, Right, Left, Enter]);
    screen.press(&[Enter, Up, Enter]).shows("> PROMOTE").press(&[Enter]);
    screen.press(&[Left, Left, Down, Down, Enter, Up, Up, Up, Right, Enter]);
    assert_eq!(screen.moves(), "a1a3a1 swap c1c2=promote X@b3");
}

#[test]
fn moves_are_typed_whole_or_in_steps() {
    let mut screen = drill();
    screen.play("a1-a3").shows("Next: a1 c3").play("c3 swap c1c2=stay X@b3");
    assert_eq!(screen.moves(), "a1a3c3 swap c1c2=stay X@b3");
}

#[test]
fn line_mode_shows_a_half_made_move_and_asks_which_of_two() {
    let mut setup = Setup::new("drill");
    setup.players = BySide::from_fn(|_| "human".parse().unwrap());
    let session = Session::new(&Registry::default().with::<Drill>(), setup.record(), 1).unwrap();
    let (typed, mut printed) = ("a1a3\nb2\na1\npass\nc1-c2\n", Vec::new());
    crate::play_lines(Host::new(session), Language::English, typed.as_bytes(), &mut printed)
        .unwrap();
    assert_snapshot!(String::from_utf8(printed).unwrap());
}
