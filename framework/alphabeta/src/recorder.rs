//! The notes that a watched search keeps on the top of its tree.

use std::cmp::Ordering;

use qipan_core::{Branch, Finding, Report, Score, Text, Watch};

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
    pub(crate) const MULTI_CUT: Text = text!("several moves refute it");

    pub(crate) const CUTOFF: Text = text!("cut off: one refutation is enough");
    pub(crate) const LATE: Text = text!("pruned: late in the order");
    pub(crate) const BACKFIRES: Text = text!("pruned: it backfires");
    pub(crate) const FUTILE: Text = text!("pruned: it cannot catch up");
    pub(crate) const NOT_REACHED: Text = text!("not reached");
}

/// What happened in one position.
pub(crate) struct Visit<M> {
    pub(crate) tried: Vec<(Branch<M>, Visit<M>)>,
    /// Why the other moves were not tried, if any was.
    pub(crate) rest: Option<Text>,
    pub(crate) shortcut: Option<Text>,
}

impl<M: Eq> Visit<M> {
    pub(crate) const EMPTY: Self = Visit { tried: Vec::new(), rest: None, shortcut: None };

    /// A move that is searched again, with a wider window or more depth, shows its last search.
    pub(crate) fn add(&mut self, mut branch: Branch<M>, visit: Visit<M>) {
        let earlier = self.tried.pop_if(|last| last.0.mv == branch.mv);
        branch.work += earlier.map_or(0, |it| it.0.work);
        self.tried.push((branch, visit));
    }

    /// Makes a root whose search was cut short, at a best score of `best`, whole with the moves
    /// that `older` has. One that looked better then, and has not been looked at since, is left
    /// out.
    pub(crate) fn fill_in(&mut self, older: Visit<M>, best: Score) {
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
    pub(crate) watch: Watch,
    /// One visit for each ply, down to the deepest position that is being recorded.
    pub(crate) line: Vec<Visit<M>>,
    pub(crate) visits: usize,
    /// The root as it was when it gave the latest report.
    pub(crate) answer: Option<Visit<M>>,
    pub(crate) depths: Vec<Report<M>>,
}

impl<M: Copy + Eq> Recorder<M> {
    pub(crate) fn new(watch: Watch) -> Self {
        Recorder { watch, line: vec![Visit::EMPTY], visits: 0, answer: None, depths: Vec::new() }
    }

    /// The visit at `ply`, unless the search has gone on from there unrecorded.
    pub(crate) fn at(&mut self, ply: usize) -> Option<&mut Visit<M>> {
        let is_recorded = self.line.len() == ply + 1;
        self.line.last_mut().filter(|_| is_recorded)
    }

    pub(crate) fn enter(&mut self, ply: usize) -> bool {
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
