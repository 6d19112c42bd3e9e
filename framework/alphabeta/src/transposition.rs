//! The transposition table (TT, or hash table): what was found about positions already searched.

use std::collections::TryReserveError;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use qipan_core::{Score, Tactics};

/// What a stored score says about the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bound {
    /// Nothing: only the move is of use.
    Unknown,
    /// It failed high.
    Lower,
    /// It failed low.
    Upper,
    Exact,
}

impl Bound {
    /// The bound of `score`, found by a search between `alpha` and `beta`.
    pub(crate) fn of(score: Score, alpha: Score, beta: Score) -> Bound {
        match score {
            _ if score >= beta => Bound::Lower,
            _ if score <= alpha => Bound::Upper,
            _ => Bound::Exact,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    /// The best move, packed by the game.
    pub(crate) best: Option<u16>,
    /// With any forced end counted from the entry's own position.
    pub(crate) score: Score,
    pub(crate) bound: Bound,
    pub(crate) depth: u8,
    /// Whether every line below ran to the end of the game, so that more depth changes nothing.
    pub(crate) solved: bool,
}

impl Entry {
    /// A forced end that is certain, though a quicker one may exist.
    pub(crate) fn proof(best: u16, score: Score) -> Entry {
        Entry { best: Some(best), score, bound: Bound::Exact, depth: u8::MAX, solved: true }
    }

    pub(crate) fn is_proof(&self) -> bool {
        self.depth == u8::MAX
    }

    /// The score, if it is a forced end that the bound vouches for: "at most a win" is none.
    pub(crate) fn forced_end(&self) -> Option<Score> {
        Some(self.score)
            .filter(|it| it.is_forced() && self.settles(-Score::DECISIVE, Score::DECISIVE))
    }

    /// Whether the score answers a search between `alpha` and `beta`.
    pub(crate) fn settles(&self, alpha: Score, beta: Score) -> bool {
        match self.bound {
            Bound::Unknown => false,
            Bound::Lower => self.score >= beta,
            Bound::Upper => self.score <= alpha,
            Bound::Exact => true,
        }
    }

    #[inline]
    fn pack(self, age: u8) -> u64 {
        let [best_low, best_high] = self.best.unwrap_or(0).to_le_bytes();
        let [score_low, score_high] = self.score.to_bits().to_le_bytes();
        let (has_best, flags) =
            (self.best.is_some().into(), self.bound as u8 | u8::from(self.solved) << 2);
        u64::from_le_bytes([
            best_low, best_high, score_low, score_high, self.depth, age, has_best, flags,
        ])
    }

    /// The entry and its age.
    #[inline]
    fn unpack(bits: u64) -> (Entry, u8) {
        let [best_low, best_high, score_low, score_high, depth, age, has_best, flags] =
            bits.to_le_bytes();
        let entry = Entry {
            best: (has_best != 0).then_some(u16::from_le_bytes([best_low, best_high])),
            score: Score::from_bits(u16::from_le_bytes([score_low, score_high])),
            bound: [Bound::Unknown, Bound::Lower, Bound::Upper, Bound::Exact]
                [usize::from(flags & 3)],
            depth,
            solved: flags & 4 != 0,
        };
        (entry, age)
    }
}

/// Lockless hashing: the key is stored XORed with the data. If two threads write a slot at once and
/// it ends up half one's and half the other's, it matches neither key.
#[derive(Default)]
struct Slot {
    check: AtomicU64,
    data: AtomicU64,
}

impl Slot {
    #[inline]
    fn load(&self) -> (u64, u64) {
        let data = self.data.load(Relaxed);
        (self.check.load(Relaxed) ^ data, data)
    }
}

/// The slots that one key may use: one cache line.
#[derive(Default)]
#[repr(align(64))]
struct Bucket([Slot; 4]);

const BUCKETS_A_MIB: usize = (1 << 20) / size_of::<Bucket>();

pub(crate) struct TranspositionTable {
    /// Allocated on first use at the latest, so a game without keys pays nothing.
    buckets: OnceLock<Box<[Bucket]>>,
    length: usize,
    age: u8,
}

impl TranspositionTable {
    pub(crate) fn new(mebibytes: usize) -> TranspositionTable {
        TranspositionTable {
            buckets: OnceLock::new(),
            length: mebibytes.saturating_mul(BUCKETS_A_MIB).max(1),
            age: 0,
        }
    }

    /// A table whose memory is all allocated and written to, so that no search waits for that.
    pub(crate) fn try_new(mebibytes: usize) -> Result<TranspositionTable, TryReserveError> {
        let (table, mut buckets) = (TranspositionTable::new(mebibytes), Vec::new());
        buckets.try_reserve_exact(table.length)?;
        buckets.resize_with(table.length, Bucket::default);
        Ok(TranspositionTable { buckets: buckets.into_boxed_slice().into(), ..table })
    }

    /// Marks all entries as coming from an earlier search, and so as the first to be replaced.
    pub(crate) fn new_search(&mut self) {
        self.age = self.age.wrapping_add(1);
    }

    #[inline]
    fn slots(&self, key: u64) -> &[Slot; 4] {
        let buckets =
            self.buckets.get_or_init(|| (0..self.length).map(|_| Bucket::default()).collect());
        &buckets[((u128::from(key) * self.length as u128) >> 64) as usize].0
    }

    #[inline]
    fn probe(&self, key: u64) -> Option<Entry> {
        let found = self.slots(key).iter().map(Slot::load).find(|&(stored, _)| stored == key);
        found.map(|(_, data)| Entry::unpack(data).0)
    }

    /// The entry for `key`, as far as it holds after the moves that led to `game`.
    ///
    /// Graph history interaction: a stored forced end rests on no verdict by rule, but on this path
    /// such a verdict may come first. Only its move is of use then.
    #[inline]
    pub(crate) fn probe_for(&self, key: u64, game: &impl Tactics) -> Option<Entry> {
        let entry = self.probe(key)?;
        let is_doubtful =
            entry.score.plies_to_end().is_some_and(|it| game.may_end_by_rule(it.unsigned_abs()));
        Some(if is_doubtful { Entry { bound: Bound::Unknown, depth: 0, ..entry } } else { entry })
    }

    /// Stores `entry` over what is known of the same position, or else over the entry that would
    /// be cheapest to find again. A proof stays as it is, since the lines of others run through it.
    #[inline]
    pub(crate) fn store(&self, key: u64, entry: Entry) {
        const PLIES_LOST_A_SEARCH: i32 = 4;
        let worth = |slot: &&Slot| {
            let (stored, data) = slot.load();
            let (old, age) = Entry::unpack(data);
            let worth =
                i32::from(old.depth) - PLIES_LOST_A_SEARCH * i32::from(self.age.wrapping_sub(age));
            if stored == key { i32::MIN } else { worth }
        };
        let Some(slot) = self.slots(key).iter().min_by_key(worth) else { return };
        let (stored, old) = slot.load();
        if stored == key && Entry::unpack(old).0.is_proof() {
            return;
        }
        let data = entry.pack(self.age);
        slot.check.store(key ^ data, Relaxed);
        slot.data.store(data, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entry(depth: u8) -> Entry {
        Entry {
            best: Some(u16::MAX),
            score: Score::loss_in(7),
            bound: Bound::Upper,
            depth,
            solved: true,
        }
    }

    #[test]
    fn a_proof_is_not_written_over() {
        let (table, proof) = (TranspositionTable::new(0), Entry::proof(5, Score::win_in(9)));
        for entry in [entry(3), proof, entry(20)] {
            table.store(1, entry);
        }
        assert_eq!(table.probe(1), Some(proof));
    }

    #[test]
    fn a_full_bucket_gives_up_its_shallowest_entry() {
        let table = TranspositionTable::new(0);
        for (key, depth) in [(1, 9), (2, 3), (3, 8), (4, 7), (5, 1)] {
            table.store(key, entry(depth));
        }
        let found = [1, 2, 3, 4, 5].map(|key| table.probe(key));
        assert_eq!(found, [Some(entry(9)), None, Some(entry(8)), Some(entry(7)), Some(entry(1))]);
    }
}
