//! Playouts (rollouts): what a position at the edge of the tree is worth.

use qipan_core::{MoveList, Score, Tactics, Verdict};

use crate::expansion::{candidates, score};
use crate::points::{Points, for_side};
use crate::simulator::Simulator;

/// A playout that is still going after this many plies is cut off, in case the game never ends.
const LONGEST_PLAYOUT: u32 = 5_000;
/// The most positions that quiescence search visits for one leaf.
const MOST_QUIESCENCE_NODES: u32 = 200;

impl<G: Tactics> Simulator<G> {
    /// A light playout: uniformly random moves to the end of the game, or to the cap.
    pub(crate) fn random_playout(&mut self, game: &mut G) -> Points {
        let mut plies_left = self.settings.playout_cap.unwrap_or(LONGEST_PLAYOUT);
        let score = loop {
            if let Some(outcome) = game.outcome() {
                break Verdict::of(&outcome, game.turn()).score;
            }
            match game.random_move(&mut self.rng).filter(|_| plies_left > 0) {
                Some(mv) => self.play_out(game, mv),
                None => break game.evaluate().unwrap_or(Score::DRAW),
            }
            plies_left -= 1;
        };
        self.scale.points(score, game.turn())
    }

    /// Plays random moves, but answers threats and stops at any verdict. Early playout termination:
    /// at the cap, quiescence search gives the value.
    pub(crate) fn guided_playout(&mut self, game: &mut G) -> Points {
        let cap = self.settings.playout_cap.or(self.tuning.playout_cap);
        for _ in 0..cap.unwrap_or(LONGEST_PLAYOUT) {
            let Some(mv) = self.playout_move(game) else { break };
            self.play_out(game, mv);
            if let Some(verdict) = game.verdict() {
                return self.scale.points(verdict.score, game.turn());
            }
        }
        let mut nodes_left = MOST_QUIESCENCE_NODES;
        let score = match game.outcome() {
            Some(outcome) => Verdict::of(&outcome, game.turn()).score,
            None => quiescence(game, -Score::INFINITE, Score::INFINITE, &mut nodes_left),
        };
        self.scale.points(score, game.turn())
    }

    #[inline]
    fn play_out(&mut self, game: &mut G, mv: G::Move) {
        game.apply(mv);
        if let Some(watched) = &mut self.playout {
            watched.push(mv);
        }
    }

    fn playout_move(&mut self, game: &mut G) -> Option<G::Move> {
        let mut moves = MoveList::new();
        if game.under_threat() {
            candidates(game, &mut moves);
            return self.rng.pick(&moves);
        }
        let Some(averages) = &mut self.averages else { return game.random_move(&mut self.rng) };
        game.legal_moves(&mut moves);
        let slot = |place: usize| game.history_slot(moves[place]).unwrap_or(0);
        averages.choose(game.turn(), moves.len(), &slot, &mut self.rng).map(|place| moves[place])
    }
}

/// Quiescence search: a small alpha-beta over the forcing moves alone, so that a position is not
/// evaluated in the middle of an exchange. A side that is not under threat may stand pat.
fn quiescence<G: Tactics>(game: &mut G, alpha: Score, beta: Score, nodes_left: &mut u32) -> Score {
    let threatened = *nodes_left > 0 && game.under_threat();
    let mut best =
        if threatened { Score::loss_in(0) } else { game.evaluate().unwrap_or(Score::DRAW) };
    if best >= beta || *nodes_left == 0 {
        return best;
    }
    *nodes_left -= 1;
    let mut moves = MoveList::new();
    if threatened {
        candidates(game, &mut moves);
    } else {
        game.forcing_moves(&mut moves);
        if game.has_policy() {
            let mut quiet = MoveList::new();
            game.quiet_moves(&mut quiet);
            quiet.retain(|mv| game.is_playable(mv) && game.rate(mv, true).is_some());
            moves.extend_from_slice(&quiet);
        }
        moves.retain(|mv| game.is_playable(mv) && score(game, mv) >= 0);
    }
    moves.sort_by_score(|mv| score(game, mv));
    let side = game.turn();
    for &mv in &moves {
        let undo = game.apply(mv);
        let alpha = alpha.max(best);
        let score = match game.verdict() {
            Some(verdict) => verdict.score,
            None if game.turn() == side => quiescence(game, alpha, beta, nodes_left),
            None => quiescence(game, -beta, -alpha, nodes_left),
        };
        best = best.max(for_side(score, game.turn(), side));
        game.undo(mv, undo);
        if best >= beta {
            break;
        }
    }
    best
}
