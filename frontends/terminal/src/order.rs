use std::path::PathBuf;

use qipan_session::Command;

/// What a person means by a typed line, in either mode.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Order {
    Move(String),
    Command(Box<Command>),
    Save(Option<PathBuf>),
    Help,
    Quit,
}

impl Order {
    /// `None` for a blank line. Anything that is not a known word is taken for a move.
    pub(crate) fn read(line: &str) -> Option<Order> {
        let line = line.trim();
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let command = |command| Order::Command(Box::new(command));
        Some(match (word.to_lowercase().as_str(), rest.trim()) {
            ("", _) => return None,
            ("undo" | "悔棋", "") => command(Command::Undo),
            ("redo" | "重走", "") => command(Command::Redo),
            ("hint" | "提示", "") => command(Command::Hint),
            ("resign" | "认输", "") => command(Command::Resign),
            ("save" | "保存", file) => Order::Save((!file.is_empty()).then(|| path(file))),
            ("help" | "帮助" | "?", "") => Order::Help,
            ("quit" | "exit" | "退出", "") => Order::Quit,
            _ => Order::Move(line.to_owned()),
        })
    }
}

/// A file's name as people type or paste it, perhaps in quotes or starting from `~`.
pub(crate) fn path(typed: &str) -> PathBuf {
    let path = PathBuf::from(typed.trim().trim_matches(['"', '\'']));
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path,
    }
}
