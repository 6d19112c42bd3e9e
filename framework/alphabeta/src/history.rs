//! Which quiet moves have been refuting others lately.

use std::collections::TryReserveError;

use qipan_core::HISTORY_SLOTS;

/// No record grows past this, in either direction.
pub(crate) const MOST: i32 = 8192;

const RECORDS: usize = (HISTORY_SLOTS + 1) * HISTORY_SLOTS;

/// The history slots of the two moves that led to a position, the latest first.
pub(crate) type Context = [Option<usize>; 2];

/// For each history slot: a record of its own, and one as the continuation of each other slot,
/// since a move is often good as an answer to one move or as the sequel to another.
pub(crate) struct History(Vec<i16>);

impl History {
    pub(crate) fn new() -> History {
        // Zeroed memory costs nothing until it is touched.
        History(vec![0; RECORDS])
    }

    /// Safe Rust has no fallible way to get untouched zeroes, so the room is tried first.
    pub(crate) fn try_new() -> Result<History, TryReserveError> {
        std::hint::black_box(Vec::<i16>::new()).try_reserve_exact(RECORDS)?;
        Ok(History::new())
    }

    #[inline]
    fn places(slot: usize, context: Context) -> impl Iterator<Item = usize> {
        let rows = context.into_iter().flatten().map(|earlier| earlier % HISTORY_SLOTS + 1);
        rows.chain([0]).map(move |row| row * HISTORY_SLOTS + slot % HISTORY_SLOTS)
    }

    /// The mean of the move's records.
    #[inline]
    pub(crate) fn get(&self, slot: usize, context: Context) -> i32 {
        History::places(slot, context).map(|place| i32::from(self.0[place])).sum::<i32>() / 3
    }

    /// Moves each record part of the way towards its limit, so that recent news outweighs old.
    #[inline]
    pub(crate) fn reward(&mut self, slot: usize, context: Context, bonus: i32) {
        for place in History::places(slot, context) {
            self.0[place] += (bonus - i32::from(self.0[place]) * bonus.abs() / MOST) as i16;
        }
    }
}
