//! The search of one node.
//!
//! Scores are for the side to move, and count any forced end from the root. Bounds are soft: a
//! score outside the window is still a true bound, and often a tighter one than the window's.

use qipan_core::{Budget, Limits, Rng, Score, Side, Tactics, Tuning, Verdict, scramble};

use crate::history::History;
use crate::moves::Best;
use crate::picker::Scored;
use crate::proof::Proofs;
use crate::switches::Switches;
use crate::table::{Bound, Entry, Table};
use crate::watch::{Recorder, why};

/// No line is searched further than this.
pub(crate) const MOST_PLIES: usize = 128;

/// The scores that matter: the side to move is sure of `alpha`, and the opponent will not allow
/// `beta` or more.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Window {
    pub(crate) alpha: Score,
    pub(crate) beta: Score,
}

impl Window {
    pub(crate) fn full() -> Window {
        Window { alpha: -Score::INFINITE, beta: Score::INFINITE }
    }

    /// The narrowest window, which only tells whether a score is above `alpha`.
    pub(crate) fn above(alpha: Score) -> Window {
        Window { alpha, beta: alpha + 1 }
    }

    /// The same window as the opponent sees it.
    pub(crate) fn flipped(self) -> Window {
        Window { alpha: -self.beta, beta: -self.alpha }
    }

    /// Whether the question is a forced end, which no estimate can answer.
    pub(crate) fn asks_for_proof(self) -> bool {
        self.alpha >= Score::DECISIVE || self.beta <= -Score::DECISIVE
    }

    /// Whether an exact score is wanted, as on the principal variation.
    pub(crate) fn is_wide(self) -> bool {
        self.alpha + 1 < self.beta
    }
}

/// What is known of a position before its moves are tried.
#[derive(Clone, Copy)]
pub(crate) struct Node<M> {
    pub(crate) window: Window,
    pub(crate) depth: i32,
    pub(crate) ply: usize,
    /// The best move of an earlier search.
    pub(crate) remembered: Option<M>,
    /// Whether that move is much better than all others.
    pub(crate) is_singular: bool,
    /// A move to leave out, in order to see how the others do.
    pub(crate) excluded: Option<M>,
    /// The best guess at the score, unless the side to move is under threat or nothing is pruned.
    pub(crate) estimate: Option<Score>,
    /// Whether the evaluation is higher than two plies ago.
    pub(crate) is_improving: bool,
}

/// What the search keeps for each ply of the line that it is on.
pub(crate) struct Frame<M> {
    /// The best line found from here.
    pub(crate) line: Vec<M>,
    /// Whether the score just returned from this ply rests on the moves that led to it.
    pub(crate) depends_on_path: bool,
    /// The side that, on the way here, went round a cycle that it would lose by keeping to.
    offender: Option<Side>,
    pub(crate) evaluation: Option<Score>,
    /// The history slot of the move being tried.
    pub(crate) slot: Option<usize>,
    /// Whether a pass is being tried.
    pub(crate) has_passed: bool,
    /// The last quiet move that refuted another at this ply.
    pub(crate) killer: Option<M>,
    pub(crate) buffer: Vec<Scored<M>>,
}

/// One thread's search of one position, on its own copy of the game.
pub(crate) struct Search<'a, G: Tactics> {
    pub(crate) game: G,
    pub(crate) tuning: Tuning,
    pub(crate) switches: Switches,
    pub(crate) is_selective: bool,
    /// Whether it only fills the table for another thread, so that nobody reads its lines.
    pub(crate) is_helper: bool,
    pub(crate) budget: Budget,
    pub(crate) rng: Rng,
    pub(crate) frames: Vec<Frame<G::Move>>,
    pub(crate) root_depth: i32,
    /// The score behind the latest report, as the search had it.
    pub(crate) last_score: Score,
    /// The best move of the depth before, which the root tries first.
    pub(crate) root_move: Option<G::Move>,
    /// The score of the root's best line, kept for when the search is cut short.
    pub(crate) root_score: Score,
    /// Moves that the root may not play.
    pub(crate) banned: Vec<G::Move>,
    /// Counts the places where the search guessed instead of looking further. A subtree that
    /// adds none is solved.
    pub(crate) guesses: u64,
    pub(crate) proofs: Proofs,
    pub(crate) history: &'a mut History,
    pub(crate) table: &'a Table,
    pub(crate) recorder: Option<Box<Recorder<G::Move>>>,
}

impl<'a, G: Tactics> Search<'a, G> {
    pub(crate) fn new(
        game: G,
        tuning: Tuning,
        switches: Switches,
        limits: &Limits,
        table: &'a Table,
        history: &'a mut History,
        seed: u64,
    ) -> Self {
        let frame = |_| Frame {
            line: Vec::new(),
            depends_on_path: false,
            offender: None,
            evaluation: None,
            slot: None,
            has_passed: false,
            killer: None,
            buffer: Vec::new(),
        };
        Search {
            game,
            tuning,
            switches,
            is_selective: tuning.is_selective(),
            is_helper: false,
            budget: Budget::start(limits),
            rng: Rng::new(seed),
            frames: (0..=MOST_PLIES).map(frame).collect(),
            root_depth: 0,
            last_score: Score::DRAW,
            root_move: None,
            root_score: Score::DRAW,
            banned: Vec::new(),
            guesses: 0,
            proofs: Proofs::default(),
            history,
            table,
            recorder: limits.watch.map(|watch| Box::new(Recorder::new(watch))),
        }
    }

    /// The score of the current position, `ply` moves from the root, looking `depth` plies on.
    /// Once the budget is spent the result means nothing.
    pub(crate) fn node(&mut self, window: Window, depth: i32, ply: usize) -> Score {
        if depth <= 0 {
            return self.quiesce(window, 0, ply);
        }
        if let Some(score) = self.enter(window, ply) {
            return score;
        }
        let entry = self.probe(ply);
        if let Some(proof) = entry.filter(|entry| entry.is_proof() && ply > 0) {
            return self.shortcut(ply, proof.score, &why::PROVED);
        }
        if let Some(score) = entry.and_then(|entry| self.recall(entry, window, depth, ply)) {
            return self.shortcut(ply, score, &why::TABLE);
        }
        // The root goes on to look for the move, which the table now leads it to.
        if let Some(win) = self.prove(window, depth, ply).filter(|_| ply > 0) {
            return self.shortcut(ply, win, &why::PROVED);
        }
        let remembered =
            self.root_move.filter(|_| ply == 0).or_else(|| self.game.unpack(entry?.best?));
        let mut node = Node {
            window,
            depth,
            ply,
            remembered,
            is_singular: false,
            excluded: None,
            estimate: None,
            is_improving: false,
        };
        let guesses_before = self.guesses;
        self.size_up(&mut node, entry);
        if let Some(score) = self.prune_node(&node) {
            return score;
        }
        node.is_singular = self.is_singular(&node, entry);

        let best = self.try_moves(&node);
        self.frames[ply].depends_on_path = best.depends_on_path;
        if !self.budget.is_spent() && (ply > 0 || self.banned.is_empty()) {
            self.remember(
                &Best { mv: best.mv.or(remembered), ..best },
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
        self.frames[ply].line.clear();
        self.frames[ply].depends_on_path = false;
        if ply == 0 {
            return None;
        }
        let is_enough = |verdict: &Verdict| {
            verdict.ends_line(ply) && !(verdict.is_provisional() && window.asks_for_proof())
        };
        let verdict = self.game.verdict();
        if let Some(verdict) = verdict.filter(is_enough) {
            self.frames[ply].depends_on_path = verdict.depends_on_path;
            return Some(self.shortcut(ply, verdict.score.delayed(ply as i32), &why::DECIDED));
        }
        let loser = verdict
            .filter(|it| it.is_provisional() && !it.ends_line(ply))
            .map(|it| if it.score < Score::DRAW { self.game.turn() } else { !self.game.turn() });
        self.frames[ply].offender = self.frames[ply - 1].offender.or(loser);
        // With a nearer end already in hand, nothing found from here can matter.
        let fastest = Score::win_in(ply as u32);
        if window.alpha >= fastest {
            Some(fastest)
        } else if window.beta <= -fastest {
            Some(-fastest)
        } else {
            (ply == MOST_PLIES).then(|| self.evaluate(ply))
        }
    }

    /// Horizon effect: a round of perpetual threats gains nothing, but puts bad news off past the
    /// depth limit. So estimates after one count against the offender. Draws and forced ends stand.
    #[inline]
    pub(crate) fn evaluate(&mut self, ply: usize) -> Score {
        self.guesses += 1;
        let score = self.game.evaluate().unwrap_or(Score::DRAW);
        let Some(offender) = self.frames[ply].offender else { return score };
        let sign = if offender == self.game.turn() { -1 } else { 1 };
        Score::new(score.points() + sign * self.tuning.score_scale / 2)
    }

    /// The score of a position that turned out to have no legal move.
    pub(crate) fn ended(&self, ply: usize) -> Score {
        let outcome = self.game.outcome();
        outcome
            .map_or(Score::DRAW, |it| Verdict::of(&it, self.game.turn()).score.delayed(ply as i32))
    }

    /// Estimates that count against an offender are kept apart from the position's own.
    #[inline]
    fn key(&self, ply: usize) -> Option<u64> {
        let key = self.game.key().filter(|_| self.switches.table)?;
        Some(self.frames[ply].offender.map_or(key, |side| scramble(key ^ side.index() as u64)))
    }

    /// What the table has on the current position, with any forced end counted from the root.
    #[inline]
    pub(crate) fn probe(&self, ply: usize) -> Option<Entry> {
        let entry = self.table.probe_for(self.key(ply)?, &self.game)?;
        Some(Entry { score: entry.score.delayed(ply as i32), ..entry })
    }

    /// The stored score, if it answers this search. The principal variation is always searched
    /// afresh, so that its line is whole and its repetitions are seen.
    fn recall(&mut self, entry: Entry, window: Window, depth: i32, ply: usize) -> Option<Score> {
        // A deeper result is a better one, but it is not what plain negamax would say.
        let fits = match i32::from(entry.depth).cmp(&depth) {
            std::cmp::Ordering::Less => entry.solved,
            std::cmp::Ordering::Equal => true,
            std::cmp::Ordering::Greater => self.is_selective,
        };
        let is_principal = if self.switches.pruning { window.is_wide() } else { ply == 0 };
        if is_principal || !fits || !entry.settles(window.alpha, window.beta) {
            return None;
        }
        self.guesses += u64::from(!entry.solved);
        Some(entry.score)
    }

    fn remember(&self, best: &Best<G::Move>, node: &Node<G::Move>, solved: bool) {
        let Some(key) = self.key(node.ply) else { return };
        let bound = Bound::of(best.score, node.window.alpha, node.window.beta);
        let entry = Entry {
            best: best.mv.map(|mv| self.game.pack(mv)),
            score: best.score.delayed(-(node.ply as i32)),
            bound: if best.depends_on_path { Bound::Unknown } else { bound },
            depth: node.depth as u8,
            solved,
        };
        self.table.store(key, entry);
    }

    /// Runs `search` on the position after `mv`, and returns its score for the side that moved.
    /// The window and the score change sides only if the turn does.
    #[inline]
    pub(crate) fn after(
        &mut self,
        mv: G::Move,
        window: Window,
        search: impl FnOnce(&mut Self, Window) -> Score,
    ) -> Score {
        let mover = self.game.turn();
        let undo = self.game.apply(mv);
        let score = self.for_side(mover, window, search);
        self.game.undo(mv, undo);
        score
    }

    /// Runs `search` on the current position, with the window and the score both those of `side`.
    #[inline]
    pub(crate) fn for_side(
        &mut self,
        side: Side,
        window: Window,
        search: impl FnOnce(&mut Self, Window) -> Score,
    ) -> Score {
        let is_its_turn = self.game.turn() == side;
        let score = search(self, if is_its_turn { window } else { window.flipped() });
        if is_its_turn { score } else { -score }
    }

    /// Makes `mv`, and the line just found after it, the best line of `ply`.
    #[inline]
    pub(crate) fn extend_line(&mut self, mv: G::Move, score: Score, ply: usize) {
        let [frame, next, ..] = &mut self.frames[ply..] else {
            unreachable!("the last ply makes no move")
        };
        frame.line.clear();
        frame.line.push(mv);
        frame.line.extend_from_slice(&next.line);
        if ply == 0 {
            self.root_score = score;
        }
    }
}
