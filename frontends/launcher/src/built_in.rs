//! The games that come with Qipan.

use qipan_gomoku::Gomoku;
use qipan_players::Bot;
use qipan_session::Registry;
use qipan_tictactoe::TicTacToe;
use qipan_xiangqi::Xiangqi;

use crate::PlayedBy;

/// Tic-tac-toe, gomoku and xiangqi at once, for [`Launcher::with_player`](crate::Launcher::with_player).
pub enum BuiltIn {}

impl<B: Bot<TicTacToe> + Bot<Gomoku> + Bot<Xiangqi>> PlayedBy<B> for BuiltIn {
    fn offer(registry: Registry) -> Registry {
        registry
            .with_player::<TicTacToe, B>()
            .with_player::<Gomoku, B>()
            .with_player::<Xiangqi, B>()
    }
}
