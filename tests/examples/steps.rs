//! Moves that take more than a click or two, as a person makes them.

use qipan::{Cell, Side};
use qipan_session::{Command, Intent, Question, Response, Session, Setup};

use crate::REGISTRY;

struct Person(Session);

impl Person {
    /// At a game between two people, after `moves`.
    fn at(game: &str, moves: &str) -> Person {
        let mut record = Setup::new(game).record();
        record.players = None;
        let mut person = Person(Session::new(&REGISTRY, record, 1).unwrap());
        for text in moves.split_whitespace() {
            person.0.handle(Command::Play { text: text.into() }).unwrap();
        }
        person
    }

    fn act(&mut self, intent: Intent) -> Option<Question> {
        match self.0.interpret(intent) {
            Response::Question(question) => return Some(question),
            Response::Command(command) => self.0.handle(command).unwrap(),
            Response::Redraw => {}
        }
        None
    }

    fn cell(&self, name: &str) -> Cell {
        let (view, turn) = (self.0.snapshot().view, self.0.snapshot().turn);
        let is_named = |cell: &Cell| view.name(*cell) == name && cell.holder() != Some(!turn);
        view.all_cells().find(is_named).unwrap()
    }

    fn tap(&mut self, names: &str) -> &mut Person {
        for name in names.split(' ') {
            self.act(Intent::Press(self.cell(name)));
            self.act(Intent::Click(self.cell(name)));
        }
        self
    }

    fn drag(&mut self, from: &str, to: &str) -> &mut Person {
        self.act(Intent::Press(self.cell(from)));
        self.act(Intent::Drag { from: self.cell(from), to: self.cell(to) });
        self
    }

    fn types(&mut self, text: &str) -> &mut Person {
        self.act(Intent::Move { text: text.into() });
        self
    }

    #[track_caller]
    fn has_played(&mut self, last: &str) -> &mut Person {
        assert_eq!(self.0.record().main_line().last().unwrap_or_default(), last);
        self
    }

    #[track_caller]
    fn reads(&mut self, headline: &str, remark: &str) -> &mut Person {
        let state = self.0.state();
        assert_eq!(state.headline.to_string(), headline);
        assert_eq!(state.remark.unwrap_or_default().to_string(), remark);
        self
    }

    /// The ASCII forms of the pieces on the cells `names`.
    #[track_caller]
    fn sees(&mut self, names: &str, pieces: &str) -> &mut Person {
        let view = self.0.state().snapshot.view;
        let shown = names.split(' ').map(|it| view.piece(self.cell(it)).map_or('.', |it| it.ascii));
        assert_eq!(String::from_iter(shown), pieces);
        self
    }

    fn targets(&self) -> String {
        let state = self.0.state();
        Vec::from_iter(state.selection.targets.iter().map(|&it| state.snapshot.view.name(it)))
            .join(" ")
    }
}

const BEFORE_A_MILL: &str = "a1 b2 d1 d2";
const TAKE: &str = "White to move: a mill, so take a man";

#[test]
fn a_half_made_move_is_shown_and_prompted_for() {
    let mut person = Person::at("amazons", "");
    person.tap("a1").reads("Black to move", "").sees("a1 a3", "X.");
    person.tap("a3").reads("Black to move: finish the move", "").sees("a1 a3", ".X");
    assert_eq!(person.targets(), "a1 c1 a2 b2 b3 c3 d3 a4 b4");
    person.tap("a3").sees("a1 a3", "X.").tap("a2 a1").has_played("a1a2a1").sees("a1 a2", "#X");
}

#[test]
fn a_game_may_draw_a_half_made_move_itself() {
    Person::at("amazons:arrows=optional", "").tap("a1 a3").sees("a1 a3", "..");
}

#[test]
fn a_slip_or_a_drag_keeps_the_steps_made() {
    let mut person = Person::at("amazons", "");
    person.drag("a1", "a3").tap("d1").sees("a1 a3", ".X");
    person.reads("Black to move: finish the move", "there is no such move here");
    person.drag("a3", "d3").has_played("a1a3d3");
}

#[test]
fn a_move_that_could_go_on_ends_with_a_second_click() {
    let mut person = Person::at("amazons:arrows=optional", "");
    person.tap("a1 a3").reads("Black to move: go on, or choose a3 again to stop", "");
    person.tap("a3").has_played("a1a3").tap("d4 d2 d1").has_played("d4d2d1");
    person.types("a3").types("b3").types("b3").has_played("a3b3").types("d2c2").has_played("d2c2");
}

#[test]
fn a_mill_is_shown_before_its_man_is_taken() {
    let mut person = Person::at("morris", BEFORE_A_MILL);
    person.tap("g1").reads(TAKE, "").sees("g1", "W");
    let hand = Cell::hand(Side::First, 'W');
    assert_eq!(person.0.state().snapshot.view.site(hand).unwrap().count, Some(6));
    assert_eq!(person.targets(), "b2 d2");
    person.tap("d2").has_played("g1xd2").0.handle(Command::Undo).unwrap();
    person.has_played("d2").sees("g1 d2", ".B");
}

#[test]
fn undo_takes_back_a_half_made_move_and_no_more() {
    let mut person = Person::at("morris", BEFORE_A_MILL);
    person.tap("g1").0.handle(Command::Undo).unwrap();
    person.has_played("d2").sees("g1", ".").reads("White to move", "");
}

#[test]
fn a_man_may_be_taken_from_the_hand_first() {
    Person::at("morris", "").tap("W@ d2").has_played("d2");
    Person::at("morris", BEFORE_A_MILL)
        .drag("W@", "g1")
        .reads(TAKE, "")
        .tap("b2")
        .has_played("g1xb2");
}

#[test]
fn a_move_may_be_typed_a_step_at_a_time() {
    let mut person = Person::at("morris", BEFORE_A_MILL);
    person.types("G1").reads(TAKE, "Next: b2 d2");
    person
        .types("a1")
        .reads(TAKE, "a1: there is no such move here")
        .types("xb2")
        .has_played("g1xb2");
    Person::at("morris", BEFORE_A_MILL).types("g1").types("g7").has_played("g7");
    Person::at("morris", BEFORE_A_MILL).types("g1d2").has_played("g1xd2");
    Person::at("minishogi", "e1e4 e5e4").types("p@").types("c3").has_played("P@c3");
}

#[test]
fn a_list_of_moves_is_told_that_one_is_unfinished() {
    let refusal = |game, moves: &str| {
        REGISTRY.replay(game, None, moves.split(' ')).err().unwrap().to_string()
    };
    assert!(
        refusal("morris", "a1 b2 d1 d2 g1").ends_with("only the start of a move, such as g1xb2")
    );
    assert!(refusal("amazons", "a1a3").contains("only the start of a move, such as a1a3"));
    assert!(refusal("draughts", "1").ends_with("there is no such move here"));
}

#[test]
fn a_chain_of_jumps_is_made_jump_by_jump() {
    let mut person = Person::at("draughts", "11-15 24-20 8-11 28-24 15-19");
    person.reads("White to move: a jump must be taken", "");
    person.tap("24 15").reads("White to move: jump on", "").sees("24 19 15", ".bw");
    person.types("8").has_played("24x15x8").sees("19 11 8", "..w");
}

#[test]
fn a_piece_is_dropped_from_the_hand_and_a_promotion_is_asked() {
    let mut person = Person::at("minishogi", "e1e4 e5e4");
    person.drag("P@", "c3").has_played("P@c3").tap("R@ e1").has_played("R@e1").tap("a2 a3 e1");
    let question = person.act(Intent::Click(person.cell("d1"))).unwrap();
    let answers = Vec::from_iter(question.answers.iter().map(|it| it.0.to_string()));
    assert_eq!(answers, ["Promote", "Do not promote"]);
    person.0.handle(question.answers[0].1.clone()).unwrap();
    person.has_played("e1d1+").sees("d1", "d");
}

#[test]
fn only_places_that_are_few_are_dotted() {
    assert_eq!(Person::at("morris", BEFORE_A_MILL).targets(), "");
    assert_eq!(Person::at("dots_and_boxes", "").targets(), "");
    assert_eq!(Person::at("kalah", "c1 f1").targets(), "");
}

#[test]
fn placing_from_a_hand_is_numbered_in_pairs_from_the_start() {
    let moves = Person::at("morris", BEFORE_A_MILL).0.snapshot().moves;
    assert_eq!(Vec::from_iter(moves.iter().map(|it| it.number)), [1, 1, 2, 2]);
}
