//! The games that come with Qipan.

use qipan_core::Playable;
use qipan_gomoku::Gomoku;
use qipan_players::Bot;
use qipan_session::Registry;
use qipan_tictactoe::TicTacToe;
use qipan_xiangqi::Xiangqi;

use crate::{Launcher, PlayedBy};

/// Tic-tac-toe, gomoku and xiangqi at once, for [`Launcher::with_player`].
pub enum BuiltIn {}

impl<B: Bot<TicTacToe> + Bot<Gomoku> + Bot<Xiangqi>> PlayedBy<B> for BuiltIn {
    fn offer(registry: Registry) -> Registry {
        let registry = registry.with_player::<TicTacToe, B>().with_player::<Gomoku, B>();
        registry.with_player::<Xiangqi, B>()
    }
}

pub(crate) fn launcher() -> Launcher {
    let mut launcher = Launcher::empty().with::<Xiangqi>().with::<Gomoku>().with::<TicTacToe>();
    // Bare xiangqi moves pass for gomoku points far more often than the reverse, so xiangqi's
    // formats are tried first.
    let formats = qipan_xiangqi::formats().into_iter().chain(qipan_gomoku::formats());
    launcher.registry = launcher.registry.with_formats(formats);
    launcher.built_in_head = Some(TicTacToe::info());
    #[cfg(not(target_arch = "wasm32"))]
    {
        launcher.cli.uci_game = Xiangqi::info().name;
        launcher.cli.gomocup_game = Gomoku::info().name;
    }
    launcher
}
