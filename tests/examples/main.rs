//! The example games: their rules, and the kinds of board and turn that they stand for.

#![expect(dead_code, reason = "each example has a `main`")]

#[path = "../../frontends/launcher/examples/breakthrough.rs"]
mod breakthrough;
#[path = "../../frontends/launcher/examples/dots_and_boxes.rs"]
mod dots_and_boxes;
#[path = "../../frontends/launcher/examples/draughts.rs"]
mod draughts;
#[path = "../../frontends/launcher/examples/hex.rs"]
mod hex;
#[path = "../../frontends/launcher/examples/kalah.rs"]
mod kalah;
#[path = "../../frontends/launcher/examples/minishogi.rs"]
mod minishogi;
#[path = "../../frontends/launcher/examples/morris.rs"]
mod morris;

mod amazons;
mod features;
mod learning;
mod playing;
mod rules;
mod steps;
mod stored;

use std::sync::LazyLock;

use qipan_session::Registry;

static REGISTRY: LazyLock<Registry> = LazyLock::new(|| {
    Registry::default()
        .with::<amazons::Amazons>()
        .with::<dots_and_boxes::DotsAndBoxes>()
        .with::<draughts::Draughts>()
        .with::<hex::Hex>()
        .with::<kalah::Kalah>()
        .with::<minishogi::Minishogi>()
        .with::<morris::Morris>()
});
