//! From the words that name a player to its kind and settings.

use std::str::FromStr;

use qipan_core::{Limits, Spec, SpecError, Tuning, problem};
use qipan_mcts::{Settings, Style};

use super::{Kind, MOST_MEMORY_MIB, MOST_THREADS, NAMED_LEVELS, NAMES, PlayerSpec, SearchSpec};
use crate::Program;
use crate::greedy::Priorities;
use crate::level::{Level, Method, TOP_LEVEL, TOP_TIME};
use crate::weights::Source;

const MOST_DEPTH: u32 = 100;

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
    Ok(Kind::Greedy(Priorities { attack, defence }))
}

/// The number in `level:3` is a key without a value.
fn read_numbered_level(spec: &Spec) -> Result<Kind, SpecError> {
    for number in 1..=TOP_LEVEL {
        let key = number.to_string();
        if spec.value(&key, problem!("alone"), |value| value.is_empty().then_some(()))?.is_some() {
            return read_level(spec, number, &[&key]);
        }
    }
    Err(SpecError::Missing {
        key: problem!("a level from level:1 to level:{top}", top = TOP_LEVEL),
    })
}

fn read_level(spec: &Spec, number: u8, own_keys: &[&str]) -> Result<Kind, SpecError> {
    let keys: &[&str] =
        if number == TOP_LEVEL { &["search", "weights", "time"] } else { &["search", "weights"] };
    spec.allow(&[own_keys, keys].concat())?;
    let methods = [("alphabeta", Method::AlphaBeta), ("mcts", Method::Mcts)];
    let method = spec.choice("search", &methods)?;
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
    let mut search: SearchSpec<qipan_alphabeta::Settings> = read_search(spec, "nodes", &keys)?;
    let settings = &mut search.settings;
    settings.switches = switches;
    settings.table_mib = spec.number("hash", 1..=MOST_MEMORY_MIB)?.unwrap_or(settings.table_mib);
    settings.threads = spec.number("threads", 1..=MOST_THREADS)?.unwrap_or(1);
    Ok(Kind::AlphaBeta(search.into()))
}

fn read_mcts(spec: &Spec) -> Result<Kind, SpecError> {
    let mut search: SearchSpec<Settings> =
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
) -> Result<SearchSpec<S>, SpecError> {
    let tunable: Vec<&'static str> =
        Tuning::default().numbers().into_iter().map(|it| it.0).collect();
    spec.allow(
        &[&["time", nodes_key, "depth", "threads", "weights"], own_keys, &tunable].concat(),
    )?;
    let mut retuned = Vec::new();
    for name in tunable {
        retuned.extend(spec.number(name, 0..=10_000)?.map(|number| (name, number)));
    }
    Ok(SearchSpec { limits: read_limits(spec, nodes_key)?, settings: S::default(), retuned })
}

fn read_limits(spec: &Spec, nodes_key: &str) -> Result<Limits, SpecError> {
    let mut limits = read_budget(spec, nodes_key)?;
    limits.depth = spec.number("depth", 1..=MOST_DEPTH)?;
    Ok(limits)
}

/// The limits that a `Budget` keeps to by itself.
pub(super) fn read_budget(spec: &Spec, nodes_key: &str) -> Result<Limits, SpecError> {
    let mut limits = Limits::default();
    limits.time = spec.value("time", problem!("a time such as 300ms or 2s"), |time| {
        humantime::parse_duration(time).ok()
    })?;
    limits.nodes = spec.number(nodes_key, 1..=1_000_000_000_000)?;
    Ok(limits)
}
