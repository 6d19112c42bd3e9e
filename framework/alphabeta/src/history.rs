//! The history heuristic: quiet moves that have caused beta cutoffs lately are tried earlier, and
//! reduced less.

use std::collections::TryReserveError;

use qipan_core::HISTORY_SLOTS;

/// No record grows past this, in either direction.
pub(crate) const MOST: i32 = 8192;

/// The records of the butterfly history, and of the [correction history](crate::correction).
const BUTTERFLIES: usize = 1 << 13;
pub(crate) const CORRECTIONS: usize = 1 << 16;

/// Where those begin, after the rows of slots.
const FIRST_BUTTERFLY: usize = (HISTORY_SLOTS + 1) * HISTORY_SLOTS;
const FIRST_CORRECTION: usize = FIRST_BUTTERFLY + BUTTERFLIES;
const RECORDS: usize = FIRST_CORRECTION + CORRECTIONS;

/// The history slots of the two moves that led to a position, the latest first.
pub(crate) type Continuations = [Option<u16>; 2];

/// For each history slot, a main history and a continuation history after each other slot.
///
/// A move is often good as the answer to the last move (countermove history), or as the sequel to
/// the one before (follow-up history). Both are kept in the same rows. The butterfly history goes by
/// the whole move, as the game packs it, where a slot may leave out where it came from.
pub(crate) struct History(Box<[i16; RECORDS]>);

impl History {
    pub(crate) fn new() -> History {
        // Zeroed memory costs nothing until it is touched.
        History(vec![0; RECORDS].try_into().expect("the length is the array's"))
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

    /// A third of the sum of the records of a move that has `slot`, and is `packed` so.
    #[inline]
    pub(crate) fn get(&self, slot: u16, packed: Option<u16>, continuations: Continuations) -> i32 {
        let record = |place: usize| i32::from(self.0[place]);
        let own = packed.map_or(0, |packed| record(butterfly(packed)));
        (History::places(slot, continuations).map(record).sum::<i32>() + own) / 3
    }

    #[inline]
    pub(crate) fn update(
        &mut self,
        slot: u16,
        packed: Option<u16>,
        continuations: Continuations,
        bonus: i32,
    ) {
        for place in History::places(slot, continuations).chain(packed.map(butterfly)) {
            self.add(place, bonus);
        }
    }

    #[inline]
    pub(crate) fn correction(&self, place: usize) -> i32 {
        self.0[FIRST_CORRECTION + place].into()
    }

    #[inline]
    pub(crate) fn update_correction(&mut self, place: usize, bonus: i32) {
        self.add(FIRST_CORRECTION + place, bonus);
    }

    /// History gravity: a record moves part of the way towards its limit, so that recent results
    /// outweigh old ones.
    #[inline]
    fn add(&mut self, place: usize, bonus: i32) {
        self.0[place] += (bonus - i32::from(self.0[place]) * bonus.abs() / MOST) as i16;
    }
}

#[inline]
fn butterfly(packed: u16) -> usize {
    FIRST_BUTTERFLY + usize::from(packed) % BUTTERFLIES
}
