//! What a position at the edge of the tree is worth.

use qipan_core::{MoveList, Score, Side, Tactics, Tuning, Verdict};

use crate::expansion::candidates;
use crate::scout::Scout;
use crate::search::for_side;

/// A playout that is still going after this many plies is cut off, in case the game never ends.
const LONGEST_PLAYOUT: u32 = 5_000;
/// The most positions visited to settle one leaf.
const MOST_SETTLING_NODES: u32 = 200;

/// The first side's share of a game's one point.
#[derive(Clone, Copy, Default)]
pub(crate) struct Points(f32);

impl Points {
    pub(crate) fn of(self, side: Side) -> f32 {
        side.pick(self.0, 1.0 - self.0)
    }
}

/// Converts between scores and points.
///
/// The curve is `x / (1 + |x|)`. Its tails are long, so that a side that is far ahead still sees
/// the use of getting further.
#[derive(Clone, Copy)]
pub(crate) struct Scale(f32);

impl Scale {
    pub(crate) fn new(tuning: &Tuning) -> Scale {
        Scale(tuning.score_scale.max(1) as f32)
    }

    /// The points that go with `score`, which is `owner`'s.
    pub(crate) fn points(self, score: Score, owner: Side) -> Points {
        let lead = for_side(score, owner, Side::First).points() as f32;
        let doubt = if score.is_forced() { 0.0 } else { self.0 };
        Points(0.5 + 0.5 * lead / (lead.abs() + doubt))
    }

    pub(crate) fn score(self, points: f32) -> Score {
        let lead = 2.0 * points - 1.0;
        Score::new((self.0 * lead / (1.0 - lead.abs())) as i32)
    }
}

impl<G: Tactics> Scout<G> {
    /// Plays uniformly random moves to the end of the game, or to the cap.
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

    /// Plays random moves, but answers threats and stops at any verdict. At the cap, it settles
    /// the forcing moves and evaluates.
    pub(crate) fn guided_playout(&mut self, game: &mut G) -> Points {
        let cap = self.settings.playout_cap.or(self.tuning.playout_cap);
        for _ in 0..cap.unwrap_or(LONGEST_PLAYOUT) {
            let Some(mv) = self.playout_move(game) else { break };
            self.play_out(game, mv);
            if let Some(verdict) = game.verdict() {
                return self.scale.points(verdict.score, game.turn());
            }
        }
        let mut nodes_left = MOST_SETTLING_NODES;
        let score = match game.outcome() {
            Some(outcome) => Verdict::of(&outcome, game.turn()).score,
            None => settle(game, -Score::INFINITE, Score::INFINITE, &mut nodes_left),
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
        if !game.under_threat() {
            return game.random_move(&mut self.rng);
        }
        let mut answers = MoveList::new();
        candidates(game, &mut answers);
        self.rng.pick(&answers)
    }
}

/// The evaluation once forcing moves are played out: a small alpha-beta over those alone, so that
/// a position is not judged in the middle of an exchange.
fn settle<G: Tactics>(game: &mut G, alpha: Score, beta: Score, nodes_left: &mut u32) -> Score {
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
        moves.retain(|mv| game.move_score(mv) >= 0 && game.is_playable(mv));
    }
    moves.sort_by_cached_key(|&mv| -game.move_score(mv));
    let side = game.turn();
    for &mv in &moves {
        let undo = game.apply(mv);
        let alpha = alpha.max(best);
        let score = match game.verdict() {
            Some(verdict) => verdict.score,
            None if game.turn() == side => settle(game, alpha, beta, nodes_left),
            None => settle(game, -beta, -alpha, nodes_left),
        };
        best = best.max(for_side(score, game.turn(), side));
        game.undo(mv, undo);
        if best >= beta {
            break;
        }
    }
    best
}
