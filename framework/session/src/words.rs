//! Sentences that every front-end uses.

use qipan_core::{GameInfo, MarkKind, Outcome, Report, Score, Side, Text, View, text};
use qipan_players::{PlayerSpec, TOP_LEVEL};
use qipan_record::{ReadError, Record};

use crate::Snapshot;

/// Whose move it is, or how the game ended.
pub fn status(info: &GameInfo, turn: Side, outcome: Option<&Outcome>) -> Text {
    match outcome {
        Some(Outcome { winner: Some(winner), reason, .. }) => {
            let winner = &info.sides[*winner].name;
            text!("{winner} wins: {reason}", "{winner}胜：{reason}"; winner, reason)
        }
        Some(Outcome { reason, .. }) => text!("Draw: {reason}", "和棋：{reason}"; reason),
        None => {
            let side = &info.sides[turn].name;
            text!("{side} to move", "轮到{side}走棋"; side)
        }
    }
}

/// The status of `snapshot`, with any check.
pub fn headline(snapshot: &Snapshot) -> Text {
    let status = status(&snapshot.info, snapshot.turn, snapshot.outcome.as_ref());
    if shows_check(&snapshot.view) && snapshot.outcome.is_none() {
        text!("{status}: check!", "{status}：将军！"; status)
    } else {
        status
    }
}

pub(crate) fn shows_check(view: &View) -> bool {
    view.marks.iter().any(|mark| mark.kind == MarkKind::Check)
}

/// A score, or the plies to a forced end.
pub fn score(score: Score) -> Text {
    match score.plies_to_end() {
        Some(plies @ 1..) => text!("wins in {plies}", "{plies} 步胜"),
        Some(plies) => {
            let plies = -plies;
            text!("loses in {plies}", "{plies} 步负")
        }
        None => score.to_string().into(),
    }
}

/// A value that is certain.
pub fn proof(value: Score) -> Text {
    if value.is_forced() { score(value) } else { Text::new("a draw", "和棋") }
}

/// A search's findings in one line, without its moves.
pub fn findings<M>(report: &Report<M>) -> Text {
    let (score, depth, nodes) = (score(report.score), report.depth, abbreviated(report.nodes));
    match report.simulated {
        true => text!("{score}, {nodes} simulations", "{score}，模拟 {nodes} 次"; score),
        false => {
            text!("{score}, depth {depth}, {nodes} nodes", "{score}，深度 {depth}，{nodes} 节点"; score)
        }
    }
}

fn abbreviated(count: u64) -> String {
    match count {
        ..10_000 => count.to_string(),
        10_000..1_000_000 => format!("{}k", count / 1_000),
        _ => format!("{:.1}M", count as f64 / 1e6),
    }
}

/// The levels that a menu offers, from the weakest: each as a player, and by its name.
pub fn levels() -> Vec<(PlayerSpec, Text)> {
    let level = |number| {
        let player = PlayerSpec::human().at_level(number);
        let name = match player.to_string().as_str() {
            "easy" => text!("{number} (easy)", "{number}（简单）"),
            "normal" => text!("{number} (normal)", "{number}（普通）"),
            "hard" => text!("{number} (hard)", "{number}（困难）"),
            _ => number.to_string().into(),
        };
        (player, name)
    };
    (1..=TOP_LEVEL).map(level).collect()
}

/// Who holds `side`.
pub fn player(snapshot: &Snapshot, side: Side) -> Text {
    let player = &snapshot.players[side];
    // A record names a player in the tag that has the side's English name.
    let named = tag(snapshot, &snapshot.info.sides[side].name.to_string());
    let search = if player.is_monte_carlo() { ", MCTS" } else { "" };
    match player.level() {
        Some(level) => text!("computer, level {level}{search}", "电脑，{level} 级{search}"),
        None if player.is_human() => named.unwrap_or(Text::new("person", "棋手")),
        None => player.to_string().into(),
    }
}

/// The move advised and its reason, once it is ready.
pub fn hint(snapshot: &Snapshot) -> Option<Text> {
    let mv = snapshot.hint.as_ref().and(snapshot.search.as_ref())?.report.best();
    Some(match &snapshot.hint_reason {
        Some(reason) => text!("Hint: {mv}, {reason}", "提示：{mv}，{reason}"; reason),
        None => text!("Hint: {mv}", "提示：{mv}"),
    })
}

/// The title or event of a record, or else the name of its game.
pub fn title(snapshot: &Snapshot) -> Text {
    let named = tag(snapshot, "Title").or_else(|| tag(snapshot, "Event"));
    named.unwrap_or(snapshot.info.title.clone())
}

/// The result that a record claims, at an end where the rules give none.
pub fn recorded_result(snapshot: &Snapshot) -> Option<Text> {
    let is_open_end = snapshot.is_current && snapshot.outcome.is_none();
    let result = tag(snapshot, "Result").filter(|it| is_open_end && it.to_string() != "*")?;
    Some(text!("The record ends here: {result}", "棋谱到此结束：{result}"))
}

fn tag(snapshot: &Snapshot, name: &str) -> Option<Text> {
    let found = snapshot.tags.iter().find(|tag| tag.0.eq_ignore_ascii_case(name));
    found.map(|tag| tag.1.clone().into())
}

/// A game's line in the list of a file's games.
pub fn summary(game: Result<Record, ReadError>) -> String {
    let record = match game {
        Ok(record) => record,
        Err(ReadError::CutShort { record, .. }) => *record,
        Err(error) => return error.to_string(),
    };
    let telling = ["Red", "Black", "White", "Result", "Title", "Event", "Date"]
        .into_iter()
        .filter_map(|it| record.tag(it));
    let telling: Vec<&str> = telling.collect();
    if telling.is_empty() {
        record.main_line().take(12).collect::<Vec<_>>().join(" ")
    } else {
        telling.join(", ")
    }
}
