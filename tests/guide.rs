//! The code in the guide is the code of an example, which is compiled and tested.

const GUIDE: &str = include_str!("../docs/adding-a-game.md");
const EXAMPLE: &str = include_str!("../frontends/launcher/examples/breakthrough.rs");

/// Without what `rustfmt` adds when it indents a block further.
fn squeezed(code: &str) -> String {
    code.replace(|letter: char| letter.is_whitespace() || "{},".contains(letter), "")
}

#[test]
fn every_piece_of_the_guides_code_is_in_the_example() {
    let blocks: Vec<&str> =
        GUIDE.split("```rust").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
    assert!(blocks.len() > 5);
    for paragraph in blocks.iter().flat_map(|block| block.split("\n\n")) {
        assert!(squeezed(EXAMPLE).contains(&squeezed(paragraph)), "{paragraph}");
    }
}
