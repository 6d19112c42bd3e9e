//! Correct games that look wrong must pass, and the kit must tell them from their buggy twins.

use qipan_core::{
    Cell, Direction, Game, GameInfo, Gesture, Grid, MarkKind, MoveList, Options, Outcome, Piece,
    Playable, Score, Setting, Side, Tactics, View, key_of, undo_by_copy,
};
use qipan_testkit::{Check, Failure, Promise};

const KINDS: [&str; 11] = [
    "plain",
    "misere",
    "misere-judged",
    "lopsided",
    "tempo",
    "own-only",
    "noise",
    "faintly-reversed",
    "shows-last",
    "first-view",
    "second-view",
];

/// Three in a row or a column, on four cells by four.
#[derive(Clone)]
struct Three {
    board: Grid<Side, 16>,
    turn: Side,
    last: Option<Cell>,
    kind: &'static str,
}

impl Three {
    fn lines(&self) -> impl Iterator<Item = [Cell; 3]> {
        self.board.cells().flat_map(move |from| {
            [Direction::UP, Direction::RIGHT].into_iter().filter_map(move |direction| {
                let mut ray = self.board.ray(from, direction);
                Some([from, ray.next()?, ray.next()?])
            })
        })
    }

    fn count(&self, line: [Cell; 3], side: Side) -> i32 {
        line.into_iter().filter(|&cell| self.board[cell] == Some(side)).count() as i32
    }

    /// When it is lopsided, only the first side makes lines, and the second wins on a full board.
    fn completed(&self) -> Vec<Cell> {
        let counts = self.kind != "lopsided" || self.turn == Side::Second;
        self.lines().filter(|&line| counts && self.count(line, !self.turn) == 3).flatten().collect()
    }

    fn prospects(&self, side: Side) -> i32 {
        let open = self.lines().filter(|&line| self.count(line, !side) == 0);
        open.map(|line| self.count(line, side).pow(2)).sum()
    }

    fn lead(&self, side: Side) -> i32 {
        self.prospects(side) - self.prospects(!side)
    }
}

impl Game for Three {
    type Move = Cell;

    undo_by_copy!(|game, cell| {
        (game.board[cell], game.last, game.turn) = (Some(game.turn), Some(cell), !game.turn);
    });

    fn turn(&self) -> Side {
        self.turn
    }
    fn legal_moves(&self, moves: &mut MoveList<Cell>) {
        if self.completed().is_empty() {
            moves.extend(self.board.empty_cells());
        }
    }
    fn outcome(&self) -> Option<Outcome> {
        if !self.completed().is_empty() {
            let winner = if self.kind.starts_with("misere") { self.turn } else { !self.turn };
            return Some(Outcome::win(winner, "three in a row"));
        }
        self.board.empty_cells().next().is_none().then(|| match self.kind {
            "lopsided" => Outcome::win(Side::Second, "no line"),
            _ => Outcome::draw("no line"),
        })
    }
    fn evaluate(&mut self) -> Option<Score> {
        Some(Score::new(match self.kind {
            "misere-judged" => -self.lead(self.turn),
            "lopsided" => self.prospects(Side::First) * self.turn.pick(1, -1),
            "tempo" => self.lead(self.turn) + 10 * self.board.pieces().count() as i32,
            "own-only" => self.prospects(self.turn),
            "noise" => (key_of(&self.board) % 100) as i32,
            "faintly-reversed" => (key_of(&self.board) % 16) as i32 - self.lead(self.turn),
            "first-view" => self.lead(Side::First),
            "second-view" => self.lead(Side::Second),
            _ => return None,
        }))
    }
    fn key(&self) -> Option<u64> {
        Some(key_of(&self.board))
    }
}

impl Tactics for Three {}

impl Playable for Three {
    fn info() -> GameInfo {
        GameInfo::new("three", "Three").setting(Setting::choice(
            "kind",
            "Kind",
            KINDS.map(|it| (it, it)),
        ))
    }
    fn start(options: &Options) -> Three {
        let kind = KINDS.into_iter().find(|&kind| kind == options.get("kind")).unwrap();
        Three { board: Grid::new(4, 4), turn: Side::First, last: None, kind }
    }
    fn view(&self) -> View {
        let mut view = self.board.draw(View::cells(4, 4), Piece::stone);
        self.completed().into_iter().for_each(|cell| view.mark(cell, MarkKind::WinningLine));
        if let Some(last) = self.last.filter(|_| self.kind == "shows-last") {
            let mut stone = Piece::stone(!self.turn);
            stone.ascii.make_ascii_lowercase();
            view.put(last, stone);
        }
        view
    }
    fn gesture(&self, cell: Cell) -> Gesture {
        Gesture::place(cell)
    }
}

fn of(kind: &str) -> Check<Three> {
    Check::new(&format!("kind={kind}"))
}

fn verdict(check: Check<Three>) -> Option<(Promise, bool)> {
    check.strict().run().err().map(|Failure { promise, is_doubt, .. }| (promise, is_doubt))
}

#[test]
fn a_lopsided_game_or_a_poor_evaluation_raises_no_doubt() {
    for kind in ["plain", "lopsided", "own-only", "noise"] {
        of(kind).strict().run().expect(kind);
    }
}

#[test]
fn a_bonus_for_the_move_that_swamps_the_evaluation_is_only_a_doubt() {
    assert_eq!(verdict(of("tempo")), Some((Promise::EvaluationIsForSideToMove, true)));
    assert_eq!(verdict(of("tempo").allow(Promise::EvaluationIsForSideToMove)), None);
}

#[test]
fn an_evaluation_from_either_fixed_view_fails() {
    for kind in ["first-view", "second-view"] {
        let check = of(kind);
        assert_eq!(verdict(check), Some((Promise::EvaluationIsForSideToMove, false)), "{kind}");
    }
}

#[test]
fn a_reversed_evaluation_fails_through_much_noise_unless_it_is_allowed() {
    let promise = Promise::EvaluationFavoursWinner;
    assert_eq!(verdict(of("faintly-reversed")), Some((promise, false)));
    assert_eq!(verdict(of("faintly-reversed").allow(promise)), None);
}

#[test]
fn a_misere_game_is_doubted_until_its_author_states_a_win() {
    for kind in ["misere", "misere-judged"] {
        assert_eq!(verdict(of(kind)), Some((Promise::WinnerIsRight, true)));
        assert_eq!(verdict(of(kind).wins(Side::Second, "a1 a2 b1 b2 c1")), None);
    }
}

#[test]
fn a_doubt_fails_only_a_strict_check() {
    of("misere").seeds(0..2).run().unwrap();
    of("misere").seeds(0..2).strict().run().unwrap_err();
}

#[test]
fn a_stated_win_must_be_legal_and_end_just_so() {
    let claims = ["a1 a2 b1 b2 c1", "a1 a2", "a1 a1", "a1 a2 b1 b2 c1 c2"];
    let detail =
        |moves| of("plain").seeds(0..0).wins(Side::Second, moves).run().unwrap_err().detail;
    insta::assert_snapshot!(claims.map(detail).join("\n"), @r#"
    "a1 a2 b1 b2 c1" is said to win for White, but ends with "Black wins: three in a row"
    "a1 a2" is said to win for White, but ends with "Black to move"
    "a1 a1" is said to win for White, but a1 is refused: there is no such move here
    "a1 a2 b1 b2 c1 c2" is said to win for White, but it ends before c2
    "#);
}

#[test]
fn a_last_stone_drawn_apart_is_no_clash_of_keys() {
    // One game meets no position twice, but the walks do.
    let check = of("shows-last").seeds(0..1);
    assert_eq!(verdict(check), Some((Promise::KeysTellPositionsApart, true)));
}
