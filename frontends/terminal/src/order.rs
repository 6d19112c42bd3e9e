use std::path::PathBuf;

use qipan_core::{Text, text};
use qipan_players::TOP_LEVEL;
use qipan_session::{Command, Snapshot};

/// What a person means by a typed line, in either mode.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Order {
    Move(String),
    Command(Box<Command>),
    Save(Option<PathBuf>),
    /// 0 stands for anything that is no number.
    Level(u8),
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
            ("level" | "难度", number) => Order::Level(number.parse().unwrap_or(0)),
            ("help" | "帮助" | "?", "") => Order::Help,
            ("quit" | "exit" | "退出", "") => Order::Quit,
            _ => Order::Move(line.to_owned()),
        })
    }
}

/// The command that sets the level of the computer, or if two play, of the one to move.
pub(crate) fn change_level(snapshot: &Snapshot, number: u8) -> Result<Command, Text> {
    if !(1..=TOP_LEVEL).contains(&number) {
        return Err(text!("levels go from 1 to {TOP_LEVEL}", "难度为 1 到 {TOP_LEVEL} 级"));
    }
    let side =
        [snapshot.turn, !snapshot.turn].into_iter().find(|&it| !snapshot.players[it].is_human());
    let side = side.ok_or(Text::new("no computer is playing", "电脑没有参与对局"))?;
    Ok(Command::Seat { side, player: snapshot.players[side].at_level(number) })
}

/// A file's name as people type or paste it, perhaps in quotes or starting from `~`.
pub(crate) fn path(typed: &str) -> PathBuf {
    let path = PathBuf::from(typed.trim().trim_matches(['"', '\'']));
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path,
    }
}
