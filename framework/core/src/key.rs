use std::hash::{Hash, Hasher};

use crate::scramble;

/// A [`key`](crate::Game::key) for any position that derives `Hash`. Unlike the standard library's
/// hashes it is quick, and the same in every run, so that a search repeats exactly.
///
/// ```
/// use qipan_core::{Side, key_of};
///
/// assert_ne!(key_of(&([3, 4], Side::First)), key_of(&([3, 4], Side::Second)));
/// assert_ne!(key_of(&(1, 0, 0, 2)), key_of(&3));
/// ```
#[inline]
#[doc(alias = "hash")]
pub fn key_of(position: &impl Hash) -> u64 {
    let mut hasher = KeyHasher(START);
    position.hash(&mut hasher);
    hasher.finish()
}

/// A first word equal to the start would leave 0, which further zeros do not change. So it is no
/// number that a position holds: these are the first bits of pi's fraction.
const START: u64 = 0x243f_6a88_85a3_08d3;

struct KeyHasher(u64);

impl Hasher for KeyHasher {
    #[inline]
    fn finish(&self) -> u64 {
        scramble(self.0)
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            self.write_u64(chunk.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)));
        }
    }

    /// The product carries each bit upwards, and the shift brings it back down. Both can be
    /// undone, so no difference is lost.
    #[inline]
    fn write_u64(&mut self, word: u64) {
        let mixed = (self.0 ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.0 = mixed ^ (mixed >> 29);
    }

    #[inline]
    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }
}
