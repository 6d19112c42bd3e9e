//! Monte Carlo tree search (MCTS) for any game that implements [`Tactics`].
//!
//! Each simulation walks down the tree by a rule that balances what has paid against what is
//! untried, adds to the tree, estimates the position that it reached, and credits the moves on its
//! way. It needs no evaluation, so it plays a new game from the rules alone.
//!
//! ```
//! use qipan_core::{Game, Limits, Playable, Score};
//! use qipan_mcts::{Mcts, Settings};
//! use qipan_tictactoe::TicTacToe;
//!
//! let mut game = TicTacToe::default();
//! for text in ["b2", "b1"] {
//!     game.apply(game.read_move(text)?);
//! }
//! let limits = Limits::default().nodes(10_000);
//! let report = Mcts::new(1, Settings::default()).search(&game, &limits, &mut |_| {}).unwrap();
//! assert!(report.score.is_win());
//! # Ok::<(), qipan_core::Text>(())
//! ```

mod expansion;
mod mast;
mod parallel;
mod playout;
mod points;
mod reuse;
mod search;
mod selection;
mod settings;
mod simulator;
mod solver;
mod tree;
mod watch;

use std::collections::TryReserveError;

use qipan_core::{Budget, Limits, Report, Rng, Tactics};

use crate::search::TreeSearch;
pub use crate::settings::{Settings, Style};
use crate::simulator::Simulator;
use crate::tree::{ROOT, Tree};

/// A Monte Carlo tree searcher. It keeps what is still of use from one search to the next.
#[doc(alias("UCT", "Monte Carlo"))]
pub struct Mcts<G: Tactics> {
    settings: Settings,
    rng: Rng,
    tree: Tree<G::Move>,
    /// The position at the root of the tree, if the tree may be used again.
    root: Option<Box<G>>,
}

impl<G: Tactics> Mcts<G> {
    /// A searcher whose chance comes from `seed`. With the same seed and no limit on time, the
    /// same searches give the same results.
    ///
    /// Its tree takes memory as it grows, and aborts the program if there is none.
    pub fn new(seed: u64, settings: Settings) -> Self {
        let tree = Tree::new(settings.memory_mib << 20);
        Mcts { settings, rng: Rng::new(seed), tree, root: None }
    }

    /// The same as [`new`](Self::new), but it reserves the tree's memory at once, or says that it
    /// cannot.
    pub fn try_new(seed: u64, settings: Settings) -> Result<Self, TryReserveError> {
        let mut searcher = Self::new(seed, settings);
        searcher.tree.reserve()?;
        Ok(searcher)
    }

    /// Finds the best move, calling `progress` now and then. A limit on depth is reached when
    /// the most visited line is that long. However soon it is stopped, it returns a legal move, or
    /// `None` if there is none that is not banned.
    pub fn search(
        &mut self,
        game: &G,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Option<Report<G::Move>> {
        self.search_wrapped(game, game, limits, progress)
    }

    /// The same, searching `wrapped`, a wrapper of `game`. A program that always searches one wrapper
    /// has the search compiled only once.
    #[doc(hidden)]
    pub fn search_wrapped<W: Tactics<Move = G::Move>>(
        &mut self,
        game: &G,
        wrapped: &W,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Option<Report<G::Move>> {
        let budget = Budget::start(limits);
        let may_reuse = limits.banned.is_empty() && self.settings.style == Style::Guided;
        let old_root = self.root.take().filter(|_| may_reuse);
        match old_root.and_then(|mut old| self.tree.find(ROOT, &mut *old, game, 0)) {
            Some(node) => {
                self.tree.keep_only(node, game.turn());
                self.tree.cut_at_ends(ROOT, &mut game.clone());
            }
            None => self.tree.clear(),
        }
        self.root = may_reuse.then(|| Box::new(game.clone()));

        let mut simulator = || Simulator::new(wrapped.clone(), self.settings, self.rng.bits());
        let search = TreeSearch::new(simulator(), limits, budget, &mut self.tree)?;
        let is_stepped = limits.watch.is_some_and(|watch| watch.in_the_act);
        Some(match self.settings.threads {
            // WebAssembly cannot start threads.
            2.. if !is_stepped && !cfg!(target_family = "wasm") => search.run_in_parallel(
                (0..self.settings.threads).map(|_| simulator()).collect(),
                progress,
            ),
            _ => search.run(progress),
        })
    }
}
