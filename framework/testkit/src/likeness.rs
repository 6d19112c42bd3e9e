use qipan_core::{MoveList, Outcome, Playable, Score, Side, View};

/// All that can be seen of a position.
pub(crate) struct Likeness {
    pub(crate) turn: Side,
    pub(crate) moves: Vec<String>,
    pub(crate) view: View,
    pub(crate) outcome: Option<Outcome>,
    pub(crate) key: Option<u64>,
    pub(crate) evaluation: Option<Score>,
    pub(crate) text: Option<String>,
}

impl Likeness {
    pub(crate) fn of<G: Playable>(game: &mut G) -> Likeness {
        let mut moves: Vec<String> =
            MoveList::legal(game).iter().map(|mv| format!("{mv:?}")).collect();
        moves.sort_unstable();
        let outcome = game.outcome();
        let evaluation = outcome.is_none().then(|| game.evaluate()).flatten();
        Likeness {
            turn: game.turn(),
            moves,
            view: game.view(),
            outcome,
            key: game.key(),
            evaluation,
            text: game.position_text(),
        }
    }

    /// The first thing that is not as in `other`.
    pub(crate) fn difference(&self, other: &Likeness) -> Option<&'static str> {
        let parts = [
            (self.turn != other.turn, "the side to move"),
            (self.view != other.view, "the view"),
            (self.moves != other.moves, "the list of legal moves"),
            (self.outcome != other.outcome, "the outcome"),
            (self.key != other.key, "the key"),
            (self.evaluation != other.evaluation, "the evaluation"),
            (self.text != other.text, "the position text"),
        ];
        parts.into_iter().find(|part| part.0).map(|part| part.1)
    }
}
