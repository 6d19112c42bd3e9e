//! The history heuristic: quiet moves that have caused beta cutoffs lately are tried earlier, and
//! reduced less.

use std::collections::TryReserveError;

use qipan_core::HISTORY_SLOTS;

/// No record grows past this, in either direction.
pub(crate) const MOST: i32 = 8192;

const RECORDS: usize = (HISTORY_SLOTS + 1) * HISTORY_SLOTS;

/// The history slots of the two moves that led to a position, the latest first.
pub(crate) type Continuations = [Option<u16>; 2];

/// For each history slot, a main history and a continuation history after each other slot.
///
/// A move is often good as the answer to the last move (countermove history), or as the sequel to
/// the one before (follow-up history). Both are kept in the same rows.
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
    fn places(slot: u16, continuations: Continuations) -> impl Iterator<Item = usize> {
        let rows = continuations.into_iter().flatten().map(|earlier| usize::from(earlier) + 1);
        rows.chain([0]).map(move |row| row * HISTORY_SLOTS + usize::from(slot))
    }

    /// The mean of the move's records.
    #[inline]
    pub(crate) fn get(&self, slot: u16, continuations: Continuations) -> i32 {
        History::places(slot, continuations).map(|place| i32::from(self.0[place])).sum::<i32>() / 3
    }

    /// History gravity: each record moves part of the way towards its limit, so that recent results
    /// outweigh old ones.
    #[inline]
    pub(crate) fn update(&mut self, slot: u16, continuations: Continuations, bonus: i32) {
        for place in History::places(slot, continuations) {
            self.0[place] += (bonus - i32::from(self.0[place]) * bonus.abs() / MOST) as i16;
        }
    }
}
