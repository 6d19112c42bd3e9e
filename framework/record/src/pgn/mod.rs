//! The PGN container: tags, then moves with numbers, comments and variations. What a move looks
//! like is up to a game.

mod glance;
mod read;
mod tokens;
mod write;

pub use glance::{first_move, has_tags, is_movetext, leading_tag, marker, preview};
pub use read::{first_game, read};
pub use write::{Layout, tag_line, write};

/// Our own tag, for the game with its options, where no other tag holds them.
pub const OPTIONS_TAG: &str = "QipanGame";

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
