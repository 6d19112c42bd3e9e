//! The search of one node: fail-soft negamax with alpha-beta pruning.
//!
//! Scores are for the side to move, and count any forced end from the root. Fail-soft means that a
//! score outside the window is still a true bound, and often a tighter one than the window's.

use qipan_core::{Score, Tactics, Verdict, scramble};

use crate::moves::Best;
use crate::recorder::why;
use crate::thread::{MOST_PLIES, Node, SearchThread};
use crate::transposition::{Bound, Entry, PROOF_DEPTH};
use crate::window::Window;

impl<G: Tactics> SearchThread<'_, G> {
    /// The score of the current position, `ply` moves from the root, looking `depth` plies on.
    /// `is_cut` says whether it is expected to fail high. Once the budget is spent the result means
    /// nothing.
    pub(crate) fn negamax(
        &mut self,
        window: Window,
        depth: i32,
        ply: usize,
        is_cut: bool,
    ) -> Score {
        if depth <= 0 {
            return self.quiescence(window, 0, ply);
        }
        if let Some(score) = self.enter(window, ply) {
            return score;
        }
        let key = self.key(ply);
        let entry = key.and_then(|key| self.probe(key, ply));
        if let Some(proof) = entry.filter(|entry| entry.is_proof() && ply > 0) {
            return self.shortcut(ply, proof.score, &why::PROVED);
        }
        if let Some(score) = entry.and_then(|entry| self.tt_cutoff(entry, window, depth, ply)) {
            return self.shortcut(ply, score, &why::TABLE);
        }
        // The root goes on to look for the move, which the table now leads it to.
        if let Some(win) = self.prove(window, depth, ply).filter(|_| ply > 0) {
            return self.shortcut(ply, win, &why::PROVED);
        }
        let mut node = Node {
            window,
            depth,
            ply,
            key,
            tt_move: None,
            extension: 0,
            is_cut,
            excluded: None,
            raw_eval: None,
            estimate: None,
            is_improving: false,
        };
        let (guesses_before, packed) = (self.guesses, entry.and_then(|entry| entry.best));
        self.frames[ply + 2].cutoffs = 0;
        self.set_static_eval(&mut node, entry);
        self.credit_last_move(ply);
        node.depth -= self.internal_iterative_reduction(&node, packed.is_some());
        if let Some(score) = self.prune_node(&node) {
            return score;
        }
        // Not before now, since it may list the moves.
        node.tt_move = self.root_move.filter(|_| ply == 0).or_else(|| self.unpack(packed?, ply));
        if let Some(score) = self.singular_search(&mut node, entry) {
            return self.shortcut(ply, score, &why::MULTI_CUT);
        }

        let best = self.move_loop(&node);
        self.frames[ply].depends_on_path = best.depends_on_path;
        if !self.budget.is_spent() && (ply > 0 || self.banned.is_empty()) {
            self.update_corrections(&node, &best);
            self.store(
                &Best { mv: best.mv.or(node.tt_move), ..best },
                &node,
                self.guesses == guesses_before,
            );
        }
        best.score
    }

    /// Counts a node, and returns its score if that needs no search.
    #[inline]
    pub(crate) fn enter(&mut self, window: Window, ply: usize) -> Option<Score> {
        if self.budget.is_spent() {
            return Some(Score::DRAW);
        }
        self.budget.count_node();
        self.frames[ply].pv.clear();
        self.frames[ply].depends_on_path = false;
        self.frames[ply].candidates.coverage = None;
        if ply == 0 {
            return None;
        }
        let is_enough = |verdict: &Verdict| {
            verdict.ends_line(ply) && !(verdict.is_provisional() && window.asks_for_proof())
        };
        let is_asked =
            !(1..ply as i32).contains(&self.tuning.verdict_plies) || window.asks_for_proof();
        let verdict = if is_asked { self.game.verdict() } else { None };
        if let Some(verdict) = verdict.filter(is_enough) {
            self.frames[ply].depends_on_path = verdict.depends_on_path;
            return Some(self.shortcut(ply, verdict.score.delayed(ply as i32), &why::DECIDED));
        }
        let loser = verdict
            .filter(|it| it.is_provisional() && !it.ends_line(ply))
            .map(|it| if it.score < Score::DRAW { self.game.turn() } else { !self.game.turn() });
        self.frames[ply].offender = self.frames[ply - 1].offender.or(loser);
        // Mate distance pruning: with a nearer end in hand, nothing found from here can matter.
        let fastest = Score::win_in(ply as u32);
        if window.alpha >= fastest {
            Some(fastest)
        } else if window.beta <= -fastest {
            Some(-fastest)
        } else {
            (ply == MOST_PLIES).then(|| self.evaluate(ply))
        }
    }

    /// Estimates that count against an offender are kept apart from the position's own.
    #[inline]
    pub(crate) fn key(&self, ply: usize) -> Option<u64> {
        let key = self.game.key().filter(|_| self.switches.table)?;
        Some(self.frames[ply].offender.map_or(key, |side| scramble(key ^ side.index() as u64)))
    }

    /// What the table has on the current position, with any forced end counted from the root.
    #[inline]
    pub(crate) fn probe(&self, key: u64, ply: usize) -> Option<Entry> {
        let entry = self.table.probe_for(key, &self.game)?;
        Some(Entry { score: entry.score.delayed(ply as i32), ..entry })
    }

    /// Transposition table cutoff: the stored score, if it answers this search. A PV node is always
    /// searched afresh, so that its line is whole and its repetitions are seen.
    fn tt_cutoff(&mut self, entry: Entry, window: Window, depth: i32, ply: usize) -> Option<Score> {
        // A deeper result is a better one, but it is not what plain negamax would say.
        let fits = match i32::from(entry.depth).cmp(&depth) {
            std::cmp::Ordering::Less => entry.solved,
            std::cmp::Ordering::Equal => true,
            std::cmp::Ordering::Greater => self.is_selective,
        };
        let is_pv = if self.switches.pruning { window.is_pv() } else { ply == 0 };
        if is_pv || !fits || !entry.settles(window.alpha, window.beta) {
            return None;
        }
        self.guesses += u64::from(!entry.solved);
        Some(entry.score)
    }

    /// A score that depends on the path is stored with no bound, so that only its move is used.
    fn store(&mut self, best: &Best<G::Move>, node: &Node<G::Move>, solved: bool) {
        let Some(key) = node.key else { return };
        let bound = Bound::of(best.score, node.window.alpha, node.window.beta);
        let entry = Entry {
            best: best.mv.and_then(|mv| self.pack(mv, node.ply)),
            score: best.score.delayed(-(node.ply as i32)),
            bound: if best.depends_on_path { Bound::Unknown } else { bound },
            static_eval: node.raw_eval,
            depth: node.depth.min(PROOF_DEPTH as i32 - 1) as u8,
            solved,
        };
        self.table.store(key, entry);
    }
}
