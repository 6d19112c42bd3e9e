//! The training loop: self-play, fitting, and a gating match.

use std::collections::BTreeMap;
use std::fs;
use std::time::Instant;

use qipan_core::{FeatureSet, Options, Playable, Rng, Shard, Side, scramble, text};
use qipan_eval::{Describer, Judge, Network};

use crate::fit::{self, Fit};
use crate::folder::{Folder, Log, at, blame};
use crate::play::GameRunner;
use crate::samples::{GameSamples, Sample};
use crate::{Error, Event, Phase, Plan, Round, Start, Summary, parallel, symmetry};

const USUAL_WIDTH: usize = 64;
/// One game in so many is held out of the fit.
const HELD_OUT: usize = 25;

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
    parallel::on_threads(plan, &|| {
        let folder = Folder(&plan.folder);
        let mut journal = folder.open(&G::info(), &options.to_string())?;
        let (mut trainer, mut games) = (Trainer::<G>::new(options, plan, news)?, 0);
        while plan.rounds.is_none_or(|most| journal.rounds.len() < most) {
            let round = journal.rounds.len() + 1;
            let log = folder.log(round, plan.shard.unwrap_or(Shard::WHOLE))?;
            let (played, is_whole) = trainer.self_play(round, &log)?;
            games += played;
            if !is_whole || plan.shard.is_some() {
                break;
            }
            journal.rounds.push(trainer.improve(round)?);
            folder.keep_journal(&journal)?;
            news(Event::Finished(&journal.rounds[round - 1]));
        }
        Ok(Summary { game: journal.game, weights: folder.best(), games, rounds: journal.rounds })
    })
}

/// It holds the game's options and not its start, since a game need not be `Sync`.
struct Trainer<'a, G> {
    options: &'a Options,
    plan: &'a Plan,
    news: &'a (dyn Fn(Event) + Sync),
    began: Instant,
    describer: Describer,
    set: FeatureSet,
    best: Option<Judge<G>>,
    /// The replay buffer: by round, and then by game.
    replay_buffer: BTreeMap<usize, Vec<GameSamples>>,
}

impl<'a, G: Playable> Trainer<'a, G> {
    fn new(
        options: &'a Options,
        plan: &'a Plan,
        news: &'a (dyn Fn(Event) + Sync),
    ) -> Result<Self, Error> {
        let (start, began) = (G::start(options), Instant::now());
        let first = match &plan.start {
            Start::From(network) => Judge::new(network.clone(), &start).map(Some),
            Start::Shipped => Judge::shipped(&start),
            Start::Unlearned => Ok(None),
        };
        let mut best = first.map_err(|error| blame(text!("the weights to begin with"), &error))?;
        if let Some(path) = Folder(&plan.folder).best() {
            let network = Network::read(&fs::read(&path).map_err(at(&path))?);
            best = Some(network.and_then(|it| Judge::new(it, &start)).map_err(at(&path))?);
        }
        let describer =
            best.as_ref().map_or_else(|| Describer::of(&start), |it| it.describer().clone());
        let set = symmetry::feature_set(&start, &describer);
        Ok(Trainer {
            options,
            plan,
            news,
            began,
            describer,
            set,
            best,
            replay_buffer: BTreeMap::new(),
        })
    }

    /// Chance for one piece of work, so that no game depends on who plays it, or when.
    fn rng(&self, round: usize, phase: Phase, number: usize) -> Rng {
        let parts = [round as u64, phase as u64, number as u64];
        Rng::new(parts.into_iter().fold(self.plan.seed, |seed, part| scramble(seed) ^ part))
    }

    /// Plays the games that `round` lacks. It returns how many, and whether there was time for all.
    fn self_play(&self, round: usize, log: &Log) -> Result<(usize, bool), Error> {
        let done = Folder(&self.plan.folder).games(round)?;
        let shard = self.plan.shard.unwrap_or(Shard::WHOLE);
        let is_missing =
            |number: &usize| done.binary_search_by_key(number, |it| it.number).is_err();
        let missing: Vec<usize> = (1..=self.plan.games)
            .filter(|number| shard.holds(number - 1))
            .filter(is_missing)
            .collect();
        (self.news)(Event::Began { round, phase: Phase::Playing, work: missing.len() });
        let games = parallel::map(missing.len(), &|place| {
            if self.plan.time.is_some_and(|time| self.began.elapsed() >= time) {
                return Ok(0);
            }
            let number = missing[place];
            let runner = GameRunner { start: &G::start(self.options), nodes: self.plan.nodes };
            let rng = &mut self.rng(round, Phase::Playing, number);
            log.add(&runner.play(number, &runner.opening(&self.best, rng), &[&self.best], rng))?;
            (self.news)(Event::Advanced);
            Ok(1)
        });
        let played = games?.into_iter().sum();
        Ok((played, played == missing.len()))
    }

    /// Fits new weights, and promotes them if they beat the best.
    fn improve(&mut self, round: usize) -> Result<Round, Error> {
        self.fill_replay_buffer(round)?;
        let (network, positions, [loss, held_out_loss]) = self.fit(round);
        let challenger = Some(
            Judge::new(network.clone(), &G::start(self.options)).map_err(at(&self.plan.folder))?,
        );
        let [losses, draws, wins] = self.gating_match(round, &challenger)?;
        let round = Round {
            round,
            positions,
            loss,
            held_out_loss,
            wins,
            draws,
            losses,
            promoted: wins > losses,
        };
        Folder(&self.plan.folder).keep_weights(&network, round.round)?;
        if round.promoted {
            self.best = challenger;
        }
        Ok(round)
    }

    fn fill_replay_buffer(&mut self, latest: usize) -> Result<(), Error> {
        let window = latest.saturating_sub(self.plan.window) + 1..=latest;
        self.replay_buffer.retain(|round, _| window.contains(round));
        for round in window {
            if self.replay_buffer.contains_key(&round) {
                continue;
            }
            let games = Folder(&self.plan.folder).games(round)?;
            let samples = parallel::map(games.len(), &|place| {
                let (start, game) = (&mut G::start(self.options), &games[place]);
                GameSamples::of(start, &self.describer, game, self.plan.result_share).map_err(
                    |why| {
                        let number = game.number;
                        at(&self.plan.folder)(text!(
                            "game {number} of round {round}: {why}",
                            number,
                            round,
                            why
                        ))
                    },
                )
            });
            self.replay_buffer.insert(round, samples?);
        }
        Ok(())
    }

    /// New weights, the number of positions behind them, and their loss on those and on the others.
    fn fit(&self, round: usize) -> (Network, usize, [f32; 2]) {
        let samples = |held_out: bool| -> Vec<Sample> {
            let games = self.replay_buffer.values().flat_map(|games| (1..).zip(games));
            let games = games.filter(|(number, _)| (number % HELD_OUT == 2) == held_out);
            games.flat_map(|(_, game)| game.samples()).collect()
        };
        let (rng, best) =
            (&mut self.rng(round, Phase::Fitting, 0), self.best.as_ref().map(Judge::network));
        let width = self.plan.width.or(best.map(Network::width)).unwrap_or(USUAL_WIDTH);
        let best = best.filter(|best| best.width() == width);
        let mut model =
            best.map_or_else(|| fit::random_weights(&self.set, width, rng).into(), Network::model);

        let mut fit = Fit { set: &self.set, samples: samples(false), epochs: self.plan.epochs };
        (self.news)(Event::Began { round, phase: Phase::Fitting, work: fit.steps() });
        fit.run(&mut model.value, rng, || (self.news)(Event::Advanced));
        let network = Network::from_model(G::info().name, self.describer.name(), &model);
        let losses = [&fit.samples, &samples(true)].map(|it| fit::loss(&network.parameters(), it));
        (network, fit.samples.len(), losses)
    }

    /// Gating: the losses, draws and wins of `challenger` against the best weights. It plays each
    /// opening from both sides.
    fn gating_match(
        &self,
        round: usize,
        challenger: &Option<Judge<G>>,
    ) -> Result<[usize; 3], Error> {
        (self.news)(Event::Began { round, phase: Phase::Testing, work: self.plan.match_games });
        let games = parallel::map(self.plan.match_games, &|number| {
            let runner = GameRunner { start: &G::start(self.options), nodes: self.plan.nodes };
            let (side, rng) =
                (Side::BOTH[number % 2], &mut self.rng(round, Phase::Testing, number / 2));
            let judges = side.pick([challenger, &self.best], [&self.best, challenger]);
            let played = runner.play(number, &runner.opening(&self.best, rng), &judges, rng);
            (self.news)(Event::Advanced);
            Ok(played.winner.map_or(1, |winner| if winner == side { 2 } else { 0 }))
        });
        let mut counts = [0; 3];
        games?.into_iter().for_each(|half_points: usize| counts[half_points] += 1);
        Ok(counts)
    }
}
