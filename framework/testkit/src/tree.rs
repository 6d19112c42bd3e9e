//! The positions that a survey has reached, kept as the moves that lead to them.

use qipan_core::Playable;

use crate::failure::Finding;
use crate::promise::Broken;

/// A position in a [`Tree`]. Later ones are greater.
pub(crate) type Node = usize;
pub(crate) const START: Node = 0;

pub(crate) struct Tree<G: Playable> {
    pub(crate) start: G,
    /// The parent and the last move of every node but the start.
    steps: Vec<(Node, G::Move)>,
    /// The position being looked at, to which a broken promise or a panic belongs.
    pub(crate) at: Node,
    /// What may be meant: the first doubt and the first failure of each promise.
    pub(crate) inferred: Vec<Finding<G::Move>>,
}

impl<G: Playable> Tree<G> {
    pub(crate) fn new(start: G) -> Self {
        Tree { start, steps: Vec::new(), at: START, inferred: Vec::new() }
    }

    /// Plays `mv` in `game`, which is the position of `parent`.
    pub(crate) fn play(&mut self, game: &mut G, parent: Node, mv: G::Move) -> Node {
        self.steps.push((parent, mv));
        self.at = self.steps.len();
        game.apply(mv);
        self.at
    }

    pub(crate) fn moves(&self, mut node: Node) -> Vec<G::Move> {
        let mut moves = Vec::new();
        while node != START {
            let (parent, mv) = self.steps[node - 1];
            moves.push(mv);
            node = parent;
        }
        moves.reverse();
        moves
    }

    /// Looks at `node`, and gives its position.
    pub(crate) fn visit(&mut self, node: Node) -> G {
        self.at = node;
        let mut game = self.start.clone();
        self.moves(node).into_iter().for_each(|mv| drop(game.apply(mv)));
        game
    }

    pub(crate) fn move_texts(&self, node: Node) -> Vec<String> {
        let mut game = self.start.clone();
        let play = |mv| (game.move_text(mv), game.apply(mv)).0;
        self.moves(node).into_iter().map(play).collect()
    }

    /// Keeps what is inferred about `node`, and passes on what is proved.
    pub(crate) fn report(&mut self, node: Node, broken: Broken) -> Result<(), Broken> {
        self.at = node;
        if !broken.may_be_meant {
            return Err(broken);
        }
        if self
            .inferred
            .iter()
            .all(|it| (it.broken.promise, it.broken.is_doubt) != (broken.promise, broken.is_doubt))
        {
            self.inferred.push(Finding::new(broken, self.moves(node)));
        }
        Ok(())
    }
}
