//! Tree parallelisation with virtual loss: several threads on one tree.
//!
//! The tree is behind a lock. A thread takes it to back up a batch of simulations and select the
//! next, and runs those without it. A simulation counts as a lost game until it is backed up. That
//! virtual loss sends the next one another way.

use std::sync::{Mutex, MutexGuard, TryLockError};

use qipan_core::{Report, Tactics};

use crate::search::TreeSearch;
use crate::simulator::{Descent, Simulator};

/// The simulations that a thread takes at once. More would choose them from staler numbers, and
/// fewer would have threads wait for the lock.
const BATCH: usize = 8;

impl<G: Tactics> TreeSearch<'_, G> {
    /// Searches with a thread for each of `simulators`, this thread among them.
    pub(crate) fn run_in_parallel(
        self,
        mut simulators: Vec<Simulator<G>>,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Report<G::Move> {
        let (mut own, search) = (simulators.pop().expect("there is a simulator"), Mutex::new(self));
        let others = simulators.into_iter().map(|mut simulator| -> Helper {
            let search = &search;
            Box::new(move || work(search, &mut simulator, &mut |_| {}))
        });
        side_by_side(others.collect(), &mut || {
            work(&search, &mut own, &mut |search| search.take_stock(progress));
        });
        search.into_inner().expect("no thread panicked").conclude(None)
    }
}

type Helper<'a> = Box<dyn FnOnce() + Send + 'a>;

/// Runs each of `others` on a thread of its own, and `own` on this one. The work is boxed so that
/// the code for threads is compiled once, and not for each game.
fn side_by_side(others: Vec<Helper>, own: &mut dyn FnMut()) {
    std::thread::scope(|scope| {
        others.into_iter().for_each(|helper| drop(scope.spawn(helper)));
        own();
    });
}

fn work<G: Tactics>(
    shared: &Mutex<TreeSearch<G>>,
    simulator: &mut Simulator<G>,
    between_batches: &mut dyn FnMut(&mut TreeSearch<G>),
) {
    let mut batch: Vec<_> = (0..BATCH).map(|_| Descent::default()).collect();
    let mut under_way = 0;
    loop {
        let mut search = lock(shared);
        for descent in &mut batch[..under_way] {
            search.expand_and_backpropagate(descent);
        }
        between_batches(&mut search);
        under_way = 0;
        while under_way < BATCH && !search.is_over() {
            search.select_with_virtual_loss(&mut batch[under_way]);
            under_way += 1;
        }
        drop(search);
        if under_way == 0 {
            return;
        }
        batch[..under_way].iter_mut().for_each(|descent| simulator.simulate(descent));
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

impl<G: Tactics> TreeSearch<'_, G> {
    fn select_with_virtual_loss(&mut self, descent: &mut Descent<G::Move>) {
        self.select_leaf(descent);
        descent.path.iter().for_each(|&node| self.tree[node].add_virtual_loss());
        self.budget.count_node();
    }

    /// If siblings on the path have been moved meanwhile, the points go to their old places and are
    /// lost. That is rare, and a proof is found again on the next visit.
    fn expand_and_backpropagate(&mut self, descent: &mut Descent<G::Move>) {
        if let Some(child) = self.expand(descent) {
            self.tree[child].add_virtual_loss();
        }
        for &node in &descent.path {
            let node = &mut self.tree[node];
            node.replace_virtual_loss(descent.points.of(node.mover));
        }
        self.backpropagate_proof(descent);
    }
}
