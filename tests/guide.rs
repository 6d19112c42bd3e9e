//! The code in the guide is the code of the examples, which are compiled and tested.

const GUIDE: &str = include_str!("../docs/adding-a-game.md");
const EXAMPLES: &str = concat!(
    include_str!("../frontends/launcher/examples/breakthrough.rs"),
    include_str!("../frontends/launcher/examples/morris.rs"),
);

fn blocks() -> Vec<&'static str> {
    GUIDE.split("```rust\n").skip(1).map(|rest| rest.split("```").next().unwrap()).collect()
}

/// Without what `rustfmt` adds when it indents a block further.
fn squeezed(code: &str) -> String {
    code.replace(|letter: char| letter.is_whitespace() || "{},".contains(letter), "")
}

#[test]
fn every_piece_of_the_guides_code_is_in_an_example() {
    // A new game is in no other launcher, and has no older saves.
    let examples = squeezed(&EXAMPLES.replace("pub(crate) ", "").replace(".formerly(\"6\")", ""));
    assert!(blocks().len() > 5);
    // `.ci/outside-crate` runs the guide's own tests.
    let code = blocks().into_iter().filter(|block| !block.starts_with("#[cfg(test)]"));
    for paragraph in code.flat_map(|block| block.split("\n\n")) {
        assert!(examples.contains(&squeezed(paragraph)), "{paragraph}");
    }
}

#[test]
fn the_first_game_is_under_eighty_lines() {
    let game = blocks()[..2].join("\n");
    assert!(game.contains("fn main") && game.lines().count() < 80);
}
