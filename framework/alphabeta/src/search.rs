//! The search of one node.
//!
//! Scores are for the side to move, and count any forced end from the root. Bounds are soft: a
//! score outside the window is still a true bound, and often a tighter one than the window's.

use qipan_core::{Budget, Coverage, Limits, Rng, Score, Tactics, Tuning, Verdict};

use crate::history::{self, History};
use crate::picker::{Picker, Scored, Stage};
use crate::table::{Bound, Entry, Table};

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
    fn above(alpha: Score) -> Window {
        Window { alpha, beta: alpha + 1 }
    }

    /// Whether an exact score is wanted, as on the principal variation.
    pub(crate) fn is_wide(self) -> bool {
        self.alpha + 1 < self.beta
    }
}

/// What the search keeps for each ply of the line that it is on.
pub(crate) struct Frame<M> {
    /// The best line found from here.
    pub(crate) line: Vec<M>,
    /// Whether the score just returned from this ply rests on the moves that led to it.
    pub(crate) depends_on_path: bool,
    /// The last quiet move that refuted another at this ply.
    killer: Option<M>,
    pub(crate) buffer: Vec<Scored<M>>,
}

/// One search of one position, on its own copy of the game.
pub(crate) struct Search<'a, G: Tactics> {
    pub(crate) game: G,
    pub(crate) tuning: Tuning,
    pub(crate) budget: Budget,
    pub(crate) rng: Rng,
    pub(crate) frames: Vec<Frame<G::Move>>,
    /// The best move of the depth before, which the root tries first.
    pub(crate) root_move: Option<G::Move>,
    /// The score of the root's best line, kept for when the search is cut short.
    pub(crate) root_score: Score,
    /// Counts the places where the search guessed instead of looking further. A subtree that
    /// adds none is solved.
    pub(crate) guesses: u64,
    table: &'a Table,
    history: &'a mut History,
}

/// The best that a node has found so far.
struct Best<M> {
    score: Score,
    /// `None` until a move scores above alpha: among moves that fail low, none is known best.
    mv: Option<M>,
    depends_on_path: bool,
}

impl<'a, G: Tactics> Search<'a, G> {
    pub(crate) fn new(
        game: &G,
        limits: &Limits,
        table: &'a Table,
        history: &'a mut History,
        seed: u64,
    ) -> Self {
        let frame = |_| Frame {
            line: Vec::new(),
            depends_on_path: false,
            killer: None,
            buffer: Vec::new(),
        };
        Search {
            game: game.clone(),
            tuning: game.tuning(),
            budget: Budget::start(limits),
            rng: Rng::new(seed),
            frames: (0..=MOST_PLIES).map(frame).collect(),
            root_move: None,
            root_score: Score::DRAW,
            guesses: 0,
            table,
            history,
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
        let entry = self.game.key().and_then(|key| self.table.probe(key));
        if let Some(score) = entry.and_then(|entry| self.recall(entry, window, depth, ply)) {
            return score;
        }
        let remembered = entry.and_then(|entry| self.game.unpack(entry.best?));
        let remembered = self.root_move.filter(|_| ply == 0).or(remembered);

        let guesses_before = self.guesses;
        let best = self.try_moves(window, depth, ply, remembered);
        self.frames[ply].depends_on_path = best.depends_on_path;
        if !self.budget.is_spent() {
            let best = Best { mv: best.mv.or(remembered), ..best };
            self.remember(&best, window, depth, ply, self.guesses == guesses_before);
        }
        best.score
    }

    /// Counts a node, and returns its score if that needs no search.
    #[inline]
    pub(crate) fn enter(&mut self, window: Window, ply: usize) -> Option<Score> {
        self.budget.count_node();
        self.frames[ply].line.clear();
        self.frames[ply].depends_on_path = false;
        if ply == 0 {
            return None;
        }
        if let Some(verdict) = self.game.verdict() {
            self.frames[ply].depends_on_path = verdict.depends_on_path;
            return Some(verdict.score.delayed(ply as i32));
        }
        // With a nearer end already in hand, nothing found from here can matter.
        let fastest = Score::win_in(ply as u32);
        if window.alpha >= fastest {
            Some(fastest)
        } else if window.beta <= -fastest {
            Some(-fastest)
        } else {
            (ply == MOST_PLIES).then(|| self.evaluate())
        }
    }

    #[inline]
    pub(crate) fn evaluate(&mut self) -> Score {
        self.guesses += 1;
        self.game.evaluate().unwrap_or(Score::DRAW)
    }

    /// The score of a position that turned out to have no legal move.
    pub(crate) fn ended(&self, ply: usize) -> Score {
        let outcome = self.game.outcome();
        outcome
            .map_or(Score::DRAW, |it| Verdict::of(&it, self.game.turn()).score.delayed(ply as i32))
    }

    /// The stored score, if it answers this search. The principal variation is always searched
    /// afresh, so that its line is whole and its repetitions are seen.
    fn recall(&mut self, entry: Entry, window: Window, depth: i32, ply: usize) -> Option<Score> {
        let entry = Entry { score: entry.score.delayed(ply as i32), ..entry };
        // A deeper result is a better one, but it is not what plain negamax would say.
        let stored_depth = i32::from(entry.depth);
        let fits = stored_depth == depth || (entry.solved && stored_depth < depth);
        if window.is_wide() || !fits || !entry.settles(window.alpha, window.beta) {
            return None;
        }
        self.guesses += u64::from(!entry.solved);
        Some(entry.score)
    }

    fn remember(&self, best: &Best<G::Move>, window: Window, depth: i32, ply: usize, solved: bool) {
        let Some(key) = self.game.key() else { return };
        let bound = Bound::of(best.score, window.alpha, window.beta);
        let entry = Entry {
            best: best.mv.map(|mv| self.game.pack(mv)),
            score: best.score.delayed(-(ply as i32)),
            bound: if best.depends_on_path { Bound::Unknown } else { bound },
            depth: depth as u8,
            solved,
        };
        self.table.store(key, entry);
    }

    fn try_moves(
        &mut self,
        mut window: Window,
        depth: i32,
        ply: usize,
        remembered: Option<G::Move>,
    ) -> Best<G::Move> {
        let mut best = Best { score: -Score::INFINITE, mv: None, depends_on_path: false };
        let mut any_depends_on_path = false;
        let mut picker = Picker::new(self, ply, remembered, Stage::Quiet);
        while let Some(mv) = self.next_move(&mut picker, &mut best, window) {
            let score = self.try_move(mv, best.score == -Score::INFINITE, window, depth, ply);
            if self.budget.is_spent() {
                break;
            }
            let depends_on_path = self.frames[ply + 1].depends_on_path;
            any_depends_on_path |= depends_on_path;
            if score > best.score {
                best = Best { score, depends_on_path, ..best };
            }
            if score > window.alpha {
                (best.mv, window.alpha) = (Some(mv), score);
                self.extend_line(mv, score, ply);
            }
            if score >= window.beta {
                self.learn_from_cutoff(mv, &picker, depth, ply);
                break;
            }
        }
        picker.finish(self);
        if best.score == -Score::INFINITE {
            best.score = self.ended(ply);
        }
        // A loss rests on every defence, not only the longest.
        best.depends_on_path |= best.score.is_loss() && any_depends_on_path;
        best
    }

    /// The next candidate. Once those are used up, a forced loss stands only if no move was left
    /// out; the others are then searched too, unless "probably lost" is answer enough.
    fn next_move(
        &mut self,
        picker: &mut Picker<G::Move>,
        best: &mut Best<G::Move>,
        window: Window,
    ) -> Option<G::Move> {
        if let Some(mv) = picker.next(self) {
            return Some(mv);
        }
        let found_none = best.score == -Score::INFINITE;
        if !found_none && (picker.coverage == Coverage::Complete || picker.stage == Stage::Omitted)
        {
            return None;
        }
        if found_none || (best.score.is_loss() && window.alpha < -Score::DECISIVE) {
            return if picker.widen() { picker.next(self) } else { None };
        }
        self.guesses += 1;
        best.score = best.score.max(-Score::DECISIVE);
        None
    }

    /// Principal variation search: with good ordering the first move is the best, and showing
    /// that another is no better takes only the narrowest window.
    fn try_move(
        &mut self,
        mv: G::Move,
        is_first: bool,
        window: Window,
        depth: i32,
        ply: usize,
    ) -> Score {
        let search = |search: &mut Self, window| {
            search.after(mv, window, |it, window| it.node(window, depth - 1, ply + 1))
        };
        if !is_first && window.is_wide() {
            let score = search(self, Window::above(window.alpha));
            if score <= window.alpha || score >= window.beta || self.budget.is_spent() {
                return score;
            }
        }
        search(self, window)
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
        let keeps_turn = self.game.turn() == mover;
        let window =
            if keeps_turn { window } else { Window { alpha: -window.beta, beta: -window.alpha } };
        let score = search(self, window);
        self.game.undo(mv, undo);
        if keeps_turn { score } else { -score }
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

    /// How early to try a quiet move: the game's opinion, and this search's experience.
    #[inline]
    pub(crate) fn quiet_score(&mut self, mv: G::Move, ply: usize) -> i32 {
        if self.frames[ply].killer == Some(mv) {
            return i32::MAX;
        }
        let experience = self.game.history_slot(mv).map_or(0, |slot| self.history.get(slot));
        self.game.move_score(mv) + experience * self.tuning.history_weight / history::MOST
    }

    fn learn_from_cutoff(&mut self, mv: G::Move, picker: &Picker<G::Move>, depth: i32, ply: usize) {
        if picker.stage == Stage::Forcing {
            return;
        }
        if picker.stage == Stage::Quiet {
            self.frames[ply].killer = Some(mv);
        }
        let bonus = (depth * history::MOST / 64).min(history::MOST / 6);
        for (mv, bonus) in picker.failures().map(|failure| (failure, -bonus)).chain([(mv, bonus)]) {
            if let Some(slot) = self.game.history_slot(mv) {
                self.history.reward(slot, bonus);
            }
        }
    }
}
