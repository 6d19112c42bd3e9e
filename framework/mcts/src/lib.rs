//! Monte Carlo tree search for any game that implements [`Tactics`].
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

mod estimate;
mod expansion;
mod proof;
mod search;
mod selection;
mod tree;

use qipan_core::{Limits, Report, Rng, Tactics};

use crate::search::Search;
use crate::tree::Tree;

/// How much a search makes of the game's hints.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    /// Tries the game's candidates by their scores, settles forcing moves before it evaluates, and
    /// proves wins and losses.
    #[default]
    Guided,
    /// Plain UCT: every legal move, uniformly random playouts, no proofs.
    Textbook,
}

/// The adjustable parts of the search.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// Guided or textbook.
    pub style: Style,
    /// The weight of trying what is uncertain against repeating what has paid.
    pub exploration: f32,
    /// The plies after which a playout is cut off and evaluated. `None` leaves a guided search to
    /// the game's tuning, and lets a textbook one play to the end.
    pub playout_cap: Option<u32>,
    /// The most memory for the tree, in mebibytes. A full tree stops growing, and the search goes
    /// on refining it.
    pub memory_mib: usize,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { style: Style::Guided, exploration: 1.41, playout_cap: None, memory_mib: 64 }
    }
}

/// A Monte Carlo tree searcher.
pub struct Mcts<G: Tactics> {
    settings: Settings,
    rng: Rng,
    tree: Tree<G::Move>,
}

impl<G: Tactics> Mcts<G> {
    /// A searcher whose chance comes from `seed`. With the same seed and no limit on time, the
    /// same searches give the same results.
    pub fn new(seed: u64, settings: Settings) -> Self {
        Mcts { settings, rng: Rng::new(seed), tree: Tree::new(settings.memory_mib) }
    }

    /// Finds the best move, calling `progress` now and then. A limit on depth is reached when
    /// the most visited line is that long. However soon it is stopped, it returns a legal move, or
    /// `None` if there is none.
    pub fn search(
        &mut self,
        game: &G,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Option<Report<G::Move>> {
        Some(
            Search::new(game, limits, self.settings, &mut self.tree, &mut self.rng)?
                .run(limits, progress),
        )
    }
}
