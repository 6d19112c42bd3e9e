//! The folder of `qipan learn`: its journal, a zero byte, and a round's games.

#![no_main]

use std::fs;

use libfuzzer_sys::fuzz_target;
use qipan_core::Playable;
use qipan_learn::{Plan, learn};
use qipan_tictactoe::TicTacToe;

fuzz_target!(|bytes: &[u8]| {
    let folder = tempfile::tempdir().unwrap();
    let names = ["journal.json", "round-0001.1-of-1.jsonl"];
    for (name, contents) in names.into_iter().zip(bytes.splitn(2, |&byte| byte == 0)) {
        fs::write(folder.path().join(name), contents).unwrap();
    }
    let mut plan = Plan::new(folder.path());
    (plan.rounds, plan.games, plan.match_games) = (Some(2), 0, 0);
    (plan.width, plan.epochs, plan.threads) = (Some(0), 1, 1);
    let _ = learn::<TicTacToe>(&TicTacToe::info().default_options(), &plan, &|_| {});
});
