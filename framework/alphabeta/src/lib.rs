//! Alpha-beta search for any game that implements [`Tactics`].
//!
//! It deepens one ply at a time, searches the principal variation with a full window and the rest
//! with a null one, remembers positions in a transposition table, and settles forcing moves before
//! it evaluates. All that it knows of a game comes from the game's hints.
//!
//! ```
//! use qipan_alphabeta::AlphaBeta;
//! use qipan_core::{Limits, Score};
//! use qipan_tictactoe::TicTacToe;
//!
//! let limits = Limits::default().depth(9);
//! let report = AlphaBeta::new(1).search(&TicTacToe::default(), &limits, &mut |_| {}).unwrap();
//! assert_eq!(report.score, Score::DRAW);
//! ```

mod deepening;
mod history;
mod picker;
mod quiescence;
mod search;
mod table;

use std::marker::PhantomData;

use qipan_core::{Limits, Report, Rng, Tactics};

use crate::history::History;
use crate::search::Search;
use crate::table::Table;

/// An alpha-beta searcher. What it learns in one search speeds up the next, so keep one for the
/// length of a game, and do not share it between games with different options.
pub struct AlphaBeta<G> {
    table: Table,
    history: History,
    rng: Rng,
    game: PhantomData<fn(&G)>,
}

impl<G: Tactics> AlphaBeta<G> {
    /// The size of the transposition table, in mebibytes, unless another is asked for.
    pub const USUAL_TABLE_MIB: usize = 16;

    /// A searcher that breaks ties between equal moves by `seed`. With the same seed and no limit
    /// on time, the same searches give the same results.
    pub fn new(seed: u64) -> Self {
        Self::with_table(seed, Self::USUAL_TABLE_MIB)
    }

    /// Like [`new`](Self::new), with a transposition table of `mebibytes`.
    pub fn with_table(seed: u64, mebibytes: usize) -> Self {
        AlphaBeta {
            table: Table::new(mebibytes),
            history: History::new(),
            rng: Rng::new(seed),
            game: PhantomData,
        }
    }

    /// Finds the best move, calling `progress` after each depth. However soon it is stopped, it
    /// returns a legal move, or `None` if there is none.
    pub fn search(
        &mut self,
        game: &G,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Option<Report<G::Move>> {
        self.table.age();
        Search::new(game, limits, &self.table, &mut self.history, self.rng.bits())
            .deepen(limits, progress)
    }
}
