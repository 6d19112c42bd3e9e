//! From PLAYER to a player.

use anyhow::{Result, ensure};
use qipan_core::text;
use qipan_players::PlayerSpec;
use qipan_session::{Position, Registry};

use super::warn;

/// The player that `text` names for the game of `position`, with a warning if it would be blind.
pub(super) fn named(
    registry: &Registry,
    position: &dyn Position,
    text: &str,
) -> Result<PlayerSpec> {
    let player = registry.player(&position.spec(), text)?;
    let needs_evaluation = player.is_alpha_beta() && player.weights_file().is_none();
    if needs_evaluation && !position.has_evaluation() {
        warn(text!(
            "warning: this game has no evaluation, so alphabeta tells moves apart only when it sees the end; mcts needs none"
        ));
    }
    Ok(player)
}

/// The same for `--player`.
pub(super) fn searcher(
    registry: &Registry,
    position: &dyn Position,
    text: &str,
) -> Result<PlayerSpec> {
    let player = named(registry, position, text)?;
    ensure!(!player.is_human(), text!("--player must be a computer, not human"));
    Ok(player)
}
