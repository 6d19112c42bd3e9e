//! The proof and disproof numbers that df-pn has worked out so far.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use qipan_core::Side;

pub(crate) const INFINITE: u32 = u32::MAX / 4;

/// How many more positions it takes, at least, to prove that the attacker wins, and to disprove it.
#[derive(Clone, Copy)]
pub(crate) struct ProofNumbers {
    pub(crate) proof: u32,
    pub(crate) disproof: u32,
}

impl ProofNumbers {
    pub(crate) const PROVED: ProofNumbers = ProofNumbers { proof: 0, disproof: INFINITE };
    pub(crate) const DISPROVED: ProofNumbers = ProofNumbers { proof: INFINITE, disproof: 0 };
    pub(crate) const UNLIMITED: ProofNumbers = ProofNumbers { proof: INFINITE, disproof: INFINITE };

    /// The numbers for showing that the side to move gets its way, and that it does not: φ and δ in
    /// the literature. Swapping twice gives the first order back.
    pub(crate) fn for_mover(self, is_attacker: bool) -> ProofNumbers {
        if is_attacker { self } else { ProofNumbers { proof: self.disproof, disproof: self.proof } }
    }
}

/// What is known of a position: its numbers, and once it is proved, the plies to the end.
#[derive(Clone, Copy)]
pub(crate) struct ProofEntry {
    pub(crate) numbers: ProofNumbers,
    pub(crate) plies: u32,
}

impl ProofEntry {
    pub(crate) const DISPROVED: ProofEntry =
        ProofEntry { numbers: ProofNumbers::DISPROVED, plies: 0 };
}

/// The work done so far, by attacker and position.
#[derive(Default)]
pub(crate) struct ProofTable {
    pub(crate) entries: HashMap<(Side, u64), ProofEntry, BuildHasherDefault<KeyHasher>>,
    /// The node count at which to break off.
    pub(crate) until: u64,
}

/// A position's key is well mixed already, so it is its own hash.
#[derive(Default)]
pub(crate) struct KeyHasher(u64);

impl Hasher for KeyHasher {
    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.0 ^= bytes.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
    }
}
