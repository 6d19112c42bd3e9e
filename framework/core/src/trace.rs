//! A picture of a search's tree, for people who want to see how it thinks.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use serde::{Deserialize, Serialize};

use crate::{Report, Score, Side, Text, insertion_sort};

/// Asks a search for a [`Trace`]. That never changes what it finds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Watch {
    /// The most moves in the trace. The root's are given even if they are more.
    pub size: usize,
    /// Whether to show the search in the act, as its limit on nodes stops it.
    pub in_the_act: bool,
}

impl Watch {
    /// No line of a trace is longer than this, so that it can be read without deep recursion.
    pub const MOST_PLIES: usize = 20;

    /// Asks for the tree that the answer rests on.
    pub fn result(size: usize) -> Watch {
        Watch { size, in_the_act: false }
    }

    /// Asks for the search in the act. A search repeats exactly, so to step through one, run it
    /// again with one node more.
    pub fn step(size: usize) -> Watch {
        Watch { size, in_the_act: true }
    }
}

/// What a search looked at.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Trace<M> {
    /// The moves from the root.
    pub tree: Fork<M>,
    /// Alpha-beta's answer after each depth.
    pub depths: Vec<Report<M>>,
    /// The last simulation of a Monte Carlo search that was caught in the act.
    pub simulation: Option<Simulation<M>>,
}

/// The moves from one position.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fork<M> {
    /// In the search's order.
    pub branches: Vec<Branch<M>>,
    /// How many more the search knows of.
    pub omitted: usize,
}

/// A move, and what the search made of it. Every number is for the side that plays it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Branch<M> {
    /// The move.
    #[serde(rename = "move")]
    pub mv: M,
    /// Who plays it.
    pub mover: Side,
    /// The nodes or simulations spent on it. What the moves after it leave of that went on the
    /// position itself, on moves that are not shown, and on searches of it that were begun again.
    pub work: u64,
    /// For a move of the root, whether it is the one that the report gives.
    #[serde(default)]
    pub is_best: bool,
    /// For a move of the root that alpha-beta searched, to what depth.
    #[serde(default)]
    pub depth: Option<u32>,
    /// Whether the search is in this branch at the moment shown.
    pub is_current: bool,
    /// What came of it.
    pub finding: Finding,
    /// The moves after it.
    pub next: Fork<M>,
}

/// What a search made of a move.
///
/// It will never have more variants, nor they more fields. Whatever else a search has to tell of a
/// move becomes a field of [`Branch`]. A search of another kind gives [`Finding::exact`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Finding {
    /// Alpha-beta searched it. A score is exact only if it lies between `alpha` and `beta`.
    Searched {
        /// What the mover was already sure of.
        alpha: Score,
        /// What the opponent would not allow.
        beta: Score,
        /// `None` while the search of it goes on.
        score: Option<Score>,
        /// Why no reply had to be tried, if none was.
        shortcut: Option<Text>,
    },
    /// Alpha-beta did not search it.
    Skipped {
        /// Why not.
        reason: Text,
    },
    /// Monte Carlo tree search knows of it. It visits the move with the highest sum of `mean` and
    /// `exploration`; they are `None` where no sum counts, as for a move that is owed a first visit.
    Sampled {
        /// The points won on average, from 0 to 1.
        mean: Option<f32>,
        /// The bonus for being little known.
        exploration: Option<f32>,
        /// Its value, if that is certain.
        proof: Option<Score>,
    },
}

impl Finding {
    /// A score that is no bound, from a search that has no window.
    ///
    /// ```
    /// use qipan_core::{Finding, Score};
    ///
    /// assert!(Finding::exact(Score::win_in(1)).bound().is_some_and(|bound| bound.is_eq()));
    /// ```
    pub fn exact(score: Score) -> Finding {
        let (alpha, beta) = (-Score::INFINITE, Score::INFINITE);
        Finding::Searched { alpha, beta, score: Some(score), shortcut: None }
    }

    /// How the true score of a searched move stands to the one found: `Less` means "at most".
    pub fn bound(&self) -> Option<std::cmp::Ordering> {
        let Finding::Searched { alpha, beta, score: Some(score), .. } = self else { return None };
        Some((score >= beta).cmp(&(score <= alpha)))
    }
}

/// One simulation of Monte Carlo tree search.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Simulation<M> {
    /// The tree as selection saw it, before the result was backed up.
    pub before: Fork<M>,
    /// The moves through the tree, and then those of the playout.
    pub line: Vec<M>,
    /// How many of them are in the tree.
    pub in_tree: usize,
    /// What it gave the side to move at the root, from 0 to 1.
    pub points: f32,
}

impl<M> Simulation<M> {
    /// A simulation with the fields given.
    pub fn new(before: Fork<M>, line: Vec<M>, in_tree: usize, points: f32) -> Self {
        Simulation { before, line, in_tree, points }
    }
}

impl<M> Branch<M> {
    /// A move with no work spent on it, and none after it.
    pub fn new(mv: M, mover: Side, finding: Finding) -> Self {
        let next = Fork::default();
        Branch { mv, mover, work: 0, is_best: false, depth: None, is_current: false, finding, next }
    }
}

impl<M> Default for Fork<M> {
    fn default() -> Self {
        Fork { branches: Vec::new(), omitted: 0 }
    }
}

type MovesAfter<'a, M> = &'a mut dyn FnMut(&[usize]) -> Vec<Branch<M>>;

impl<M> Fork<M> {
    /// Below the root, a fork shows no more untouched moves than this.
    const MOST_IDLE: usize = 8;

    /// A tree of at most `size` moves, opened first along the current line and then wherever most
    /// work was spent. `moves_after` lists the moves after the line given, by their places in their
    /// forks.
    pub fn unfold(size: usize, mut moves_after: impl FnMut(&[usize]) -> Vec<Branch<M>>) -> Self {
        Fork::unfold_by(size, &mut moves_after)
    }

    /// Compiled once for each type of move, and not for each search.
    #[cold]
    fn unfold_by(size: usize, moves_after: MovesAfter<M>) -> Self {
        let (mut root, mut room) = (Fork::default(), size);
        let mut waiting = BinaryHeap::from([(true, 0, Reverse(Vec::new()), Vec::new())]);
        while let Some((_, _, Reverse(line), shown_at)) = waiting.pop() {
            let fork =
                shown_at.iter().fold(&mut root, |fork, &at: &usize| &mut fork.branches[at].next);
            let all = moves_after(&line);
            let busy = all.iter().filter(|it| it.work > 0 || it.is_current).count();
            let wanted = if line.is_empty() { all.len() } else { room.min(busy + Self::MOST_IDLE) };
            let mut ranked: Vec<usize> = (0..all.len()).collect();
            insertion_sort(&mut ranked, |&place| Reverse((all[place].is_current, all[place].work)));
            let kept: HashSet<usize> = ranked.into_iter().take(wanted).collect();
            (fork.omitted, room) = (all.len() - kept.len(), room.saturating_sub(kept.len()));
            for (place, branch) in all.into_iter().enumerate().filter(|it| kept.contains(&it.0)) {
                if (branch.work > 0 || branch.is_current) && line.len() + 1 < Watch::MOST_PLIES {
                    let line = [&line[..], &[place]].concat();
                    let shown_at = [&shown_at[..], &[fork.branches.len()]].concat();
                    waiting.push((branch.is_current, branch.work, Reverse(line), shown_at));
                }
                fork.branches.push(branch);
            }
        }
        root
    }

    #[cold]
    fn respell<P, N>(&self, position: &P, spell: Spell<P, M, N>) -> Fork<N> {
        let branches = self.branches.iter().map(|branch| {
            let (mv, after) = spell(position, &branch.mv);
            let Branch { mover, work, is_best, depth, is_current, .. } = *branch;
            let (finding, next) = (branch.finding.clone(), branch.next.respell(&after, spell));
            Branch { mv, mover, work, is_best, depth, is_current, finding, next }
        });
        Fork { branches: branches.collect(), omitted: self.omitted }
    }
}

/// Gives a move of a position in another form, and the position after it.
type Spell<'a, P, M, N> = &'a dyn Fn(&P, &M) -> (N, P);

#[doc(hidden)]
#[deprecated = "write `&dyn Fn(&P, &M) -> (N, P)`"]
pub type Speller<'a, P, M, N> = Spell<'a, P, M, N>;

fn respell_line<P, M, N>(line: &[M], start: &P, spell: Spell<P, M, N>) -> Vec<N> {
    let mut position = None;
    let line = line.iter().map(|mv| {
        let (mv, after) = spell(position.as_ref().unwrap_or(start), mv);
        position = Some(after);
        mv
    });
    line.collect()
}

impl<M> Trace<M> {
    /// A trace with the fields given.
    pub fn new(tree: Fork<M>, depths: Vec<Report<M>>, simulation: Option<Simulation<M>>) -> Self {
        Trace { tree, depths, simulation }
    }
}

impl<M> Report<M> {
    /// The same report with `trace`, in which its move is marked as the best.
    #[must_use]
    pub fn with_trace(self, mut trace: Trace<M>) -> Report<M>
    where
        M: PartialEq,
    {
        trace.tree.branches.iter_mut().for_each(|it| it.is_best = it.mv == *self.best());
        Report { trace: Some(Box::new(trace)), ..self }
    }

    /// The same report on `root`, with every move in another form, those of its trace too.
    /// `spell` gives a move of a position in that form, and the position after it.
    #[cold]
    pub fn respell<P, N>(&self, root: &P, spell: Spell<P, M, N>) -> Report<N> {
        let mut report = self.with_line(respell_line(&self.line, root, spell));
        report.trace = self.trace.as_ref().map(|trace| {
            let simulation = trace.simulation.as_ref().map(|it| {
                let line = respell_line(&it.line, root, spell);
                Simulation::new(it.before.respell(root, spell), line, it.in_tree, it.points)
            });
            let depths = trace.depths.iter().map(|it| it.respell(root, spell)).collect();
            Box::new(Trace::new(trace.tree.respell(root, spell), depths, simulation))
        });
        report
    }
}
