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
    Some(plain_letter(letter)).filter(char::is_ascii).unwrap_or(letter)
}

/// The one letter that `letter` normalises to under NFKC, or else `letter`. Full-width forms are
/// such, and so are the radicals that stand for characters in text copied from a PDF.
pub fn plain_letter(letter: char) -> char {
    static PAIRS: &[(char, char)] = include!(concat!(env!("OUT_DIR"), "/plain_letters.rs"));
    if letter.is_ascii() {
        return letter;
    }
    PAIRS.binary_search_by_key(&letter, |pair| pair.0).map_or(letter, |place| PAIRS[place].1)
}
