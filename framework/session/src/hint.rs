//! Why a hint is good, where that can be put in a few words.

use qipan_core::{Piece, Report, Side, Text, View, text};

use crate::{Position, words};

/// An exchange is followed no further down a line than this.
const FARTHEST_PLIES: usize = 12;

/// The reason for the best move of `report`, which is on `position`. `earlier` is the board before
/// the move that led there.
pub(crate) fn reason(
    earlier: Option<&View>,
    position: &dyn Position,
    report: &Report<String>,
) -> Option<Text> {
    let (best, verdict) = (report.best(), words::verdict(position, report));
    if report.score.is_win() {
        return Some(verdict);
    }
    // In a lost position a move gains nothing, whatever it blocks or takes.
    if report.score.is_loss() {
        return Some(text!("but {verdict} whatever is played", verdict));
    }
    let gives_check = |after: Box<dyn Position>| {
        words::shows_check(&after.view()).then_some(text!("gives check"))
    };
    (position.purpose(best))
        .or_else(|| necessity(position, best))
        .or_else(|| spoils(earlier, position, &report.line))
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
        return Some(text!("the only move"));
    }
    let is_forced = !loses_at_once(best)
        && legal.iter().all(|other| other.text == best || loses_at_once(&other.text));
    is_forced.then_some(text!("any other move loses at once"))
}

/// The pieces of `side` that `before` has and `after` has not.
fn lost(before: &View, after: &View, side: Side) -> Vec<Piece> {
    let army = |view| Vec::from_iter(in_play(view).filter(|piece| piece.side == side).cloned());
    let mut lost = army(before);
    army(after).iter().for_each(|piece| drop(take_like(&mut lost, piece)));
    lost
}

fn take_like(pieces: &mut Vec<Piece>, model: &Piece) -> Option<Piece> {
    let place = pieces.iter().position(|piece| piece.name.to_string() == model.name.to_string())?;
    Some(pieces.remove(place))
}

fn is_capture(before: &View, after: &View) -> bool {
    in_play(after).count() < in_play(before).count()
}

/// The pieces that stand singly on the board and belong to a side.
fn in_play(view: &View) -> impl Iterator<Item = &Piece> {
    let single =
        view.all_cells().filter(|&cell| view.site(cell).is_none_or(|it| it.stack.is_empty()));
    single.filter_map(|cell| view.piece(cell)).filter(|piece| !piece.is_neutral)
}

/// What the first move of `line` takes, and what the exchange that it starts comes to. The
/// framework knows no values of pieces, so only like cancels like.
fn spoils(earlier: Option<&View>, position: &dyn Position, line: &[String]) -> Option<Text> {
    let (side, mut position) = (position.turn(), position.duplicate());
    let mut views = vec![position.view()];
    let played = line.iter().take(FARTHEST_PLIES);
    views.extend(played.map_while(|text| position.play(text, None).ok().map(|_| position.view())));
    let captures: Vec<bool> = views.windows(2).map(|it| is_capture(&it[0], &it[1])).collect();
    let exchange = Some(captures.iter().take_while(|&&it| it).count()).filter(|&it| it > 0)?;
    let taken = named(&lost(&views[0], &views[1], !side))?;
    let takes = text!("takes {taken}", taken);

    // A reply to a capture makes up for it, and wins nothing.
    if let Some(earlier) = earlier.filter(|it| is_capture(it, &views[0])) {
        let holds = |view: &View, cell, side| view.piece(cell).is_some_and(|it| it.side == side);
        let is_recapture = earlier.all_cells().any(|cell| {
            holds(earlier, cell, side)
                && holds(&views[0], cell, !side)
                && holds(&views[1], cell, side)
        });
        return Some(if is_recapture { text!("recaptures") } else { takes });
    }
    // The balance is known only if each side then has a move that takes nothing.
    if captures.get(exchange + 1) != Some(&false) {
        return Some(takes);
    }
    let [mut won, mut given] = [!side, side].map(|it| lost(&views[0], &views[exchange], it));
    given.retain(|piece| take_like(&mut won, piece).is_none());
    Some(match (named(&won), named(&given)) {
        (Some(won), None) => text!("wins {won}", won),
        (Some(won), Some(given)) => {
            text!("takes {won} for {given}", won, given)
        }
        (None, None) => text!("trades {taken}", taken),
        (None, Some(_)) => takes,
    })
}

/// One piece by its name, or several by their number.
fn named(pieces: &[Piece]) -> Option<Text> {
    match (pieces, pieces.len()) {
        ([], _) => None,
        ([Piece { name, .. }], _) if name.to_string().starts_with(['a', 'e', 'i', 'o', 'u']) => {
            Some(text!("an {name}", name))
        }
        ([Piece { name, .. }], _) => Some(text!("a {name}", name)),
        (_, count) => Some(text!("{count} pieces", count)),
    }
}
