use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use web_time::Instant;

use crate::{Clock, Game, MoveList, Watch};

/// When a search must stop: at the first limit that it reaches.
///
/// ```
/// use std::time::Duration;
/// use qipan_core::Limits;
///
/// let limits = Limits::default().depth(8).time(Duration::from_millis(50));
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Limits {
    /// The time allowed.
    pub time: Option<Duration>,
    /// The nodes allowed; for Monte Carlo tree search, the simulations.
    pub nodes: Option<u64>,
    /// The depth to reach, in plies.
    pub depth: Option<u32>,
    /// The mover's clock, of which the search takes a share.
    pub clock: Option<Clock>,
    /// A fake clock: each node counts as this much time, and real time as none, so that a search
    /// on a clock repeats exactly.
    #[doc(alias = "nodestime")]
    pub time_per_node: Option<Duration>,
    /// Moves that must not be chosen, by their places among the legal moves. MultiPV is one search
    /// for each line, with the first moves of the earlier lines banned.
    #[doc(alias("MultiPV", "searchmoves"))]
    pub banned: Vec<usize>,
    /// Whether only the move matters, so that a search may answer as soon as that is settled.
    pub move_only: bool,
    /// Whether the game has only just begun, so that variety is worth more than the last few points.
    pub is_opening: bool,
    /// Asks for a trace of the search.
    pub watch: Option<Watch>,
    /// Lets another thread end the search.
    pub stop: Stop,
}

impl Limits {
    /// Sets the time allowed.
    #[must_use]
    pub fn time(self, time: Duration) -> Limits {
        Limits { time: Some(time), ..self }
    }

    /// Sets the nodes or simulations allowed.
    #[must_use]
    pub fn nodes(self, nodes: u64) -> Limits {
        Limits { nodes: Some(nodes), ..self }
    }

    /// Sets the depth to reach.
    #[must_use]
    pub fn depth(self, depth: u32) -> Limits {
        Limits { depth: Some(depth), ..self }
    }

    /// Adds the time, nodes and depth of `other`, keeping the tighter of each.
    #[must_use]
    pub fn and(self, other: &Limits) -> Limits {
        fn tighter<T: Ord>(one: Option<T>, other: Option<T>) -> Option<T> {
            one.into_iter().chain(other).min()
        }
        Limits {
            time: tighter(self.time, other.time),
            nodes: tighter(self.nodes, other.nodes),
            depth: tighter(self.depth, other.depth),
            ..self
        }
    }

    /// The legal moves of `game` that are not banned.
    pub fn choices<G: Game>(&self, game: &G) -> MoveList<G::Move> {
        let (mut moves, mut places) = (MoveList::legal(game), 0..);
        moves.retain(|_| places.next().is_some_and(|place| !self.banned.contains(&place)));
        moves
    }

    /// The limits for each of `parts` searches that run side by side and share the nodes.
    #[must_use]
    pub fn shared_by(&self, parts: usize) -> Limits {
        Limits { nodes: self.nodes.map(|nodes| nodes.div_ceil(parts as u64)), ..self.clone() }
    }

    /// The time allowed, cut to an ordinary move's share of any clock: one figure for a player
    /// that cannot be told both.
    pub fn move_time(&self) -> Option<Duration> {
        self.time.map(|time| self.clock.map_or(time, |clock| time.min(clock.usual_share())))
    }

    /// Whether time, nodes or depth is limited.
    pub fn is_bounded(&self) -> bool {
        self.time.is_some() || self.clock.is_some() || self.nodes.is_some() || self.depth.is_some()
    }
}

/// A request to stop, shared by all its clones.
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// Asks the search to answer with what it has.
    pub fn request(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether a stop has been asked for.
    #[inline]
    pub fn is_requested(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// What one running search has spent of its [`Limits`].
#[derive(Clone, Debug)]
pub struct Budget {
    limits: Limits,
    started: Instant,
    nodes: u64,
    next_look: u64,
    spent: bool,
}

impl Budget {
    /// Starts the clock.
    pub fn start(limits: &Limits) -> Budget {
        let by_clock =
            Limits { time: limits.clock.map(|clock| clock.largest_share()), ..Limits::default() };
        Budget {
            limits: limits.clone().and(&by_clock),
            started: Instant::now(),
            nodes: 0,
            next_look: 1,
            spent: false,
        }
    }

    /// Counts one node.
    #[inline]
    pub fn count_node(&mut self) {
        self.nodes += 1;
        if self.nodes >= self.next_look {
            self.look();
        }
    }

    /// Reading the clock can cost more than a node, and a node can cost nanoseconds or
    /// milliseconds, so the next look is planned from the speed so far.
    #[cold]
    fn look(&mut self) {
        const LOOKS_A_SECOND: f64 = 2000.0;
        const MOST_NODES_UNSEEN: u64 = 1024;

        let elapsed = self.elapsed();
        let most_nodes = self.limits.nodes.unwrap_or(u64::MAX);
        self.spent |= self.nodes >= most_nodes
            || self.limits.stop.is_requested()
            || self.limits.time.is_some_and(|time| elapsed >= time);
        let stride = (self.nodes as f64 / elapsed.as_secs_f64() / LOOKS_A_SECOND) as u64;
        let stride = stride.clamp(1, self.nodes.min(MOST_NODES_UNSEEN));
        self.next_look = (self.nodes + stride).min(most_nodes);
    }

    /// Whether the time or the nodes have run out, or a stop was asked for.
    #[inline]
    pub fn is_spent(&self) -> bool {
        self.spent
    }

    /// The nodes counted.
    #[inline]
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The time since the start.
    pub fn elapsed(&self) -> Duration {
        let Some(each) = self.limits.time_per_node else { return self.started.elapsed() };
        let nanos = each.as_nanos().saturating_mul(self.nodes.into());
        Duration::from_nanos(nanos.try_into().unwrap_or(u64::MAX))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MILLISECOND: Duration = Duration::from_millis(1);

    fn start(limits: Limits, time_per_node: Duration) -> Budget {
        Budget::start(&Limits { time_per_node: Some(time_per_node), ..limits })
    }

    /// The time at which `budget` runs out.
    fn spend(mut budget: Budget) -> Duration {
        while !budget.is_spent() {
            assert!(budget.nodes() < 2_000_000, "it does not run out");
            budget.count_node();
        }
        budget.elapsed()
    }

    #[test]
    fn time_is_overrun_by_less_than_a_millisecond_however_quick_the_nodes() {
        for nanos in [70, 3_000, 400_000, 5_000_000] {
            let limits = Limits::default().time(100 * MILLISECOND);
            let spent = spend(start(limits, Duration::from_nanos(nanos)));
            assert_eq!(spent.as_millis(), 100, "at {nanos} ns a node");
        }
    }

    #[test]
    fn a_stop_is_seen_within_a_millisecond() {
        for nanos in [70, 3_000, 400_000] {
            let limits = Limits::default();
            let mut budget = start(limits.clone(), Duration::from_nanos(nanos));
            (0..100_000).for_each(|_| budget.count_node());
            limits.stop.request();
            let asked = budget.elapsed();
            assert!(spend(budget) - asked < MILLISECOND, "at {nanos} ns a node");
        }
    }

    #[test]
    fn the_first_of_the_time_the_clock_and_the_nodes_ends_a_search() {
        // A move may take 900 ms of this clock, and usually takes 300.
        let clock = Some(Clock::new(10_030 * MILLISECOND, Duration::ZERO));
        let limits = || Limits { clock, ..Limits::default() };
        let spent = |limits| spend(start(limits, MILLISECOND)).as_millis();
        assert_eq!(spent(limits().time(5_000 * MILLISECOND)), 900);
        assert_eq!(spent(limits().time(500 * MILLISECOND)), 500);
        assert_eq!(spent(limits().time(500 * MILLISECOND).nodes(77)), 77);
        assert_eq!(limits().time(500 * MILLISECOND).move_time(), Some(300 * MILLISECOND));
    }
}
