//! Work on every core. It takes `dyn` closures, so that `rayon` is not compiled again for each game.

use std::sync::OnceLock;

use rayon::prelude::*;

use crate::Error;
use crate::folder::blame;

type Work<'a, T> = &'a (dyn Fn(usize) -> Result<T, Error> + Sync);

/// Runs `work` with so many `threads`, or at 0 with one for each core.
#[inline(never)]
pub(crate) fn on_threads<T: Send>(
    threads: usize,
    work: &(dyn Fn() -> Result<T, Error> + Sync),
) -> Result<T, Error> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(8 << 20).build();
    pool.map_err(|error| blame("--threads".to_owned().into(), &error))?.install(work)
}

/// What `work` makes of each number below `count`. They are begun in order, and none after an error.
pub(crate) fn map<T: Send + Sync>(count: usize, work: Work<T>) -> Result<Vec<T>, Error> {
    let results = Vec::from_iter((0..count).map(|_| OnceLock::new()));
    for_each(count, &|number| work(number).map(|result| drop(results[number].set(result))))?;
    Ok(results.into_iter().filter_map(OnceLock::into_inner).collect())
}

#[inline(never)]
fn for_each(count: usize, work: Work<()>) -> Result<(), Error> {
    (0..count).par_bridge().try_for_each(work)
}
