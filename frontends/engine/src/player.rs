//! The player behind a protocol, kept from move to move.

use std::time::{Duration, Instant};

use qipan_core::{Limits, Report, Text};
use qipan_players::PlayerSpec;
use qipan_session::{PlayerCache, Position, Seat, Thinker};

pub(crate) const USUAL_HASH_MIB: u64 = 16;
pub(crate) const MOST_HASH_MIB: u64 = qipan_players::MOST_MEMORY_MIB as u64;
pub(crate) const MOST_THREADS: u64 = qipan_players::MOST_THREADS as u64;
/// Monte Carlo tree search would take very long to reach a depth, so that limits its work too.
const SIMULATIONS_PER_PLY: u64 = 1_000;
/// "At once" still allows enough to see a loss in one coming.
const LEAST_TIME: Duration = Duration::from_millis(2);

/// What the interface lets the search use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Resources {
    pub(crate) threads: u64,
    pub(crate) hash_mib: u64,
}

impl Default for Resources {
    fn default() -> Resources {
        Resources { threads: 1, hash_mib: USUAL_HASH_MIB }
    }
}

pub(crate) struct EnginePlayer {
    chosen: Option<PlayerSpec>,
    seed: u64,
    /// A game with its usual search, since it takes reading its weights to know that.
    usual: Option<(String, &'static str)>,
    thinker: PlayerCache<Box<dyn Thinker>>,
}

impl EnginePlayer {
    pub(crate) fn new(chosen: Option<PlayerSpec>, seed: u64) -> EnginePlayer {
        EnginePlayer { chosen, seed, usual: None, thinker: PlayerCache::new(1) }
    }

    pub(crate) fn forget(&mut self) {
        (self.usual, self.thinker) = (None, PlayerCache::new(1));
    }

    /// Sets up memory and the game's own tables now, so that the first move does not pay for them.
    pub(crate) fn get_ready(
        &mut self,
        position: &dyn Position,
        resources: Resources,
    ) -> Result<&mut dyn Thinker, Text> {
        let seat = Seat::new(position.spec(), None, self.spec(position, resources), self.seed);
        let thinker = self.thinker.get(&seat, || {
            let mut thinker = position.thinker(&seat.player, seat.seed)?;
            thinker.think(position, &Limits::default().nodes(100), &mut |_| {});
            Ok::<_, Text>(thinker)
        });
        Ok(&mut **thinker?)
    }

    /// `None` if there is no move. Any setting up that is left comes out of the time.
    pub(crate) fn think(
        &mut self,
        position: &dyn Position,
        resources: Resources,
        mut limits: Limits,
        progress: &mut dyn FnMut(Report<String>),
    ) -> Result<Option<Report<String>>, Text> {
        let started = Instant::now();
        let is_simulated = self.chosen.is_none() && self.usual_search(position) == "mcts";
        if is_simulated && limits.time.is_none() && limits.clock.is_none() {
            limits.nodes =
                limits.nodes.or(limits.depth.map(|it| SIMULATIONS_PER_PLY * u64::from(it)));
        }
        let thinker = self.get_ready(position, resources)?;
        let spent = started.elapsed();
        limits.time = limits.time.map(|time| time.saturating_sub(spent).max(LEAST_TIME));
        limits.clock.iter_mut().for_each(|it| it.remaining = it.remaining.saturating_sub(spent));
        if limits.clock.take_if(|clock| clock.usual_share().is_zero()).is_some() {
            limits.time = Some(LEAST_TIME);
        }
        thinker.try_think(position, &limits, progress)
    }

    fn usual_search(&mut self, position: &dyn Position) -> &'static str {
        let game = position.spec().to_string();
        self.usual.take_if(|usual| usual.0 != game);
        self.usual.get_or_insert_with(|| (game, position.usual_search())).1
    }

    fn spec(
        &mut self,
        position: &dyn Position,
        Resources { threads, hash_mib }: Resources,
    ) -> PlayerSpec {
        let (threads, hash) = (threads.clamp(1, MOST_THREADS), hash_mib.clamp(1, MOST_HASH_MIB));
        self.chosen.clone().unwrap_or_else(|| {
            let search = self.usual_search(position);
            let memory = if search == "mcts" { "memory" } else { "hash" };
            format!("{search}:threads={threads},{memory}={hash}")
                .parse()
                .expect("both are in range")
        })
    }
}
