//! Lists the letters that are another form of one plain letter. That is all of Unicode normalisation
//! that reading moves needs, and its full tables would add 47 kB to the static site.

use std::path::Path;
use std::{env, fs, io};

use unicode_normalization::UnicodeNormalization;

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let plain = |letter: char| match Vec::from_iter(letter.nfkc())[..] {
        [plain] if plain != letter => Some((letter, plain)),
        _ => None,
    };
    // No letter past the third plane has another form.
    let pairs = Vec::from_iter(('\0'..'\u{30000}').filter_map(plain));
    let folder = env::var("OUT_DIR").map_err(io::Error::other)?;
    fs::write(Path::new(&folder).join("plain_letters.rs"), format!("&{pairs:?}"))
}
