//! Holding moves that came as text to the rules of their game.

use qipan_core::{MoveList, Playable, Text};
use qipan_record::{NodeId, Tree};

use crate::BadMove;
use crate::error::GAME_OVER;

/// Reads a move. After a natural end, that end is the reason why no move fits.
pub(crate) fn read<G: Playable>(game: &G, text: &str) -> Result<G::Move, Text> {
    game.read_move(text.trim())
        .map_err(|reason| if MoveList::legal(game).is_empty() { GAME_OVER } else { reason })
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
pub(crate) fn check_moves<G: Playable>(mut game: G, tree: &mut Tree) -> Vec<BadMove> {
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
        let found = read(&game, tree.text(child));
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
    faults
}
