//! Where a watched search reports to its [`Recorder`], and the trace that comes of it.
//!
//! The search tells the recorder when it enters and leaves a move, and why it takes a shortcut. The
//! recorder tells it nothing.

use qipan_core::{Branch, Finding, Fork, MoveList, Report, Score, Side, Tactics, Text, Trace};

use crate::recorder::{Recorder, Visit, why};
use crate::thread::SearchThread;
use crate::window::Window;

/// Everything here does nothing unless the search is watched.
impl<G: Tactics> SearchThread<'_, G> {
    #[inline]
    fn note(&mut self, ply: usize, write: impl FnOnce(&mut Visit<G::Move>)) {
        if let Some(visit) = self.recorder.as_mut().and_then(|recorder| recorder.at(ply))
            && !self.budget.is_spent()
        {
            write(visit);
        }
    }

    /// Notes that the moves at `ply` are about to be tried, perhaps not for the first time.
    #[inline]
    pub(crate) fn note_start(&mut self, ply: usize) {
        self.note(ply, |visit| *visit = Visit::EMPTY);
    }

    /// Notes why the position at `ply` is worth `score` with no move tried, and returns that.
    #[inline]
    pub(crate) fn shortcut(&mut self, ply: usize, score: Score, reason: &Text) -> Score {
        self.note(ply, |visit| *visit = Visit { shortcut: Some(reason.clone()), ..Visit::EMPTY });
        score
    }

    /// Notes why one move at `ply` is not searched.
    #[inline]
    pub(crate) fn note_skip(&mut self, ply: usize, mv: G::Move, mover: Side, reason: &Text) {
        self.note(ply, |visit| {
            if visit.rest.is_some() {
                let finding = Finding::Skipped { reason: reason.clone() };
                visit.add(Branch::new(mv, mover, finding), Visit::EMPTY);
            }
        });
    }

    /// Notes why the moves that are left at `ply` are not searched.
    #[inline]
    pub(crate) fn note_rest(&mut self, ply: usize, reason: &Text) {
        self.note(ply, |visit| visit.rest.iter_mut().for_each(|it| *it = reason.clone()));
    }

    /// Runs `search` on the move `mv`, which `mover` has just played at `ply`.
    #[inline]
    pub(crate) fn watching(
        &mut self,
        (ply, mv, mover): (usize, G::Move, Side),
        Window { alpha, beta }: Window,
        search: impl FnOnce(&mut Self) -> Score,
    ) -> Score {
        let (budget, nodes_before) = (&self.budget, self.budget.nodes());
        let is_recorded =
            self.recorder.as_mut().is_some_and(|it| !budget.is_spent() && it.enter(ply));
        let score = search(self);
        if is_recorded {
            self.leave(mv, mover, Window { alpha, beta }, score, nodes_before);
        }
        score
    }

    #[cold]
    fn leave(&mut self, mv: G::Move, mover: Side, window: Window, score: Score, nodes_before: u64) {
        let Some(Recorder { line, .. }) = self.recorder.as_deref_mut() else { return };
        let depth = (line.len() == 2).then_some(self.root_depth as u32);
        let (Some(mut visit), Some(parent)) = (line.pop(), line.last_mut()) else { return };
        let (Window { alpha, beta }, is_current) = (window, self.budget.is_spent());
        let (score, shortcut) = ((!is_current).then_some(score), visit.shortcut.take());
        let mut branch = Branch::new(mv, mover, Finding::Searched { alpha, beta, score, shortcut });
        (branch.work, branch.is_current) = (self.budget.nodes() - nodes_before, is_current);
        branch.depth = depth;
        parent.add(branch, visit);
    }

    /// Notes that the report now rests on the root's latest search, which may have been cut short.
    pub(crate) fn note_answer(&mut self, is_whole: bool) {
        if let Some(recorder) = &mut self.recorder
            && !(recorder.watch.in_the_act && self.budget.is_spent())
        {
            let mut root = std::mem::replace(&mut recorder.line[0], Visit::EMPTY);
            let older = recorder.answer.take().filter(|_| !is_whole);
            root.fill_in(older.unwrap_or(Visit::EMPTY), self.root_score);
            recorder.answer = Some(root);
        }
    }

    /// Notes the answer of a finished depth.
    #[cold]
    pub(crate) fn note_depth(&mut self, report: &Report<G::Move>) {
        if let Some(recorder) = &mut self.recorder {
            recorder.depths.push(report.clone());
            recorder.visits = 0;
        }
    }

    /// `report` with the notes, in which the moves that were never tried are filled in.
    #[cold]
    pub(crate) fn traced(&mut self, report: Report<G::Move>) -> Report<G::Move> {
        let Some(recorder) = self.recorder.take() else { return report };
        let Recorder { watch, line, answer, depths, .. } = *recorder;
        let is_caught = watch.in_the_act && self.budget.is_spent();
        let root = answer.as_ref().filter(|_| !is_caught).unwrap_or(&line[0]);
        let tree = Fork::unfold(watch.size, |places| {
            let (mut visit, mut game) = (root, self.game.clone());
            for &place in places {
                game.apply(visit.tried[place].0.mv);
                visit = &visit.tried[place].1;
            }
            let mut branches: Vec<_> = visit.tried.iter().map(|it| it.0.clone()).collect();
            let rest = visit.rest.clone().or(places.is_empty().then_some(why::NOT_REACHED));
            if let Some(reason) = rest {
                let mut moves = MoveList::new();
                moves.add_candidates(&mut game);
                moves.retain(|mv| game.is_playable(mv) && branches.iter().all(|it| it.mv != mv));
                let finding = Finding::Skipped { reason };
                branches
                    .extend(moves.iter().map(|&mv| Branch::new(mv, game.turn(), finding.clone())));
            }
            branches
        });
        report.with_trace(Trace::new(tree, depths, None))
    }
}
