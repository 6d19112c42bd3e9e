//! A game that evaluates by a network.

use pulp::Arch;
use qipan_core::{
    Coverage, Features, Game, MoveList, Outcome, Playable, Rating, Score, Side, Sketch, Tactics,
    Tuning, Verdict,
};

use crate::accumulator::{Accumulator, VALUE_ONE};
use crate::{Judge, Policy};

/// The game `G` with a [`Judge`]'s evaluation in place of its own, and any [hints](crate::Hints)
/// that came with that, for either search to play.
#[derive(Clone)]
#[doc(alias("NNUE", "accumulator"))]
pub struct Learned<G> {
    game: G,
    judge: Option<Judge<G>>,
    has_hints: bool,
    progress: Progress,
    sketch: Sketch,
    /// That of the position that was last evaluated, if any was, and its sketch.
    accumulator: Option<(Accumulator, Sketch)>,
    score: Score,
    /// What the policy reads of the accumulator.
    sums: Box<[i16; Policy::WIDTH]>,
    changes: Features,
    score_scale: i64,
    arch: Arch,
}

/// How much is known of the current position. Nothing is worked out until it is asked for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Progress {
    Moved,
    Sketched,
    Evaluated,
}

impl<G: Playable> Learned<G> {
    /// `game` as `judge` sees it. With no judge, it keeps its own evaluation.
    pub fn new(game: G, judge: Option<Judge<G>>) -> Learned<G> {
        Learned {
            has_hints: judge.as_ref().is_some_and(|judge| judge.network().hints().is_some()),
            progress: Progress::Moved,
            sketch: Sketch::default(),
            accumulator: None,
            score: Score::DRAW,
            sums: Box::new([0; Policy::WIDTH]),
            changes: Features::default(),
            score_scale: game.tuning().score_scale.into(),
            arch: Arch::new(),
            game,
            judge,
        }
    }

    /// The same without choosing vector instructions, which gives the same results more slowly.
    #[must_use]
    pub fn scalar(self) -> Learned<G> {
        Learned { arch: Arch::Scalar, ..self }
    }

    #[inline]
    fn draw(&mut self) {
        if self.progress == Progress::Moved
            && let Some(viewed) = self.judge.as_ref().and_then(|it| it.describer().viewed.as_ref())
        {
            viewed.sketcher.draw(&self.game, &mut self.sketch);
            self.progress = Progress::Sketched;
        }
    }

    #[inline(never)]
    fn rate_by_hints(&mut self, candidate: G::Move, only_forcing: bool) -> Option<Rating> {
        if self.progress < Progress::Evaluated {
            self.catch_up();
        }
        let (network, describer) = &*self.judge.as_ref()?.0;
        let (hints, turn) = (network.hints()?, self.game.turn());
        let policy = Policy::new(describer, hints)?;
        let step = policy.step(self.game.gesture(candidate));
        let is_wanted = !only_forcing || hints.forcing[policy.class(step, &self.sketch, turn)];
        is_wanted.then(|| policy.rate(step, &self.sketch, turn, &self.sums))
    }

    /// Brings the accumulator from the position that was last evaluated to this one.
    fn catch_up(&mut self) {
        self.draw();
        let Some(judge) = &self.judge else { return };
        let ((network, describer), turn) = (&*judge.0, self.game.turn());
        let is_first = self.accumulator.is_none();
        let (accumulator, seen) = self.accumulator.get_or_insert_default();
        self.changes.clear();
        match &describer.viewed {
            Some(viewed) if is_first => {
                seen.clone_from(&self.sketch);
                viewed.describe(seen, &mut self.changes);
                accumulator.reset(network);
            }
            Some(viewed) => viewed.update(seen, &self.sketch, &mut self.changes),
            None if !is_first && self.game.feature_changes(&mut self.changes) => {}
            None => {
                self.changes.clear();
                self.game.features(&mut self.changes);
                accumulator.reset(network);
            }
        }
        let value = accumulator.update(self.arch, network, &self.changes, turn);
        if self.has_hints {
            accumulator.read(turn, &mut *self.sums);
        }
        let most = i64::from(Score::DECISIVE.points() / 2);
        self.score = Score::new((value * self.score_scale / VALUE_ONE).clamp(-most, most) as i32);
        self.progress = Progress::Evaluated;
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
        self.progress = Progress::Moved;
        self.game.apply(mv)
    }

    #[inline]
    fn undo(&mut self, mv: G::Move, undo: G::Undo) {
        self.progress = Progress::Moved;
        self.game.undo(mv, undo);
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        self.game.outcome()
    }

    #[inline]
    fn evaluate(&mut self) -> Option<Score> {
        if self.judge.is_none() {
            return self.game.evaluate();
        }
        if self.progress < Progress::Evaluated {
            self.catch_up();
        }
        Some(self.score)
    }

    /// With learned hints, the view stands in for a key that the game lacks.
    #[inline]
    fn key(&self) -> Option<u64> {
        self.game.key().or_else(|| match self.progress {
            _ if !self.has_hints => None,
            Progress::Moved => {
                Some(self.judge.as_ref()?.describer().sketch(&self.game)?.key(self.turn()))
            }
            _ => Some(self.sketch.key(self.turn())),
        })
    }
}

impl<G: Playable> Tactics for Learned<G> {
    /// A network says more than random play does, so playouts are cut off at once.
    fn tuning(&self) -> Tuning {
        let mut tuning = self.game.tuning();
        tuning.playout_cap = tuning.playout_cap.or(self.judge.as_ref().map(|_| 0));
        let hints = self.judge.as_ref().and_then(|judge| judge.network().hints());
        hints.map_or(tuning, |hints| hints.retune(tuning))
    }

    /// With learned hints, a view that marks a check says so too.
    #[inline]
    fn under_threat(&mut self) -> bool {
        if self.has_hints {
            self.draw();
        }
        (self.has_hints && self.sketch.is_check) || self.game.under_threat()
    }

    #[inline]
    fn has_policy(&self) -> bool {
        self.has_hints || self.game.has_policy()
    }

    #[inline]
    fn rate(&mut self, candidate: G::Move, only_forcing: bool) -> Option<Rating> {
        match self.has_hints {
            true => self.rate_by_hints(candidate, only_forcing),
            false => self.game.rate(candidate, only_forcing),
        }
    }

    #[inline]
    fn pass(&mut self) -> bool {
        self.progress = Progress::Moved;
        self.game.pass()
    }

    #[inline]
    fn undo_pass(&mut self) {
        self.progress = Progress::Moved;
        self.game.undo_pass();
    }

    #[inline]
    fn verdict(&mut self) -> Option<Verdict> {
        self.game.verdict()
    }

    #[inline]
    fn quiet_moves(&mut self, moves: &mut MoveList<G::Move>) -> Coverage {
        self.game.quiet_moves(moves)
    }

    qipan_core::pass_on_hints!(unlearned);
}
