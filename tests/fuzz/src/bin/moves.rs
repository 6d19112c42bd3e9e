//! Lists of moves, in every notation and dialect.

#![no_main]

use libfuzzer_sys::fuzz_target;
use qipan_fuzz::{REGISTRY, pick_game};
use qipan_record::Record;

fuzz_target!(|input: &str| {
    let Some((game, list)) = pick_game(input) else { return };
    let mut record = Record::new(game);
    let moves = REGISTRY.start(game, None).unwrap().split_moves(list);
    if REGISTRY.play_on(&mut record, &moves, None).is_ok() {
        REGISTRY.end_of(&record).unwrap();
    }
    let mut position = REGISTRY.start(game, None).unwrap();
    for text in moves {
        if let Ok(mv) = position.read_move(text) {
            assert!(position.legal_moves().contains(&mv));
            assert_eq!(position.play(text, None).unwrap(), mv.text);
            position.outcome();
        }
    }
});
