//! Qipan's command line, for the games of a registry. Programs reach it through `qipan::Launcher`.
//!
//! It is a crate of its own so that a release build need not optimise it along with the searches.

mod arguments;
mod commands;

use qipan_session::Registry;
#[cfg(feature = "learn")]
use {
    qipan_core::Options,
    qipan_learn::{Error, Event, Plan, Spsa, Summary, Tuned},
    std::collections::HashMap,
};

/// `qipan_learn::learn`, compiled for one game.
#[cfg(feature = "learn")]
pub type Learner = fn(&Options, &Plan, &(dyn Fn(Event) + Sync)) -> Result<Summary, Error>;

/// The same for `qipan_learn::tune`.
#[cfg(feature = "learn")]
pub type Tuner = fn(&Options, &Spsa, &(dyn Fn(Event) + Sync)) -> Result<Tuned, Error>;

/// What the commands need to know of the games, besides their [`Registry`].
#[derive(Default)]
#[non_exhaustive]
pub struct Cli {
    /// By each game's name. They are kept out of the registry, which a page has too.
    #[cfg(feature = "learn")]
    pub learners: HashMap<&'static str, Learner>,
    /// The same.
    #[cfg(feature = "learn")]
    pub tuners: HashMap<&'static str, Tuner>,
    /// The game for an interface that passes no arguments and speaks UCI or UCCI.
    pub uci_game: &'static str,
    /// The same for Gomocup.
    pub gomocup_game: &'static str,
    /// Whether the menu opens on the registry's first game, and not on the one played last.
    pub leads_with_first_game: bool,
}

impl Cli {
    /// Does what the program's arguments ask.
    pub fn run(&self, registry: Registry) -> std::process::ExitCode {
        commands::main(registry, self)
    }
}
