//! Several threads on one tree.
//!
//! The tree is behind a lock. A thread takes it to hand in its trips and set out on several more,
//! and examines those without it. A trip counts as a lost game until it is handed in, a *virtual
//! loss*, which sends the next trip another way.

use std::sync::{Mutex, MutexGuard, TryLockError};

use qipan_core::{Report, Tactics};

use crate::scout::{Scout, Trip};
use crate::search::Search;

/// The trips that a thread takes at once. More would choose them from staler numbers, and fewer
/// would have threads wait for the lock.
const TRIPS: usize = 8;

impl<G: Tactics> Search<'_, G> {
    /// Searches with a thread for each of `scouts`, this thread among them.
    pub(crate) fn run_with(
        self,
        mut scouts: Vec<Scout<G>>,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Report<G::Move> {
        let (own, search) = (scouts.pop().expect("there is a scout"), Mutex::new(self));
        std::thread::scope(|scope| {
            for scout in scouts {
                scope.spawn(|| work(&search, scout, &mut |_| {}));
            }
            work(&search, own, &mut |search| search.take_stock(progress));
        });
        search.into_inner().expect("no thread panicked").conclude(None)
    }
}

fn work<G: Tactics>(
    shared: &Mutex<Search<G>>,
    mut scout: Scout<G>,
    between_trips: &mut dyn FnMut(&mut Search<G>),
) {
    let mut trips: Vec<_> = (0..TRIPS).map(|_| Trip::default()).collect();
    let mut under_way = 0;
    loop {
        let mut search = lock(shared);
        for trip in &mut trips[..under_way] {
            search.hand_in(trip);
        }
        between_trips(&mut search);
        under_way = 0;
        while under_way < TRIPS && !search.is_over() {
            search.set_out(&mut trips[under_way]);
            under_way += 1;
        }
        drop(search);
        if under_way == 0 {
            return;
        }
        trips[..under_way].iter_mut().for_each(|trip| scout.examine(trip));
    }
}

/// The lock is held for less time than a sleeping thread takes to wake, so none sleeps for it.
fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    loop {
        match shared.try_lock() {
            Ok(guard) => return guard,
            Err(TryLockError::WouldBlock) => std::thread::yield_now(),
            Err(TryLockError::Poisoned(_)) => panic!("another thread of the search panicked"),
        }
    }
}

impl<G: Tactics> Search<'_, G> {
    fn set_out(&mut self, trip: &mut Trip<G::Move>) {
        self.walk(trip);
        trip.path.iter().for_each(|&node| self.tree[node].record(0.0));
        self.budget.count_node();
    }

    /// If siblings on the path have been moved meanwhile, the points go to their old places and are
    /// lost. That is rare, and a proof is found again on the next visit.
    fn hand_in(&mut self, trip: &mut Trip<G::Move>) {
        if let Some(child) = self.graft(trip) {
            self.tree[child].record(0.0);
        }
        for &node in &trip.path {
            let node = &mut self.tree[node];
            node.award(trip.points.of(node.mover));
        }
        self.pass_proof_up(trip);
    }
}
