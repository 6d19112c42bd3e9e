//! The handicap of a skill level: the game with noise on its evaluation, and some hints withheld.

use qipan_core::{
    Coverage, Game, MoveList, Outcome, Score, Side, Tactics, Tuning, Verdict, scramble,
};

use crate::greedy::winning_moves;

/// In haste, a reply that wins is seen only among so few, or if the game's verdict points it out.
const FEW_REPLIES: usize = 12;

/// How one search is weakened, by default not at all. The rules stay as they are.
#[derive(Clone, Copy, Default)]
pub(crate) struct Handicap {
    /// The most by which an evaluation is off, in points.
    pub(crate) noise: i32,
    /// Decides which positions are overrated and which underrated.
    pub(crate) seed: u64,
    /// Whether the search is so shallow that it must be shown each side's win in one.
    pub(crate) is_shallow: bool,
    /// Whether it otherwise looks no further than its own move.
    pub(crate) is_hasty: bool,
    /// Whether its own sound forcing moves get the whole benefit of the doubt. Among many quiet
    /// moves some are always overrated, and would otherwise hide a small recapture.
    pub(crate) favours_forcing_moves: bool,
}

#[derive(Clone)]
pub(crate) struct Handicapped<G> {
    pub(crate) game: G,
    handicap: Handicap,
    /// From the position that is being searched.
    plies: u32,
    /// The side whose forcing move, at the root, has that benefit.
    favoured: Option<Side>,
    /// Stands in for the key of a game that has none.
    evaluations: u64,
}

impl<G> Handicapped<G> {
    pub(crate) fn new(game: G, handicap: Handicap) -> Self {
        Handicapped { game, handicap, plies: 0, favoured: None, evaluations: 0 }
    }
}

#[cold]
fn is_sound_and_forcing<G: Tactics>(game: &mut G, mv: G::Move) -> bool {
    (game.is_forcing(mv) && game.move_score(mv) > 0)
        || game.rate(mv, true).is_some_and(|rating| rating.score() > 0)
}

impl<G: Tactics> Game for Handicapped<G> {
    type Move = G::Move;
    type Undo = G::Undo;

    #[inline]
    fn turn(&self) -> Side {
        self.game.turn()
    }

    fn legal_moves(&self, moves: &mut MoveList<G::Move>) {
        self.game.legal_moves(moves);
    }

    #[inline]
    fn apply(&mut self, mv: G::Move) -> G::Undo {
        if self.plies == 0 && self.handicap.favours_forcing_moves {
            self.favoured = is_sound_and_forcing(&mut self.game, mv).then(|| self.turn());
        }
        self.plies += 1;
        self.game.apply(mv)
    }

    #[inline]
    fn undo(&mut self, mv: G::Move, undo: G::Undo) {
        self.plies -= 1;
        self.game.undo(mv, undo);
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        self.game.outcome()
    }

    #[inline]
    fn evaluate(&mut self) -> Option<Score> {
        let (score, Handicap { noise, seed, .. }) = (self.game.evaluate()?, self.handicap);
        if noise == 0 {
            return Some(score);
        }
        if let Some(side) = self.favoured.filter(|_| self.plies > 0) {
            return Some(Score::new(
                score.points() + if side == self.turn() { noise } else { -noise },
            ));
        }
        self.evaluations += 1;
        let bits = scramble(self.game.key().unwrap_or(self.evaluations) ^ seed);
        Some(Score::new(score.points() + (bits % (2 * noise as u64 + 1)) as i32 - noise))
    }

    #[inline]
    fn key(&self) -> Option<u64> {
        self.game.key()
    }
}

impl<G: Tactics> Tactics for Handicapped<G> {
    fn tuning(&self) -> Tuning {
        let mut tuning = self.game.tuning();
        if self.handicap.is_shallow {
            tuning = tuning.exact();
        }
        if self.handicap.is_hasty {
            tuning.quiescence_plies = 0;
        }
        tuning
    }

    fn verdict(&mut self) -> Option<Verdict> {
        if self.handicap.is_shallow && self.plies == 1 {
            let turn = self.turn();
            if let Some(outcome) = self.outcome() {
                return Some(Verdict::of(&outcome, turn).by_rule());
            }
            let is_plain = !self.handicap.is_hasty
                || MoveList::legal(self).len() <= FEW_REPLIES
                || self.game.verdict().is_some_and(|verdict| verdict.is_provisional());
            if is_plain && winning_moves(&mut self.game, turn) > 0 {
                return Some(Verdict::new(Score::win_in(1)).by_rule());
            }
        }
        let is_far =
            |verdict: &Verdict| verdict.score.plies_to_end().is_some_and(|it| it.abs() > 2);
        self.game.verdict().filter(|verdict| !(self.handicap.is_hasty && is_far(verdict)))
    }

    /// A game may list only the moves that meet a danger. In haste, the danger goes unseen.
    fn quiet_moves(&mut self, moves: &mut MoveList<G::Move>) -> Coverage {
        let coverage = self.game.quiet_moves(moves);
        if self.handicap.is_hasty && self.plies == 0 && coverage.is_complete() {
            let (mut forcing, mut all) = (MoveList::new(), MoveList::legal(self));
            self.game.forcing_moves(&mut forcing);
            all.retain(|mv| !forcing.contains(&mv));
            *moves = all;
        }
        coverage
    }

    qipan_core::pass_on_hints!();
}
