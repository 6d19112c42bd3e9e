//! Lines from an interface, from another engine, and from a person.

#![no_main]

use libfuzzer_sys::fuzz_target;
use qipan_engine::Engine;
use qipan_fuzz::REGISTRY;
use qipan_protocol::{gomocup, uci, ugi};

#[expect(dead_code, reason = "only what typed lines come to is wanted")]
#[path = "../../../../frontends/terminal/src/action.rs"]
mod action;
#[expect(dead_code, reason = "only its reader is wanted")]
#[path = "../../../../frontends/terminal/src/order.rs"]
mod order;

fuzz_target!(|bytes: &[u8]| {
    for line in qipan_protocol::lines(bytes).flatten().flatten() {
        let _ = (uci::read_best_move(&line), gomocup::Point::read(&line), order::read(&line));
        let _ = (uci::read_info(&line, uci::Dialect::Uci), gomocup::read_message(&line));
        let _ = (uci::Declared::read(&line), ugi::Request::read(&line).map(|it| it.to_string()));
    }
    let (mut engine, mut said) = (Engine::new(&REGISTRY, "xiangqi", 1), Vec::new());
    engine.gomocup_game = "gomoku".into();
    engine.offers_every_game = true;
    engine.player = "mcts:simulations=2,weights=none".parse().ok();
    engine.serve(bytes, &mut said).unwrap();
    let is_code = |letter: char| letter.is_control() && !"\r\n".contains(letter);
    assert!(!String::from_utf8(said).unwrap().contains(is_code));
});
