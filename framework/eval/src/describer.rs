//! Where a position's features come from: the game, or else its view.

use qipan_core::{Features, Playable};

use crate::viewed::Viewed;

/// Lists the features of one game's positions.
#[derive(Clone, Debug)]
#[doc(alias = "feature extractor")]
pub struct Describer {
    name: String,
    count: usize,
    /// For a game that has no features of its own.
    viewed: Option<Viewed>,
}

impl Describer {
    /// The features of the game that begins with `start`.
    pub fn of<G: Playable>(start: &G) -> Describer {
        Describer::own::<G>().unwrap_or_else(|| Describer::viewing(Viewed::survey(start)))
    }

    /// The same, but a view has the kinds of piece that the set called `name` lists.
    pub(crate) fn like<G: Playable>(game: &G, name: &str) -> Describer {
        let viewing = || Describer::viewing(Viewed::named(&game.view(), name));
        Describer::own::<G>().unwrap_or_else(viewing)
    }

    fn own<G: Playable>() -> Option<Describer> {
        G::feature_set().map(|set| Describer { name: set.name, count: set.count, viewed: None })
    }

    fn viewing(viewed: Viewed) -> Describer {
        Describer { name: viewed.name(), count: viewed.count(), viewed: Some(viewed) }
    }

    /// The name of the feature set.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How many numbers it has. Those of a view count its cells row by row, for one kind of piece
    /// or other fact after another, and then come those for pieces [in hand](Self::in_hand).
    pub fn count(&self) -> usize {
        self.count
    }

    /// How many of a view's numbers are for pieces in hand, and so belong to no cell.
    pub fn in_hand(&self) -> usize {
        self.viewed.as_ref().map_or(0, |viewed| self.count - viewed.on_board())
    }

    /// Adds every feature of `game` to `features.added`.
    pub fn describe<G: Playable>(&self, game: &mut G, features: &mut Features) {
        match &self.viewed {
            Some(viewed) => viewed.describe(&game.view(), &mut features.added),
            None => game.features(features),
        }
    }
}
