//! The training loop: self-play, fitting, and a gating match.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use qipan_core::{Options, Playable, Rng, Shard, scramble, text};
use qipan_eval::{Describer, Judge, Network};

use crate::fitter::{Fitted, Fitter, POLICY_POSITIONS};
use crate::folder::{Folder, Log, at, read_judge};
use crate::play::GameRunner;
use crate::samples::Sample;
use crate::schedule::Schedule;
use crate::{Error, Event, Phase, Plan, Round, Summary, parallel};

/// How many openings are drawn in search of one that is near level. Few, since a lopsided one
/// teaches what a lead is worth.
const OPENING_DRAWS: usize = 3;
/// The first weights to be promoted after every so many rounds go through trials.
const TRIAL_ROUNDS: usize = 6;

/// Learns the game `G` with `options` by `plan`, and tells `news` how it is going.
#[doc(alias("train", "self-play"))]
pub fn learn<G: Playable>(
    options: &Options,
    plan: &Plan,
    news: &(dyn Fn(Event) + Sync),
) -> Result<Summary, Error> {
    if let Some(width) = plan.width.filter(|&width| !Network::can_have_width(width)) {
        return Err(at(&plan.folder)(text!("no network is {width} wide", width)));
    }
    parallel::on_threads(plan.threads, &|| {
        let folder = Folder(&plan.folder);
        let mut journal = folder.open(&G::info(), &options.to_string())?;
        let (mut trainer, mut games) = (Trainer::<G>::new(options, plan, news)?, 0);
        // An earlier run may have left its weights in the folder alone.
        if folder.best().is_some() && plan.shard.is_none() {
            trainer.install(journal.rounds.len(), &trainer.best)?;
        }
        while plan.rounds.is_none_or(|most| journal.rounds.len() < most) {
            let (round, began) = (journal.rounds.len() + 1, Instant::now());
            if trainer.endings.is_empty() && !plan.endings.is_empty() && plan.shard.is_none() {
                trainer.endings = trainer.solved_endings(round)?;
            }
            let log = folder.log(round, plan.shard.unwrap_or(Shard::WHOLE))?;
            let (played, is_enough) = trainer.self_play(round, &log)?;
            games += played;
            if !is_enough || plan.shard.is_some() {
                break;
            }
            journal.rounds.push(trainer.improve(&journal.rounds, began)?);
            folder.keep_journal(&journal)?;
            news(Event::Finished(&journal.rounds[round - 1]));
        }
        let (weights, best) = (folder.best(), trainer.best.as_ref().map(Judge::network));
        let holds_best = |path: &PathBuf| {
            weights.is_some() && fs::read(path).ok() == best.map(Network::to_bytes)
        };
        let installed = plan.install.clone().filter(holds_best);
        let is_mcts = best.and_then(Network::hints).is_some_and(|hints| hints.prefers_mcts);
        let search = if is_mcts { "mcts" } else { "alphabeta" };
        Ok(Summary {
            game: journal.game,
            weights,
            installed,
            search,
            games,
            rounds: journal.rounds,
        })
    })
}

/// It holds the game's options and not its start, since a game need not be `Sync`.
pub(crate) struct Trainer<'a, G> {
    pub(crate) options: &'a Options,
    pub(crate) plan: &'a Plan,
    pub(crate) news: &'a (dyn Fn(Event) + Sync),
    began: Instant,
    /// How long the next round is expected to take after its self-play.
    closing: Duration,
    pub(crate) fitter: Fitter,
    pub(crate) best: Option<Judge<G>>,
    /// The replay buffer: by round, and then by game.
    replay_buffer: BTreeMap<usize, Vec<Vec<Sample>>>,
    /// Samples of the plan's endings, once they are solved.
    endings: Vec<Vec<Sample>>,
}

impl<'a, G: Playable> Trainer<'a, G> {
    fn new(
        options: &'a Options,
        plan: &'a Plan,
        news: &'a (dyn Fn(Event) + Sync),
    ) -> Result<Self, Error> {
        let (start, began) = (G::start(options), Instant::now());
        let mut best = plan.start.judge(&start)?;
        if let Some(path) = Folder(&plan.folder).best() {
            best = Some(read_judge(&path, &start)?);
        }
        let unlearned =
            || Describer::of_patterns::<G>().unwrap_or_else(|| Describer::of(&start).with_pairs());
        let mut describer = best.as_ref().map_or_else(unlearned, |it| it.describer().clone());
        // A network of patterns cannot be linear.
        if describer.has_patterns() && plan.width == Some(0) {
            describer = Describer::of(&start);
        }
        let fitter =
            Fitter::new(&start, describer, best.as_ref().and_then(|it| it.network().hints()), plan);
        let (closing, replay_buffer) = (Duration::ZERO, BTreeMap::new());
        Ok(Trainer {
            options,
            plan,
            news,
            began,
            closing,
            fitter,
            best,
            replay_buffer,
            endings: Vec::new(),
        })
    }

    /// Chance for one piece of work, so that no game depends on who plays it, or when.
    pub(crate) fn rng(&self, round: usize, phase: Phase, number: usize) -> Rng {
        let parts = [round as u64, phase as u64, number as u64];
        Rng::new(parts.into_iter().fold(self.plan.seed, |seed, part| scramble(seed) ^ part))
    }

    /// Plays the games that `round` lacks. It returns how many, and whether there was time for
    /// enough: for all, or where rounds find their own size, for a quarter.
    fn self_play(&self, round: usize, log: &Log) -> Result<(usize, bool), Error> {
        let done = Folder(&self.plan.folder).games(round)?;
        let (shard, schedule) =
            (self.plan.shard.unwrap_or(Shard::WHOLE), Schedule::of(self.plan, round));
        let closing = if self.plan.grows() { self.closing } else { Duration::ZERO };
        let is_missing =
            |number: &usize| done.binary_search_by_key(number, |it| it.number).is_err();
        let missing: Vec<usize> = (1..=schedule.games)
            .filter(|number| shard.holds(number - 1))
            .filter(is_missing)
            .collect();
        (self.news)(Event::Began { round, phase: Phase::Playing, work: missing.len() });
        let games = parallel::map(missing.len(), &|place| {
            if self.plan.time.is_some_and(|time| self.began.elapsed() + closing >= time) {
                return Ok(0);
            }
            let (number, start) = (missing[place], &G::start(self.options));
            let runner = GameRunner::new(start, schedule.nodes);
            let rng = &mut self.rng(round, Phase::Playing, number);
            log.add(&runner.play(
                number,
                &runner.opening(&self.best, OPENING_DRAWS, rng),
                &[(&self.best).into()],
                rng,
            ))?;
            (self.news)(Event::Advanced);
            Ok(1)
        });
        let played = games?.into_iter().sum();
        let will_do =
            self.plan.grows() && played > 0 && 4 * (done.len() + played) >= schedule.games;
        Ok((played, played == missing.len() || will_do))
    }

    /// Fits new weights, and promotes them if they beat the best. The round comes after the
    /// `earlier` ones, and `began` with self-play.
    fn improve(&mut self, earlier: &[Round], began: Instant) -> Result<Round, Error> {
        let (round, played) = (earlier.len() + 1, Instant::now());
        self.fill_replay_buffer(round)?;
        let played_out = self.replay_buffer.values().flatten().map(Vec::len).sum::<usize>();
        let endings = &self.endings[..self.endings.len().min(played_out / 8)];
        let rounds = self.replay_buffer.values().map(Vec::as_slice);
        let games = Vec::from_iter([endings].into_iter().chain(rounds));
        let (best, rng) =
            (self.best.as_ref().map(Judge::network), &mut self.rng(round, Phase::Fitting, 0));
        let Fitted { mut network, positions, loss, held_out_loss, policy_accuracy } =
            self.fitter.fit(best, &games, (self.plan, round), rng, self.news);
        let [losses, draws, wins] =
            self.gating_match(round, &Some(self.judge(network.clone())?), &self.best)?;
        self.closing = played.elapsed() * 4 / 3;
        let promoted = wins > losses;
        let last_promoted = earlier.iter().rfind(|it| it.promoted).map_or(0, |it| it.round);
        if promoted && self.plan.grows() && round / TRIAL_ROUNDS > last_promoted / TRIAL_ROUNDS {
            network = self.after_trials(network, round)?;
        }
        Folder(&self.plan.folder).keep_weights(&network, round)?;
        if promoted {
            let winner = Some(self.judge(network.clone())?);
            self.install(round, &winner)?;
            self.best = winner;
        }
        let (seconds, width) = (Some(began.elapsed().as_secs_f32()), Some(network.width()));
        Ok(Round {
            round,
            positions,
            loss,
            held_out_loss,
            wins,
            draws,
            losses,
            promoted,
            seconds,
            width,
            policy_accuracy,
        })
    }

    /// `network` with the hints that it takes matches to find: the levels, and which search is the
    /// better. Later weights inherit them.
    fn after_trials(&self, network: Network, round: usize) -> Result<Network, Error> {
        let Some(mut hints) = network.hints().cloned() else { return Ok(network) };
        let (mut model, judge) = (network.model(), self.judge(network)?);
        hints.levels = self.calibrated_levels(&judge, round)?;
        // In doubt alpha-beta stays, since the weights are learned from its games.
        let judge = Some(judge);
        hints.prefers_mcts = self.mcts_score(round, &judge, &judge)? > 0.625;
        model.hints = Some(hints);
        Ok(self.fitter.network(&model))
    }

    fn fill_replay_buffer(&mut self, latest: usize) -> Result<(), Error> {
        let window = latest.saturating_sub(Schedule::of(self.plan, latest).window) + 1..=latest;
        self.replay_buffer.retain(|round, _| window.contains(round));
        for round in window {
            if self.replay_buffer.contains_key(&round) {
                continue;
            }
            let (games, sampler) =
                (Folder(&self.plan.folder).games(round)?, self.fitter.sampler(self.plan));
            let samples = parallel::map(games.len(), &|place| {
                sampler.samples(&G::start(self.options), &games[place]).map_err(|why| {
                    let number = games[place].number;
                    at(&self.plan.folder)(text!(
                        "game {number} of round {round}: {why}",
                        number,
                        round,
                        why
                    ))
                })
            });
            self.replay_buffer.insert(round, samples?);
        }
        // The moves take more memory than the rest, and only the latest are of use.
        let samples = self.replay_buffer.values_mut().flatten().rev().flatten();
        samples
            .filter(|it| !it.steps.is_empty())
            .skip(POLICY_POSITIONS)
            .for_each(|it| it.steps = Box::default());
        Ok(())
    }

    fn judge(&self, network: Network) -> Result<Judge<G>, Error> {
        Judge::new(network, &G::start(self.options)).map_err(at(&self.plan.folder))
    }
}
