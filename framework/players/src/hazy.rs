//! A game as a weaker player sees it.

use qipan_core::{
    Coverage, Game, MoveList, Outcome, Score, Side, Tactics, Tuning, Verdict, scramble,
};

use crate::greedy::winning_moves;

/// In haste, a reply that wins is seen only among so few, or if the game's verdict points it out.
const FEW_REPLIES: usize = 12;

/// How one search's view of a game is dimmed. The rules stay as they are.
#[derive(Clone, Copy)]
pub(crate) struct Haze {
    /// The most by which an evaluation is off, in points.
    pub(crate) grain: i32,
    /// Decides which positions are overrated and which underrated.
    pub(crate) seed: u64,
    /// Whether the search is so short that it must be shown each side's win in one.
    pub(crate) is_short: bool,
    /// Whether it otherwise looks no further than its own move.
    pub(crate) is_hasty: bool,
    /// Whether its own sound forcing moves get the whole benefit of the doubt. Among many quiet
    /// moves some are always overrated, and would otherwise hide a small recapture.
    pub(crate) is_grasping: bool,
}

#[derive(Clone)]
pub(crate) struct Hazy<G> {
    game: G,
    haze: Haze,
    /// From the position that is being searched.
    plies: u32,
    /// The side whose forcing move, at the root, has that benefit.
    favoured: Option<Side>,
    /// Stands in for the key of a game that has none.
    evaluations: u64,
}

impl<G> Hazy<G> {
    pub(crate) fn new(game: G, haze: Haze) -> Self {
        Hazy { game, haze, plies: 0, favoured: None, evaluations: 0 }
    }
}

impl<G: Tactics> Game for Hazy<G> {
    type Move = G::Move;
    type Undo = G::Undo;

    fn turn(&self) -> Side {
        self.game.turn()
    }

    fn legal_moves(&self, moves: &mut MoveList<G::Move>) {
        self.game.legal_moves(moves);
    }

    fn apply(&mut self, mv: G::Move) -> G::Undo {
        if self.plies == 0 && self.haze.is_grasping {
            let mut forcing = MoveList::new();
            self.game.forcing_moves(&mut forcing);
            self.favoured =
                (forcing.contains(&mv) && self.game.move_score(mv) > 0).then(|| self.turn());
        }
        self.plies += 1;
        self.game.apply(mv)
    }

    fn undo(&mut self, mv: G::Move, undo: G::Undo) {
        self.plies -= 1;
        self.game.undo(mv, undo);
    }

    fn outcome(&self) -> Option<Outcome> {
        self.game.outcome()
    }

    fn evaluate(&mut self) -> Option<Score> {
        let (score, Haze { grain, seed, .. }) = (self.game.evaluate()?, self.haze);
        if grain == 0 {
            return Some(score);
        }
        if let Some(side) = self.favoured.filter(|_| self.plies > 0) {
            return Some(Score::new(
                score.points() + if side == self.turn() { grain } else { -grain },
            ));
        }
        self.evaluations += 1;
        let bits = scramble(self.game.key().unwrap_or(self.evaluations) ^ seed);
        Some(Score::new(score.points() + (bits % (2 * grain as u64 + 1)) as i32 - grain))
    }

    fn key(&self) -> Option<u64> {
        self.game.key()
    }
}

impl<G: Tactics> Tactics for Hazy<G> {
    fn tuning(&self) -> Tuning {
        let mut tuning = self.game.tuning();
        if self.haze.is_short {
            tuning = tuning.exact();
        }
        if self.haze.is_hasty {
            tuning.quiescence_plies = 0;
        }
        tuning
    }

    fn verdict(&mut self) -> Option<Verdict> {
        if self.haze.is_short && self.plies == 1 {
            let turn = self.turn();
            if let Some(outcome) = self.outcome() {
                return Some(Verdict::of(&outcome, turn).by_rule());
            }
            let is_plain = !self.haze.is_hasty
                || MoveList::legal(self).len() <= FEW_REPLIES
                || self.game.verdict().is_some_and(|verdict| verdict.is_provisional());
            if is_plain && winning_moves(&mut self.game, turn) > 0 {
                return Some(Verdict::new(Score::win_in(1)).by_rule());
            }
        }
        let is_far =
            |verdict: &Verdict| verdict.score.plies_to_end().is_some_and(|it| it.abs() > 2);
        self.game.verdict().filter(|verdict| !(self.haze.is_hasty && is_far(verdict)))
    }

    /// A game may list only the moves that meet a danger. In haste, the danger goes unseen.
    fn quiet_moves(&mut self, moves: &mut MoveList<G::Move>) -> Coverage {
        let coverage = self.game.quiet_moves(moves);
        if self.haze.is_hasty && self.plies == 0 && coverage == Coverage::Complete {
            let (mut forcing, mut all) = (MoveList::new(), MoveList::legal(self));
            self.game.forcing_moves(&mut forcing);
            all.retain(|mv| !forcing.contains(&mv));
            *moves = all;
        }
        coverage
    }

    qipan_core::pass_on_hints!();
}
