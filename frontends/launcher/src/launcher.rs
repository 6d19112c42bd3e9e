use std::process::ExitCode;

use qipan_core::{GameInfo, Playable};
use qipan_players::Bot;
use qipan_record::Format;
use qipan_session::Registry;

/// The whole program: the menu and every command, for the games and bots registered with it.
///
/// The default has tic-tac-toe, gomoku and xiangqi, unless the feature `games` is off.
pub struct Launcher {
    pub(crate) registry: Registry,
    /// The first of the built-in games, if it has them.
    #[cfg_attr(target_arch = "wasm32", allow(dead_code))]
    pub(crate) built_in_head: Option<GameInfo>,
    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) cli: qipan_cli::Cli,
}

impl Default for Launcher {
    fn default() -> Launcher {
        cfg_select! {
            feature = "games" => { crate::built_in::launcher() }
            _ => { Launcher::empty() }
        }
    }
}

impl Launcher {
    /// A launcher with no game yet.
    pub fn empty() -> Launcher {
        Launcher {
            registry: Registry::default(),
            built_in_head: None,
            #[cfg(not(target_arch = "wasm32"))]
            cli: Default::default(),
        }
    }

    /// Does what the command line asks. The status is 0 if it was done, 1 after bad input or a
    /// failure, and 2 after bad usage.
    ///
    /// Compiled to WebAssembly, it hands the games to the page and returns.
    pub fn run(self) -> ExitCode {
        cfg_select! {
            target_arch = "wasm32" => {
                qipan_web::offer(self.registry);
                ExitCode::SUCCESS
            }
            _ => {
                let mut cli = self.cli;
                // Someone who has added a game to the built-in ones has come to play that one.
                cli.leads_with_first_game =
                    self.built_in_head.is_some_and(|it| self.registry.games().next() != Some(&it));
                cli.run(self.registry)
            }
        }
    }

    /// Adds the game `G`, at the head of the menu.
    #[must_use]
    pub fn with<G: Playable>(mut self) -> Launcher {
        #[cfg(all(feature = "learn", not(target_arch = "wasm32")))]
        {
            self.cli.learners.insert(G::info().name, qipan_learn::learn::<G>);
            self.cli.tuners.insert(G::info().name, qipan_learn::tune::<G>);
        }
        self.registry = self.registry.with::<G>();
        self
    }

    /// Offers the [`Bot`] `B` as a player of the game `G`, or of all the [`BuiltIn`](crate::BuiltIn)
    /// games. Call it again for each other game that the bot plays.
    ///
    /// # Panics
    /// If its [name](Bot::NAME) is not a lower-case word, or is that of a built-in player.
    #[must_use]
    pub fn with_player<G: PlayedBy<B>, B>(mut self) -> Launcher {
        self.registry = G::offer(self.registry);
        self
    }

    /// Adds a file format. It is tried before those of the built-in games.
    #[must_use]
    pub fn with_format(mut self, format: impl Format + 'static) -> Launcher {
        self.registry = self.registry.with_formats([Box::new(format) as Box<dyn Format>]);
        self
    }
}

/// One game or several, all of which the bot `B` can play.
#[diagnostic::on_unimplemented(
    message = "`{B}` is not a bot for `{Self}`",
    note = "the game must implement `Playable`, and the bot `Bot` for that game"
)]
pub trait PlayedBy<B> {
    #[doc(hidden)]
    fn offer(registry: Registry) -> Registry;
}

impl<G: Playable, B: Bot<G>> PlayedBy<B> for G {
    fn offer(registry: Registry) -> Registry {
        registry.with_player::<G, B>()
    }
}
