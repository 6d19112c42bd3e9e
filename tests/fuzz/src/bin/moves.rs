//! Lists of moves, in every notation.

#![no_main]

use libfuzzer_sys::fuzz_target;
use qipan_fuzz::{REGISTRY, pick_game};

fuzz_target!(|input: &str| {
    let Some((game, list)) = pick_game(input) else { return };
    let mut position = REGISTRY.start(game, None).unwrap();
    for text in position.split_moves(list) {
        if let Ok(mv) = position.read_move(text) {
            assert!(position.legal_moves().contains(&mv));
            assert_eq!(position.play(text, None).unwrap(), mv.text);
            position.outcome();
        }
    }
});
