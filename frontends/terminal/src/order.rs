use std::path::PathBuf;

use qipan_core::{Language, Side, Text, text};
use qipan_players::{PlayerSpec, TOP_LEVEL};
use qipan_session::{Command, Snapshot};

/// What a person means by a typed line, in either mode.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Order {
    Move(String),
    Command(Box<Command>),
    /// For the side whose name begins so, if any is given.
    Resign(String),
    /// Against the player given, if any is.
    PlayOn(String),
    Save(Option<PathBuf>),
    Replace(PathBuf),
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
        let is_on =
            |rest: &str| rest.split(' ').next().is_some_and(|it| it.eq_ignore_ascii_case("on"));
        Some(match (word.to_lowercase().as_str(), rest.trim()) {
            ("", _) => return None,
            ("undo" | "悔棋", "") => command(Command::Undo),
            ("redo" | "重走", "") => command(Command::Redo),
            ("hint" | "提示", "") => command(Command::Hint),
            ("resign" | "认输", side) => Order::Resign(side.to_lowercase()),
            ("play", rest) if is_on(rest) => Order::PlayOn(rest["on".len()..].trim().into()),
            ("接着下", opponent) => Order::PlayOn(opponent.into()),
            ("replace" | "覆盖", file) if !file.is_empty() => Order::Replace(path(file)),
            ("save" | "保存", file) => Order::Save((!file.is_empty()).then(|| path(file))),
            ("level" | "难度", number) => Order::Level(number.parse().unwrap_or(0)),
            ("help" | "帮助" | "?", "") => Order::Help,
            ("quit" | "exit" | "退出", "") => Order::Quit,
            _ => Order::Move(line.to_owned()),
        })
    }
}

/// The command by which the side whose name begins with `name` resigns.
pub(crate) fn concede(snapshot: &Snapshot, name: &str) -> Result<Command, Text> {
    let [first, second] = Side::BOTH.map(|side| &snapshot.info.sides[side].name);
    let fits = |side: &Text| {
        let names = [Language::English, Language::Chinese].map(|it| side.get(it).to_lowercase());
        names.iter().any(|whole| whole.starts_with(name))
    };
    match (fits(first), fits(second)) {
        (true, false) => Ok(Command::Concede { side: Side::First }),
        (false, true) => Ok(Command::Concede { side: Side::Second }),
        _ => Err(text!("Who resigns? Type: resign {first}, or resign {second}", first, second)),
    }
}

/// The command that plays on against `opponent`, or in the usual way if that is blank.
pub(crate) fn play_on(snapshot: &Snapshot, opponent: &str) -> Result<Command, Text> {
    if !opponent.is_empty() {
        let opponent = opponent.parse::<PlayerSpec>().map_err(|error| error.to_string())?;
        return Ok(Command::PlayOn { opponent: Some(opponent) });
    }
    let answers = snapshot.playing_on().into_iter().flat_map(|it| it.answers);
    let usual = answers.map(|it| it.1).find(|it| matches!(it, Command::PlayOn { .. }));
    Ok(usual.unwrap_or(Command::PlayOn { opponent: None }))
}

/// The command that sets the level of the computer, or if two play, of the one to move.
pub(crate) fn change_level(snapshot: &Snapshot, number: u8) -> Result<Command, Text> {
    if !(1..=TOP_LEVEL).contains(&number) {
        return Err(text!("levels go from 1 to {most}", most = TOP_LEVEL));
    }
    let side =
        [snapshot.turn, !snapshot.turn].into_iter().find(|&it| !snapshot.players[it].is_human());
    let side = side.ok_or(text!("no computer is playing"))?;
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
