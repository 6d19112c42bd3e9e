//! What one thread of the search keeps: its game, its stack of plies and its tables.
//!
//! The steps of the search are methods of [`SearchThread`], each in the file of its technique.

use qipan_core::{
    Budget, Coverage, HISTORY_SLOTS, Limits, Rng, Score, Side, Tactics, Tuning, Verdict,
};

use crate::history::History;
use crate::proof_table::ProofTable;
use crate::recorder::Recorder;
use crate::switches::Switches;
use crate::transposition::TranspositionTable;
use crate::window::Window;

/// No line is searched further than this.
pub(crate) const MOST_PLIES: usize = 128;

/// What is known of a position before its moves are tried.
#[derive(Clone, Copy)]
pub(crate) struct Node<M> {
    pub(crate) window: Window,
    pub(crate) depth: i32,
    pub(crate) ply: usize,
    /// What the transposition table knows it by.
    pub(crate) key: Option<u64>,
    /// The best move that the transposition table has.
    pub(crate) tt_move: Option<M>,
    /// The plies by which that move is searched deeper, or less deep.
    pub(crate) extension: i32,
    /// Whether it is a cut node, where a move is expected to fail high.
    pub(crate) is_cut: bool,
    /// A move to leave out, in order to see how the others do.
    pub(crate) excluded: Option<M>,
    /// The game's evaluation, before any correction.
    pub(crate) raw_eval: Option<Score>,
    /// The best guess at the score, unless the side to move is under threat or nothing is pruned.
    pub(crate) estimate: Option<Score>,
    /// Whether the static evaluation is higher than two plies ago.
    pub(crate) is_improving: bool,
}

/// A move with the score that the move picker orders it by.
#[derive(Clone, Copy)]
pub(crate) struct ScoredMove<M> {
    pub(crate) mv: M,
    /// The game's score and the history's bonus together.
    pub(crate) score: i32,
    /// The game's part of that.
    pub(crate) by_game: i32,
    /// Whether the game has only said what its score is at most.
    pub(crate) is_bound: bool,
    pub(crate) was_searched: bool,
    pub(crate) is_forcing: bool,
    pub(crate) slot: Slot,
}

/// A move's history slot, if the game has them.
pub(crate) type Slot = Option<u16>;

impl<M> ScoredMove<M> {
    #[inline]
    pub(crate) fn new(mv: M, by_game: i32, slot: Option<usize>) -> Self {
        ScoredMove {
            mv,
            score: by_game,
            by_game,
            is_bound: false,
            slot: slot.map(|slot| (slot % HISTORY_SLOTS) as u16),
            was_searched: true,
            is_forcing: false,
        }
    }
}

/// The candidates of the position at one ply.
pub(crate) struct Candidates<M> {
    pub(crate) moves: Vec<M>,
    /// How many of them the game calls forcing. They come first.
    pub(crate) forcing: usize,
    /// `None` until they are listed.
    pub(crate) coverage: Option<Coverage>,
}

/// One ply of the search stack.
pub(crate) struct Frame<M> {
    /// The principal variation from here.
    pub(crate) pv: Vec<M>,
    /// Whether the score just returned from this ply rests on the moves that led to it.
    pub(crate) depends_on_path: bool,
    /// The side that, on the way here, went round a cycle that it would lose by keeping to.
    pub(crate) offender: Option<Side>,
    pub(crate) static_eval: Option<Score>,
    /// The side that makes the move being tried.
    pub(crate) turn: Side,
    /// The history slot of that move.
    pub(crate) slot: Slot,
    /// Whether that move is not a forcing one.
    pub(crate) is_quiet: bool,
    /// The beta cutoffs at this ply since the node two plies up began.
    pub(crate) cutoffs: u32,
    /// Whether the null move is being tried.
    pub(crate) is_null_move: bool,
    /// Killer move: the last quiet move that caused a beta cutoff at this ply.
    pub(crate) killer: Option<M>,
    pub(crate) buffer: Vec<ScoredMove<M>>,
    pub(crate) candidates: Candidates<M>,
}

/// One thread's search of one position, on its own copy of the game.
pub(crate) struct SearchThread<'a, G: Tactics> {
    pub(crate) game: G,
    pub(crate) tuning: Tuning,
    pub(crate) switches: Switches,
    pub(crate) is_selective: bool,
    pub(crate) has_policy: bool,
    /// Whether a node's candidates are listed all at once.
    pub(crate) lists_once: bool,
    /// Whether it is a helper of Lazy SMP, whose lines nobody reads.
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
    /// The nodes that each of the root's moves has had.
    pub(crate) efforts: Vec<(G::Move, u64)>,
    /// Moves that the root may not play.
    pub(crate) banned: Vec<G::Move>,
    /// Counts the places where the search guessed instead of looking further. A subtree that
    /// adds none is solved.
    pub(crate) guesses: u64,
    pub(crate) proofs: ProofTable,
    pub(crate) history: &'a mut History,
    pub(crate) table: &'a TranspositionTable,
    pub(crate) recorder: Option<Box<Recorder<G::Move>>>,
}

impl<'a, G: Tactics> SearchThread<'a, G> {
    pub(crate) fn new(
        game: G,
        tuning: Tuning,
        switches: Switches,
        limits: &Limits,
        table: &'a TranspositionTable,
        history: &'a mut History,
        seed: u64,
    ) -> Self {
        let frame = |_| Frame {
            pv: Vec::new(),
            depends_on_path: false,
            offender: None,
            static_eval: None,
            turn: Side::First,
            slot: None,
            is_quiet: false,
            cutoffs: 0,
            is_null_move: false,
            killer: None,
            buffer: Vec::new(),
            candidates: Candidates { moves: Vec::new(), forcing: 0, coverage: None },
        };
        SearchThread {
            has_policy: game.has_policy(),
            lists_once: game.has_policy(),
            game,
            tuning,
            switches,
            is_selective: tuning.is_selective(),
            is_helper: false,
            budget: Budget::start(limits),
            rng: Rng::new(seed),
            frames: (0..=MOST_PLIES + 1).map(frame).collect(),
            root_depth: 0,
            last_score: Score::DRAW,
            root_move: None,
            root_score: Score::DRAW,
            efforts: Vec::new(),
            banned: Vec::new(),
            guesses: 0,
            proofs: ProofTable::default(),
            history,
            table,
            recorder: limits.watch.map(|watch| Box::new(Recorder::new(watch))),
        }
    }

    /// The static evaluation.
    ///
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

    /// Makes `mv`, and the line just found after it, the principal variation of `ply`.
    #[inline]
    pub(crate) fn update_pv(&mut self, mv: G::Move, score: Score, ply: usize) {
        let [frame, next, ..] = &mut self.frames[ply..] else {
            unreachable!("the last ply makes no move")
        };
        frame.pv.clear();
        frame.pv.push(mv);
        frame.pv.extend_from_slice(&next.pv);
        if ply == 0 {
            self.root_score = score;
        }
    }
}
