//! A game that evaluates by a network.

use pulp::Arch;
use qipan_core::{
    Coverage, Features, Game, MoveList, Outcome, Playable, Score, Side, Tactics, Tuning, Verdict,
};

use crate::Judge;
use crate::accumulator::{Accumulator, VALUE_ONE};

/// The game `G` with a [`Judge`]'s evaluation in place of its own, for either search to play.
#[derive(Clone)]
#[doc(alias("NNUE", "accumulator"))]
pub struct Learned<G> {
    game: G,
    judge: Option<Judge<G>>,
    /// That of the position that was last evaluated, if any was. It is updated lazily, by
    /// `evaluate`.
    accumulator: Option<Accumulator>,
    changes: Features,
    score_scale: i64,
    arch: Arch,
}

impl<G: Playable> Learned<G> {
    /// `game` as `judge` sees it. With no judge, it keeps its own evaluation.
    pub fn new(game: G, judge: Option<Judge<G>>) -> Learned<G> {
        let (score_scale, changes) = (game.tuning().score_scale.into(), Features::default());
        Learned { game, judge, accumulator: None, changes, score_scale, arch: Arch::new() }
    }

    /// The same without choosing vector instructions, which gives the same results more slowly.
    #[must_use]
    pub fn scalar(self) -> Learned<G> {
        Learned { arch: Arch::Scalar, ..self }
    }
}

impl<G: Playable> Game for Learned<G> {
    type Move = G::Move;
    type Undo = G::Undo;

    #[inline]
    fn turn(&self) -> Side {
        self.game.turn()
    }

    #[inline]
    fn legal_moves(&self, moves: &mut MoveList<G::Move>) {
        self.game.legal_moves(moves);
    }

    #[inline]
    fn apply(&mut self, mv: G::Move) -> G::Undo {
        self.game.apply(mv)
    }

    #[inline]
    fn undo(&mut self, mv: G::Move, undo: G::Undo) {
        self.game.undo(mv, undo);
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        self.game.outcome()
    }

    fn evaluate(&mut self) -> Option<Score> {
        let Some(judge) = &self.judge else { return self.game.evaluate() };
        let (network, describer) = &*judge.0;
        self.changes.clear();
        let has_changes =
            self.accumulator.is_some() && self.game.feature_changes(&mut self.changes);
        let accumulator = self.accumulator.get_or_insert_default();
        if !has_changes {
            self.changes.clear();
            describer.describe(&mut self.game, &mut self.changes);
            accumulator.reset(network);
        }
        let value = accumulator.update(self.arch, network, &self.changes, self.game.turn());
        let most = i64::from(Score::DECISIVE.points() / 2);
        Some(Score::new((value * self.score_scale / VALUE_ONE).clamp(-most, most) as i32))
    }

    #[inline]
    fn key(&self) -> Option<u64> {
        self.game.key()
    }
}

impl<G: Playable> Tactics for Learned<G> {
    /// A network says more than random play does, so playouts are cut off at once.
    fn tuning(&self) -> Tuning {
        let mut tuning = self.game.tuning();
        tuning.playout_cap = tuning.playout_cap.or(self.judge.as_ref().map(|_| 0));
        tuning
    }

    #[inline]
    fn verdict(&mut self) -> Option<Verdict> {
        self.game.verdict()
    }

    #[inline]
    fn quiet_moves(&mut self, moves: &mut MoveList<G::Move>) -> Coverage {
        self.game.quiet_moves(moves)
    }

    qipan_core::pass_on_hints!();
}
