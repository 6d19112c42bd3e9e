//! Whether the winners of many games fit how those games ended.
//!
//! Rules with the winner swapped are the rules of another game, the misère one. So nothing here is
//! certain unless the game contradicts itself.

use std::collections::BTreeMap;

use qipan_core::{BySide, MarkKind, Outcome, Side, View};

use crate::evaluation::{self, Guess};
use crate::promise::{Broken, Promise};
use crate::tree::Node;

/// Fewer games than this make no pattern.
const FEWEST_GAMES: usize = 20;
/// A pattern holds in this many games of a hundred.
const NEARLY_ALWAYS: usize = 95;

/// The end of a random game.
pub(crate) struct Ending {
    pub(crate) node: Node,
    pub(crate) plies: usize,
    pub(crate) outcome: Outcome,
    pub(crate) view: View,
    pub(crate) has_moves: bool,
    pub(crate) last_mover: Side,
    pub(crate) guesses: BySide<Option<Guess>>,
}

impl Ending {
    /// The side that owns every piece of the winning line.
    fn line_owner(&self) -> Option<Side> {
        let line = self.view.marks.iter().filter(|mark| mark.kind == MarkKind::WinningLine);
        let mut owners = line.map(|mark| self.view.piece(mark.cell)?.owner());
        let owner = owners.next()?;
        owner.filter(|_| owners.all(|it| it == owner))
    }

    /// The side with more to its name: pieces, sites in its colour, and the seeds on them.
    fn leader(&self) -> Option<Side> {
        let mut totals = BySide::new(0, 0);
        for cell in self.view.all_cells() {
            let site = self.view.site(cell);
            let owner = self.view.piece(cell).and_then(|piece| piece.owner());
            if let Some(side) = owner.or(site.and_then(|site| site.region)) {
                totals[side] += site.and_then(|site| site.count).map_or(1, u32::from);
            }
        }
        Side::BOTH.into_iter().find(|&side| totals[side] > totals[!side])
    }

    /// A contradiction with the mark of a winning line. Games on a plain grid have always been let
    /// off, so there it stays a doubt.
    fn against_line(&self, promise: Promise, detail: String) -> (Node, Broken) {
        (self.node, Broken::unless_meant(promise, detail, self.view.is_plain()))
    }
}

/// The winner of games that end for the `settled` reasons is not questioned.
pub(crate) fn faults(
    endings: &[Ending],
    settled: &[String],
    names: &BySide<String>,
) -> Vec<(Node, Broken)> {
    let is_won = |it: &&Ending| it.outcome.winner.is_some() && !it.outcome.is_foul;
    let wins = Vec::from_iter(endings.iter().filter(is_won));
    let mut by_reason = BTreeMap::<String, Vec<&Ending>>::new();
    for &win in &wins {
        by_reason.entry(kind(&win.outcome.reason.to_string(), names)).or_default().push(win);
    }
    by_reason.retain(|reason, _| settled.iter().all(|it| kind(it, names) != *reason));
    let lines = by_reason.values().filter_map(|wins| line_of_loser(wins, names));
    // An evaluation that favours these winners is a second witness for them.
    let is_confirmed = evaluation::favours_winners(endings);
    let patterns = by_reason.values().filter(|_| !is_confirmed).filter_map(|wins| misere(wins));
    lines.chain(patterns).chain(moves_after_end(&wins)).collect()
}

/// A reason without its figures and its sides, so that "13 boxes to 12" is one with "20 boxes to 5".
fn kind(reason: &str, names: &BySide<String>) -> String {
    let is_kept = |word: &&str| Side::BOTH.iter().all(|&side| names[side] != *word);
    reason.split(|it: char| !it.is_alphabetic()).filter(is_kept).collect()
}

fn line_of_loser(wins: &[&Ending], names: &BySide<String>) -> Option<(Node, Broken)> {
    let (win, owner) = wins.iter().find_map(|win| {
        Some((win, win.line_owner().filter(|&owner| Some(owner) != win.outcome.winner)?))
    })?;
    let detail = format!("the line marked as winning is {}'s, who loses", names[owner]);
    Some(win.against_line(Promise::WinnerIsRight, detail))
}

/// Most games go to the side that moves last, or to the one that has more.
fn misere(wins: &[&Ending]) -> Option<(Node, Broken)> {
    let last = Record::of(wins, |win| Some(win.last_mover));
    let leader = Record::of(wins, Ending::leader);
    let (who, record) = match () {
        _ if last.is_nearly_all(last.lost.len()) && !leader.is_nearly_all(leader.won) => {
            ("moves last", last)
        }
        _ if leader.is_nearly_all(leader.lost.len()) && !last.is_nearly_all(last.won) => {
            ("ends with more on the board", leader)
        }
        _ => return None,
    };
    let (lost, all) = (record.lost.len(), record.lost.len() + record.won);
    let detail = format!(
        "the side that {who} loses {lost} of {all} random games that end like this one: \
         is the winner swapped?"
    );
    Some((record.lost[0], Broken::doubt(Promise::WinnerIsRight, detail)))
}

/// How a favourite fared.
struct Record {
    won: usize,
    lost: Vec<Node>,
}

impl Record {
    fn of(wins: &[&Ending], favourite: fn(&Ending) -> Option<Side>) -> Record {
        let mut record = Record { won: 0, lost: Vec::new() };
        for win in wins {
            match favourite(win) {
                side if side == win.outcome.winner => record.won += 1,
                Some(_) => record.lost.push(win.node),
                None => {}
            }
        }
        record
    }

    fn is_nearly_all(&self, games: usize) -> bool {
        games >= FEWEST_GAMES && 100 * games >= NEARLY_ALWAYS * (self.won + self.lost.len())
    }
}

/// A verdict by rule leaves the moves legal, but a line is none, and few games always end by one.
fn moves_after_end(wins: &[&Ending]) -> Option<(Node, Broken)> {
    const PROMISE: Promise = Promise::NaturalEndLeavesNoMove;
    if let Some(win) = wins.iter().find(|win| win.has_moves && win.line_owner().is_some()) {
        return Some(win.against_line(PROMISE, "a line has won, yet there are legal moves".into()));
    }
    let (shortest, longest) = (wins.first()?, wins.last()?);
    let is_move_limit = shortest.plies == longest.plies;
    (wins.len() >= FEWEST_GAMES && !is_move_limit && wins.iter().all(|win| win.has_moves)).then(
        || {
            let detail = format!("all {} random games that were won left legal moves", wins.len());
            (shortest.node, Broken::doubt(PROMISE, detail))
        },
    )
}
