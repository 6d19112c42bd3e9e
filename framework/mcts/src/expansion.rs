//! Giving a node its children.

use std::cmp::Reverse;

use qipan_core::{Coverage, MoveList, Tactics};

use crate::search::Search;
use crate::tree::{Node, NodeId};

/// The share of the priors that is spread evenly, so that no move is ruled out by its score.
const EVEN_SHARE: f32 = 0.15;

impl<G: Tactics> Search<'_, G> {
    /// Adds the moves of `game`, the position at `node`, in random order among equals.
    pub(crate) fn expand(&mut self, node: NodeId, game: &mut G) {
        let mut moves = MoveList::new();
        if self.is_guided() {
            self.tree[node].partial = candidates(game, &mut moves) == Coverage::Partial;
            self.add_by_score(node, game, &mut moves);
        } else {
            game.legal_moves(&mut moves);
            self.rng.shuffle(&mut moves);
            self.tree.add_children(node, moves.iter().map(|&mv| Node::new(mv, game.turn(), 0.0)));
        }
    }

    /// Adds the legal moves that were no candidates.
    pub(crate) fn expand_fully(&mut self, node: NodeId, game: &mut G) {
        let mut moves = MoveList::legal(game);
        moves.retain(|mv| self.tree.children(node).iter().all(|child| child.mv != mv));
        self.tree[node].partial = false;
        self.add_by_score(node, game, &mut moves);
    }

    pub(crate) fn add_by_score(&mut self, node: NodeId, game: &mut G, moves: &mut [G::Move]) {
        self.rng.shuffle(moves);
        let mut scored: Vec<_> = moves.iter().map(|&mv| (mv, game.move_score(mv))).collect();
        scored.sort_by_key(|&(_, score)| Reverse(score));
        let top = scored.first().map_or(0, |&(_, score)| score);
        let weight = |score: i32| {
            ((score as f32 - top as f32) / self.tuning.prior_temperature.max(1) as f32).exp()
        };
        let total: f32 = scored.iter().map(|&(_, score)| weight(score)).sum();
        let prior =
            |score| (1.0 - EVEN_SHARE) * weight(score) / total + EVEN_SHARE / moves.len() as f32;
        self.tree.add_children(
            node,
            scored.iter().map(|&(mv, score)| Node::new(mv, game.turn(), prior(score))),
        );
    }
}

/// Lists the legal candidates of `game`, or every legal move if none of them is one.
pub(crate) fn candidates<G: Tactics>(game: &mut G, moves: &mut MoveList<G::Move>) -> Coverage {
    let mut quiet = MoveList::new();
    game.forcing_moves(moves);
    let coverage = game.quiet_moves(&mut quiet);
    moves.extend_from_slice(&quiet);
    moves.retain(|mv| game.is_playable(mv));
    if moves.is_empty() {
        game.legal_moves(moves);
        return Coverage::Complete;
    }
    coverage
}
