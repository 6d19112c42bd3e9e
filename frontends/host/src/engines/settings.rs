//! Telling an engine which game it plays, so that two programs never play different ones unnoticed.

use std::sync::{Mutex, MutexGuard, PoisonError};

use qipan_core::{Text, problem, text};
use qipan_protocol::uci::Declared;
use qipan_session::{Position, Registry};

/// Every warning so far, and whether it has been taken. An engine is started anew for each game.
static WARNINGS: Mutex<Vec<(Text, bool)>> = Mutex::new(Vec::new());

fn warnings() -> MutexGuard<'static, Vec<(Text, bool)>> {
    WARNINGS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn warn(words: Text) {
    let mut warnings = warnings();
    if warnings.iter().all(|it| it.0 != words) {
        warnings.push((words, false));
    }
}

/// What a person should be told of the programs started so far, and has not been: that one may be
/// playing by other options than the game's.
pub fn take_engine_warnings() -> Vec<Text> {
    let mut warnings = warnings();
    let new = warnings.iter_mut().filter_map(|(words, is_taken)| {
        (!std::mem::replace(is_taken, true)).then(|| words.clone())
    });
    new.collect()
}

/// An option of the game, as chosen.
pub(super) struct Chosen {
    key: &'static str,
    value: String,
    is_usual: bool,
    /// Whether it seems only to set the board up, as odds do, so that the position's text says it all.
    is_in_position: bool,
}

/// The options of the game of `start`.
pub(super) fn chosen(registry: &Registry, start: &dyn Position) -> Vec<Chosen> {
    let info = start.info();
    let options = info.options_of(&start.spec()).unwrap_or_else(|| info.default_options());
    let text_of = |game: &str, text: Option<&str>| registry.start(game, text).ok()?.text();
    let own_text = text_of(&start.spec(), None);
    let chosen = info.settings.iter().map(|setting| {
        let others = info.settings.iter().filter(|it| it.key != setting.key);
        let others = others.map(|it| format!("{}={},", it.key, options.get(it.key)));
        let without = format!("{}:{}", info.name, String::from_iter(others));
        let value = options.get(setting.key);
        Chosen {
            key: setting.key,
            value: value.into(),
            is_usual: value == setting.choices[setting.default].value,
            is_in_position: text_of(&without, None) != own_text
                && text_of(&without, own_text.as_deref()) == own_text,
        }
    });
    chosen.collect()
}

/// What an engine has said that it can be told.
pub(super) struct Offer {
    /// The program and its arguments.
    pub(super) command: String,
    pub(super) options: Vec<Declared>,
    /// Whether it is always given the position as text.
    pub(super) reads_positions: bool,
}

impl Offer {
    pub(super) fn find(&self, name: &str) -> Option<&Declared> {
        self.options.iter().find(|it| it.name.eq_ignore_ascii_case(name))
    }

    /// The engine's own spelling of the option `name`, if it declares it. It is an error if it has
    /// ruled `value` out.
    pub(super) fn accept(&self, name: &str, value: &str) -> Result<Option<&str>, String> {
        match self.find(name) {
            Some(option) if !option.allows(value) => {
                Err(problem!("its option {name} cannot be {value}", name, value))
            }
            option => Ok(option.map(|it| it.name.as_str())),
        }
    }

    /// Warns that the engine is started in spite of `problem`.
    pub(super) fn doubt(&self, problem: &str) {
        let (command, problem) = (&self.command, Text::of_problem(problem));
        warn(text!("{command} may be playing another game: {problem}", command, problem));
    }

    /// The name and value to set `option` by, unless there is no need to. An engine that does not declare it
    /// may have been told in some other way, so that is only worth a warning.
    pub(super) fn convey<'a>(
        &'a self,
        option: &'a Chosen,
    ) -> Result<Option<(&'a str, &'a str)>, String> {
        let Chosen { key, value, .. } = option;
        if let Some(name) = self.accept(key, value)? {
            return Ok(Some((name, value)));
        }
        if option.is_usual || option.is_in_position && self.reads_positions {
            return Ok(None);
        }
        warn(text!(
            "{command} declares no option {key}, so it may not be playing with {key}={value}",
            command = self.command,
            key,
            value
        ));
        Ok(Some((key, value)))
    }
}
