//! Keeping notes on the top of the tree, for a search that is watched.
//!
//! The search tells the recorder when it enters and leaves a move, and why it takes a shortcut. The
//! recorder tells it nothing.

use std::cmp::Ordering;

use qipan_core::{
    Branch, Finding, Fork, MoveList, Report, Score, Side, Tactics, Text, Trace, Watch,
};

use crate::search::{Search, Window};

/// How many plies are recorded.
const TOP_PLIES: usize = 4;
/// After this many moves in one depth, only the root's are recorded, which bounds the memory.
const MOST_VISITS: usize = 100_000;

/// Why a position was settled without trying its moves, or why some of them were not tried.
pub(crate) mod why {
    use qipan_core::{Text, text};

    pub(crate) const DECIDED: Text = text!("the game is decided");
    pub(crate) const TABLE: Text = text!("known from the table");
    pub(crate) const PROVED: Text = text!("proved by threats");
    pub(crate) const FAR_AHEAD: Text = text!("far too bad");
    pub(crate) const FAR_BEHIND: Text = text!("far too good");
    pub(crate) const PASS: Text = text!("even a pass refutes it");

    pub(crate) const CUTOFF: Text = text!("cut off: one refutation is enough");
    pub(crate) const LATE: Text = text!("pruned: late in the order");
    pub(crate) const BACKFIRES: Text = text!("pruned: it backfires");
    pub(crate) const FUTILE: Text = text!("pruned: it cannot catch up");
    pub(crate) const NOT_REACHED: Text = text!("not reached");
}

/// What happened in one position.
struct Visit<M> {
    tried: Vec<(Branch<M>, Visit<M>)>,
    /// Why the other moves were not tried, if any was.
    rest: Option<Text>,
    shortcut: Option<Text>,
}

impl<M: Eq> Visit<M> {
    const EMPTY: Self = Visit { tried: Vec::new(), rest: None, shortcut: None };

    /// A move that is searched again, with a wider window or more depth, shows its last search.
    fn add(&mut self, mut branch: Branch<M>, visit: Visit<M>) {
        let earlier = self.tried.pop_if(|last| last.0.mv == branch.mv);
        branch.work += earlier.map_or(0, |it| it.0.work);
        self.tried.push((branch, visit));
    }

    /// Makes a root whose search was cut short, at a best score of `best`, whole with the moves that
    /// `older` has. One that looked better then, and has not been looked at since, is left out.
    fn fill_in(&mut self, older: Visit<M>, best: Score) {
        self.tried.retain(|it| !it.0.is_current);
        for (branch, visit) in older.tried {
            let is_outdone = branch.finding.bound() == Some(Ordering::Less)
                || matches!(branch.finding, Finding::Searched { score, .. } if score <= Some(best));
            if is_outdone && self.tried.iter().all(|it| it.0.mv != branch.mv) {
                self.tried.push((branch, visit));
            }
        }
    }
}

pub(crate) struct Recorder<M> {
    watch: Watch,
    /// One visit for each ply, down to the deepest position that is being recorded.
    line: Vec<Visit<M>>,
    visits: usize,
    /// The root as it was when it gave the latest report.
    answer: Option<Visit<M>>,
    depths: Vec<Report<M>>,
}

impl<M: Copy + Eq> Recorder<M> {
    pub(crate) fn new(watch: Watch) -> Self {
        Recorder { watch, line: vec![Visit::EMPTY], visits: 0, answer: None, depths: Vec::new() }
    }

    /// The visit at `ply`, unless the search has gone on from there unrecorded.
    fn at(&mut self, ply: usize) -> Option<&mut Visit<M>> {
        let is_recorded = self.line.len() == ply + 1;
        self.line.last_mut().filter(|_| is_recorded)
    }

    fn enter(&mut self, ply: usize) -> bool {
        let has_room = ply == 0 || (ply < TOP_PLIES && self.visits < MOST_VISITS);
        let Some(visit) = self.at(ply) else { return false };
        if !has_room {
            *visit = Visit::EMPTY;
            return false;
        }
        visit.rest.get_or_insert(why::NOT_REACHED);
        self.visits += 1;
        self.line.push(Visit::EMPTY);
        true
    }
}

/// Everything here does nothing unless the search is watched.
impl<G: Tactics> Search<'_, G> {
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
    pub(crate) fn note_depth(&mut self, report: &Report<G::Move>) {
        if let Some(recorder) = &mut self.recorder {
            recorder.depths.push(report.clone());
            recorder.visits = 0;
        }
    }

    /// `report` with the notes, in which the moves that were never tried are filled in.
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
