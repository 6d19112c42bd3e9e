//! Alpha-beta search for any game that implements [`Tactics`].
//!
//! It deepens one ply at a time, searches the principal variation with a full window and the rest
//! with a null one, remembers positions in a transposition table, and settles forcing moves before
//! it evaluates. All that it knows of a game comes from the game's hints, and it prunes or reduces
//! only as far as the game's [`Tuning`] allows.
//!
//! ```
//! use qipan_alphabeta::{AlphaBeta, Settings};
//! use qipan_core::{Limits, Score};
//! use qipan_tictactoe::TicTacToe;
//!
//! let limits = Limits::default().depth(9);
//! let mut searcher = AlphaBeta::new(1, Settings::default());
//! let report = searcher.search(&TicTacToe::default(), &limits, &mut |_| {}).unwrap();
//! assert_eq!(report.score, Score::DRAW);
//! ```

mod deepening;
mod history;
mod moves;
mod picker;
mod proof;
mod quiescence;
mod search;
mod selection;
mod switches;
mod table;
mod watch;

use std::collections::TryReserveError;
use std::marker::PhantomData;

use qipan_core::{Limits, Report, Rng, Stop, Tactics, Tuning};

use crate::history::History;
use crate::search::Search;
pub use crate::switches::Switches;
use crate::table::Table;

/// The adjustable parts of the search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// The size of the transposition table, in mebibytes.
    pub table_mib: usize,
    /// How many threads search. With more than one, results do not repeat exactly.
    pub threads: usize,
    /// Numbers to use in place of the game's own.
    pub tuning: Option<Tuning>,
    /// The parts of the search that are in use.
    pub switches: Switches,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { table_mib: 16, threads: 1, tuning: None, switches: Switches::default() }
    }
}

/// An alpha-beta searcher. What it learns in one search speeds up the next, so keep one for the
/// length of a game, and do not share it between games with different options.
pub struct AlphaBeta<G> {
    tuning: Option<Tuning>,
    switches: Switches,
    table: Table,
    /// One for each thread.
    histories: Vec<History>,
    rng: Rng,
    game: PhantomData<fn(&G)>,
}

impl<G: Tactics> AlphaBeta<G> {
    /// A searcher that breaks ties between equal moves by `seed`. With the same seed and no limit
    /// on time, the same searches give the same results.
    ///
    /// Its first search sets up the table, and aborts the program if there is no memory for that.
    pub fn new(seed: u64, settings: Settings) -> Self {
        let histories = (0..settings.threads.max(1)).map(|_| History::new()).collect();
        Self::with_memory(seed, settings, Table::new(settings.table_mib), histories)
    }

    /// The same as [`new`](Self::new), but it sets up the table at once, or says that it cannot.
    pub fn try_new(seed: u64, settings: Settings) -> Result<Self, TryReserveError> {
        let histories = (0..settings.threads.max(1)).map(|_| History::try_new());
        let histories = histories.collect::<Result<_, _>>()?;
        Ok(Self::with_memory(seed, settings, Table::try_new(settings.table_mib)?, histories))
    }

    fn with_memory(seed: u64, settings: Settings, table: Table, histories: Vec<History>) -> Self {
        let Settings { tuning, switches, .. } = settings;
        AlphaBeta { tuning, switches, table, histories, rng: Rng::new(seed), game: PhantomData }
    }

    /// Finds the best move, calling `progress` after each depth. However soon it is stopped, it
    /// returns a legal move, or `None` if there is none that is not banned.
    ///
    /// Further threads search the same position, and help only by filling the shared table. Their
    /// histories differ, so they soon look at different moves first.
    pub fn search(
        &mut self,
        game: &G,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Option<Report<G::Move>> {
        self.table.age();
        let (switches, table) = (self.switches, &self.table);
        let tuning = switches.restrict(self.tuning.unwrap_or_else(|| game.tuning()));
        let limits = &limits.shared_by(self.histories.len());
        let (history, others) = self.histories.split_first_mut()?;
        let main =
            Search::new(game.clone(), tuning, switches, limits, table, history, self.rng.bits());
        if others.is_empty() {
            return main.deepen(limits, progress);
        }
        let mut until_told = limits.clone();
        (until_told.stop, until_told.move_only, until_told.watch) = (Stop::default(), false, None);
        std::thread::scope(|scope| {
            let helpers = others.iter_mut().map(|history| {
                let mut helper = Search::new(
                    game.clone(),
                    tuning,
                    switches,
                    &until_told,
                    table,
                    history,
                    self.rng.bits(),
                );
                helper.is_helper = true;
                scope.spawn(|| helper.deepen(&until_told, &mut |_| {}))
            });
            let helpers: Vec<_> = helpers.collect();
            let report = main.deepen(limits, progress);
            until_told.stop.request();
            let helped = helpers.into_iter().filter_map(|helper| {
                helper.join().unwrap_or_else(|it| std::panic::resume_unwind(it))
            });
            helped.fold(report, |report, helped| {
                let mut report = report?;
                report.nodes += helped.nodes;
                Some(report)
            })
        })
    }
}
