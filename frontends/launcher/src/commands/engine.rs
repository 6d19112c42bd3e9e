use std::io::{stdin, stdout};

use anyhow::{Result, ensure};
use qipan_engine::Engine;
use qipan_players::PlayerSpec;
use qipan_session::Registry;

use crate::cli::{self, Shared};

pub(super) fn run(registry: &Registry, arguments: &cli::Engine, shared: &Shared) -> Result<()> {
    let start = registry.start(&arguments.game, None)?;
    let mut engine = Engine::new(registry, &start.spec(), shared.seed());
    engine.player = arguments.player.as_deref().map(str::parse::<PlayerSpec>).transpose()?;
    ensure!(
        engine.player.iter().all(|it| start.thinker(it, 0).is_some()),
        "--player must be one of Qipan's own computer players"
    );
    Ok(engine.serve(stdin().lock(), stdout())?)
}

/// Interfaces pass no arguments, so each protocol gets the game that it was made for.
pub(super) fn unasked(registry: &Registry, shared: &Shared) -> Result<()> {
    let mut engine = Engine::new(registry, "xiangqi", shared.seed());
    engine.gomocup_game = "gomoku".into();
    Ok(engine.serve(stdin().lock(), stdout())?)
}
