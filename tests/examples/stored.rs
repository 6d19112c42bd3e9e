//! What the released breakthrough wrote, when it had one size and no option for it.

use std::fs;

use qipan::eval::{Judge, Learned, Network};
use qipan::testkit::play;
use qipan::{Game, Playable};
use qipan_learn::{Plan, learn};
use qipan_record::Source;
use qipan_session::Registry;

use crate::breakthrough::Breakthrough;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/stored/0.1.0/breakthrough");

fn stored(name: &str) -> Vec<u8> {
    fs::read(format!("{FOLDER}/{name}")).unwrap()
}

#[test]
fn a_game_and_its_match_keep_the_size_that_they_had() {
    let registry = Registry::default().with::<Breakthrough>();
    let source = Source::new(stored("game-000001.json"), None);
    let read = registry.read(&source).unwrap().next().unwrap();
    let record = registry.check_read(read).unwrap().whole().unwrap();
    assert_eq!(record.game, "breakthrough:size=6");
    assert!(record.tag("Match").unwrap().starts_with("breakthrough:size=6: random against"));
    let outcome = registry.outcome_of(&record).unwrap().unwrap();
    assert_eq!(outcome.reason.to_string(), "a pawn broke through");
    assert_eq!(registry.start("breakthrough", None).unwrap().spec(), "breakthrough:size=8");
}

#[test]
fn learning_goes_on_at_that_size_alone() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("journal.json"), stored("journal.json")).unwrap();
    let mut plan = Plan::new(folder.path());
    plan.rounds = Some(0);
    let rounds = |game| {
        let options = Breakthrough::info().options_of(game).unwrap();
        learn::<Breakthrough>(&options, &plan, &|_| {}).map(|summary| summary.rounds.len())
    };
    assert_eq!(rounds("breakthrough:size=6").unwrap(), 1);
    assert!(
        rounds("breakthrough").unwrap_err().to_string().contains("it is for breakthrough:size=6")
    );
}

#[test]
fn weights_give_the_score_that_they_gave() {
    let game = play::<Breakthrough>("size=6", "a2a3 f5f4");
    let judge = Judge::new(Network::read(&stored("round-0001.weights")).unwrap(), &game).unwrap();
    assert_eq!(Learned::new(game, Some(judge)).evaluate().unwrap().points(), -2);
}
