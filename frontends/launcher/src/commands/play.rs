use std::io::{IsTerminal, stdin, stdout};

use anyhow::{Result, ensure};
use qipan_core::{BySide, Playable, Side};
use qipan_host::files::GameFile;
use qipan_host::{Autosave, Host};
use qipan_players::PlayerSpec;
use qipan_session::Registry;
use qipan_terminal::FullScreen;
use qipan_tictactoe::TicTacToe;

use super::{source, warn};
use crate::cli::{Play, Shared};

pub(super) fn menu(registry: &Registry, shared: &Shared) -> Result<()> {
    ensure!(
        has_screen(),
        "the menu needs a terminal; `qipan play GAME` works line by line, and `qipan games` lists the games"
    );
    full_screen(registry, None, shared)
}

pub(super) fn run(registry: &Registry, arguments: Play, shared: &Shared) -> Result<()> {
    let mut record = arguments.source.record(registry, shared)?;
    if let Some((load, save)) = arguments.source.load.as_ref().zip(arguments.save.as_ref())
        && save.canonicalize().ok() == Some(load.canonicalize()?)
    {
        let count = GameFile::open(registry, load, shared.encoding)?.games()?.len();
        ensure!(count == 1, "{} holds {count} games, and --save would leave one", save.display());
    }
    let players = seat(BySide::new(arguments.first, arguments.second), record.players.take())?;
    for side in Side::BOTH {
        super::check_weights(registry, &record.game, &players[side].parse()?)?;
    }
    record.players = Some(players);
    let session = source::open(
        registry,
        record,
        arguments.notation.as_deref(),
        shared.language(),
        shared.seed(),
    )?;
    let mut host = Host::new(session);
    if let Some(file) = arguments.save {
        host = host.saving_to(file)?;
    }
    if has_screen() && !arguments.plain {
        return full_screen(registry, Some(host), shared);
    }
    qipan_host::end_engines_on_signal()?;
    // A script's games must not crowd out those that a person left unfinished.
    let host = host.autosaving(Autosave::of_user().filter(|_| stdin().is_terminal()));
    qipan_terminal::play_lines(host, shared.language(), stdin().lock(), stdout().lock())?
        .into_iter()
        .for_each(warn);
    Ok(())
}

/// The players named, else those of the saved game, else a person against the computer.
fn seat(named: BySide<Option<String>>, saved: Option<BySide<String>>) -> Result<BySide<String>> {
    let first = named[Side::First].as_deref().map(str::parse::<PlayerSpec>).transpose()?;
    let second = if first.is_some_and(|first| !first.is_human()) {
        PlayerSpec::human()
    } else {
        PlayerSpec::normal()
    };
    let usual = saved.unwrap_or(BySide::new(PlayerSpec::human().into(), second.into()));
    Ok(BySide::from_fn(|side| named[side].as_ref().unwrap_or(&usual[side]).clone()))
}

fn has_screen() -> bool {
    stdin().is_terminal()
        && stdout().is_terminal()
        && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
}

fn full_screen(registry: &Registry, game: Option<Host>, shared: &Shared) -> Result<()> {
    let mut start = FullScreen::default();
    start.game = game;
    // Someone who has added a game has come to play that one.
    start.leads_with_first_game = registry.games().next() != Some(&TicTacToe::info());
    start.language = shared.language();
    start.glyphs = shared.glyphs();
    start.monochrome = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    start.autosave = Autosave::of_user();
    start.seed = shared.seed();
    start.encoding = shared.encoding;
    qipan_terminal::run(registry, start)?.into_iter().for_each(warn);
    Ok(())
}
