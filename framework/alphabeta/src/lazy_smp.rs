//! Lazy SMP: further threads search the same position, and help only by filling the shared
//! transposition table. Their histories differ, so they soon look at different moves first.

/// A helper's whole search, which returns its count of nodes.
pub(crate) type Helper<'a> = Box<dyn FnOnce() -> u64 + Send + 'a>;

/// Runs each of `helpers` on a thread of its own while `main` runs on this one, and returns their
/// nodes. `main` must stop them as it ends.
///
/// The work is boxed so that the code for threads is compiled once, and not for each game.
pub(crate) fn run(helpers: Vec<Helper>, main: &mut dyn FnMut()) -> u64 {
    std::thread::scope(|scope| {
        let threads: Vec<_> = helpers.into_iter().map(|helper| scope.spawn(helper)).collect();
        main();
        let ended = threads.into_iter().map(|thread| thread.join());
        ended.map(|nodes| nodes.unwrap_or_else(|panic| std::panic::resume_unwind(panic))).sum()
    })
}
