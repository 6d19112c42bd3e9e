//! From samples to the rows that a network adds up, with data augmentation by symmetries.

use qipan_core::{Feature, FeatureSet, Features, Sketch};
use qipan_eval::Describer;

use crate::samples::{Sample, Seen};
use crate::symmetry::Symmetry;

/// The ways in which one fit sees its samples.
#[derive(Clone, Copy)]
pub(crate) struct Inputs<'a> {
    pub(crate) describer: &'a Describer,
    /// A game that has features of its own names their symmetries here.
    pub(crate) set: &'a FeatureSet,
    /// Those of any other game. There is at least one, which may change nothing.
    pub(crate) symmetries: &'a [&'a Symmetry],
}

/// Memory that is used again for each sample.
#[derive(Default)]
pub(crate) struct Scratch {
    /// The last sketch, as it was turned.
    pub(crate) sketch: Sketch,
    features: Features,
}

impl Inputs<'_> {
    #[inline]
    pub(crate) fn symmetry(&self, way: usize) -> &Symmetry {
        self.symmetries[way % self.symmetries.len()]
    }

    /// Adds the row of each feature of `sample`, as the side to move sees it. Counting `way` up goes
    /// through the symmetries by turns.
    #[inline]
    pub(crate) fn add_rows(
        &self,
        sample: &Sample,
        way: usize,
        scratch: &mut Scratch,
        rows: &mut Vec<u16>,
    ) {
        match &sample.seen {
            Seen::Features(features) => {
                let symmetry = self.set.symmetries.get(way % (self.set.symmetries.len() + 1));
                rows.extend(features.iter().map(|&feature| {
                    let image = symmetry
                        .map(|it| Feature::new(feature.owner(), it[feature.number()].into()));
                    image.unwrap_or(feature).seen_by(sample.turn) as u16
                }));
            }
            Seen::Cells { .. } => {}
            Seen::Sketch(sketch) => {
                let symmetry = self.symmetry(way);
                symmetry.turn(sketch, &mut scratch.sketch);
                scratch.features.clear();
                self.describer.describe_sketch(&scratch.sketch, &mut scratch.features);
                let turn = symmetry.side(sample.turn);
                rows.extend(scratch.features.added.iter().map(|it| it.seen_by(turn) as u16));
            }
        }
    }
}
