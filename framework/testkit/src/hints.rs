//! The promises of [`Tactics`](qipan_core::Tactics), tested in one position.

use qipan_core::{Coverage, Game, HISTORY_SLOTS, MoveList, Playable, Rng, Side, Verdict};

use crate::likeness::Likeness;
use crate::promise::{Broken, require};

/// A claim of a forced end is tested by exhaustive search if it is this near.
const FARTHEST_END_TESTED: i32 = 3;
const FOREIGN_BITS_TRIED: usize = 32;
/// How many random series of pressing moves are followed from each position, and how far.
const SERIES_TRIED: usize = 4;
const LONGEST_SERIES: usize = 24;

/// Unless `sample` is all the `legal` moves, the costliest tests are left out.
pub(crate) fn examine<G: Playable>(
    game: &mut G,
    legal: &[G::Move],
    sample: &[G::Move],
    before: &Likeness<G::Move>,
    rng: &mut Rng,
) -> Result<(), Broken> {
    let is_full = sample.len() == legal.len();
    examine_verdict(game, legal, if is_full { FARTHEST_END_TESTED } else { 1 })?;
    if game.outcome().is_none() {
        examine_candidates(game, legal, is_full)?;
        examine_shortcuts(game, legal, sample)?;
        examine_packing(game, legal, sample, rng)?;
        let random = game.random_move(rng);
        require!(
            random.is_some_and(|mv| legal.contains(&mv)),
            RandomMoveIsLegal,
            "it gives {random:?}"
        );
        if !game.under_threat() && game.pass() {
            require!(
                game.turn() != before.turn,
                HintsLeavePosition,
                "a pass does not hand over the turn"
            );
            require!(
                before.key.is_none() || game.key() != before.key,
                KeysTellPositionsApart,
                "a pass changes the side to move, but not the key"
            );
            game.undo_pass();
        }
        for &mv in legal {
            let slot = game.history_slot(mv).unwrap_or(0);
            require!(slot < HISTORY_SLOTS, SlotsAreInRange, "{mv:?} has slot {slot}");
            let (score, bound) = (game.move_score(mv), game.move_score_at_most(mv));
            require!(
                bound.is_none_or(|bound| score <= bound),
                ScoresKeepToBounds,
                "{mv:?} scores {score}, above its bound of {}",
                bound.unwrap_or_default()
            );
            game.point_worth(mv, Side::First);
        }
        if is_full && !pressing_moves(game).is_empty() {
            (0..SERIES_TRIED).try_for_each(|_| examine_series(game.clone(), rng))?;
        }
    }
    let difference = Likeness::of(game).difference(before);
    require!(
        difference.is_none(),
        HintsLeavePosition,
        "after the hints were asked for,{}",
        difference.unwrap_or_default()
    );
    Ok(())
}

fn examine_verdict<G: Playable>(
    game: &mut G,
    legal: &[G::Move],
    farthest: i32,
) -> Result<(), Broken> {
    let (turn, score) = (game.turn(), game.verdict().map(|verdict| verdict.score));
    match (game.outcome(), score) {
        (Some(outcome), _) => {
            let agrees =
                score.map_or(legal.is_empty(), |score| score == Verdict::of(&outcome, turn).score);
            require!(
                agrees,
                VerdictsAreTrue,
                "the game has ended by {}, but the verdict is {score:?}",
                outcome.reason
            );
        }
        (None, Some(score)) => {
            let Some(plies) = score.plies_to_end().map(i32::abs).filter(|&it| it <= farthest)
            else {
                return Ok(());
            };
            let winner = if score.is_win() { turn } else { !turn };
            require!(
                can_force_win(game, winner, plies),
                VerdictsAreTrue,
                "the verdict is a {score}, which is not forced"
            );
        }
        (None, None) => {}
    }
    Ok(())
}

fn examine_candidates<G: Playable>(
    game: &mut G,
    legal: &[G::Move],
    is_full: bool,
) -> Result<(), Broken> {
    let (mut candidates, mut quiet) = (MoveList::new(), MoveList::new());
    game.forcing_moves(&mut candidates);
    let coverage = game.quiet_moves(&mut quiet);
    candidates.extend_from_slice(&quiet);
    candidates.retain(|mv| game.is_playable(mv));
    for (index, mv) in candidates.iter().enumerate() {
        require!(legal.contains(mv), CandidatesAreLegal, "{mv:?} is not legal");
        require!(!candidates[..index].contains(mv), CandidatesAreLegal, "{mv:?} is listed twice");
    }
    // With no candidates, a search falls back on the legal moves.
    let omits_nothing = candidates.is_empty() || candidates.len() == legal.len();
    if !is_full || coverage == Coverage::Partial || omits_nothing {
        return Ok(());
    }
    let best = candidates.iter().map(|&mv| merit(game, mv)).max();
    for &mv in legal.iter().filter(|mv| !candidates.contains(mv)) {
        let is_better = Some(merit(game, mv)) > best;
        require!(
            !is_better,
            CandidatesCoverMoves,
            "{mv:?} wins at once, or avoids a loss at once, and no candidate does"
        );
    }
    Ok(())
}

fn examine_shortcuts<G: Playable>(
    game: &mut G,
    legal: &[G::Move],
    sample: &[G::Move],
) -> Result<(), Broken> {
    let count = game.count_moves();
    require!(count == legal.len(), ShortcutsAgree, "it counts {count} moves of {}", legal.len());
    let mut candidates = MoveList::new();
    candidates.add_candidates(game);
    let mut forcing = MoveList::new();
    game.forcing_moves(&mut forcing);
    for &mv in sample.iter().filter(|mv| candidates.contains(mv)) {
        let is_forcing = game.is_forcing(mv);
        require!(
            is_forcing == forcing.contains(&mv),
            ShortcutsAgree,
            "is_forcing({mv:?}) is {is_forcing}"
        );
        let Some(threatens) = game.threatens(mv) else { continue };
        let undo = game.apply(mv);
        let is_true = game.outcome().is_some() || game.under_threat() == threatens;
        game.undo(mv, undo);
        require!(is_true, ShortcutsAgree, "threatens({mv:?}) is {threatens}");
    }
    Ok(())
}

/// The legal candidates that press.
fn pressing_moves<G: Playable>(game: &mut G) -> MoveList<G::Move> {
    let mut moves = MoveList::new();
    moves.add_candidates(game);
    moves.retain(|mv| game.presses(mv) && game.is_playable(mv));
    moves
}

/// Follows one line as proof-number search would: the side to move only presses, and the other
/// plays any candidate. Candidates that are partial break no promise. They end the attack, as when
/// a forced block leaves no threat standing.
fn examine_series<G: Playable>(mut game: G, rng: &mut Rng) -> Result<(), Broken> {
    let (attacker, mut keys, mut series) = (game.turn(), Vec::new(), Vec::new());
    while series.len() <= LONGEST_SERIES && game.verdict().is_none() && game.outcome().is_none() {
        let Some(key) = game.key() else { break };
        require!(!keys.contains(&key), PressingNeverRepeats, "it does after {}", series.join(" "));
        keys.push(key);
        let mut moves = MoveList::new();
        if game.turn() == attacker {
            moves = pressing_moves(&mut game);
        } else if moves.add_candidates(&mut game) == Coverage::Partial {
            break;
        }
        // An illegal candidate is another promise's fault, and is not played.
        let legal = MoveList::legal(&game);
        moves.retain(|mv| legal.contains(&mv));
        let Some(mv) = rng.pick(&moves) else { break };
        series.push(game.move_text(mv));
        game.apply(mv);
    }
    Ok(())
}

/// Whether `mv` wins at once, and whether it avoids losing within the next move.
fn merit<G: Game>(game: &mut G, mv: G::Move) -> (bool, bool) {
    let side = game.turn();
    let undo = game.apply(mv);
    let merit = (can_force_win(game, side, 0), !can_force_win(game, !side, 1));
    game.undo(mv, undo);
    merit
}

fn can_force_win<G: Game>(game: &mut G, winner: Side, plies: i32) -> bool {
    if let Some(outcome) = game.outcome() {
        return outcome.winner == Some(winner);
    }
    if plies == 0 {
        return false;
    }
    let (is_winners_turn, moves) = (game.turn() == winner, MoveList::legal(game));
    let wins = |&mv: &G::Move| {
        let undo = game.apply(mv);
        let wins = can_force_win(game, winner, plies - 1);
        game.undo(mv, undo);
        wins
    };
    if is_winners_turn { moves.iter().any(wins) } else { moves.iter().all(wins) }
}

fn examine_packing<G: Playable>(
    game: &mut G,
    legal: &[G::Move],
    sample: &[G::Move],
    rng: &mut Rng,
) -> Result<(), Broken> {
    let mut highest = 0;
    for &mv in sample {
        let bits = game.pack(mv);
        let unpacked = game.unpack(bits);
        require!(unpacked == Some(mv), MovesUnpack, "{mv:?} comes back as {unpacked:?}");
        highest = highest.max(usize::from(bits));
    }
    for _ in 0..FOREIGN_BITS_TRIED * sample.len() / legal.len() {
        let bits = rng.below(highest + 1) as u16;
        let unpacked = game.unpack(bits).filter(|&mv| game.is_playable(mv));
        require!(
            unpacked.is_none_or(|mv| legal.contains(&mv)),
            MovesUnpack,
            "{bits} gives the illegal {unpacked:?}"
        );
    }
    Ok(())
}
