//! Names that are no built-in player's, and the bots that they stand for.

use qipan_core::{Limits, Playable, Spec, SpecError, Text, text};

use super::read::read_budget;
use super::{Kind, NAMES, PlayerSpec};
use crate::bot::Maker;
use crate::weights::Source;
use crate::{Entrant, Refereed};

#[derive(Clone, Debug)]
pub(super) struct BotSpec {
    name: String,
    pub(super) limits: Limits,
    /// Known once the name has been looked up.
    maker: Option<Maker>,
}

impl PlayerSpec {
    /// As `text.parse()`, but any other name than the built-in ones is taken for a bot's. That
    /// cannot play until it is [looked up](Self::among).
    pub fn named(text: &str) -> Result<PlayerSpec, SpecError> {
        let spec = Spec::parse(text)?;
        if NAMES.contains(&spec.name()) {
            return text.parse();
        }
        let bot =
            BotSpec { name: spec.name().into(), limits: read_budget(&spec, "nodes")?, maker: None };
        let kind = Kind::Bot(bot.into());
        Ok(PlayerSpec { text: text.trim().to_owned(), kind, weights: Source::Shipped })
    }

    /// The name of the bot that this is, unless it is a built-in player.
    pub fn bot(&self) -> Option<&str> {
        if let Kind::Bot(bot) = &self.kind { Some(&bot.name) } else { None }
    }

    /// The same player, ready to play the game that has the name `game`. A bot must be one of
    /// `entrants` for that game, and have the options that it is given.
    pub fn among(mut self, entrants: &[Entrant], game: &str) -> Result<PlayerSpec, Text> {
        let Kind::Bot(bot) = &mut self.kind else { return Ok(self) };
        let (name, mut known, mut games) = (bot.name.as_str(), NAMES.to_vec(), Vec::new());
        for entrant in entrants {
            match (entrant.name == name, entrant.game == game) {
                (true, true) => {
                    (entrant.check)(&self.text)?;
                    bot.maker = Some(entrant.maker.clone());
                    return Ok(self);
                }
                (true, false) => games.push(entrant.game),
                (false, true) => known.push(entrant.name),
                (false, false) => {}
            }
        }
        Err(match games.is_empty() {
            true => Text::of(&SpecError::unknown("player", name, &known)),
            false => text!(
                "{name} does not play {game}, only {games}",
                name,
                game,
                games = games.join(", ")
            ),
        })
    }
}

impl BotSpec {
    pub(super) fn build<G: Playable>(&self, text: &str, seed: u64) -> Result<Refereed<G>, Text> {
        let make = self.maker.as_ref().and_then(Maker::for_game).ok_or_else(|| self.unknown())?;
        make(text, self.limits.clone(), seed)
    }

    fn unknown(&self) -> Text {
        Text::of(&SpecError::unknown("player", &self.name, &NAMES))
    }
}
