//! Position text.

#![no_main]

use libfuzzer_sys::fuzz_target;
use qipan_fuzz::{REGISTRY, pick_game, search};

fuzz_target!(|input: &str| {
    let Some((game, text)) = pick_game(input) else { return };
    let Ok(position) = REGISTRY.start(game, Some(text)) else { return };
    let again = REGISTRY.start(game, position.text().as_deref()).unwrap();
    assert_eq!((again.view(), again.outcome()), (position.view(), position.outcome()));
    for notation in position.info().notations {
        for mv in position.legal_moves() {
            let written = position.duplicate().play(&mv.text, Some(notation.name)).unwrap();
            assert_eq!(position.read_move(&written).unwrap().text, mv.text);
        }
    }
    search(&*position, &"alphabeta:hash=1,weights=none".parse().unwrap());
});
