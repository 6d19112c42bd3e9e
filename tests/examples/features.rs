//! What a learned evaluation sees of boards that are no plain grid.

use std::collections::HashMap;

use qipan::eval::{Describer, Judge, Learned, Network, Parameters};
use qipan::testkit::play;
use qipan::{Features, Game, MoveList, Playable, Rng};
use qipan_core::{Sketch, Sketcher};

use crate::amazons::Amazons;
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

/// Wanders forwards and backwards as a search does. A sketch that is drawn must be that of the whole
/// view, and an evaluation that is updated must be the one from nothing.
fn keeps_up<G: Playable>(options: &str) {
    let (mut game, mut rng) = (play::<G>(options, ""), Rng::new(1));
    let describer = Describer::of(&game).with_pairs();
    let mut noise = |count| (0..count).map(|_| rng.below(401) as f32 / 4000.0 - 0.05).collect();
    let rows = 2 * describer.count() + 1;
    let numbers = Parameters { plain: noise(rows), rows: noise(rows * 32), output: noise(64) };
    let judge = Judge::new(Network::new(G::info().name, describer.name(), &numbers), &game).ok();
    let (sketcher, mut sketch) = (Sketcher::new(game.view(), describer.kinds()), Sketch::default());
    let (mut learned, mut way_back) = (Learned::new(game.clone(), judge.clone()), Vec::new());
    for _ in 0..400 {
        match rng.pick(&MoveList::legal(&game)).filter(|_| way_back.is_empty() || rng.below(3) > 0)
        {
            Some(mv) => way_back.push((mv, game.apply(mv), learned.apply(mv))),
            None => {
                let (mv, plain, of_learned) = way_back.pop().unwrap();
                game.undo(mv, plain);
                learned.undo(mv, of_learned);
            }
        }
        if rng.below(3) > 0 {
            sketcher.draw(&game, &mut sketch);
            assert_eq!(sketch, sketcher.read(&game.view(), game.turn()), "\n{}", game.view());
            let afresh = Learned::new(game.clone(), judge.clone()).evaluate();
            assert_eq!(learned.evaluate().unwrap(), afresh.unwrap(), "\n{}", game.view());
        }
    }
}

#[test]
fn sketches_and_evaluations_keep_up_with_every_kind_of_board() {
    keeps_up::<Amazons>("");
    keeps_up::<DotsAndBoxes>("size=2");
    keeps_up::<Draughts>("");
    keeps_up::<Hex>("size=5");
    keeps_up::<Kalah>("");
    keeps_up::<Minishogi>("");
    keeps_up::<Morris>("");
}
