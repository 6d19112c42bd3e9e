//! One game, of self-play or of a match.

use qipan_alphabeta::{AlphaBeta, Settings};
use qipan_core::{BySide, Limits, MoveList, Playable, Rng, Score, Side, Tactics, Tuning};
use qipan_eval::{Judge, Learned};
use serde::{Deserialize, Serialize};

/// The fewest and the most random plies of an opening.
const OPENING_PLIES: (usize, usize) = (3, 10);
/// A game that is still going after this many plies is drawn.
pub(crate) const MOST_PLIES: usize = 400;
/// A lead of so many times the game's `score_scale` wins.
const WINNING_LEAD: i32 = 6;
/// After this many plies, a game that has been level for the last fifth of them is drawn.
const DRAWN_FROM: usize = 80;

/// A game of self-play, as it is stored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Played {
    /// Its number in its round.
    pub(crate) number: usize,
    /// Plain text, with spaces between.
    pub(crate) moves: String,
    /// The search's score for the side to move, before each of the last moves. The moves before
    /// those were random.
    pub(crate) scores: Vec<i16>,
    pub(crate) winner: Option<Side>,
}

/// One side of a game.
pub(crate) struct Contestant<'a, G> {
    pub(crate) judge: &'a Option<Judge<G>>,
    /// In place of the numbers of the game and of those weights.
    pub(crate) tuning: Option<Tuning>,
}

impl<'a, G> From<&'a Option<Judge<G>>> for Contestant<'a, G> {
    fn from(judge: &'a Option<Judge<G>>) -> Self {
        Contestant { judge, tuning: None }
    }
}

/// Plays games from one start, with the same limits for every move.
pub(crate) struct GameRunner<'a, G> {
    pub(crate) start: &'a G,
    pub(crate) limits: Limits,
}

impl<'a, G: Playable> GameRunner<'a, G> {
    pub(crate) fn new(start: &'a G, nodes: u64) -> Self {
        GameRunner { start, limits: Limits::default().nodes(nodes) }
    }

    /// Random moves that leave the game near level, in the view of `judge`, or else the nearest to
    /// that in so many `draws`.
    pub(crate) fn opening(
        &self,
        judge: &Option<Judge<G>>,
        draws: usize,
        rng: &mut Rng,
    ) -> Vec<G::Move> {
        let (mut searcher, limits) = (searcher(true, None, rng), &self.limits);
        let (mut best, (fewest, most)) = ((i32::MAX, Vec::new()), OPENING_PLIES);
        for _ in 0..draws {
            let mut game = Learned::new(self.start.clone(), judge.clone());
            let plies = fewest + rng.below(most - fewest + 1);
            let moves = (0..plies).map_while(|ply| random_move(&mut game, ply, rng)).collect();
            let Some(report) = searcher.search(&game, limits, &mut |_| {}) else { continue };
            if report.score.points().abs() < best.0 {
                best = (report.score.points().abs(), moves);
            }
            if best.0 <= game.tuning().score_scale {
                break;
            }
        }
        best.1
    }

    /// Plays on from `opening`. With one contestant, both sides share a searcher and what it remembers.
    pub(crate) fn play(
        &self,
        number: usize,
        opening: &[G::Move],
        contestants: &[Contestant<G>],
        rng: &mut Rng,
    ) -> Played {
        let (mut game, mut moves, mut scores) = (self.start.clone(), Vec::new(), Vec::new());
        let (limits, scale) = (&self.limits, game.tuning().score_scale);
        let has_opinions =
            contestants.iter().all(|it| it.judge.is_some()) || game.evaluate().is_some();
        // Without an evaluation all moves tie, and a table would hand on the same one each time.
        let mut searchers: Vec<_> = (contestants.iter())
            .map(|it| searcher(it.judge.is_some() || has_opinions, it.tuning, rng))
            .collect();
        // A game's own verdicts and threats cover its last moves. A policy must see some.
        let has_policy =
            |it: &Judge<G>| it.network().hints().is_some() || it.network().has_patterns();
        let is_played_out = number % 2 == 1
            && matches!(contestants, [it] if it.judge.as_ref().is_some_and(has_policy));
        let mut leads = BySide::new(0, 0);
        for &mv in opening {
            moves.push(game.move_text(mv));
            game.apply(mv);
        }
        let winner = loop {
            if let Some(outcome) = game.outcome() {
                break outcome.winner;
            }
            if moves.len() >= MOST_PLIES || (has_opinions && has_stayed_level(&scores, scale)) {
                break None;
            }
            let (turn, seat) = (game.turn(), game.turn().index() % contestants.len());
            let seen = Learned::new(game.clone(), contestants[seat].judge.clone());
            let Some(report) = searchers[seat].search(&seen, limits, &mut |_| {}) else {
                break None;
            };
            moves.push(game.move_text(*report.best()));
            scores.push(report.score.points() as i16);
            game.apply(*report.best());

            // Adjudication: a proof settles a game, and so does a lead that both sides admit.
            leads[turn] = report.score.points();
            let is_lost =
                leads[turn].abs().min(-leads[!turn] * leads[turn].signum()) >= WINNING_LEAD * scale;
            if (report.score.is_forced() || is_lost) && !is_played_out {
                break Some(if report.score > Score::DRAW { turn } else { !turn });
            }
        };
        Played { number, moves: moves.join(" "), scores, winner }
    }
}

pub(crate) fn searcher<G: Playable>(
    has_table: bool,
    tuning: Option<Tuning>,
    rng: &mut Rng,
) -> AlphaBeta<Learned<G>> {
    let mut settings = Settings::default();
    (settings.table_mib, settings.switches.table, settings.tuning) = (1, has_table, tuning);
    AlphaBeta::new(rng.bits(), settings)
}

/// Plays a random move that does not end the game. The first is any legal one, and the others are
/// quiet candidates if there are any, which keeps them to where the play is.
fn random_move<G: Tactics>(game: &mut G, ply: usize, rng: &mut Rng) -> Option<G::Move> {
    let mut moves = MoveList::new();
    if ply > 0 {
        game.quiet_moves(&mut moves);
        moves.retain(|mv| game.is_playable(mv));
    }
    let mv = rng.pick(&moves).or_else(|| rng.pick(&MoveList::legal(game)))?;
    let undo = game.apply(mv);
    if game.outcome().is_some() || game.verdict().is_some() {
        game.undo(mv, undo);
        return None;
    }
    Some(mv)
}

fn has_stayed_level(scores: &[i16], score_scale: i32) -> bool {
    let mut latest = scores.iter().rev().take(DRAWN_FROM / 5);
    scores.len() >= DRAWN_FROM && latest.all(|&score| i32::from(score).abs() <= score_scale / 10)
}
