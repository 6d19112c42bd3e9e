//! Setting up a search, for which there may be too little memory.

use qipan_alphabeta::AlphaBeta;
use qipan_core::{Game, Tactics, Text, text};
use qipan_mcts::Mcts;

/// Alpha-beta with its table ready, if it will use one in `game`.
pub(crate) fn alpha_beta<G: Tactics>(
    game: &impl Game,
    seed: u64,
    mut settings: qipan_alphabeta::Settings,
) -> Result<AlphaBeta<G>, Text> {
    let (mib, threads) = (settings.table_mib, settings.threads);
    if game.key().is_none() || !settings.switches.table {
        settings.table_mib = 0;
    }
    AlphaBeta::try_new(seed, settings).map_err(|_| {
        text!("not enough memory for a search with hash={mib},threads={threads}", mib, threads)
    })
}

pub(crate) fn mcts<G: Tactics>(seed: u64, settings: qipan_mcts::Settings) -> Result<Mcts<G>, Text> {
    let mib = settings.memory_mib;
    Mcts::try_new(seed, settings)
        .map_err(|_| text!("not enough memory for a search with memory={mib}", mib))
}
