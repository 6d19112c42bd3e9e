use anyhow::Result;
use qipan_core::{GameInfo, Setting, Text, text};
use qipan_players::BotOption;
use qipan_session::Registry;
use serde_json::{Value, json};

use super::{print, warn};
use crate::arguments::{Output, Shared};

pub(super) fn run(registry: &Registry, output: &Output, shared: &Shared) -> Result<()> {
    let bots = bots(registry);
    if output.json {
        let games = Vec::from_iter(registry.games().map(game_json));
        return print(
            json!({ "games": games, "players": Vec::from_iter(bots.iter().map(bot_json)) }),
        );
    }
    let language = shared.language();
    for game in registry.games() {
        print(format_args!("{:<13} {}", game.name, game.title.get(language)))?;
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
    if !bots.is_empty() {
        print(format_args!("\n{}", text!("Players of this program's own:").get(language)))?;
    }
    for Listed { name, games, options } in &bots {
        print(format_args!("{name:<13} {}", games.join(", ")))?;
        for BotOption { key, default, expected, .. } in options {
            let usual = format!("{key}={default}");
            print(format_args!("  {usual:<17} {}", Text::of_problem(expected).get(language)))?;
        }
    }
    Ok(())
}

/// A bot, with all the games in which it has the same options.
struct Listed {
    name: &'static str,
    games: Vec<&'static str>,
    options: Vec<BotOption>,
}

fn bots(registry: &Registry) -> Vec<Listed> {
    let mut listed: Vec<Listed> = Vec::new();
    for bot in registry.bots() {
        let options = bot.options().map_err(warn).unwrap_or_default();
        match listed.iter_mut().find(|it| it.name == bot.name && it.options == options) {
            Some(same) => same.games.push(bot.game),
            None => listed.push(Listed { name: bot.name, games: vec![bot.game], options }),
        }
    }
    listed
}

fn bot_json(Listed { name, games, options }: &Listed) -> Value {
    let option =
        |it: &BotOption| json!({ "key": it.key, "default": it.default, "expected": it.expected });
    json!({ "name": name, "games": games, "options": Vec::from_iter(options.iter().map(option)) })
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
