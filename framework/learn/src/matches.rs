//! The matches that decide which weights are the best, which search they suit, and whether the
//! game's players get them.

use std::fs;
use std::time::Duration;

use qipan_core::{Game, Limits, Playable, Rng, Side};
use qipan_eval::{Judge, Learned, Network, WeightsError};
use qipan_mcts::Mcts;

use crate::folder::{at, read_judge};
use crate::play::{GameRunner, MOST_PLIES, searcher};
use crate::rounds::Trainer;
use crate::schedule::Schedule;
use crate::{Error, Event, Phase, parallel};

/// How many openings are drawn in search of one that is near level.
pub(crate) const OPENING_DRAWS: usize = 20;
/// The two searches are compared in so many games.
const TRIAL_GAMES: usize = 40;
const MOVE_TIME: Duration = Duration::from_millis(5);

impl<G: Playable> Trainer<'_, G> {
    /// The share of the points that Monte Carlo tree search gets by its `own` weights, on equal time,
    /// against alpha-beta by `judge`.
    pub(crate) fn mcts_score(
        &self,
        round: usize,
        own: &Option<Judge<G>>,
        judge: &Option<Judge<G>>,
    ) -> Result<f32, Error> {
        (self.news)(Event::Began { round, phase: Phase::Testing, work: TRIAL_GAMES });
        let games = parallel::map(TRIAL_GAMES, &|number| {
            let rng = &mut self.rng(round, Phase::Testing, number / 2);
            let (game, side) = (self.level_position(judge, round, rng), Side::BOTH[number % 2]);
            let mut mcts = Mcts::new(rng.bits(), qipan_mcts::Settings::default());
            let (mut alpha_beta, limits) =
                (searcher(true, None, rng), Limits::default().time(MOVE_TIME));
            let winner = play_by(game, &mut |game| {
                let seen = |judge: &Option<_>| Learned::new(game.clone(), judge.clone());
                let report = match game.turn() == side {
                    true => mcts.search(&seen(own), &limits, &mut |_| {}),
                    false => alpha_beta.search(&seen(judge), &limits, &mut |_| {}),
                };
                Some(*report?.best())
            });
            (self.news)(Event::Advanced);
            Ok(half_points(winner, side))
        });
        Ok(games?.into_iter().sum::<usize>() as f32 / (2 * TRIAL_GAMES) as f32)
    }

    /// The position after a random opening that is near level.
    pub(crate) fn level_position(
        &self,
        judge: &Option<Judge<G>>,
        round: usize,
        rng: &mut Rng,
    ) -> G {
        let mut game = G::start(self.options);
        let runner = GameRunner::new(&game, Schedule::of(self.plan, round).nodes);
        runner.opening(judge, OPENING_DRAWS, rng).into_iter().for_each(|mv| drop(game.apply(mv)));
        game
    }

    /// Gives the game's players the weights of `winner`, if those are better than what they have.
    pub(crate) fn install(&self, round: usize, winner: &Option<Judge<G>>) -> Result<(), Error> {
        let Some((path, judge)) = self.plan.install.as_ref().zip(winner.as_ref()) else {
            return Ok(());
        };
        // A file that does not fit the game is of no use to anyone, but a later Qipan's is.
        if let Ok(Err(later @ WeightsError::Version(_))) =
            fs::read(path).map(|bytes| Network::read(&bytes))
        {
            return Err(at(path)(later));
        }
        let mut start = G::start(self.options);
        let in_use = read_judge(path, &start).ok().or_else(|| Judge::shipped(&start).ok()?);
        let is_better = if in_use.is_none() && start.evaluate().is_none() {
            self.mcts_score(round, &None, winner)? < 0.5
        } else if in_use.as_ref().map(Judge::network) == self.best.as_ref().map(Judge::network) {
            // They have played that match already.
            true
        } else {
            // A short run gets many tries at the file of a long one, and must not win by luck.
            let [losses, _, wins] = self.gating_match(round, winner, &in_use)?;
            let standard_errors = if path.exists() { 2 } else { 0 };
            wins > losses + standard_errors * (wins + losses).isqrt()
        };
        if !is_better {
            return Ok(());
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
            let start = G::start(self.options);
            let runner = GameRunner::new(&start, nodes);
            let (side, rng) =
                (Side::BOTH[number % 2], &mut self.rng(round, Phase::Testing, number / 2));
            let judges = side.pick([challenger, holder], [holder, challenger]).map(Into::into);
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

/// The winner of a game in which `choose` makes the moves of both sides.
pub(crate) fn play_by<G: Game>(
    mut game: G,
    choose: &mut dyn FnMut(&G) -> Option<G::Move>,
) -> Option<Side> {
    for _ in 0..MOST_PLIES {
        let Some(mv) = game.outcome().is_none().then(|| choose(&game)).flatten() else { break };
        game.apply(mv);
    }
    game.outcome()?.winner
}

/// What `side` gets from a game: 0, 1 or 2.
pub(crate) fn half_points(winner: Option<Side>, side: Side) -> usize {
    winner.map_or(1, |winner| 2 * usize::from(winner == side))
}
