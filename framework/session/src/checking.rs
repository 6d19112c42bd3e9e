//! Holding moves that came as text to the rules of their game.

use qipan_core::{MoveList, Playable, Text, View, text};
use qipan_record::{NodeId, Tree};

use crate::BadMove;
use crate::error::GAME_OVER;

/// The name, beside those of a game's dialects, of the notations that it reads anywhere.
pub(crate) const STANDARD: &str = "standard";

/// Reads a move. After a natural end, that end is the reason why no move fits.
pub(crate) fn read<G: Playable>(game: &G, text: &str) -> Result<G::Move, Text> {
    read_in(game, text, STANDARD)
}

fn read_in<G: Playable>(game: &G, text: &str, dialect: &str) -> Result<G::Move, Text> {
    let found = match dialect {
        STANDARD => game.read_move(text.trim()),
        _ => game.read_dialect(text.trim(), dialect),
    };
    found.map_err(|reason| if MoveList::legal(game).is_empty() { GAME_OVER } else { reason })
}

/// See [`Position::check_dialect`](crate::Position::check_dialect).
pub(crate) fn check_dialect<G: Playable>(
    game: G,
    tree: &mut Tree,
    named: &str,
) -> Result<Vec<BadMove>, Text> {
    let main_line: Vec<&str> = tree.continuation(Tree::ROOT).map(|it| tree.text(it)).collect();
    let dialect = match G::dialects().iter().find(|it| it.eq_ignore_ascii_case(named)) {
        Some(dialect) => dialect,
        None => best_dialect(&game, &main_line, named)?,
    };
    Ok(check_in(game, tree, dialect))
}

/// The dialect that reads `texts` furthest. Files often name a standard notation wrongly, so one that
/// is `named` only settles a tie.
#[cold]
fn best_dialect<G: Playable>(game: &G, texts: &[&str], named: &str) -> Result<&'static str, Text> {
    let reading = |dialect| -> Vec<String> {
        let mut game = game.clone();
        let play = |text: &&str| {
            let mv = read_in(&game, text, dialect).ok()?;
            let plain = game.move_text(mv);
            game.apply(mv);
            Some(plain)
        };
        texts.iter().map_while(play).collect()
    };
    let (mut best, mut best_moves) = (STANDARD, reading(STANDARD));
    let mut standard_names = G::info().notations.into_iter().map(|it| it.name).chain([STANDARD]);
    if best_moves.len() == texts.len() && standard_names.any(|it| it.eq_ignore_ascii_case(named)) {
        return Ok(STANDARD);
    }
    for &dialect in G::dialects() {
        let moves = reading(dialect);
        if moves.len() > best_moves.len() {
            (best, best_moves) = (dialect, moves);
        } else if moves.len() == texts.len()
            && let Some(ply) = moves.iter().zip(&best_moves).position(|(one, other)| one != other)
        {
            let (text, one, other) = (texts[ply], &best_moves[ply], &moves[ply]);
            return Err(text!(
                "the moves can be read in two ways: put [Format \"{best}\"] just before them if \
                 \"{text}\" is {one}, or [Format \"{dialect}\"] if it is {other}",
                best,
                text,
                one,
                dialect,
                other
            ));
        }
    }
    Ok(best)
}

/// A position on the way down a tree, while its moves are being checked.
struct Visit<G: Playable> {
    node: NodeId,
    way_back: Option<(G::Move, G::Undo)>,
    in_variation: bool,
    /// For each of its moves checked so far, whether it was good.
    verdicts: Vec<bool>,
}

/// See [`Position::check`](crate::Position::check).
pub(crate) fn check_moves<G: Playable>(game: G, tree: &mut Tree) -> Vec<BadMove> {
    check_in(game, tree, STANDARD)
}

fn check_in<G: Playable>(mut game: G, tree: &mut Tree, dialect: &str) -> Vec<BadMove> {
    let mut faults = Vec::new();
    let mut visits = vec![Visit::<G> {
        node: Tree::ROOT,
        way_back: None,
        in_variation: false,
        verdicts: Vec::new(),
    }];
    while let Some(mut visit) = visits.pop() {
        let Some(&child) = tree.children(visit.node).get(visit.verdicts.len()) else {
            let mut verdicts = visit.verdicts.into_iter();
            tree.retain_children(visit.node, |_| verdicts.next() == Some(true));
            visit.way_back.into_iter().for_each(|(mv, undo)| game.undo(mv, undo));
            continue;
        };
        let in_variation = visit.in_variation || tree.next(visit.node) != Some(child);
        let found = read_in(&game, tree.text(child), dialect);
        visit.verdicts.push(found.is_ok());
        visits.push(visit);
        match found {
            Ok(mv) => {
                tree.set_text(child, game.move_text(mv));
                let way_back = Some((mv, game.apply(mv)));
                visits.push(Visit { node: child, way_back, in_variation, verdicts: Vec::new() });
            }
            Err(reason) => {
                faults.push(BadMove {
                    ply: visits.len(),
                    in_variation,
                    text: tree.text(child).into(),
                    reason,
                    counts_each: false,
                });
                if in_variation {
                    let cut: Vec<&str> = [child]
                        .into_iter()
                        .chain(tree.continuation(child))
                        .map(|it| tree.text(it))
                        .collect();
                    tree.add_comment(
                        visits[visits.len() - 1].node,
                        &format!("Cannot be played: {}", cut.join(" ")),
                    );
                } else {
                    // The main line ends here: an alternative must not pass for the game.
                    tree.make_main(visits[visits.len() - 1].node);
                }
            }
        }
    }
    // The walk has come back to the start.
    let clicks = |mv: &G::Move| game.gesture(*mv).cells.len();
    let counts_each =
        !faults.is_empty() && counts_each(&game.view(), MoveList::legal(&game).iter().map(clicks));
    faults.iter_mut().for_each(|fault| fault.counts_each = counts_each);
    faults
}

/// Whether each move has a number of its own, as on numbered stones, in a game whose moves take so
/// many `clicks`. Pieces that come from a hand move on later, so those games are numbered in pairs.
pub(crate) fn counts_each(view: &View, mut clicks: impl Iterator<Item = usize>) -> bool {
    clicks.all(|count| count < 2) && view.all_cells().all(|cell| cell.holder().is_none())
}
