//! Solved endings as samples. A short search cannot tell a fortress from a slow win, so self-play
//! never finds out which is which.

use qipan_core::{MoveList, Playable, Score, text};

use crate::folder::blame;
use crate::retrograde::Solution;
use crate::rounds::Trainer;
use crate::samples::Sample;
use crate::{Error, Event, Phase, parallel};

/// The most positions that may follow from an ending. Each takes about 100 bytes while it is solved.
const MOST_POSITIONS: usize = 20_000_000;
/// An ending gives at most so many wins, and as many draws and losses, however rare those are.
const SAMPLES: usize = 20_000;

impl<G: Playable> Trainer<'_, G> {
    /// Positions that follow from the plan's endings, in random order, each as a game of its own.
    pub(crate) fn solved_endings(&self, round: usize) -> Result<Vec<Vec<Sample>>, Error> {
        let endings = &self.plan.endings;
        let fault = |position: &str, why| blame(text!("the ending {position}", position), &why);
        let root = |text: &str| G::read_position(self.options, text).map_err(|it| fault(text, it));
        // A slip in the last one should not have to wait until the others are solved.
        endings.iter().try_for_each(|text| root(text).map(drop))?;
        (self.news)(Event::Began { round, phase: Phase::Solving, work: endings.len() });
        let samples = parallel::map(endings.len(), &|place| {
            let solution = Solution::of(root(&endings[place])?, MOST_POSITIONS)
                .map_err(|why| fault(&endings[place], why))?;
            let mut numbers = Vec::from_iter(0..solution.scores.len());
            self.rng(0, Phase::Solving, place).shuffle(&mut numbers);
            let (mut samples, sampler) = (Vec::new(), self.fitter.sampler(self.plan));
            for sign in [-1, 0, 1] {
                let alike =
                    numbers.iter().filter(|&&it| solution.scores[it].points().signum() == sign);
                let quiet = alike.filter_map(|&number| {
                    let (mut game, score) = (solution.position(number), solution.scores[number]);
                    is_quiet(&mut game).then(|| vec![sampler.solved(&mut game, target(score))])
                });
                samples.extend(quiet.take(SAMPLES));
            }
            (self.news)(Event::Advanced);
            Ok(samples)
        });
        let mut samples = Vec::from_iter(samples?.into_iter().flatten());
        self.rng(0, Phase::Solving, endings.len()).shuffle(&mut samples);
        Ok(samples)
    }
}

/// Whether a search could stop at `game`, with nothing to be gained by a forcing move.
fn is_quiet<G: Playable>(game: &mut G) -> bool {
    let mut forcing = MoveList::new();
    game.forcing_moves(&mut forcing);
    forcing.retain(|mv| game.is_playable(mv) && game.move_score(mv) >= 0);
    forcing.is_empty() && !game.under_threat() && game.outcome().is_none()
}

/// A far win counts for less than a near one, so that a search can see itself getting on.
fn target(score: Score) -> f32 {
    let lead = |plies: i32| (0.49 - 0.002 * plies.abs() as f32).max(0.35) * plies.signum() as f32;
    0.5 + score.plies_to_end().map_or(0.0, lead)
}
