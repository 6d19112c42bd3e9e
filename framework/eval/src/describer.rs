//! Where a position's features come from: the game, or else its view.

use std::collections::BTreeSet;

use qipan_core::{Feature, FeatureSet, Features, MoveList, Playable, Rng, View};

/// The random games in which a game's kinds of piece are looked for, and the most plies of each.
const SURVEY: (usize, usize) = (100, 300);

/// Lists the features of one game's positions.
#[derive(Clone, Debug)]
#[doc(alias = "feature extractor")]
pub struct Describer {
    name: String,
    count: usize,
    /// For a game that has no features of its own, each kind of piece by its ASCII form. A feature
    /// is then a kind on a cell. The sides have kinds of their own, so nothing is assumed of how
    /// one side's view of the board matches the other's.
    kinds: Option<Vec<char>>,
}

impl Describer {
    /// The features of the game that begins with `start`.
    pub fn of<G: Playable>(start: &G) -> Describer {
        Describer::own::<G>().unwrap_or_else(|| Describer::viewing(&start.view(), kinds_in(start)))
    }

    /// The same, but a view has the kinds of piece that the set called `name` lists.
    pub(crate) fn like<G: Playable>(game: &G, name: &str) -> Describer {
        let kinds = name.split_once(": ").map_or("", |(_, kinds)| kinds).chars();
        Describer::own::<G>().unwrap_or_else(|| Describer::viewing(&game.view(), kinds.collect()))
    }

    fn own<G: Playable>() -> Option<Describer> {
        G::feature_set().map(|set| Describer { name: set.name, count: set.count, kinds: None })
    }

    fn viewing(view: &View, mut kinds: Vec<char>) -> Describer {
        let cells = view.all_cells().count();
        kinds.truncate(FeatureSet::MOST / cells);
        let name = format!("view {}x{}: {}", view.columns, view.rows, String::from_iter(&kinds));
        Describer { name, count: kinds.len() * cells, kinds: Some(kinds) }
    }

    /// The name of the feature set.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How many numbers it has. Those of a view count its cells row by row, for one kind of piece
    /// after another.
    pub fn count(&self) -> usize {
        self.count
    }

    /// Adds every feature of `game` to `features.added`.
    pub fn describe<G: Playable>(&self, game: &mut G, features: &mut Features) {
        let Some(kinds) = &self.kinds else { return game.features(features) };
        let (view, cells) = (game.view(), self.count / kinds.len().max(1));
        for (place, cell) in view.all_cells().take(cells).enumerate() {
            features.added.extend(view.piece(cell).and_then(|piece| {
                let kind = kinds.iter().position(|&kind| kind == piece.ascii)?;
                Some(Feature::new(piece.side, kind * cells + place))
            }));
        }
    }
}

#[cold]
fn kinds_in<G: Playable>(start: &G) -> Vec<char> {
    let (mut kinds, mut rng, (games, plies)) = (BTreeSet::new(), Rng::new(1), SURVEY);
    for mut game in std::iter::repeat_n(start.clone(), games) {
        for _ in 0..plies {
            let view = game.view();
            kinds.extend(view.all_cells().filter_map(|cell| Some(view.piece(cell)?.ascii)));
            let Some(mv) = rng.pick(&MoveList::legal(&game)) else { break };
            game.apply(mv);
        }
    }
    kinds.into_iter().collect()
}
