//! Where a position's features come from: the game, or else its view.

use qipan_core::{FeatureSet, Features, Playable, Sketch};

use crate::Network;
use crate::viewed::Viewed;

const MOST_PAIRS: usize = 10_000;

/// Lists the features of one game's positions.
#[derive(Clone, Debug)]
#[doc(alias = "feature extractor")]
pub struct Describer {
    name: String,
    count: usize,
    /// For a game that has no features of its own.
    pub(crate) viewed: Option<Viewed>,
    has_patterns: bool,
}

impl Describer {
    /// The features of the game that begins with `start`.
    pub fn of<G: Playable>(start: &G) -> Describer {
        Describer::own::<G>().unwrap_or_else(|| Describer::viewing(Viewed::survey(start)))
    }

    /// The game's [patterns](Playable::patterns), if it has any.
    pub fn of_patterns<G: Playable>() -> Option<Describer> {
        let FeatureSet { name, count, .. } = G::pattern_set()?;
        Some(Describer { name, count, viewed: None, has_patterns: true })
    }

    /// The game's features of the kind that `network` was learned from. A view has the kinds of
    /// piece that it lists.
    pub(crate) fn like<G: Playable>(game: &G, network: &Network) -> Describer {
        let viewing = || Describer::viewing(Viewed::named(game.view(), &network.feature_set));
        let patterns = network.has_patterns().then(Describer::of_patterns::<G>).flatten();
        patterns.or_else(Describer::own::<G>).unwrap_or_else(viewing)
    }

    /// Whether it stands for the game's [patterns](Playable::patterns), and not for its features.
    #[inline]
    pub fn has_patterns(&self) -> bool {
        self.has_patterns
    }

    fn own<G: Playable>() -> Option<Describer> {
        let FeatureSet { name, count, .. } = G::feature_set()?;
        Some(Describer { name, count, viewed: None, has_patterns: false })
    }

    fn viewing(viewed: Viewed) -> Describer {
        let (name, count) = (viewed.name(), viewed.count());
        Describer { name, count, viewed: Some(viewed), has_patterns: false }
    }

    /// The same features of a view, followed by those of pairs of neighbouring pieces. A game with
    /// many kinds of piece does without: it has too many pairs for self-play to teach.
    #[must_use]
    pub fn with_pairs(self) -> Describer {
        let paired = self.viewed.clone().map(|mut viewed| {
            viewed.has_pairs = true;
            Describer::viewing(viewed)
        });
        paired
            .filter(|it| it.count <= (self.count + MOST_PAIRS).min(FeatureSet::MOST))
            .unwrap_or(self)
    }

    /// The name of the feature set.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How many numbers it has. Those of a view count its cells row by row, for one kind of piece
    /// or other fact after another. Then come those for pieces in hand, and any
    /// for [pairs](Self::with_pairs).
    pub fn count(&self) -> usize {
        self.count
    }

    /// The ASCII forms of a view's kinds of piece, in the order of a sketch's codes.
    pub fn kinds(&self) -> &[char] {
        self.viewed.as_ref().map_or(&[], |viewed| &viewed.kinds)
    }

    /// A view's feature set with its families, unless the game has a set of its own.
    pub fn view_set(&self) -> Option<FeatureSet> {
        let viewed = self.viewed.as_ref()?;
        Some(FeatureSet::new(&self.name, self.count).grouped(|number| viewed.family(number)))
    }

    /// Adds every feature of `game` to `features.added`.
    pub fn describe<G: Playable>(&self, game: &mut G, features: &mut Features) {
        match self.sketch(game) {
            Some(sketch) => self.describe_sketch(&sketch, features),
            None => game.features(features),
        }
    }

    /// What the features of `game` are made from, unless it has its own.
    #[inline(never)]
    pub fn sketch<G: Playable>(&self, game: &G) -> Option<Sketch> {
        let mut sketch = Sketch::default();
        self.viewed.as_ref()?.sketcher.draw(game, &mut sketch);
        Some(sketch)
    }

    /// Adds every feature of one of its [sketches](Self::sketch) to `features.added`.
    pub fn describe_sketch(&self, sketch: &Sketch, features: &mut Features) {
        self.viewed.iter().for_each(|viewed| viewed.describe(sketch, features));
    }
}
