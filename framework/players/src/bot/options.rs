//! A bot declares its options by reading them.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use qipan_core::{Spec, SpecError, problem};

/// What was typed after a bot's name, as in `my_bot:playouts=500`.
///
/// Reading never fails. Once the bot is made, a bad value is refused, and so is any key that it
/// did not ask for.
pub struct BotOptions {
    spec: Spec,
    asked: Vec<BotOption>,
    mistake: Option<SpecError>,
}

/// One option of a bot, as it is listed for people.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BotOption {
    /// The word for it in `name:key=value`.
    pub key: &'static str,
    /// The usual value.
    pub default: String,
    /// The values, summed up for a message.
    pub expected: String,
}

impl BotOptions {
    pub(super) fn new(spec: Spec) -> BotOptions {
        BotOptions { spec, asked: Vec::new(), mistake: None }
    }

    /// The number given for `key`, whole or not, or else `default`.
    pub fn number<T>(&mut self, key: &'static str, range: RangeInclusive<T>, default: T) -> T
    where
        T: FromStr + PartialOrd + Display,
    {
        let expected =
            problem!("a number from {low} to {high}", low = range.start(), high = range.end());
        let option = BotOption { key, default: default.to_string(), expected };
        self.note(option, self.spec.number(key, range)).unwrap_or(default)
    }

    /// The meaning of the word given for `key`, or else of the first of `choices`.
    ///
    /// # Panics
    /// If there are no `choices`.
    pub fn choice<T: Copy>(&mut self, key: &'static str, choices: &[(&str, T)]) -> T {
        let words: Vec<&str> = choices.iter().map(|choice| choice.0).collect();
        let expected = problem!("one of {words}", words = words.join(", "));
        let option = BotOption { key, default: words[0].into(), expected };
        self.note(option, self.spec.choice(key, choices)).unwrap_or(choices[0].1)
    }

    fn note<T>(&mut self, option: BotOption, given: Result<Option<T>, SpecError>) -> Option<T> {
        assert!(super::entrant::is_word(option.key), "{:?} is no lower-case word", option.key);
        self.asked.push(option);
        given.map_err(|error| self.mistake.get_or_insert(error)).ok()?
    }

    /// The options that were asked for, unless something else was typed.
    pub(super) fn finish(self) -> Result<Vec<BotOption>, SpecError> {
        let keys = self.asked.iter().map(|option| option.key).chain(["time", "nodes"]);
        self.spec.allow(&Vec::from_iter(keys))?;
        self.mistake.map_or(Ok(self.asked), Err)
    }
}
