use anyhow::Result;
use qipan_core::{GameInfo, Setting, Text};
use qipan_session::Registry;
use serde_json::{Value, json};

use super::print;
use crate::arguments::{Output, Shared};

pub(super) fn run(registry: &Registry, output: &Output, shared: &Shared) -> Result<()> {
    if output.json {
        return print(json!({ "games": registry.games().map(game_json).collect::<Vec<_>>() }));
    }
    let language = shared.language();
    for game in registry.games() {
        print(format_args!("{:<14}{}", game.name, game.title.get(language)))?;
        for setting in &game.settings {
            let usual = format!("{}={}", setting.key, default(setting));
            print(format_args!(
                "  {usual:<18}{}: {}",
                setting.title.get(language),
                Text::of_problem(&setting.expected).get(language)
            ))?;
        }
        if !game.notations.is_empty() {
            print(format_args!("  {:<18}{}", "--notation", notations(game).join(", ")))?;
        }
    }
    Ok(())
}

fn game_json(game: &GameInfo) -> Value {
    let option = |setting: &Setting| {
        let values: Vec<&str> =
            setting.choices.iter().map(|choice| choice.value.as_str()).collect();
        json!({ "key": setting.key, "default": default(setting), "values": values })
    };
    let options: Vec<Value> = game.settings.iter().map(option).collect();
    json!({ "name": game.name, "title": game.title.to_string(), "options": options, "notations": notations(game) })
}

fn default(setting: &Setting) -> &str {
    &setting.choices[setting.default].value
}

fn notations(game: &GameInfo) -> Vec<&str> {
    game.notations.iter().map(|notation| notation.name).collect()
}
