//! One launcher with every example game in it: `cargo run --release --example all`.

// The games are tested apart, under their own names.
#![cfg(not(test))]
#![expect(dead_code, reason = "each game has a `main` of its own too")]

mod breakthrough;
mod connect_four;
mod dots_and_boxes;
mod draughts;
mod hex;
mod kalah;
mod minishogi;
mod morris;
mod reversi;

fn main() -> std::process::ExitCode {
    qipan::Launcher::default()
        .with::<connect_four::ConnectFour>()
        .with::<reversi::Reversi>()
        .with::<breakthrough::Breakthrough>()
        .with::<minishogi::Minishogi>()
        .with::<draughts::Draughts>()
        .with::<dots_and_boxes::DotsAndBoxes>()
        .with::<kalah::Kalah>()
        .with::<morris::Morris>()
        .with::<hex::Hex>()
        .run()
}
