//! Expansion: giving a node its children.

use std::cmp::Reverse;

use qipan_core::{Coverage, MoveList, Rating, Tactics};

use crate::simulator::Simulator;
use crate::tree::Node;

/// The share of the priors that is spread evenly, so that no move is ruled out by its score.
const EVEN_SHARE: f32 = 0.15;

impl<G: Tactics> Simulator<G> {
    /// Adds the moves of `game` to `children`, in random order among equals, and says whether that
    /// leaves out any that might matter.
    pub(crate) fn list_children(
        &mut self,
        game: &mut G,
        children: &mut Vec<Node<G::Move>>,
    ) -> bool {
        let mut moves = MoveList::new();
        if self.is_guided() {
            let coverage = candidates(game, &mut moves);
            self.rank(game, &mut moves, children);
            return !coverage.is_complete();
        }
        game.legal_moves(&mut moves);
        self.rng.shuffle(&mut moves);
        children.extend(moves.iter().map(|&mv| Node::new(mv, game.turn(), 0.0)));
        false
    }

    /// Adds `moves` to `children`, the most promising first. Their priors are a softmax of the
    /// game's scores.
    pub(crate) fn rank(
        &mut self,
        game: &mut G,
        moves: &mut [G::Move],
        children: &mut Vec<Node<G::Move>>,
    ) {
        self.rng.shuffle(moves);
        let mut scored: Vec<_> =
            (0..).zip(&*moves).map(|(place, &mv)| (place, score(game, mv))).collect();
        sort_best_first(&mut scored);
        let top = scored.first().map_or(0, |&(_, score)| score);
        let weight = |score: i32| {
            ((score as f32 - top as f32) / self.tuning.prior_temperature.max(1) as f32).exp()
        };
        let total: f32 = scored.iter().map(|&(_, score)| weight(score)).sum();
        let prior =
            |score| (1.0 - EVEN_SHARE) * weight(score) / total + EVEN_SHARE / moves.len() as f32;
        children.extend(
            scored
                .iter()
                .map(|&(place, score)| Node::new(moves[place as usize], game.turn(), prior(score))),
        );
    }
}

/// How promising `mv` is by the game's policy, or else by its hint.
pub(crate) fn score<G: Tactics>(game: &mut G, mv: G::Move) -> i32 {
    game.rate(mv, false).map_or_else(|| game.move_score(mv), Rating::score)
}

/// It sorts the places of the moves, so that one compiled sort serves every game.
#[inline(never)]
fn sort_best_first(scored: &mut [(u32, i32)]) {
    scored.sort_by_key(|&(_, score)| Reverse(score));
}

/// Lists the legal candidates of `game`, or every legal move if none of them is one.
pub(crate) fn candidates<G: Tactics>(game: &mut G, moves: &mut MoveList<G::Move>) -> Coverage {
    let coverage = moves.add_candidates(game);
    moves.retain(|mv| game.is_playable(mv));
    if moves.is_empty() {
        game.legal_moves(moves);
        return Coverage::Complete;
    }
    coverage
}
