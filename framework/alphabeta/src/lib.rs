//! Alpha-beta search for any game that implements [`Tactics`].
//!
//! It is principal variation search with iterative deepening, a transposition table and quiescence
//! search. All that it knows of a game comes from the game's hints, and it prunes or reduces only
//! as far as the game's [`Tuning`] allows.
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

mod candidates;
mod correction;
mod deepening;
mod dfpn;
mod extensions;
mod history;
mod lazy_smp;
mod moves;
mod ordering;
mod picker;
mod proof_table;
mod quiescence;
mod recorder;
mod search;
mod selectivity;
mod switches;
mod thread;
mod timing;
mod transposition;
mod watch;
mod window;

use std::collections::TryReserveError;
use std::marker::PhantomData;

use qipan_core::{Limits, Report, Rng, Stop, Tactics, Tuning};

use crate::history::History;
pub use crate::switches::Switches;
use crate::thread::SearchThread;
use crate::transposition::TranspositionTable;

/// The adjustable parts of the search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// The size of the transposition table, in mebibytes.
    #[doc(alias("hash", "transposition table"))]
    pub table_mib: usize,
    /// How many threads search, by Lazy SMP. With more than one, results do not repeat exactly.
    #[doc(alias = "Lazy SMP")]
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
#[doc(alias("negamax", "minimax", "PVS"))]
pub struct AlphaBeta<G> {
    tuning: Option<Tuning>,
    switches: Switches,
    table: TranspositionTable,
    /// One for each thread.
    histories: Vec<History>,
    /// Settled by the first search, since it decides what the table's moves mean.
    lists_once: Option<bool>,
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
        Self::with_memory(seed, settings, TranspositionTable::new(settings.table_mib), histories)
    }

    /// The same as [`new`](Self::new), but it sets up the table at once, or says that it cannot.
    pub fn try_new(seed: u64, settings: Settings) -> Result<Self, TryReserveError> {
        let histories = (0..settings.threads.max(1)).map(|_| History::try_new());
        let histories = histories.collect::<Result<_, _>>()?;
        Ok(Self::with_memory(
            seed,
            settings,
            TranspositionTable::try_new(settings.table_mib)?,
            histories,
        ))
    }

    fn with_memory(
        seed: u64,
        settings: Settings,
        table: TranspositionTable,
        histories: Vec<History>,
    ) -> Self {
        let Settings { tuning, switches, .. } = settings;
        let (lists_once, rng) = (None, Rng::new(seed));
        AlphaBeta { tuning, switches, table, histories, lists_once, rng, game: PhantomData }
    }

    /// Finds the best move, calling `progress` after each depth. However soon it is stopped, it
    /// returns a legal move, or `None` if there is none that is not banned.
    pub fn search(
        &mut self,
        game: &G,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Option<Report<G::Move>> {
        self.search_wrapped(game, limits, progress)
    }

    /// The same for a wrapper of the game. A program that always searches one wrapper has the search
    /// compiled only once.
    #[doc(hidden)]
    pub fn search_wrapped<W: Tactics<Move = G::Move>>(
        &mut self,
        game: &W,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Option<Report<G::Move>> {
        self.table.new_search();
        let (switches, table) = (self.switches, &self.table);
        let tuning = switches.restrict(self.tuning.unwrap_or_else(|| game.tuning()));
        let limits = &limits.shared_by(self.histories.len());
        let lists_once = *self.lists_once.get_or_insert_with(|| candidates::are_listed_once(game));
        let (history, others) = self.histories.split_first_mut()?;
        let mut main = SearchThread::new(
            game.clone(),
            tuning,
            switches,
            limits,
            table,
            history,
            self.rng.bits(),
        );
        main.lists_once |= lists_once;
        // WebAssembly cannot start threads.
        if others.is_empty() || cfg!(target_family = "wasm") {
            return main.iterative_deepening(limits, progress);
        }
        let mut until_told = limits.clone();
        (until_told.stop, until_told.move_only, until_told.watch) = (Stop::default(), false, None);
        let until_told = &until_told;
        let helpers = others.iter_mut().map(|history| -> lazy_smp::Helper {
            let (game, seed) = (game.clone(), self.rng.bits());
            let mut helper =
                SearchThread::new(game, tuning, switches, until_told, table, history, seed);
            helper.is_helper = true;
            helper.lists_once |= lists_once;
            Box::new(move || {
                helper.iterative_deepening(until_told, &mut |_| {}).map_or(0, |it| it.nodes)
            })
        });
        let (mut main, mut report) = (Some(main), None);
        let helped = lazy_smp::run(helpers.collect(), &mut || {
            report = main.take().and_then(|main| main.iterative_deepening(limits, progress));
            until_told.stop.request();
        });
        report.iter_mut().for_each(|report| report.nodes += helped);
        report
    }
}
