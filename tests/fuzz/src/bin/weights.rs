//! Weights files. Each is given its right checksum, which would otherwise keep all others out.

#![no_main]

use libfuzzer_sys::fuzz_target;
use qipan_eval::Network;
use qipan_fuzz::{REGISTRY, search};
use qipan_players::PlayerSpec;

fuzz_target!(|bytes: &[u8]| {
    let _ = Network::read(bytes);
    let body = &bytes[..bytes.len().saturating_sub(4)];
    let file = [body, &crc32fast::hash(body).to_le_bytes()].concat();
    let Ok(network) = Network::read(&file) else { return };
    assert_eq!(network.to_bytes(), file);
    let player: PlayerSpec = "mcts:weights=file".parse().unwrap();
    search(&*REGISTRY.start("tictactoe", None).unwrap(), &player.with_weights(file));
});
