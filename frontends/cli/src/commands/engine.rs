use std::io::{stdin, stdout};

use anyhow::{Context, Result};
use qipan_engine::Engine;
use qipan_session::Registry;

use crate::Cli;
use crate::arguments::{self, Shared};

pub(super) fn run(
    registry: &Registry,
    arguments: &arguments::Engine,
    shared: &Shared,
) -> Result<()> {
    let start = registry.start(&arguments.game, None)?;
    let mut engine = Engine::new(registry, &start.spec(), shared.seed());
    if let Some(text) = &arguments.player {
        let player = registry.equip(&super::player::named(registry, &*start, text)?)?;
        start.thinker(&player, 0).context("--player")?;
        engine.player = Some(player);
    }
    Ok(engine.serve(stdin().lock(), stdout())?)
}

/// Interfaces pass no arguments, so each protocol gets the game that it was made for. UGI was made
/// for none, and gets the first. Under that and UCI, an option chooses another.
pub(super) fn unasked(registry: &Registry, cli: &Cli, shared: &Shared) -> Result<()> {
    let first = registry.games().next().map_or("", |game| game.name);
    let mut engine = Engine::new(registry, first, shared.seed());
    if registry.games().any(|game| game.name == cli.uci_game) {
        engine.uci_game = cli.uci_game.into();
    }
    engine.offers_every_game = true;
    engine.gomocup_game = cli.gomocup_game.into();
    Ok(engine.serve(stdin().lock(), stdout())?)
}
