//! The game and its options, as an interface chooses them with `setoption`.

use std::collections::BTreeMap;

use qipan_core::{GameInfo, Setting, SpecError};
use qipan_protocol::uci::Declared;
use qipan_session::{Error, Registry};

/// Interfaces set options in any order, so each is kept, and counts in any game that has it.
pub(crate) struct Variant {
    /// The games that may be chosen.
    games: Vec<GameInfo>,
    name: String,
    values: BTreeMap<&'static str, String>,
}

impl Variant {
    /// `game`, with its options. If `is_open`, any other of `registry` may be chosen in its place.
    pub(crate) fn new(registry: &Registry, game: &str, is_open: bool) -> Variant {
        let own = registry.games().find_map(|info| Some((info, info.options_of(game)?)));
        let name = own.as_ref().map_or(game, |it| it.0.name);
        let mut games: Vec<GameInfo> =
            registry.games().filter(|it| is_open || it.name == name).cloned().collect();
        games.sort_by_key(|it| it.name != name);
        let given = own.iter().flat_map(|(info, options)| {
            let unusual = info.settings.iter().filter(|it| options.get(it.key) != usual(it));
            unusual.map(|it| (it.key, options.get(it.key).into()))
        });
        Variant { games, name: name.into(), values: given.collect() }
    }

    /// The option `variant`, for the game, and those of the games. Without it, only this game's.
    pub(crate) fn options(&self, variant: Option<&str>) -> Vec<Declared> {
        let games = self.games.iter().filter(|it| variant.is_some() || it.name == self.name);
        let mut settings: BTreeMap<&str, (&str, Vec<String>)> = BTreeMap::new();
        for setting in games.clone().flat_map(|game| &game.settings) {
            let value = self.values.get(setting.key).map_or(usual(setting), String::as_str);
            let (_, values) = settings.entry(setting.key).or_insert((value, Vec::new()));
            for choice in &setting.choices {
                if !values.contains(&choice.value) {
                    values.push(choice.value.clone());
                }
            }
            values.sort_by_key(|it| it.parse::<i64>().ok());
        }
        let names = games.map(|game| game.name.into()).collect();
        let settings = settings.into_iter().map(|(key, it)| Declared::among(key, it.0, it.1));
        variant
            .map(|it| Declared::among(it, &self.name, names))
            .into_iter()
            .chain(settings)
            .collect()
    }

    pub(crate) fn choose(&mut self, game: &str) {
        self.name = game.into();
    }

    /// Whether `key` is an option of a game.
    pub(crate) fn set(&mut self, key: &str, value: &str) -> bool {
        let setting = self.games.iter().flat_map(|game| &game.settings).find(|it| it.key == key);
        setting.map(|it| self.values.insert(it.key, value.into())).is_some()
    }

    /// As in `gomoku:size=9`. After a bad name or value there is no game until it is put right: a move
    /// in some other game would be worse than none.
    pub(crate) fn spec(&self) -> Result<String, Error> {
        let Some(game) = self.games.iter().find(|game| game.name == self.name) else {
            let known: Vec<&str> = self.games.iter().map(|game| game.name).collect();
            return Err(SpecError::unknown("game", &self.name, &known).into());
        };
        let mut spec = format!("{}:", game.name);
        for Setting { key, choices, expected, .. } in &game.settings {
            let Some(value) = self.values.get(key) else { continue };
            if !choices.iter().any(|choice| choice.value.eq_ignore_ascii_case(value)) {
                let (key, value, expected) = ((*key).into(), value.clone(), expected.clone());
                return Err(SpecError::BadValue { key, value, expected }.into());
            }
            spec += &format!("{key}={value},");
        }
        Ok(spec)
    }
}

fn usual(setting: &Setting) -> &str {
    &setting.choices[setting.default].value
}
