use std::process::ExitCode;

use qipan_core::Playable;
use qipan_gomoku::Gomoku;
use qipan_players::Bot;
use qipan_record::Format;
use qipan_session::Registry;
use qipan_tictactoe::TicTacToe;
use qipan_xiangqi::Xiangqi;

/// The whole program: the menu and every command, for the games registered with it.
///
/// The default has tic-tac-toe, gomoku and xiangqi.
pub struct Launcher {
    registry: Registry,
    #[cfg(not(target_arch = "wasm32"))]
    cli: qipan_cli::Cli,
}

impl Default for Launcher {
    fn default() -> Launcher {
        // Bare xiangqi moves pass for gomoku points far more often than the reverse, so xiangqi's
        // formats are tried first.
        let formats = Registry::default().with_formats(qipan_gomoku::formats());
        let launcher = Launcher {
            registry: formats.with_formats(qipan_xiangqi::formats()),
            #[cfg(not(target_arch = "wasm32"))]
            cli: Default::default(),
        };
        launcher.with::<Xiangqi>().with::<Gomoku>().with::<TicTacToe>()
    }
}

impl Launcher {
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
                (cli.uci_game, cli.gomocup_game) = (Xiangqi::info().name, Gomoku::info().name);
                // Someone who has added a game has come to play that one.
                cli.leads_with_first_game = self.registry.games().next() != Some(&TicTacToe::info());
                cli.run(self.registry)
            }
        }
    }

    /// Adds the game `G`, at the head of the menu.
    #[must_use]
    pub fn with<G: Playable>(mut self) -> Launcher {
        #[cfg(not(target_arch = "wasm32"))]
        self.cli.learners.insert(G::info().name, qipan_learn::learn::<G>);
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
