//! The words for a game, a player, a shard or an encoding.

#![no_main]

use libfuzzer_sys::fuzz_target;
use qipan_core::Shard;
use qipan_fuzz::{REGISTRY, search};
use qipan_players::PlayerSpec;
use qipan_record::Encoding;

fuzz_target!(|text: &str| {
    if let Ok(start) = REGISTRY.start(text, None) {
        assert_eq!(REGISTRY.start(&start.spec(), None).unwrap().view(), start.view());
    }
    if let Ok(player) = text.parse::<PlayerSpec>() {
        assert_eq!(player.to_string().parse(), Ok(player.clone()));
        assert_eq!(player.at_level(3).level(), Some(3));
        let position = REGISTRY.replay("gomoku:size=6", None, ["c3", "d4", "c4", "d3"]).unwrap();
        search(&*position, &player.confined());
    }
    let _ = (text.parse::<Shard>().map(|it| it.holds(1)), text.parse::<Encoding>());
});
