//! From games to the positions that are fitted to, each with the points that it should be given.

use qipan_core::{Feature, Features, MoveList, Playable, Rng, Score, Side, Sketch, Text, text};
use qipan_eval::{Describer, Hints, Policy, Step};

use crate::play::Played;

/// Temporal difference learning, TD(λ): how much of a position's target comes from the next
/// position's, and not from its own score. A later score has seen further, but also more mistakes.
const TD_LAMBDA: f32 = 0.7;
/// A policy learns to tell the best move from at most so many others, drawn at random.
const MOST_RIVALS: usize = 15;

/// What is kept of a position.
pub(crate) enum Seen {
    /// The game's own features.
    Features(Box<[Feature]>),
    Sketch(Sketch),
}

pub(crate) struct Sample {
    pub(crate) seen: Seen,
    pub(crate) turn: Side,
    /// The points that the side to move should expect.
    pub(crate) target: f32,
    /// Whether an evaluation is fitted to it. Where a forcing move is best, a search would not have
    /// stopped to evaluate.
    pub(crate) is_quiet: bool,
    /// The move that was played, and then some rivals, if a policy is fitted to it.
    pub(crate) steps: Box<[Step]>,
    /// How many legal moves there were.
    pub(crate) choices: u32,
}

/// Turns games into samples.
pub(crate) struct Sampler<'a> {
    pub(crate) describer: &'a Describer,
    pub(crate) hints: Option<&'a Hints>,
    /// How much of each target is the result.
    pub(crate) result_share: f32,
}

impl Sampler<'_> {
    pub(crate) fn samples<G: Playable>(
        &self,
        start: &G,
        played: &Played,
    ) -> Result<Vec<Sample>, Text> {
        let (mut game, mut rng) = (start.clone(), Rng::new(played.number as u64));
        let texts: Vec<&str> = played.moves.split_whitespace().collect();
        let opening =
            texts.len().checked_sub(played.scores.len()).ok_or(text!("it has too many scores"))?;
        let mut samples = Vec::with_capacity(played.scores.len());
        for (ply, text) in texts.into_iter().enumerate() {
            let mv = game.read_move(text)?;
            if let Some(place) = ply.checked_sub(opening) {
                samples.push(self.sample(
                    &mut game,
                    mv,
                    Score::from_bits(played.scores[place] as u16),
                    &mut rng,
                ));
            }
            game.apply(mv);
        }
        self.set_targets(&mut samples, played, start.tuning().score_scale);
        samples.retain(|sample| sample.is_quiet || !sample.steps.is_empty());
        samples.shrink_to_fit();
        Ok(samples)
    }

    fn sample<G: Playable>(
        &self,
        game: &mut G,
        best: G::Move,
        score: Score,
        rng: &mut Rng,
    ) -> Sample {
        let (turn, mut is_quiet) = (game.turn(), is_quiet(game, best));
        let (mut steps, mut choices) = (Vec::new(), 0);
        let Some(sketch) = self.describer.sketch(game) else {
            let mut features = Features::default();
            game.features(&mut features);
            let seen = Seen::Features(features.added.into());
            return Sample { seen, turn, target: 0.0, is_quiet, steps: steps.into(), choices };
        };
        if let Some((hints, policy)) =
            self.hints.and_then(|it| Some((it, Policy::new(self.describer, it)?)))
        {
            let step = |mv| policy.step(game.gesture(mv));
            is_quiet &= !sketch.is_check && !hints.forcing[policy.class(step(best), &sketch, turn)];
            let mut rivals = MoveList::legal(game);
            rivals.retain(|mv| mv != best);
            // Among moves that all lose, the choice means little.
            if !rivals.is_empty() && !score.is_loss() {
                rng.shuffle(&mut rivals);
                steps.extend(
                    [best].iter().chain(rivals.iter().take(MOST_RIVALS)).map(|&mv| step(mv)),
                );
                choices = rivals.len() as u32 + 1;
            }
        }
        Sample {
            seen: Seen::Sketch(sketch),
            turn,
            target: 0.0,
            is_quiet,
            steps: steps.into(),
            choices,
        }
    }

    fn set_targets(&self, samples: &mut [Sample], played: &Played, score_scale: i32) {
        let result = played.winner.map_or(0.5, |winner| winner.pick(1.0, 0.0));
        let (mut lambda_return, share) = (result, self.result_share);
        for (&score, sample) in played.scores.iter().zip(samples).rev() {
            let for_first = |points: f32| sample.turn.pick(points, 1.0 - points);
            let own = Score::new(score.into()).chances(score_scale);
            lambda_return = TD_LAMBDA * lambda_return + (1.0 - TD_LAMBDA) * for_first(own);
            sample.target = for_first(share * result + (1.0 - share) * lambda_return);
        }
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
