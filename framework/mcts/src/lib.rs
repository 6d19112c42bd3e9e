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
mod reuse;
mod search;
mod selection;
mod tree;
mod watch;

use qipan_core::{Limits, Report, Rng, Stop, Tactics, Tuning};

use crate::search::Search;
use crate::tree::{ROOT, Tree};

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
    /// How many threads search, each on a tree of its own. With more than one, results do not
    /// repeat exactly.
    pub threads: usize,
    /// Numbers to use in place of the game's own.
    pub tuning: Option<Tuning>,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            style: Style::Guided,
            exploration: 1.41,
            playout_cap: None,
            memory_mib: 64,
            threads: 1,
            tuning: None,
        }
    }
}

/// A Monte Carlo tree searcher. It keeps what is still of use from one search to the next.
pub struct Mcts<G: Tactics> {
    settings: Settings,
    /// One for each thread.
    growers: Vec<Grower<G>>,
}

/// One thread's share. The alignment keeps two threads from writing to one cache line.
#[repr(align(128))]
struct Grower<G: Tactics> {
    rng: Rng,
    tree: Tree<G::Move>,
    /// The position at the root of the tree, if the tree may be used again.
    root: Option<G>,
}

impl<G: Tactics> Grower<G> {
    fn search(
        &mut self,
        game: G,
        settings: Settings,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Option<Report<G::Move>> {
        let budget = qipan_core::Budget::start(limits);
        let may_reuse = limits.banned.is_empty() && settings.style == Style::Guided;
        match self
            .root
            .take()
            .filter(|_| may_reuse)
            .and_then(|mut old| self.tree.find(ROOT, &mut old, &game, 0))
        {
            Some(node) => self.tree.keep_only(node, game.turn()),
            None => self.tree.clear(),
        }
        self.root = may_reuse.then(|| game.clone());
        Some(
            Search::new(game, limits, budget, settings, &mut self.tree, &mut self.rng)?
                .run(limits, progress),
        )
    }
}

impl<G: Tactics> Mcts<G> {
    /// A searcher whose chance comes from `seed`. With the same seed and no limit on time, the
    /// same searches give the same results.
    pub fn new(seed: u64, settings: Settings) -> Self {
        let (threads, mut seeds) = (settings.threads.max(1), Rng::new(seed));
        let grower = |_| Grower {
            rng: Rng::new(seeds.bits()),
            tree: Tree::new((settings.memory_mib << 20) / threads),
            root: None,
        };
        Mcts { settings, growers: (0..threads).map(grower).collect() }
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
        let (settings, limits) = (self.settings, &limits.shared_by(self.growers.len()));
        let (main, others) = self.growers.split_first_mut()?;
        if others.is_empty() {
            return main.search(game.clone(), settings, limits, progress);
        }
        let mut until_told = limits.clone();
        (until_told.stop, until_told.watch) = (Stop::default(), None);
        let reports: Vec<Report<G::Move>> = std::thread::scope(|scope| {
            let helpers = others.iter_mut().map(|helper| {
                let (game, limits) = (game.clone(), &until_told);
                scope.spawn(move || helper.search(game, settings, limits, &mut |_| {}))
            });
            let helpers: Vec<_> = helpers.collect();
            let report = main.search(game.clone(), settings, limits, progress);
            until_told.stop.request();
            let helped = helpers
                .into_iter()
                .map(|helper| helper.join().unwrap_or_else(|it| std::panic::resume_unwind(it)));
            std::iter::once(report).chain(helped).collect::<Option<_>>()
        })?;
        self.vote(reports)
    }

    /// A proof settles the matter. Otherwise the move with the most visits in all trees wins.
    fn vote(&self, mut reports: Vec<Report<G::Move>>) -> Option<Report<G::Move>> {
        let trace = reports[0].trace.take();
        let nodes = reports.iter().map(|report| report.nodes).sum();
        let visits = |mv: G::Move| {
            let moves = self.growers.iter().flat_map(|grower| grower.tree.children(ROOT));
            let moves: Vec<_> = moves.filter(|child| child.mv == mv).collect();
            let is_lost =
                moves.iter().any(|child| child.proof().is_some_and(qipan_core::Score::is_loss));
            (!is_lost, moves.iter().map(|child| u64::from(child.visits)).sum::<u64>())
        };
        let mut best = reports
            .into_iter()
            .max_by_key(|it| (it.score.is_forced().then_some(it.score), visits(*it.best())))?;
        (best.nodes, best.trace) = (nodes, trace);
        Some(best)
    }
}
