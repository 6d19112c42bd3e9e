//! Looking for two positions with one key.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, VecDeque};

use qipan_core::{Cell, MoveList, Piece, Playable, Rng, Side, View};

use crate::failure::{move_list, status};
use crate::likeness::{move_difference, view_difference};
use crate::promise::{Broken, Promise};
use crate::tree::{Node, Tree};

/// Views are slow to make, so a walk compares one pair of them for so many positions.
const POSITIONS_PER_COMPARISON: usize = 60;
const MOVES_NEAR_FOCUS: usize = 3;

#[derive(Default)]
pub(crate) struct Keys {
    first: HashMap<u64, (Node, Side)>,
    /// Positions with one key and one side to move, which are yet to be compared.
    pairs: Vec<(Node, Node)>,
}

impl Keys {
    /// Notes `game`, the position of `node`, and says whether its key is new.
    pub(crate) fn meet<G: Playable>(
        &mut self,
        tree: &mut Tree<G>,
        node: Node,
        game: &G,
    ) -> Result<bool, Broken> {
        let Some(key) = game.key() else { return Ok(false) };
        match self.first.entry(key) {
            Entry::Vacant(place) => return Ok(place.insert((node, game.turn())).0 == node),
            Entry::Occupied(met) if met.get().1 == game.turn() => {
                self.pairs.push((met.get().0, node));
            }
            Entry::Occupied(met) => compare(tree, met.get().0, node, false)?,
        }
        Ok(false)
    }

    /// Compares about `most` of the pairs, evenly spread and the last among them. Unless it
    /// `is_exacting`, two pieces of one side that play alike may be drawn apart, as the last to
    /// move may be.
    pub(crate) fn compare<G: Playable>(
        &mut self,
        tree: &mut Tree<G>,
        most: usize,
        is_exacting: bool,
    ) -> Result<(), Broken> {
        let stride = self.pairs.len().div_ceil(most.max(1)).max(1);
        let mut pairs = self.pairs.drain(..).rev().step_by(stride).rev();
        pairs.try_for_each(|(earlier, later)| compare(tree, earlier, later, is_exacting))
    }
}

/// Goes breadth first through about `most` positions from `root`. Moves in another order meet there
/// far sooner than in random games, and so do positions that differ in one thing only.
///
/// With a `focus` it plays only the moves nearest to that cell, and so gets several plies deeper.
pub(crate) fn walk<G: Playable>(
    tree: &mut Tree<G>,
    root: Node,
    most: usize,
    focus: Option<Cell>,
) -> Result<(), Broken> {
    let (mut keys, mut queue, mut count) = (Keys::default(), VecDeque::new(), 0);
    let game = tree.visit(root);
    queue.extend(keys.meet(tree, root, &game)?.then_some(root));
    while let Some(parent) = queue.pop_front().filter(|_| count < most) {
        let game = tree.visit(parent);
        if game.outcome().is_some() {
            continue;
        }
        let mut moves = MoveList::legal(&game).to_vec();
        if let Some(focus) = focus {
            let distance = |cell: &Cell| {
                u32::from(cell.column.abs_diff(focus.column))
                    + u32::from(cell.row.abs_diff(focus.row))
            };
            moves.sort_by_cached_key(|&mv| game.gesture(mv).cells.last().map(distance));
            moves.truncate(MOVES_NEAR_FOCUS);
        }
        for mv in moves {
            let mut child = game.clone();
            let node = tree.play(&mut child, parent, mv);
            queue.extend(keys.meet(tree, node, &child)?.then_some(node));
            count += 1;
        }
    }
    keys.compare(tree, most / POSITIONS_PER_COMPARISON, false)
}

/// Where one of the moves ends: on a piece if any does, since captures bring the sides together.
pub(crate) fn focus<G: Playable>(game: &G, rng: &mut Rng) -> Option<Cell> {
    let (view, moves) = (game.view(), MoveList::legal(game));
    let mut ends = Vec::from_iter(moves.iter().filter_map(|&mv| game.gesture(mv).cells.pop()));
    rng.shuffle(&mut ends);
    ends.into_iter().max_by_key(|&cell| view.piece(cell).is_some())
}

fn compare<G: Playable>(
    tree: &mut Tree<G>,
    earlier: Node,
    later: Node,
    is_exacting: bool,
) -> Result<(), Broken> {
    let [(one, first), (other, second)] = [earlier, later].map(|node| {
        let game = tree.visit(node);
        let mut view = game.view();
        view.marks.clear();
        (game, view)
    });
    let texts =
        |game: &G| Vec::from_iter(MoveList::legal(game).iter().map(|&mv| game.move_text(mv)));
    let moves_differ = MoveList::legal(&one)[..] != MoveList::legal(&other)[..];
    let moves = (moves_differ && one.outcome().is_none() && other.outcome().is_none())
        .then(|| move_difference(&texts(&other), &texts(&one)))
        .flatten();
    let (what, is_doubt) = if one.turn() != other.turn() {
        ("the side to move differs".into(), false)
    } else if first != second && first.to_string() != second.to_string() {
        // Only the number of a side's regions may matter, as with boxes that are won.
        let are_pieces_alike = first.all_cells().all(|it| first.piece(it) == second.piece(it));
        let is_certain = is_exacting && !are_pieces_alike
            || moves.is_some()
            || holdings(&first) != holdings(&second);
        (view_difference(&first, &second), !is_certain)
    } else if let Some(moves) = moves {
        // A rule that looks at the past, such as superko, does this too.
        (moves, true)
    } else {
        return Ok(());
    };
    let (way, status) = (move_list(&tree.move_texts(earlier)), status(&one));
    let detail =
        format!("these two have one key, though {what}\nmoves: {way}\n{first}\n{status}\nand");
    tree.report(
        later,
        Broken {
            is_doubt,
            may_be_meant: is_doubt,
            ..Broken::new(Promise::KeysTellPositionsApart, detail)
        },
    )
}

/// Whose piece is where, and how many.
fn holdings(view: &View) -> Vec<(Cell, Option<Side>, Option<u16>)> {
    let holding = |cell| {
        let count = view.site(cell).map(|site| site.count.unwrap_or(site.stack.len() as u16));
        Some((cell, view.piece(cell).map(Piece::owner)?, count))
    };
    view.all_cells().filter_map(holding).collect()
}
