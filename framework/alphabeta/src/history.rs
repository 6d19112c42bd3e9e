//! Which quiet moves have been refuting others lately.

use qipan_core::HISTORY_SLOTS;

/// No record grows past this, in either direction.
pub(crate) const MOST: i32 = 8192;

/// A record for each of the game's history slots.
pub(crate) struct History(Box<[i16; HISTORY_SLOTS]>);

impl History {
    pub(crate) fn new() -> History {
        History(Box::new([0; HISTORY_SLOTS]))
    }

    #[inline]
    pub(crate) fn get(&self, slot: usize) -> i32 {
        self.0[slot % HISTORY_SLOTS].into()
    }

    /// Moves a record part of the way towards its limit, so that recent news outweighs old.
    #[inline]
    pub(crate) fn reward(&mut self, slot: usize, bonus: i32) {
        let record = &mut self.0[slot % HISTORY_SLOTS];
        *record += (bonus - i32::from(*record) * bonus.abs() / MOST) as i16;
    }
}
