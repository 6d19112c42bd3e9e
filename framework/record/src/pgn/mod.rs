//! The PGN container: tags, then moves with numbers, comments and variations. What a move looks
//! like is up to a game.

mod read;
mod tokens;
mod write;

pub use read::{first_game, first_move, has_tags, read};
pub use write::{Layout, write};

/// Splits a word into the moves that it spells, or returns `None` if it spells anything else.
pub type SplitMoves = fn(&str) -> Option<Vec<&str>>;

/// The ASCII character that `letter` is the full-width form of, or else `letter`.
pub fn narrow(letter: char) -> char {
    if letter.is_ascii() {
        return letter;
    }
    let mut decomposed = unicode_normalization::UnicodeNormalization::nfkc(letter);
    decomposed
        .next()
        .filter(|first| first.is_ascii() && decomposed.next().is_none())
        .unwrap_or(letter)
}
