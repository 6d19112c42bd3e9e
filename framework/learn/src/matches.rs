//! The matches that decide which weights are the best, which search they suit, and whether the
//! game's players get them.

use std::fs;
use std::time::Duration;

use qipan_alphabeta::AlphaBeta;
use qipan_core::{Limits, Playable, Rng, Side};
use qipan_eval::{Judge, Learned, Network};
use qipan_mcts::Mcts;

use crate::folder::{at, read_judge};
use crate::play::{GameRunner, MOST_PLIES, searcher};
use crate::rounds::Trainer;
use crate::schedule::Schedule;
use crate::{Error, Event, Phase, parallel};

/// How many openings are drawn in search of one that is near level.
const OPENING_DRAWS: usize = 20;
/// The two searches are compared in every so many rounds, in so many games.
const TRIAL_ROUNDS: usize = 6;
const TRIAL_GAMES: usize = 40;
const MOVE_TIME: Duration = Duration::from_millis(5);

impl<G: Playable> Trainer<'_, G> {
    /// Now and then, has the two searches play each other by `network`, and notes the better in its
    /// hints. That goes by the clock, which a run of fixed sizes must not, if it is to repeat.
    pub(crate) fn with_better_search(
        &self,
        network: Network,
        round: usize,
    ) -> Result<Network, Error> {
        let mut model = network.model();
        let is_due = self.plan.games == 0 && round.is_multiple_of(TRIAL_ROUNDS);
        let Some(hints) = model.hints.as_mut().filter(|_| is_due) else { return Ok(network) };
        let judge = self.judge(network)?;
        (self.news)(Event::Began { round, phase: Phase::Testing, work: TRIAL_GAMES });
        let games = parallel::map(TRIAL_GAMES, &|number| {
            let (mut game, rng) =
                (G::start(self.options), &mut self.rng(round, Phase::Testing, number / 2));
            let runner = GameRunner { start: &game, nodes: Schedule::of(self.plan, round).nodes };
            runner
                .opening(&judge, OPENING_DRAWS, rng)
                .into_iter()
                .for_each(|mv| drop(game.apply(mv)));
            let half_points = play_by_both_searches(game, &judge, Side::BOTH[number % 2], rng);
            (self.news)(Event::Advanced);
            Ok(half_points)
        });
        // In doubt alpha-beta stays, since the weights are learned from its games.
        hints.prefers_mcts = 4 * games?.into_iter().sum::<usize>() > 5 * TRIAL_GAMES;
        Ok(self.fitter.network(&model))
    }

    /// Gives the game's players the weights that have just beaten the best, if they also beat what
    /// the players have now. So a short run never spoils the result of a long one.
    pub(crate) fn install(&self, round: usize, winner: &Option<Judge<G>>) -> Result<(), Error> {
        let Some((path, judge)) = self.plan.install.as_ref().zip(winner.as_ref()) else {
            return Ok(());
        };
        let start = G::start(self.options);
        // A file that does not fit the game is of no use to anyone.
        let in_use = read_judge(path, &start).ok().or_else(|| Judge::shipped(&start).ok()?);
        if in_use.as_ref().map(Judge::network) != self.best.as_ref().map(Judge::network) {
            let [losses, _, wins] = self.gating_match(round, winner, &in_use)?;
            if wins <= losses {
                return Ok(());
            }
        }
        path.parent().map_or(Ok(()), fs::create_dir_all).map_err(at(path))?;
        qipan_disk::replace(path, &judge.network().to_bytes(), None).map_err(at(path))
    }

    /// Gating: the losses, draws and wins of `challenger` against `holder`. It plays each
    /// opening from both sides.
    pub(crate) fn gating_match(
        &self,
        round: usize,
        challenger: &Option<Judge<G>>,
        holder: &Option<Judge<G>>,
    ) -> Result<[usize; 3], Error> {
        let Schedule { match_games, nodes, .. } = Schedule::of(self.plan, round);
        (self.news)(Event::Began { round, phase: Phase::Testing, work: match_games });
        let games = parallel::map(match_games, &|number| {
            let runner = GameRunner { start: &G::start(self.options), nodes };
            let (side, rng) =
                (Side::BOTH[number % 2], &mut self.rng(round, Phase::Testing, number / 2));
            let judges = side.pick([challenger, holder], [holder, challenger]);
            let played =
                runner.play(number, &runner.opening(holder, OPENING_DRAWS, rng), &judges, rng);
            (self.news)(Event::Advanced);
            Ok(half_points(played.winner, side))
        });
        let mut counts = [0; 3];
        games?.into_iter().for_each(|half_points: usize| counts[half_points] += 1);
        Ok(counts)
    }
}

/// The half points that Monte Carlo tree search gets in one game as `side`.
fn play_by_both_searches<G: Playable>(
    mut game: G,
    judge: &Option<Judge<G>>,
    side: Side,
    rng: &mut Rng,
) -> usize {
    let mut mcts = Mcts::new(rng.bits(), qipan_mcts::Settings::default());
    let mut alpha_beta: AlphaBeta<Learned<G>> = searcher(true, rng);
    let limits = Limits::default().time(MOVE_TIME);
    for _ in 0..MOST_PLIES {
        let seen = Learned::new(game.clone(), judge.clone());
        let report = match game.outcome() {
            Some(_) => None,
            None if game.turn() == side => mcts.search(&seen, &limits, &mut |_| {}),
            None => alpha_beta.search(&seen, &limits, &mut |_| {}),
        };
        let Some(report) = report else { break };
        game.apply(*report.best());
    }
    half_points(game.outcome().and_then(|it| it.winner), side)
}

/// What `side` gets from a game: 0, 1 or 2.
fn half_points(winner: Option<Side>, side: Side) -> usize {
    winner.map_or(1, |winner| 2 * usize::from(winner == side))
}
