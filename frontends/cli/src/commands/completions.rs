use std::collections::BTreeSet;
use std::io::{self, Write};

use anyhow::Result;
use clap::builder::PossibleValuesParser;
use clap::{Arg, CommandFactory};
use clap_complete::Shell;
use qipan_session::Registry;

use crate::arguments::{Arguments, names_a_player};

/// The players that need no options.
const PLAYERS: [&str; 8] =
    ["human", "easy", "normal", "hard", "random", "greedy", "alphabeta", "mcts"];

pub(super) fn run(registry: &Registry, shell: Shell) -> Result<()> {
    // Games and players take options, so only a shell is told that they come from a list.
    let suggest = |argument: Arg| match argument.get_id().as_str() {
        "game" => {
            argument.value_parser(PossibleValuesParser::new(registry.games().map(|it| it.name)))
        }
        _ if names_a_player(&argument) => {
            let bots = BTreeSet::from_iter(registry.bots().iter().map(|it| it.name));
            argument.value_parser(PossibleValuesParser::new(PLAYERS.into_iter().chain(bots)))
        }
        _ => argument,
    };
    let mut command = Arguments::command().mut_subcommands(|command| command.mut_args(suggest));
    // A program with games of its own has a name of its own.
    let program = std::env::current_exe()?;
    let name = program.file_stem().unwrap_or_default().to_string_lossy();
    // It would panic at a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, name, &mut script);
    Ok(io::stdout().write_all(&script)?)
}
