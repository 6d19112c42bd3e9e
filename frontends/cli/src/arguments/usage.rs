//! Bad usage in the person's language. Clap speaks only English.

use std::ffi::OsString;
use std::io::Write;

use clap::error::{ContextKind, ContextValue, Error, ErrorKind};
use qipan_core::{Language, Text, printable, text};

use super::shared::language_or_usual;

/// Prints `error`, or the help that it stands for, and exits as clap does.
pub(super) fn exit(error: Error) -> ! {
    let language = language_or_usual(named_language(std::env::args_os()));
    if language == Language::English || !error.use_stderr() {
        error.exit();
    }
    let mut lines = vec![text!("error: {problem}", problem = problem(&error))];
    let suggested =
        [ContextKind::SuggestedArg, ContextKind::SuggestedSubcommand, ContextKind::SuggestedValue];
    let similar = suggested.into_iter().find_map(|kind| context(&error, kind));
    lines.extend(similar.map(|similar| text!("Did you mean {similar}?", similar)));
    lines.push(text!("For more information, try --help."));
    for line in lines {
        let _ = writeln!(std::io::stderr(), "{}", printable(line.get(language)));
    }
    std::process::exit(error.exit_code())
}

/// The value of `--lang`. Clap stops at the first fault, which may come before it.
fn named_language(arguments: impl Iterator<Item = OsString>) -> Option<Language> {
    let words = arguments.map(|it| it.to_string_lossy().into_owned());
    let mut words = words.take_while(|word| word != "--");
    let flag = words.find(|word| word == "--lang" || word.starts_with("--lang="))?;
    Language::for_locale(&flag.strip_prefix("--lang=").map(String::from).or_else(|| words.next())?)
}

fn problem(error: &Error) -> Text {
    let get = |kind| context(error, kind).unwrap_or_default();
    let (argument, value) = (get(ContextKind::InvalidArg), get(ContextKind::InvalidValue));
    let bad_value = |problem: Text| {
        text!("bad value \"{value}\" for {argument}: {problem}", value, argument, problem)
    };
    match error.kind() {
        ErrorKind::UnknownArgument => text!("unexpected argument \"{argument}\"", argument),
        ErrorKind::InvalidSubcommand => {
            text!("unknown command \"{word}\"", word = get(ContextKind::InvalidSubcommand))
        }
        ErrorKind::MissingRequiredArgument => text!("{key} must be given", key = argument),
        ErrorKind::ArgumentConflict => match get(ContextKind::PriorArg) {
            other if other == argument => text!("{key} is given twice", key = argument),
            other => text!("{argument} cannot be used with {other}", argument, other),
        },
        ErrorKind::InvalidValue if value.is_empty() => text!("{argument} needs a value", argument),
        ErrorKind::InvalidValue => {
            bad_value(text!("expected one of {words}", words = get(ContextKind::ValidValue)))
        }
        ErrorKind::TooManyValues => bad_value(text!("it takes no more values")),
        ErrorKind::ValueValidation if let Some(cause) = std::error::Error::source(error) => {
            bad_value(expectation(cause))
        }
        ErrorKind::InvalidUtf8 => text!("an argument is not valid UTF-8"),
        _ => text!("the arguments are not understood"),
    }
}

/// Why a value's parser refused it.
fn expectation(cause: &(dyn std::error::Error + 'static)) -> Text {
    let english = cause.to_string();
    let range = english.split_once(" is not in ").and_then(|it| it.1.split_once("..="));
    match cause.downcast_ref::<std::num::ParseIntError>().map(|it| it.kind()) {
        Some(std::num::IntErrorKind::Zero) => text!("expected a whole number above 0"),
        Some(std::num::IntErrorKind::PosOverflow) => text!("the number is too large"),
        Some(_) => text!("expected a whole number, and no negative one"),
        None if cause.is::<humantime::DurationError>() => {
            text!("expected a time such as 300ms or 2s")
        }
        None if let Some((low, high)) = range => {
            text!("expected a number from {low} to {high}", low, high)
        }
        None => Text::of_error(&cause),
    }
}

/// Options are given by their names alone, without the English that stands for their values.
fn context(error: &Error, kind: ContextKind) -> Option<String> {
    let name = |word: &String| match word.split_once(" <") {
        Some((option, _)) if option.starts_with("--") => option.to_owned(),
        _ => word.clone(),
    };
    match error.get(kind)? {
        ContextValue::String(word) => Some(name(word)),
        ContextValue::Strings(words) if !words.is_empty() => {
            Some(Vec::from_iter(words.iter().map(name)).join(", "))
        }
        _ => None,
    }
}
