//! A bot in one game, with both types erased.

use qipan_core::{Playable, Text};

use super::referee::{Maker, start};
use super::{Bot, BotOption};
use crate::spec::NAMES;

/// A [`Bot`] as it is registered for one game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entrant {
    /// The bot's name.
    pub name: &'static str,
    /// The game's.
    pub game: &'static str,
    /// Reads the options in a text like `my_bot:playouts=500`.
    pub(crate) check: fn(&str) -> Result<Vec<BotOption>, Text>,
    pub(crate) maker: Maker,
}

impl Entrant {
    /// The bot `B` in the game `G`.
    ///
    /// # Panics
    /// If its [name](Bot::NAME) is not a lower-case word, or is that of a built-in player.
    pub fn new<G: Playable, B: Bot<G>>() -> Entrant {
        let name = B::NAME;
        assert!(is_word(name), "a bot's name must be one word in lower case, unlike {name:?}");
        assert!(!NAMES.contains(&name), "a bot cannot be named {name:?}, as a built-in player is");
        let check = |text: &str| start::<G, B>(text, 0).map(|(_, options)| options);
        Entrant { name, game: G::info().name, check, maker: Maker::new::<G, B>() }
    }

    /// Its own options, unless it panics when it is made.
    pub fn options(&self) -> Result<Vec<BotOption>, Text> {
        (self.check)(self.name)
    }
}

pub(super) fn is_word(text: &str) -> bool {
    let fits = |letter| matches!(letter, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-');
    !text.is_empty() && text.bytes().all(fits)
}
