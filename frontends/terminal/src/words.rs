//! Sentences that both modes use.

use std::path::Path;

use qipan_core::{GameInfo, Outcome, Report, Side, Text, text};
use qipan_players::PlayerSpec;
use qipan_session::Snapshot;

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
pub(crate) fn headline(snapshot: &Snapshot) -> Text {
    let status = status(&snapshot.info, snapshot.turn, snapshot.outcome.as_ref());
    let in_check = snapshot.view.marks.iter().any(|mark| mark.kind == qipan_core::MarkKind::Check);
    if in_check && snapshot.outcome.is_none() {
        text!("{status}: check!", "{status}：将军！"; status)
    } else {
        status
    }
}

/// A search's findings in one line, without its moves.
pub fn findings<M>(report: &Report<M>) -> Text {
    let (depth, nodes) = (report.depth, abbreviated(report.nodes));
    let score = match report.score.plies_to_end() {
        Some(plies @ 1..) => text!("wins in {plies}", "{plies} 步胜"),
        Some(plies) => {
            let plies = -plies;
            text!("loses in {plies}", "{plies} 步负")
        }
        None => report.score.to_string().into(),
    };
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

pub(crate) const LEVELS: [(&str, Text); 3] = [
    ("easy", Text::new("easy", "简单")),
    ("normal", Text::new("normal", "普通")),
    ("hard", Text::new("hard", "困难")),
];

pub(crate) fn player(player: &PlayerSpec) -> Text {
    let spec = player.to_string();
    let name = spec.strip_suffix(":search=mcts").unwrap_or(&spec);
    let search = if name == spec { "" } else { ", MCTS" };
    match LEVELS.iter().find(|level| level.0 == name) {
        Some((_, level)) => text!("computer, {level}{search}", "电脑，{level}{search}"; level),
        None if player.is_human() => Text::new("person", "棋手"),
        None => spec.into(),
    }
}

pub(crate) fn hint(snapshot: &Snapshot) -> Option<Text> {
    let mv = snapshot.hint.as_ref().and(snapshot.search.as_ref())?.report.best();
    Some(text!("Hint: {mv}", "提示：{mv}"))
}

pub(crate) fn refused(typed: &str, reason: &Text) -> Text {
    text!("{typed}: {reason}", "{typed}：{reason}"; reason)
}

pub(crate) fn saved(path: &Path, losses: Option<String>) -> Text {
    let (path, losses) =
        (path.display(), losses.map_or(String::new(), |losses| format!(". {losses}")));
    text!("Saved to {path}{losses}", "已保存到 {path}{losses}")
}
