//! Making the moves of a failure few, and exact.

use qipan_core::{MoveList, Playable};

use crate::examine::{Care, Examiner};
use crate::failure::{Finding, guarded};
use crate::likeness::Likeness;
use crate::promise::{Broken, Promise};

/// Shortening a failure stops after this many tries.
const MOST_TRIES: usize = 2_000;

/// Drops runs of moves, long ones first, for as long as the same promise stays broken.
pub(crate) fn shorten<G: Playable>(
    examiner: &mut Examiner<G>,
    mut found: Finding<G::Move>,
) -> Finding<G::Move> {
    let (promise, mut tries) = (found.broken.promise, 0..MOST_TRIES);
    let mut run = if promise == Promise::GamesEnd { 0 } else { found.moves.len() };
    while run > 0 {
        let moves = &found.moves;
        let mut shorter =
            (0..(moves.len() + 1).saturating_sub(run)).zip(&mut tries).filter_map(|(start, _)| {
                let (wanted, mut played) = ([&moves[..start], &moves[start + run..]].concat(), 0);
                let still = guarded(|| examine_after(examiner, &wanted, &mut played)).err()?;
                (still.promise == promise).then(|| Finding::new(still, wanted[..played].to_vec()))
            });
        match shorter.next() {
            Some(shorter) => found = shorter,
            // An even run keeps the later moves with their sides.
            None => run = if run > 2 { (run / 4 * 2).max(2) } else { run - 1 },
        }
    }
    if promise == Promise::NoPanic { pinpoint(examiner, found) } else { found }
}

/// Examines the position after `moves`. If they are no longer a game, there is nothing to find.
fn examine_after<G: Playable>(
    examiner: &mut Examiner<G>,
    moves: &[G::Move],
    played: &mut usize,
) -> Result<(), Broken> {
    let mut game = examiner.start();
    for mv in moves {
        if game.outcome().is_some() || !MoveList::legal(&game).contains(mv) {
            return Ok(());
        }
        *played += 1;
        game.apply(*mv);
        game.evaluate();
    }
    examiner.examine(&game, Care::Full)
}

/// An examination looks ahead, so the panic may lie up to two plies on. This adds those moves.
fn pinpoint<G: Playable>(examiner: &Examiner<G>, mut found: Finding<G::Move>) -> Finding<G::Move> {
    let mut lines = vec![found.moves.clone()];
    for _ in 0..=2 {
        for line in std::mem::take(&mut lines).into_iter().take(MOST_TRIES) {
            let onward = guarded(|| {
                let mut game = examiner.start();
                line.iter().for_each(|&mv| drop(game.apply(mv)));
                let Likeness { outcome, moves, .. } = Likeness::of(&mut game);
                Ok(if outcome.is_none() { moves } else { Vec::new() })
            });
            match onward {
                Ok(moves) if lines.len() < MOST_TRIES => {
                    lines.extend(moves.into_iter().map(|mv| [&line[..], &[mv]].concat()));
                }
                Ok(_) => {}
                Err(broken) => return Finding::new(broken, line),
            }
        }
    }
    found.broken.detail.insert_str(0, "here or within a few plies: ");
    found
}
