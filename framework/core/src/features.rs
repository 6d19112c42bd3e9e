//! A position as a handful of facts, for an evaluation to be learned from.

use crate::Side;

/// All the facts that a game may state about a position, such as "a horse on c3".
///
/// Each belongs to a side, and has a number below `count`. Number a fact as its owner sees it, so
/// that what is learned for one side holds for the other.
///
/// ```
/// // A stone on each cell of a board of 3 by 3, which can be mirrored.
/// let mirrored = |cell| cell / 3 * 3 + (2 - cell % 3);
/// let stones = qipan_core::FeatureSet::new("stones", 9).symmetry(mirrored);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(alias = "NNUE")]
pub struct FeatureSet {
    /// Weights hold it, and are refused by a set of another name. Change it whenever a number
    /// changes its meaning.
    pub name: String,
    /// How many numbers there are.
    pub count: usize,
    /// For each way of turning or mirroring a position, the number that each number becomes.
    pub symmetries: Vec<Vec<u16>>,
    /// For each number, the families that it is in.
    pub families: Vec<Vec<usize>>,
    /// The name of each set that it has [replaced](Self::formerly), and what its numbers were there.
    pub former_sets: Vec<(String, Vec<Option<usize>>)>,
}

impl FeatureSet {
    /// The most numbers that a set can have.
    pub const MOST: usize = 1 << 15;

    /// A set of `count` numbers.
    ///
    /// # Panics
    /// If that is more than [`FeatureSet::MOST`].
    pub fn new(name: impl Into<String>, count: usize) -> FeatureSet {
        assert!(count <= FeatureSet::MOST, "a feature set has at most 32,768 numbers");
        let families = vec![Vec::new(); count];
        FeatureSet {
            name: name.into(),
            count,
            symmetries: Vec::new(),
            families,
            former_sets: Vec::new(),
        }
    }

    /// Adds a renumbering that leaves the worth of every position as it is. Each one multiplies the
    /// positions that a game teaches.
    #[must_use]
    #[doc(alias = "data augmentation")]
    pub fn symmetry(mut self, image: impl Fn(usize) -> usize) -> FeatureSet {
        self.symmetries.push((0..self.count).map(|number| image(number) as u16).collect());
        self
    }

    /// Groups the numbers, as "a horse on c3" belongs with every other horse. Those for which
    /// `family` gives the same small number share what they learn, which helps the rare ones.
    #[must_use]
    #[doc(alias("factoriser", "factorizer"))]
    pub fn grouped(self, family: impl Fn(usize) -> usize) -> FeatureSet {
        self.grouped_in_part(|number| Some(family(number)))
    }

    /// The same, where some numbers belong with no others.
    #[must_use]
    pub fn grouped_in_part(mut self, family: impl Fn(usize) -> Option<usize>) -> FeatureSet {
        let first = self.families.iter().flatten().max().map_or(0, |last| last + 1);
        for (number, families) in self.families.iter_mut().enumerate() {
            families.extend(family(number).map(|family| first + family));
        }
        self
    }

    /// Lets the weights of an earlier set, called `name`, go on judging as they did. Each number
    /// takes the weights of the one that it `was` there, and a new fact counts for nothing.
    #[must_use]
    #[doc(alias = "migration")]
    pub fn formerly(mut self, name: &str, was: impl Fn(usize) -> Option<usize>) -> FeatureSet {
        self.former_sets.push((name.into(), (0..self.count).map(was).collect()));
        self
    }
}

/// One fact of a [`FeatureSet`], and whose it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Feature(u16);

impl Feature {
    /// The fact `number` of `owner`.
    #[inline]
    pub fn new(owner: Side, number: usize) -> Feature {
        Feature((2 * number + owner.index()) as u16)
    }

    /// Whose it is.
    #[inline]
    pub fn owner(self) -> Side {
        Side::BOTH[usize::from(self.0 % 2)]
    }

    /// Its number in the set.
    #[inline]
    pub fn number(self) -> usize {
        usize::from(self.0 / 2)
    }

    /// The fact of the same owner whose number is higher `by` so much.
    #[inline]
    #[must_use]
    pub fn offset(self, by: usize) -> Feature {
        Feature(self.0 + 2 * by as u16)
    }

    /// Twice its number, plus one unless it is `viewer`'s own.
    #[inline]
    pub fn seen_by(self, viewer: Side) -> usize {
        usize::from(self.0) ^ viewer.index()
    }
}

/// The features that a position has gained and lost. A position may have one several times.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Features {
    /// Those gained.
    pub added: Vec<Feature>,
    /// Those lost.
    pub removed: Vec<Feature>,
}

impl Features {
    /// Notes that `new` has taken the place of `old`.
    #[inline]
    pub fn replace(&mut self, old: Option<Feature>, new: Option<Feature>) {
        // Whether they differ cannot be predicted, so both are written and perhaps taken back.
        let bits = |feature: Option<Feature>| feature.map_or(u32::MAX, |it| it.0.into());
        let differ = bits(old) != bits(new);
        for (list, feature) in [(&mut self.removed, old), (&mut self.added, new)] {
            let length = list.len() + usize::from(differ & feature.is_some());
            list.push(feature.unwrap_or(Feature(0)));
            list.truncate(length);
        }
    }

    /// Empties both lists.
    #[inline]
    pub fn clear(&mut self) {
        self.added.clear();
        self.removed.clear();
    }
}
