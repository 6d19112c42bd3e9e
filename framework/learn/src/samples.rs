//! From games to the positions that are fitted to, each with the points that it should be given.

use qipan_core::{Feature, Features, MoveList, Playable, Score, Side, Text, text};
use qipan_eval::Describer;

use crate::play::Played;

/// Temporal difference learning, TD(λ): how much of a position's target comes from the next
/// position's, and not from its own score. A later score has seen further, but also more mistakes.
const TD_LAMBDA: f32 = 0.7;

/// A position, with the sides named so that the first is to move.
#[derive(Clone, Copy)]
pub(crate) struct Sample<'a> {
    pub(crate) features: &'a [Feature],
    /// The points that the side to move should expect.
    pub(crate) target: f32,
}

/// The quiet positions of one game. Where a forcing move is best, a search would not have stopped
/// to evaluate.
#[derive(Default)]
pub(crate) struct GameSamples {
    features: Vec<Feature>,
    /// For each position, how many of the features are its, and its target.
    positions: Vec<(u32, f32)>,
}

impl GameSamples {
    pub(crate) fn of<G: Playable>(
        start: &G,
        describer: &Describer,
        played: &Played,
        result_share: f32,
    ) -> Result<GameSamples, Text> {
        let (mut game, mut samples) = (start.clone(), GameSamples::default());
        let (mut features, mut seen) = (Features::default(), Vec::new());
        let texts: Vec<&str> = played.moves.split_whitespace().collect();
        let opening =
            texts.len().checked_sub(played.scores.len()).ok_or(text!("it has too many scores"))?;
        for (ply, text) in texts.into_iter().enumerate() {
            let mv = game.read_move(text)?;
            if ply >= opening {
                let is_quiet = is_quiet(&mut game, mv);
                seen.push((game.turn(), is_quiet));
                if is_quiet {
                    features.clear();
                    describer.describe(&mut game, &mut features);
                    let owner = |it: Feature| {
                        if it.owner() == game.turn() { Side::First } else { Side::Second }
                    };
                    samples.features.extend(
                        features.added.iter().map(|&it| Feature::new(owner(it), it.number())),
                    );
                    samples.positions.push((features.added.len() as u32, 0.0));
                }
            }
            game.apply(mv);
        }
        samples.set_targets(played, &seen, start.tuning().score_scale, result_share);
        samples.features.shrink_to_fit();
        Ok(samples)
    }

    /// `seen` has the side to move at each score, and whether its position was kept. `share` of
    /// each target is the result.
    fn set_targets(
        &mut self,
        played: &Played,
        seen: &[(Side, bool)],
        score_scale: i32,
        share: f32,
    ) {
        let result = played.winner.map_or(0.5, |winner| winner.pick(1.0, 0.0));
        let (mut lambda_return, mut positions) = (result, self.positions.iter_mut().rev());
        for (&score, &(turn, is_quiet)) in played.scores.iter().zip(seen).rev() {
            let for_first = |points: f32| turn.pick(points, 1.0 - points);
            let own = Score::new(score.into()).chances(score_scale);
            lambda_return = TD_LAMBDA * lambda_return + (1.0 - TD_LAMBDA) * for_first(own);
            if let Some((_, target)) = is_quiet.then(|| positions.next()).flatten() {
                *target = for_first(share * result + (1.0 - share) * lambda_return);
            }
        }
    }

    pub(crate) fn samples(&self) -> impl Iterator<Item = Sample<'_>> {
        let mut rest = &self.features[..];
        self.positions.iter().filter_map(move |&(count, target)| {
            Some(Sample { features: rest.split_off(..count as usize)?, target })
        })
    }
}

fn is_quiet<G: Playable>(game: &mut G, best: G::Move) -> bool {
    if game.verdict().is_some() || game.under_threat() {
        return false;
    }
    let mut forcing = MoveList::new();
    game.forcing_moves(&mut forcing);
    !forcing.contains(&best) || game.move_score(best) < 0
}
