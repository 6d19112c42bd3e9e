//! The promises that no one position shows: they take walks, or many quick games.

use qipan_core::{BySide, MoveList, Playable, Rng, Side, scramble};

use crate::endings::{self, Ending};
use crate::evaluation::{self, Guess};
use crate::failure::{Finding, guarded};
use crate::keys::{Keys, focus, walk};
use crate::promise::{Broken, Promise, require};
use crate::tree::{Node, START, Tree};

// The effort for each examined game.
const POSITIONS_FROM_START: usize = 2_000;
/// All but the first keep to one part of the board.
const WALKS_ON_THE_WAY: usize = 3;
const POSITIONS_ON_THE_WAY: usize = 600;
const QUICK_GAMES: usize = 100;
const QUICK_PLIES: usize = 1_500;
const SQUEEZING_PLIES: usize = 80;
const SQUEEZES_TRIED: usize = 12;

/// The quick games are played up to so many times over while the evaluation is in question.
const MOST_ROUNDS: usize = 5;

/// A walk keeps all its positions in memory.
const MOST_FROM_START: usize = 1_000_000;

/// A side that never gets the turn in a game so long is taken to be forgotten.
const LONG_ENOUGH_TO_TAKE_TURNS: usize = 5;

/// Gives what it infers, or else a proved breach. `games` have been examined, and the winner of those
/// that end for the `settled` reasons is vouched for.
pub(crate) fn survey<G: Playable>(
    start: G,
    games: &[Vec<G::Move>],
    settled: &[String],
    seed: u64,
    most_plies: usize,
) -> Result<Vec<Finding<G::Move>>, Finding<G::Move>> {
    let (mut tree, mut rng) = (Tree::new(start), Rng::new(scramble(seed)));
    let surveyed = guarded(|| {
        let (tree, mut keys) = (&mut tree, Keys::default());
        walk(tree, START, MOST_FROM_START.min(games.len() * POSITIONS_FROM_START), None)?;
        for nodes in follow(tree, &mut keys, games)? {
            for walks in 0..WALKS_ON_THE_WAY {
                let root = rng.pick(&nodes).unwrap_or(START);
                let focus = (walks > 0).then(|| focus(&tree.visit(root), &mut rng)).flatten();
                walk(tree, root, POSITIONS_ON_THE_WAY, focus)?;
            }
        }
        games.iter().try_for_each(|_| squeeze(tree, &mut rng))?;
        let mut endings = Vec::new();
        for _ in 0..MOST_ROUNDS {
            let (mut left, mut plies) = (games.len() * QUICK_GAMES, 0);
            while left > 0 && plies < games.len() * QUICK_PLIES {
                let ending = play_quickly(tree, &mut keys, &mut rng, most_plies)?;
                (left, plies) =
                    (left - 1, plies + ending.as_ref().map_or(most_plies, |it| it.plies));
                endings.extend(ending);
            }
            if !evaluation::is_unsettled(&endings) {
                break;
            }
        }
        // Of the games that show a fault, the shortest is told.
        endings.sort_by_key(|ending| ending.plies);
        let names = BySide::from_fn(|side| G::info().sides[side].name.to_string());
        let faults = endings::faults(&endings, settled, &names);
        let mut faults = evaluation::fault(&endings, &names).into_iter().chain(faults);
        faults.try_for_each(|(node, broken)| tree.report(node, broken))
    });
    match surveyed {
        Ok(()) => Ok(tree.inferred),
        Err(broken) => Err(Finding::new(broken, tree.moves(tree.at))),
    }
}

/// Goes over the examined games, to see what their moves do. It gives the nodes of each.
fn follow<G: Playable>(
    tree: &mut Tree<G>,
    keys: &mut Keys,
    games: &[Vec<G::Move>],
) -> Result<Vec<Vec<Node>>, Broken> {
    let (mut lines, mut idle_button) = (Vec::new(), None);
    let (mut has_changed_turn, mut has_kept_turn) = (false, false);
    for moves in games {
        let (mut game, mut node, mut nodes) = (tree.visit(START), START, Vec::new());
        let mut view = game.view();
        keys.meet(tree, node, &game)?;
        for &mv in moves {
            nodes.push(node);
            let is_button = |mv: &G::Move| game.gesture(*mv).cells.is_empty();
            // Random games seldom press a button, so each is tried.
            for button in MoveList::legal(&game).iter().copied().filter(is_button) {
                let mut after = game.clone();
                tree.play(&mut after, node, button);
                if after.turn() == game.turn() && after.outcome().is_none() {
                    idle_button.get_or_insert((node, game.move_text(button)));
                }
            }
            let (is_click, text, turn, parent) =
                (!is_button(&mv), game.move_text(mv), game.turn(), node);
            node = tree.play(&mut game, parent, mv);
            keys.meet(tree, node, &game)?;
            let (before, is_over) =
                (std::mem::replace(&mut view, game.view()), game.outcome().is_some());
            has_changed_turn |= game.turn() != turn;
            has_kept_turn |= game.turn() == turn && is_click && !is_over;
            if is_click && !is_over && view == before {
                let detail = format!("{text} changes nothing in the view: is a piece left out?");
                tree.report(parent, Broken::doubt(Promise::ViewShowsMoves, detail))?;
            }
        }
        lines.push(nodes);
    }
    let long = lines.iter().find(|nodes| nodes.len() >= LONG_ENOUGH_TO_TAKE_TURNS);
    if let Some(nodes) = long.filter(|_| !has_changed_turn) {
        let detail = format!("the turn never passes in {} games", games.len());
        tree.report(nodes[1], Broken::new(Promise::SidesTakeTurns, detail))?;
    }
    if let Some((node, text)) = idle_button.filter(|_| !has_kept_turn) {
        let detail = format!("{text} keeps the turn here, though no move on the board ever does");
        tree.report(node, Broken::doubt(Promise::SidesTakeTurns, detail))?;
    }
    keys.compare(tree, usize::MAX, true)?;
    Ok(lines)
}

/// A game in which one side leaves the other as few moves as it can. Random play seldom shuts a
/// side in, and that is the end which rules most often forget.
fn squeeze<G: Playable>(tree: &mut Tree<G>, rng: &mut Rng) -> Result<(), Broken> {
    let (mut game, mut node, victim) = (tree.visit(START), START, Side::BOTH[rng.below(2)]);
    for _ in 0..SQUEEZING_PLIES {
        if game.outcome().is_some() {
            break;
        }
        let (mut moves, mut children) = (MoveList::legal(&game).to_vec(), Vec::new());
        rng.shuffle(&mut moves);
        moves.truncate(if game.turn() == victim { 1 } else { SQUEEZES_TRIED });
        for mv in moves {
            let mut child = game.clone();
            let node = tree.play(&mut child, node, mv);
            let count = MoveList::legal(&child).len();
            require!(
                count > 0 || child.outcome().is_some(),
                LivePositionHasMove,
                "this one has neither"
            );
            children.extend((count > 0).then_some((count, child, node)));
        }
        let Some(tightest) = children.into_iter().min_by_key(|child| child.0) else { break };
        (_, game, node) = tightest;
        tree.at = node;
    }
    Ok(())
}

/// A random game with no examination. One that is too long is given up.
fn play_quickly<G: Playable>(
    tree: &mut Tree<G>,
    keys: &mut Keys,
    rng: &mut Rng,
    most_plies: usize,
) -> Result<Option<Ending>, Broken> {
    let (mut game, mut node) = (tree.visit(START), START);
    let (mut last_mover, mut scores) = (Side::First, BySide::<Vec<_>>::default());
    for plies in 0..=most_plies {
        let legal = MoveList::legal(&game);
        if let Some(outcome) = game.outcome() {
            let (view, has_moves) = (game.view(), !legal.is_empty());
            let guesses = BySide::from_fn(|side| Guess::of(&scores[side]));
            keys.compare(tree, 1, false)?;
            return Ok(Some(Ending { node, plies, outcome, view, has_moves, last_mover, guesses }));
        }
        require!(!legal.is_empty(), LivePositionHasMove, "this one has neither");
        last_mover = game.turn();
        scores[last_mover].extend(game.evaluate().map(|score| (node, score)));
        node = tree.play(&mut game, node, legal[rng.below(legal.len())]);
        keys.meet(tree, node, &game)?;
    }
    Ok(None)
}
