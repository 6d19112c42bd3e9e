//! Calibrating the levels. How much a handicap costs differs from game to game, so the rungs of one
//! ladder play each other, and the levels are spread evenly over the Elo that this finds.

use qipan_core::{Limits, MoveList, Playable, Side};
use qipan_eval::Judge;
use qipan_players::{Levelled, Player, TOP_LEVEL};

use crate::folder::at;
use crate::matches::{half_points, play_by};
use crate::plan::elo_lead;
use crate::rounds::Trainer;
use crate::schedule::Schedule;
use crate::{Error, Event, Phase, parallel};

/// The highest rungs are too slow to play. Each is taken to add this share of the step before it.
const UNPLAYED_RUNGS: usize = 2;
const DIMINISHING_RETURN: f32 = 0.8;
const MOST_GAMES: usize = 100;
/// Level 1 stands at most this many Elo above random play.
const FIRST_LEVEL_ELO: f32 = 400.0;

impl<G: Playable> Trainer<'_, G> {
    /// The [grades](qipan_eval::Hints::levels) for the levels of `judge`.
    pub(crate) fn calibrated_levels(
        &self,
        judge: &Judge<G>,
        round: usize,
    ) -> Result<Vec<u8>, Error> {
        let rungs = usize::from(Levelled::<G>::TOP_GRADE / 10) + 1 - UNPLAYED_RUNGS;
        let games = (Schedule::of(self.plan, round).match_games / 4 * 2).clamp(2, MOST_GAMES);
        (self.news)(Event::Began { round, phase: Phase::Testing, work: rungs * games });
        let results = parallel::map(rungs * games, &|number| {
            let rng = &mut self.rng(round, Phase::Testing, number / 2);
            let game = self.level_position(&Some(judge.clone()), round, rng);
            let mut player = |rung: usize| {
                Levelled::graded(10 * rung as u8, &game, judge.clone(), rng.bits())
                    .map_err(at(&self.plan.folder))
            };
            let (rung, side) = (number / games, Side::BOTH[number % 2]);
            let (mut upper, mut lower) =
                (player(rung)?, rung.checked_sub(1).map(player).transpose()?);
            let winner = play_by(game, &mut |game| {
                let mover = if game.turn() == side { Some(&mut upper) } else { lower.as_mut() };
                match mover {
                    Some(it) => Some(*it.choose(game, &Limits::default(), &mut |_| {})?.best()),
                    None => rng.pick(&MoveList::legal(game)),
                }
            });
            (self.news)(Event::Advanced);
            Ok(half_points(winner, side))
        })?;
        Ok(grades(results.chunks(games).map(elo).collect()))
    }
}

/// The lead that a match shows, given the half points of its games. A higher rung is never worse.
fn elo(half_points: &[usize]) -> f32 {
    let won: usize = half_points.iter().sum();
    elo_lead(won, 2 * half_points.len() - won).max(1.0)
}

/// The grade of each level that works by a handicap, given the Elo from random play to the first
/// rung, and from each rung that played to the next. The last level is the top rung.
fn grades(mut steps: Vec<f32>) -> Vec<u8> {
    for _ in 0..UNPLAYED_RUNGS {
        steps.push(DIMINISHING_RETURN * steps[steps.len() - 1]);
    }
    let (levels, top) = (TOP_LEVEL - 1, steps.iter().sum::<f32>());
    let first = (top / f32::from(levels)).min(FIRST_LEVEL_ELO).max(steps[0]);
    let grade = |level: u8| {
        let mut left = first + (top - first) * f32::from(level) / f32::from(levels - 1) - steps[0];
        let climbed = steps[1..].iter().map(|step| {
            left -= step;
            (1.0 + left / step).clamp(0.0, 1.0)
        });
        (10.0 * climbed.sum::<f32>()).round() as u8
    };
    (0..levels).map(grade).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn levels_are_spread_evenly_over_what_the_rungs_are_worth() {
        // With the two unplayed rungs, of 200 and 160, the top is at 2,100.
        let steps = vec![100.0, 100.0, 200.0, 200.0, 600.0, 200.0, 90.0, 250.0];
        assert_eq!(grades(steps), [15, 30, 35, 40, 60, 73, 90]);
    }

    #[test]
    fn a_first_rung_that_is_strong_already_is_level_one() {
        let grades = grades([vec![900.0], vec![100.0; 7]].concat());
        assert_eq!((grades[0], grades[1], grades[6]), (0, 14, 90));
    }

    #[test]
    fn a_sweep_has_a_figure_and_a_lost_match_counts_as_level() {
        assert_eq!((elo(&[2, 2, 2, 2]).round(), elo(&[0, 1])), (382.0, 1.0));
    }
}
