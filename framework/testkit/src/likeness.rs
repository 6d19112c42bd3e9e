//! All that can be seen of a position, and how two differ.

use std::fmt::Debug;

use qipan_core::{Cell, MoveList, Outcome, Playable, Score, Side, View};

pub(crate) struct Likeness<M> {
    pub(crate) turn: Side,
    pub(crate) moves: Vec<M>,
    pub(crate) view: View,
    pub(crate) outcome: Option<Outcome>,
    pub(crate) key: Option<u64>,
    pub(crate) evaluation: Option<Score>,
    pub(crate) text: Option<String>,
}

impl<M: Copy + Eq + Debug> Likeness<M> {
    pub(crate) fn of<G: Playable<Move = M>>(game: &mut G) -> Self {
        let (moves, outcome) = (MoveList::legal(game).to_vec(), game.outcome());
        let evaluation = outcome.is_none().then(|| game.evaluate()).flatten();
        let (mut view, text) = (game.view(), game.position_text());
        // The order of the marks on different cells cannot be seen.
        view.marks.sort_by_key(|mark| mark.cell);
        Likeness { turn: game.turn(), moves, view, outcome, key: game.key(), evaluation, text }
    }

    /// A line for each thing that is not as `expected`, and then this board.
    pub(crate) fn difference(&self, expected: &Self) -> Option<String> {
        let written = |moves: &[M]| Vec::from_iter(moves.iter().map(|mv| format!("{mv:?}")));
        let moves = (self.moves != expected.moves)
            .then(|| move_difference(&written(&self.moves), &written(&expected.moves)));
        let result = |it: &Self| it.outcome.clone().map(|it| (it.winner, it.reason.to_string()));
        let points = |it: &Self| it.evaluation.unwrap_or_default().points();
        let text = |it: &Self| it.text.clone().unwrap_or_default();
        let lines = Vec::from_iter(
            [
                (self.turn != expected.turn)
                    .then(|| unlike("the side to move", &self.turn, &expected.turn)),
                (self.view != expected.view).then(|| view_difference(&self.view, &expected.view)),
                moves.flatten(),
                (self.outcome != expected.outcome)
                    .then(|| unlike("the outcome", &result(self), &result(expected))),
                (self.key != expected.key).then(|| "the key differs".into()),
                (self.evaluation != expected.evaluation)
                    .then(|| unlike("the evaluation", &points(self), &points(expected))),
                (self.text != expected.text)
                    .then(|| unlike("the position text", &text(self), &text(expected))),
            ]
            .into_iter()
            .flatten(),
        );
        (!lines.is_empty()).then(|| {
            format!("\n- {}\nit became:\n{}\nand should be:", lines.join("\n- "), self.view)
        })
    }
}

fn unlike(part: &str, found: &dyn Debug, expected: &dyn Debug) -> String {
    format!("{part} is {found:?}, not {expected:?}")
}

/// The first few of `words`.
fn few(words: &[String]) -> String {
    const MOST_NAMED: usize = 4;
    match words.len() {
        0 => "none".into(),
        1..=MOST_NAMED => words.join(", "),
        all => format!("{} and {} more", words[..MOST_NAMED].join(", "), all - MOST_NAMED),
    }
}

pub(crate) fn view_difference(one: &View, other: &View) -> String {
    let differs =
        |&cell: &_| (one.piece(cell), one.site(cell)) != (other.piece(cell), other.site(cell));
    let name = |cell: Cell| match cell.holder() {
        Some(side) => format!("{cell} in the {} side's hand", side.pick("first", "second")),
        None => one.name(cell),
    };
    match Vec::from_iter(one.all_cells().filter(differs).map(name)) {
        cells if !cells.is_empty() => format!("the view differs at {}", few(&cells)),
        _ if one.marks != other.marks => "the view differs in its marks".into(),
        _ => "the view differs".into(),
    }
}

/// Their order is no difference.
pub(crate) fn move_difference(found: &[String], expected: &[String]) -> Option<String> {
    let beyond = |all: &[String], others: &[String]| {
        Vec::from_iter(all.iter().filter(|mv| !others.contains(mv)).cloned())
    };
    let (gained, lost) = (beyond(found, expected), beyond(expected, found));
    let differs = !gained.is_empty() || !lost.is_empty() || found.len() != expected.len();
    differs.then(|| format!("the legal moves gain {} and lose {}", few(&gained), few(&lost)))
}
