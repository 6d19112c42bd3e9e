//! From the English of an error back to its message in the catalogue.

use std::fmt::Display;

use crate::{Text, language, template, text};

const CONTEXT: &str = "problem\u{4}";
/// Problems nest no deeper, whatever a file makes them quote.
const DEEPEST: usize = 4;

/// A message, and how many bytes of the English it accounts for.
type Found = (Text, usize);

/// See [`Text::of_problem`].
pub(crate) fn recover(english: &str) -> Text {
    match problem(english, DEEPEST) {
        Some((words, _)) => words.with_english(english),
        None => english.to_owned().into(),
    }
}

fn or_plain(english: &str, found: Option<Found>) -> Found {
    found.unwrap_or_else(|| (english.to_owned().into(), 0))
}

/// A problem, alone or after the name of what has it: `player: problem`.
fn problem(english: &str, depth: usize) -> Option<Found> {
    let keys = language::keys();
    let keys = &keys[keys.partition_point(|&key| key < CONTEXT)..];
    let keys = &keys[..keys.partition_point(|key| key.starts_with(CONTEXT))];
    let alone = |english| best_fit(keys, english, depth).or_else(|| of_json(english));
    let named = english.split_once(": ").and_then(|(name, rest)| {
        let (problem, known) = alone(rest)?;
        Some((text!("{name}: {problem}", name, problem), known))
    });
    named.into_iter().chain(alone(english)).max_by_key(|it| it.1)
}

/// Of the `keys` that fit `english`, the one that leaves least of it to be quoted.
fn best_fit(keys: &[&str], english: &str, depth: usize) -> Option<Found> {
    let depth = depth.checked_sub(1)?;
    let fits = keys.iter().filter_map(|key| {
        let values = template::unfill(language::english(key), english)?;
        let quoted: usize = values.iter().map(|it| it.1.len()).sum();
        let found: Vec<Found> = values.iter().map(|it| value(it.0, it.1, depth)).collect();
        let known = english.len() - quoted + found.iter().map(|it| it.1).sum::<usize>();
        let values = values.iter().zip(&found).map(|(it, found)| (it.0, &found.0 as &dyn Display));
        Some((Text::filled(key, &Vec::from_iter(values)), known))
    });
    fits.max_by_key(|it| it.1)
}

/// A placeholder's name says whether its value is words of ours.
fn value(name: &str, english: &str, depth: usize) -> Found {
    let found = match name {
        "problem" => problem(english, depth),
        "problems" => english.split(", ").map(|item| or_plain(item, problem(item, depth))).reduce(
            |(list, known), (item, more)| (text!("{list}, {item}", list, item), known + more),
        ),
        "reason" => reason(english, depth),
        _ => None,
    };
    or_plain(english, found)
}

/// A problem, or else any message, such as a game's refusal of a move.
fn reason(english: &str, depth: usize) -> Option<Found> {
    problem(english, depth).or_else(|| {
        let keys = language::keys();
        let fits = keys.iter().filter_map(|key| Some((key, template::unfill(key, english)?)));
        let quoted = |values: &[(&str, &str)]| values.iter().map(|it| it.1.len()).sum::<usize>();
        let (key, values) = fits.min_by_key(|it| quoted(&it.1))?;
        // These name a side or a piece.
        let term = |&(name, value): &(&str, &str)| match keys.binary_search(&value) {
            Ok(row) if ["side", "name"].contains(&name) => Text::message(keys[row]),
            _ => value.to_owned().into(),
        };
        let terms: Vec<Text> = values.iter().map(term).collect();
        let named = values.iter().zip(&terms).map(|(it, term)| (it.0, term as &dyn Display));
        Some((Text::filled(key, &Vec::from_iter(named)), english.len() - quoted(&values)))
    })
}

/// An error of `serde_json`. Other languages give its category and its place.
fn of_json(english: &str) -> Option<Found> {
    let place = english.rsplit_once(" at line ").and_then(|(what, place)| {
        let (line, column) = place.split_once(" column ")?;
        Some((what, line.parse::<usize>().ok()?, column.parse::<usize>().ok()?))
    });
    let what = place.map_or(english, |it| it.0);
    let field = what.split('`').nth(1).unwrap_or_default();
    let starts = |starts: &[&str]| starts.iter().any(|it| what.starts_with(it));
    let problem = if starts(&["missing field `"]) {
        text!("the field \"{field}\" is missing", field)
    } else if starts(&["unknown field `", "duplicate field `"]) {
        text!("the field \"{field}\" is unknown or repeated", field)
    } else if starts(&["invalid type: ", "invalid value: ", "invalid length ", "unknown variant `"])
    {
        text!("a value is of the wrong kind")
    } else if starts(&["EOF while parsing "]) {
        text!("the JSON ends too soon")
    } else {
        place.map(|_| text!("the JSON has a syntax error"))?
    };
    let words = match place {
        Some((_, line, column)) => {
            text!("{problem}, at line {line}, column {column}", problem, line, column)
        }
        None => problem,
    };
    // Its first words may be anything, so they do not count: they could be a file's name.
    Some((words, english.len() - what.len() + 1))
}
