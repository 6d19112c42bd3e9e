use std::fmt;
use std::str::FromStr;

use qipan_alphabeta::AlphaBeta;
use qipan_core::{Limits, Playable, Rng, Spec, SpecError, Tactics, Text, Tuning};
use qipan_eval::Learned;
use qipan_mcts::{Mcts, Settings, Style};
use serde::{Deserialize, Serialize};

use crate::greedy::Weights;
use crate::level::{Level, Method, TOP_LEVEL, TOP_TIME};
use crate::weights::Source;
use crate::{AnyPlayer, Greedy, Levelled, Limited, Program, Random};

const NAMES: [&str; 10] =
    ["human", "random", "greedy", "easy", "normal", "hard", "level", "alphabeta", "mcts", "engine"];
/// The levels that have names.
const NAMED_LEVELS: [(&str, u8); 3] = [("easy", 2), ("normal", 4), ("hard", TOP_LEVEL)];
/// The most memory that a search may be given for its table or its tree, in mebibytes.
pub const MOST_MEMORY_MIB: usize = 1024;
/// The most threads that a search may be given.
pub const MOST_THREADS: usize = 64;
const MOST_DEPTH: u32 = 100;

/// A player as people name one: `human`, `hard`, `mcts:simulations=500,c=0.8`.
///
/// It displays, and is stored, as the text that it was read from.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct PlayerSpec {
    text: String,
    kind: Kind,
    weights: Source,
}

#[derive(Clone, Debug)]
enum Kind {
    Human,
    Random,
    Program(Box<Program>),
    Greedy(Weights),
    Level(Level),
    AlphaBeta(Box<Search<qipan_alphabeta::Settings>>),
    Mcts(Box<Search<Settings>>),
}

#[derive(Clone, Debug, Default)]
struct Search<S> {
    limits: Limits,
    settings: S,
    /// Numbers to use in place of the game's own tuning, by name.
    retuned: Vec<(&'static str, i32)>,
}

impl<S> Search<S> {
    fn tuning(&self, mut tuning: Tuning) -> Tuning {
        for (name, number) in tuning.numbers() {
            *number = self.retuned.iter().find(|it| it.0 == name).map_or(*number, |it| it.1);
        }
        tuning
    }
}

impl PlayerSpec {
    /// A person.
    pub fn human() -> PlayerSpec {
        PlayerSpec { text: "human".into(), kind: Kind::Human, weights: Source::Shipped }
    }

    /// The computer opponent that a person gets without asking for another.
    pub fn normal() -> PlayerSpec {
        "normal".parse().expect("it is a level")
    }

    /// The strongest level.
    pub fn hard() -> PlayerSpec {
        "hard".parse().expect("it is a level")
    }

    /// Level `number`, held between 1 and the top, by its name if it has one. It uses the same
    /// search and weights as this player.
    #[must_use]
    pub fn at_level(&self, number: u8) -> PlayerSpec {
        let number = number.clamp(1, TOP_LEVEL);
        let (name, then) = match NAMED_LEVELS.iter().find(|it| it.1 == number) {
            Some((name, _)) => ((*name).into(), ':'),
            None => (format!("level:{number}"), ','),
        };
        let weights = match &self.weights {
            Source::Shipped => None,
            Source::Unlearned => Some("weights=none".into()),
            Source::File(path, _) => Some(format!("weights={path}")),
        };
        let search = self.is_monte_carlo().then(|| "search=mcts".into());
        let options = search.into_iter().chain(weights).collect::<Vec<String>>().join(",");
        let text = if options.is_empty() { name } else { format!("{name}{then}{options}") };
        text.parse().expect("it is a level")
    }

    /// The number of the level that this is, if it is one.
    pub fn level(&self) -> Option<u8> {
        if let Kind::Level(level) = self.kind { Some(level.number) } else { None }
    }

    /// Whether this asks for Monte Carlo tree search.
    pub fn is_monte_carlo(&self) -> bool {
        matches!(self.kind, Kind::Mcts(_) | Kind::Level(Level { method: Method::Mcts, .. }))
    }

    /// Whether this is a person.
    pub fn is_human(&self) -> bool {
        matches!(self.kind, Kind::Human)
    }

    /// The other program that this is, if it is one.
    pub fn program(&self) -> Option<&Program> {
        if let Kind::Program(program) = &self.kind { Some(program) } else { None }
    }

    /// The file of weights that it names. This crate reads no file: a host does, and hands the
    /// contents to [`with_weights`](Self::with_weights).
    pub fn weights_file(&self) -> Option<&str> {
        if let Source::File(path, _) = &self.weights { Some(path) } else { None }
    }

    /// The same player, given the contents of its [file](Self::weights_file).
    #[must_use]
    pub fn with_weights(mut self, bytes: Vec<u8>) -> PlayerSpec {
        if let Source::File(_, contents) = &mut self.weights {
            *contents = Some(bytes.into());
        }
        self
    }

    /// Whether it names a program or a file, which a page or a loaded game may not do.
    pub fn reaches_outside(&self) -> bool {
        self.program().is_some() || self.weights_file().is_some()
    }

    /// The same player, held to one thread, the usual memory and no file. It keeps its text, so the result
    /// is for playing with, not for storing.
    #[must_use]
    pub fn confined(mut self) -> PlayerSpec {
        if self.weights_file().is_some() {
            self.weights = Source::Shipped;
        }
        match &mut self.kind {
            Kind::AlphaBeta(search) => {
                let (settings, usual) =
                    (&mut search.settings, qipan_alphabeta::Settings::default());
                (settings.threads, settings.table_mib) =
                    (1, settings.table_mib.min(usual.table_mib));
            }
            Kind::Mcts(search) => {
                let (settings, usual) = (&mut search.settings, Settings::default());
                (settings.threads, settings.memory_mib) =
                    (1, settings.memory_mib.min(usual.memory_mib));
            }
            Kind::Human | Kind::Random | Kind::Program(_) | Kind::Greedy(_) | Kind::Level(..) => {}
        }
        self
    }

    /// The player, ready for `game`. It is an error if it is a person or another program, or if its
    /// weights do not fit.
    pub fn build<G: Playable>(&self, game: &G, seed: u64) -> Result<AnyPlayer<G>, Text> {
        let judge = match (&self.kind, &self.weights) {
            (Kind::Level(level), Source::Shipped) if level.is_unlearned(game) => None,
            _ => self.weights.judge(game)?,
        };
        let tuning = Learned::new(game.clone(), judge.clone()).tuning();
        Ok(match self.kind.clone() {
            Kind::Human | Kind::Program(_) => {
                return Err("only Qipan's own computer players can do this".into());
            }
            Kind::Random => Random(Rng::new(seed)).into(),
            Kind::Greedy(weights) => Greedy { weights, rng: Rng::new(seed) }.into(),
            Kind::Level(level) => Levelled::new(level, game, judge, seed).into(),
            Kind::AlphaBeta(mut it) => {
                it.settings.tuning = Some(it.tuning(tuning));
                Limited { search: AlphaBeta::new(seed, it.settings), limits: it.limits, judge }
                    .into()
            }
            Kind::Mcts(mut it) => {
                it.settings.tuning = Some(it.tuning(tuning));
                Limited { search: Mcts::new(seed, it.settings), limits: it.limits, judge }.into()
            }
        })
    }
}

impl FromStr for PlayerSpec {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<PlayerSpec, SpecError> {
        let spec = Spec::parse(text)?;
        let kind = match spec.name() {
            "human" => spec.allow(&[]).map(|()| Kind::Human)?,
            "random" => spec.allow(&[]).map(|()| Kind::Random)?,
            "greedy" => read_greedy(&spec)?,
            "level" => read_numbered_level(&spec)?,
            "alphabeta" => read_alphabeta(&spec)?,
            "engine" => Kind::Program(Program::read(&spec, read_limits(&spec, "nodes")?)?.into()),
            "mcts" => read_mcts(&spec)?,
            name => match NAMED_LEVELS.iter().find(|it| it.0 == name) {
                Some(&(_, number)) => read_level(&spec, number, &[])?,
                None => return Err(SpecError::unknown("player", name, &NAMES)),
            },
        };
        Ok(PlayerSpec { text: text.trim().to_owned(), kind, weights: Source::read(&spec)? })
    }
}

fn read_greedy(spec: &Spec) -> Result<Kind, SpecError> {
    spec.allow(&["attack", "defence"])?;
    let attack = spec.number("attack", 0..=1000)?.unwrap_or(10);
    let defence = spec.number("defence", 0..=1000)?.unwrap_or(8);
    Ok(Kind::Greedy(Weights { attack, defence }))
}

/// The number in `level:3` is a key without a value.
fn read_numbered_level(spec: &Spec) -> Result<Kind, SpecError> {
    for number in 1..=TOP_LEVEL {
        let key = number.to_string();
        if spec.value(&key, "alone", |value| value.is_empty().then_some(()))?.is_some() {
            return read_level(spec, number, &[&key]);
        }
    }
    Err(SpecError::Missing { key: format!("a level from level:1 to level:{TOP_LEVEL}") })
}

fn read_level(spec: &Spec, number: u8, own_keys: &[&str]) -> Result<Kind, SpecError> {
    let keys: &[&str] =
        if number == TOP_LEVEL { &["search", "weights", "time"] } else { &["search", "weights"] };
    spec.allow(&[own_keys, keys].concat())?;
    let methods = [("alphabeta", Method::AlphaBeta), ("mcts", Method::Mcts)];
    let method = spec.choice("search", &methods)?.unwrap_or(Method::AlphaBeta);
    let time = read_limits(spec, "nodes")?.time.unwrap_or(TOP_TIME);
    Ok(Kind::Level(Level { number, method, time }))
}

fn read_alphabeta(spec: &Spec) -> Result<Kind, SpecError> {
    let mut switches = qipan_alphabeta::Switches::default();
    let mut keys = vec!["hash"];
    for (name, is_on) in switches.named() {
        *is_on = spec.choice(name, &[("on", true), ("off", false)])?.unwrap_or(true);
        keys.push(name);
    }
    let mut search: Search<qipan_alphabeta::Settings> = read_search(spec, "nodes", &keys)?;
    let settings = &mut search.settings;
    settings.switches = switches;
    settings.table_mib = spec.number("hash", 1..=MOST_MEMORY_MIB)?.unwrap_or(settings.table_mib);
    settings.threads = spec.number("threads", 1..=MOST_THREADS)?.unwrap_or(1);
    Ok(Kind::AlphaBeta(search.into()))
}

fn read_mcts(spec: &Spec) -> Result<Kind, SpecError> {
    let mut search: Search<Settings> =
        read_search(spec, "simulations", &["c", "cap", "style", "memory"])?;
    let settings = &mut search.settings;
    settings.threads = spec.number("threads", 1..=MOST_THREADS)?.unwrap_or(1);
    let style =
        spec.choice("style", &[("guided", Style::Guided), ("textbook", Style::Textbook)])?;
    settings.style = style.unwrap_or(settings.style);
    settings.exploration = spec.number("c", 0.0..=100.0)?.unwrap_or(settings.exploration);
    settings.playout_cap = spec.number("cap", 0..=5_000)?;
    settings.memory_mib =
        spec.number("memory", 1..=MOST_MEMORY_MIB)?.unwrap_or(settings.memory_mib);
    Ok(Kind::Mcts(search.into()))
}

/// Reads what both searches have in common, and refuses any key but those and `own_keys`.
fn read_search<S: Default>(
    spec: &Spec,
    nodes_key: &str,
    own_keys: &[&str],
) -> Result<Search<S>, SpecError> {
    let tunable: Vec<&'static str> =
        Tuning::default().numbers().into_iter().map(|it| it.0).collect();
    spec.allow(
        &[&["time", nodes_key, "depth", "threads", "weights"], own_keys, &tunable].concat(),
    )?;
    let mut retuned = Vec::new();
    for name in tunable {
        retuned.extend(spec.number(name, 0..=10_000)?.map(|number| (name, number)));
    }
    Ok(Search { limits: read_limits(spec, nodes_key)?, settings: S::default(), retuned })
}

fn read_limits(spec: &Spec, nodes_key: &str) -> Result<Limits, SpecError> {
    let mut limits = Limits::default();
    limits.time = spec
        .value("time", "a time such as 300ms or 2s", |time| humantime::parse_duration(time).ok())?;
    limits.depth = spec.number("depth", 1..=MOST_DEPTH)?;
    limits.nodes = spec.number(nodes_key, 1..=1_000_000_000_000)?;
    Ok(limits)
}

impl TryFrom<String> for PlayerSpec {
    type Error = SpecError;

    fn try_from(text: String) -> Result<PlayerSpec, SpecError> {
        text.parse()
    }
}

impl From<PlayerSpec> for String {
    fn from(spec: PlayerSpec) -> String {
        spec.text
    }
}

impl PartialEq for PlayerSpec {
    fn eq(&self, other: &PlayerSpec) -> bool {
        self.text == other.text
    }
}

impl fmt::Display for PlayerSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_confined_player_keeps_to_one_thread_and_the_usual_memory() {
        let confined = |text: &str| match text.parse::<PlayerSpec>().unwrap().confined().kind {
            Kind::AlphaBeta(it) => (it.settings.threads, it.settings.table_mib),
            Kind::Mcts(it) => (it.settings.threads, it.settings.memory_mib),
            other => panic!("{other:?}"),
        };
        assert_eq!(confined("alphabeta:threads=64,hash=1024"), (1, 16));
        assert_eq!(confined("mcts:threads=64,memory=1024"), (1, 64));
        assert_eq!(confined("alphabeta:hash=2"), (1, 2));
    }
}
