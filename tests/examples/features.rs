//! What a learned evaluation sees of boards that are no plain grid.

use std::collections::HashMap;

use qipan::eval::Describer;
use qipan::testkit::play;
use qipan::{Features, MoveList, Playable, Rng};

use crate::dots_and_boxes::DotsAndBoxes;
use crate::draughts::Draughts;
use crate::hex::Hex;
use crate::kalah::Kalah;
use crate::minishogi::Minishogi;
use crate::morris::Morris;

/// In random games and one move aside, positions that look different have different features.
fn tells_positions_apart<G: Playable>(options: &str, name: &str) {
    let (start, mut rng, mut seen) = (play::<G>(options, ""), Rng::new(1), HashMap::new());
    let describer = Describer::of(&start);
    assert_eq!(describer.name(), name);
    for mut game in std::iter::repeat_n(start, 5) {
        while game.outcome().is_none() {
            for &mv in &MoveList::legal(&game) {
                let (mut after, mut features) = (game.clone(), Features::default());
                after.apply(mv);
                describer.describe(&mut after, &mut features);
                assert!(features.added.iter().all(|it| it.number() < describer.count()));
                let key = Vec::from_iter(features.added.iter().map(|it| (it.owner(), it.number())));
                assert_eq!(*seen.entry(key).or_insert(after.view()), after.view());
            }
            game.apply(rng.pick(&MoveList::legal(&game)).unwrap());
        }
    }
}

#[test]
fn features_follow_from_the_view() {
    tells_positions_apart::<Hex>("size=5", "view 5x5 sites: OX");
    tells_positions_apart::<Morris>("", "view 7x7 sites: BW");
    tells_positions_apart::<Kalah>("", "view 7x2 sites counts: s");
    tells_positions_apart::<DotsAndBoxes>("size=2", "view 5x5 sites: -");
    tells_positions_apart::<Draughts>("", "view 8x8 sites: BWbw");
    tells_positions_apart::<Minishogi>("", "view 5x5 sites: BDGHKNPRSTbdghknprst");
}

#[test]
fn a_piece_in_hand_is_a_feature() {
    let features = |hands: &str| {
        let mut game =
            qipan::testkit::play_from::<Minishogi>("", &format!("4k/5/5/5/K4[{hands}] w"), "");
        let mut features = Features::default();
        Describer::of(&play::<Minishogi>("", "")).describe(&mut game, &mut features);
        features.added
    };
    let all = ["", "P", "p", "PP", "G"].map(features);
    assert_eq!(all.each_ref().map(Vec::len), [2, 3, 3, 4, 3]);
    assert!(all[1] != all[2] && all[1] != all[4]);
}
