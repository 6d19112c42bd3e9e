//! Learning from start to end.

use std::fs;
use std::path::Path;
use std::time::Duration;

use qipan_core::{Game, Playable};
use qipan_eval::{Judge, Learned, Network};
use qipan_gomoku::Gomoku;
use qipan_learn::{Error, Plan, Start, Summary, learn};
use qipan_testkit::play;
use qipan_tictactoe::TicTacToe;
use qipan_xiangqi::Xiangqi;
use tempfile::tempdir;

fn run(folder: &Path, change: impl FnOnce(&mut Plan)) -> Result<Summary, Error> {
    let mut plan = Plan::new(folder);
    (plan.rounds, plan.games, plan.match_games, plan.threads) = (Some(1), 100, 10, 2);
    change(&mut plan);
    learn::<TicTacToe>(&TicTacToe::info().default_options(), &plan, &|_| {})
}

fn weights(folder: &Path) -> Vec<u8> {
    fs::read(folder.join("round-0001.weights")).unwrap()
}

#[test]
fn from_random_weights_it_learns_that_a_chariot_is_worth_more_than_a_horse() {
    let folder = tempdir().unwrap();
    let mut plan = Plan::new(folder.path());
    (plan.start, plan.rounds, plan.width) = (Start::Unlearned, Some(1), Some(32));
    (plan.games, plan.nodes, plan.match_games, plan.threads) = (200, 100, 10, 2);
    let summary = learn::<Xiangqi>(&Xiangqi::info().default_options(), &plan, &|_| {}).unwrap();
    let round = &summary.rounds[0];
    assert_eq!(round.wins + round.draws + round.losses, 10);
    assert_eq!([round.promoted, summary.weights.is_some()], [round.wins > round.losses; 2]);
    assert!(round.loss < round.held_out_loss);

    let network = Network::read(&weights(folder.path())).unwrap();
    let judge = Judge::new(network, &Xiangqi::default()).ok();
    let [level, horse_down, chariot_down] = ["", "odds=horse", "odds=chariot"].map(|options| {
        Learned::new(play::<Xiangqi>(options, ""), judge.clone()).evaluate().unwrap().points()
    });
    assert!(
        level > horse_down + 50 && horse_down > chariot_down + 50,
        "{level} {horse_down} {chariot_down}"
    );
}

#[test]
fn shards_and_an_interrupted_run_give_the_weights_of_a_plain_one() {
    let [plain, sharded, cut] = [(); 3].map(|()| tempdir().unwrap());
    assert_eq!(run(plain.path(), |_| {}).unwrap().games, 100);

    for part in ["3/4", "1/4"] {
        let summary = run(sharded.path(), |plan| plan.shard = part.parse().ok()).unwrap();
        assert_eq!((summary.games, summary.rounds.len()), (25, 0));
    }
    assert_eq!(run(sharded.path(), |_| {}).unwrap().games, 50);
    assert_eq!(weights(sharded.path()), weights(plain.path()));

    let name = "round-0001.1-of-1.jsonl";
    let games = fs::read_to_string(plain.path().join(name)).unwrap();
    let torn = games.match_indices('\n').nth(39).unwrap().0 + 9;
    fs::write(cut.path().join(name), &games[..torn]).unwrap();
    assert_eq!(run(cut.path(), |_| {}).unwrap().games, 60);
    assert_eq!(weights(cut.path()), weights(plain.path()));
}

#[test]
fn it_stops_when_its_time_is_up_or_its_rounds_are_done() {
    let folder = tempdir().unwrap();
    let summary = run(folder.path(), |plan| plan.time = Some(Duration::ZERO)).unwrap();
    assert_eq!((summary.games, summary.rounds.len()), (0, 0));
    assert_eq!(run(folder.path(), |plan| plan.rounds = Some(2)).unwrap().games, 200);
    assert_eq!(run(folder.path(), |plan| plan.rounds = Some(2)).unwrap().games, 0);
}

#[test]
fn a_folder_that_cannot_be_gone_on_from_is_refused_by_its_fault() {
    let folder = tempdir().unwrap();
    let refusal = |name: &str, contents: &str| {
        fs::write(folder.path().join(name), contents).unwrap();
        let refusal = run(folder.path(), |_| {}).unwrap_err().to_string();
        fs::remove_file(folder.path().join(name)).unwrap();
        refusal
    };
    assert!(
        refusal("best.weights", "QIPANNET").ends_with("best.weights: it is damaged or incomplete")
    );
    assert!(
        refusal("round-0001.2-of-2.jsonl", "what\n")
            .contains("2-of-2.jsonl: expected value at line 1")
    );
    let illegal = r#"{"number":900,"moves":"a1 a1","scores":[0],"winner":null}"#;
    assert!(
        refusal("round-0001.2-of-2.jsonl", &format!("{illegal}\n")).contains("game 900 of round 1")
    );
    let clash = illegal.replace("900", "1") + "\n";
    assert!(refusal("round-0001.2-of-2.jsonl", &clash).contains("two different games numbered 1"));
    assert!(refusal("journal.json", r#"{"version":2}"#).contains("version 2"));

    run(folder.path(), |_| {}).unwrap();
    let other =
        learn::<Gomoku>(&Gomoku::info().default_options(), &Plan::new(folder.path()), &|_| {});
    assert!(other.unwrap_err().to_string().contains("it is for tictactoe, not gomoku"));
}

#[test]
fn a_promotion_that_was_cut_short_is_finished() {
    let folder = tempdir().unwrap();
    run(folder.path(), |_| {}).unwrap();
    let journal = fs::read_to_string(folder.path().join("journal.json")).unwrap();
    fs::write(folder.path().join("journal.json"), journal.replace("false", "true")).unwrap();
    fs::write(folder.path().join("best.weights"), "the weights before").unwrap();
    let best = run(folder.path(), |_| {}).unwrap().weights.unwrap();
    assert_eq!(fs::read(best).unwrap(), weights(folder.path()));
}
