//! Why a hint is good, where that can be put in a few words.

use qipan_core::{Piece, Report, Side, Text, View, text};

use crate::{Position, words};

/// Material is counted no further down a line than this.
const FARTHEST_PLIES: usize = 8;

/// The reason for the best move of `report`, which is on `position`.
pub(crate) fn reason(position: &dyn Position, report: &Report<String>) -> Option<Text> {
    let best = report.best();
    let gives_check = |after: Box<dyn Position>| {
        words::shows_check(&after.view()).then_some(Text::new("gives check", "将军"))
    };
    (report.score.is_win().then(|| words::score(report.score)))
        .or_else(|| position.purpose(best))
        .or_else(|| necessity(position, best))
        .or_else(|| report.score.is_loss().then_some(Text::new("holds out longest", "抵抗最久")))
        .or_else(|| spoils(position, &report.line))
        .or_else(|| gives_check(after(position, best)?))
}

fn after(position: &dyn Position, text: &str) -> Option<Box<dyn Position>> {
    let mut after = position.duplicate();
    after.play(text, None).ok().map(|_| after)
}

/// Whether there is no real choice.
fn necessity(position: &dyn Position, best: &str) -> Option<Text> {
    let (side, legal) = (position.turn(), position.legal_moves());
    let is_lost = |it: &dyn Position| it.outcome().is_some_and(|it| it.winner == Some(!side));
    let loses_at_once = |text: &str| {
        after(position, text).is_some_and(|next| {
            let wins = |reply: &str| after(&*next, reply).is_some_and(|end| is_lost(&*end));
            is_lost(&*next)
                || next.turn() != side && next.legal_moves().iter().any(|reply| wins(&reply.text))
        })
    };
    if legal.len() == 1 {
        return Some(Text::new("the only move", "唯一的着法"));
    }
    let is_forced = !loses_at_once(best)
        && legal.iter().all(|other| other.text == best || loses_at_once(&other.text));
    is_forced.then_some(Text::new("any other move loses at once", "其他着法都立即输棋"))
}

/// The pieces of `side` that `before` has and `after` has not.
fn lost(before: &View, after: &View, side: Side) -> Vec<Piece> {
    let army = |view: &View| -> Vec<Piece> {
        let pieces = view.all_cells().filter_map(|cell| view.piece(cell));
        pieces.filter(|piece| piece.side == side).cloned().collect()
    };
    let mut lost = army(before);
    army(after).iter().for_each(|piece| drop(take_like(&mut lost, piece)));
    lost
}

fn take_like(pieces: &mut Vec<Piece>, model: &Piece) -> Option<Piece> {
    let place = pieces.iter().position(|piece| piece.name.to_string() == model.name.to_string())?;
    Some(pieces.remove(place))
}

/// The piece that `line` wins for nothing, counted where its captures first come to rest.
fn spoils(position: &dyn Position, line: &[String]) -> Option<Text> {
    let (side, mut position) = (position.turn(), position.duplicate());
    let mut views = vec![position.view()];
    for text in line.iter().take(FARTHEST_PLIES) {
        position.play(text, None).ok()?;
        views.push(position.view());
    }
    let count = |view: &View| view.all_cells().filter_map(|cell| view.piece(cell)).count();
    let captures: Vec<bool> = views.windows(2).map(|it| count(&it[1]) < count(&it[0])).collect();
    // A fork captures with its second move.
    let first = captures.iter().take(3).position(|&it| it)?;
    let rest =
        (first + 1..captures.len()).find(|&ply| !captures[ply..].iter().take(2).any(|&it| it))?;
    let mut won = lost(&views[0], &views[rest], !side);
    for piece in lost(&views[0], &views[rest], side) {
        take_like(&mut won, &piece)?;
    }
    match &won[..] {
        [] => None,
        [Piece { name, .. }] => {
            let article =
                if name.to_string().starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" };
            let (en, zh) = (name.to_string(), name.get(qipan_core::Language::Chinese));
            Some(Text::owned(format!("wins {article} {en}"), format!("得{zh}")))
        }
        several => {
            let count = several.len();
            Some(text!("wins {count} pieces", "得 {count} 子"))
        }
    }
}
