//! One module for each command.

mod analyse;
mod bench;
mod convert;
mod engine;
mod games;
mod learn;
mod matches;
mod perft;
mod play;
mod review;
mod show;
mod source;
mod trace;
mod web;

use std::fmt::Display;
use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use indicatif::{ProgressBar, ProgressStyle};
use qipan_host::files::{self, FileError};
use qipan_players::PlayerSpec;
use qipan_session::Registry;

pub(crate) use self::learn::Learners;
use crate::cli::{Cli, Command};

pub(crate) fn main(registry: Registry, learners: &Learners) -> ExitCode {
    let registry =
        registry.with_reader(|path| Ok(files::read(path.as_ref()).map_err(|it| it.to_string())?));
    let done = run(&registry, learners, Cli::parse());
    qipan_host::end_engines();
    match done {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            warn(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}

/// A reader such as `head` has all that it wants, which is no fault.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let io_error = match error.downcast_ref() {
        Some(qipan_terminal::Error::Io(error)) => Some(error),
        _ => error.downcast_ref::<io::Error>(),
    };
    io_error.is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}

fn run(registry: &Registry, learners: &Learners, Cli { command, shared }: Cli) -> Result<()> {
    if let Some(path) = &shared.log {
        start_log(path)?;
    }
    match command {
        None if !io::stdin().is_terminal() => engine::unasked(registry, &shared),
        Some(Command::Engine(arguments)) => engine::run(registry, &arguments, &shared),
        Some(Command::Bench(output)) => bench::run(registry, &output),
        None => play::menu(registry, &shared),
        Some(Command::Games(output)) => games::run(registry, &output, &shared),
        Some(Command::Play(arguments)) => play::run(registry, arguments, &shared),
        Some(Command::Web(arguments)) => web::serve(registry, &arguments, &shared),
        Some(Command::Site(arguments)) => web::site(&arguments.folder),
        Some(Command::Show(arguments)) => show::run(registry, &arguments, &shared),
        Some(Command::Perft(arguments)) => perft::run(registry, &arguments, &shared),
        Some(Command::Match(arguments)) => matches::run(registry, &arguments, &shared),
        Some(Command::Learn(arguments)) => learn::run(registry, learners, &arguments, &shared),
        Some(Command::Merge(arguments)) => matches::merge(registry, &arguments),
        Some(Command::Convert(arguments)) => convert::run(registry, &arguments, &shared),
        Some(Command::Review(arguments)) => review::run(registry, &arguments, &shared),
        Some(Command::Analyse(arguments)) => analyse::run(registry, &arguments, &shared),
    }
}

/// Refuses weights that do not fit `game` now, before a game is begun that they would forfeit.
fn check_weights(registry: &Registry, game: &str, player: &PlayerSpec) -> Result<()> {
    if !player.is_human() && player.program().is_none() {
        registry.start(game, None)?.thinker(&registry.equip(player)?, 0)?;
    }
    Ok(())
}

fn start_log(path: &Path) -> Result<()> {
    let file = File::options()
        .create(true)
        .append(true)
        .open(path)
        .map_err(|error| FileError::writing(path, error))?;
    let log = tracing_subscriber::fmt().with_writer(file).with_target(false).with_level(false);
    Ok(tracing::subscriber::set_global_default(log.log_internal_errors(false).finish())?)
}

/// Like `println!`, but a closed pipe is an error and not a panic.
fn print(line: impl Display) -> Result<()> {
    Ok(writeln!(io::stdout(), "{line}")?)
}

/// Writes a line to standard error. If that is closed there is nowhere left to say so.
fn warn(line: impl Display) {
    let _ = writeln!(io::stderr(), "{}", qipan_host::printable(&line.to_string()));
}

/// A bar on standard error, which shows only if that is a terminal.
fn progress_bar(count: usize, things: &str) -> ProgressBar {
    let template = format!("{{bar:30}} {{pos}}/{{len}} {things}, {{eta}} left  {{msg}}");
    let style = ProgressStyle::with_template(&template);
    ProgressBar::new(count as u64).with_style(style.expect("the template is valid"))
}
