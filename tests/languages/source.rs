//! The messages of the source: `text!` and `problem!` in Rust, and `t` in the page.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

pub(crate) struct Message {
    /// The English, after any context and an EOT, as in gettext.
    pub(crate) key: String,
    /// The values that a call in Rust names.
    pub(crate) names: Option<BTreeSet<String>>,
    pub(crate) file: PathBuf,
}

pub(crate) fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

pub(crate) fn english(key: &str) -> &str {
    key.split_once('\u{4}').map_or(key, |it| it.1)
}

pub(crate) fn placeholders(words: &str) -> BTreeSet<String> {
    let names = words.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    let is_name = |name: &&str| name.chars().all(|it| it.is_ascii_lowercase() || it == '_');
    names.filter(is_name).filter(|name| !name.is_empty()).map(String::from).collect()
}

pub(crate) fn messages() -> Vec<Message> {
    let crates = ["framework", "games", "frontends"].map(|group| entries(&root().join(group)));
    let folders = crates.concat().into_iter().flat_map(|it| [it.join("src"), it.join("page")]);
    folders.flat_map(|folder| messages_under(&folder)).collect()
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    folder.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path()).collect()
}

fn messages_under(path: &Path) -> Vec<Message> {
    let code = || {
        let text = fs::read_to_string(path).unwrap();
        let lines = text.lines().take_while(|&line| line != "mod tests {");
        Vec::from_iter(lines.filter(|line| !line.trim_start().starts_with("//"))).join("\n")
    };
    let message = |(key, names)| Message { key, names, file: path.into() };
    match path.extension().and_then(|it| it.to_str()) {
        _ if path.file_stem().is_some_and(|it| it == "tests") => Vec::new(),
        Some("rs") => {
            let code = code();
            let texts = calls(&code, "text!(").filter_map(|call| in_rust(call, ""));
            let problems =
                calls(&code, "problem!(").filter_map(|call| in_rust(call, "problem\u{4}"));
            texts.chain(problems).map(|(key, names)| message((key, Some(names)))).collect()
        }
        Some("js") => {
            calls(&code(), "t(").filter_map(in_page).map(|key| message((key, None))).collect()
        }
        _ => entries(path).iter().flat_map(|it| messages_under(it)).collect(),
    }
}

/// What follows each `opening` that is not the end of a longer name.
fn calls<'a>(code: &'a str, opening: &'a str) -> impl Iterator<Item = &'a str> {
    let starts = code.match_indices(opening).map(|it| it.0);
    let starts =
        starts.filter(|&at| !code[..at].ends_with(|it: char| it.is_alphanumeric() || it == '_'));
    starts.map(|at| &code[at + opening.len()..])
}

fn in_rust(call: &str, context: &str) -> Option<(String, BTreeSet<String>)> {
    let (first, rest) = literal(call)?;
    let (key, rest) = match rest.strip_prefix("=>").and_then(literal) {
        Some((english, rest)) => (format!("{first}\u{4}{english}"), rest),
        None => (format!("{context}{first}"), rest),
    };
    Some((key, names(rest)))
}

fn in_page(call: &str) -> Option<String> {
    let (english, rest) = literal(call)?;
    let context = || literal(rest.strip_prefix(',')?.trim_start().strip_prefix("{},")?);
    Some(context().map_or(String::new(), |it| it.0 + "\u{4}") + &english)
}

/// The string that `code` starts with, and the code after it.
fn literal(code: &str) -> Option<(String, &str)> {
    let (mut letters, mut words) = (code.trim_start().strip_prefix('"')?.chars(), String::new());
    loop {
        match letters.next()? {
            '"' => return Some((words, letters.as_str().trim_start())),
            '\\' => match letters.next()? {
                '\n' => letters = letters.as_str().trim_start().chars(),
                'n' => words.push('\n'),
                escaped => words.push(escaped),
            },
            letter => words.push(letter),
        }
    }
}

/// The word after each comma of a call, up to its closing bracket.
fn names(mut rest: &str) -> BTreeSet<String> {
    let (mut names, mut depth) = (BTreeSet::new(), 0);
    while let Some(letter) = rest.chars().next() {
        rest = match letter {
            '"' => literal(rest).expect("a string is closed").1,
            _ => &rest[letter.len_utf8()..],
        };
        match letter {
            '(' | '[' | '{' => depth += 1,
            ')' if depth == 0 => break,
            ')' | ']' | '}' => depth -= 1,
            ',' if depth == 0 => {
                let name =
                    rest.trim_start().split(|it: char| !it.is_alphanumeric() && it != '_').next();
                names.extend(name.filter(|it| !it.is_empty()).map(String::from));
            }
            _ => {}
        }
    }
    names
}
