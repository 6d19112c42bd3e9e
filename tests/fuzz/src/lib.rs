//! What the fuzz targets in `bin/` share. Each holds that nothing panics, and that what is accepted
//! can be used and written back.

use std::sync::LazyLock;

use qipan_core::Limits;
use qipan_gomoku::Gomoku;
use qipan_players::PlayerSpec;
use qipan_session::{Position, Registry};
use qipan_tictactoe::TicTacToe;
use qipan_xiangqi::Xiangqi;

/// The launcher's games and formats.
pub static REGISTRY: LazyLock<Registry> = LazyLock::new(|| {
    let games = Registry::default().with::<Xiangqi>().with::<Gomoku>().with::<TicTacToe>();
    games.with_formats(qipan_gomoku::formats()).with_formats(qipan_xiangqi::formats())
});

/// The game that the first character of `input` picks, and the rest.
pub fn pick_game(input: &str) -> Option<(&'static str, &str)> {
    const GAMES: [&str; 5] = [
        "xiangqi",
        "tictactoe",
        "gomoku:size=6,rule=renju",
        "gomoku:size=9,rule=standard",
        "gomoku:size=20",
    ];
    let mut letters = input.chars();
    Some((GAMES[letters.next()?.to_digit(GAMES.len() as u32)? as usize], letters.as_str()))
}

/// Holds that a short search by `player` gives a legal move, if it can be built and there is one.
pub fn search(position: &dyn Position, player: &PlayerSpec) {
    let Ok(mut thinker) = position.thinker(player, 1) else { return };
    match thinker.think(position, &Limits::default().nodes(30), &mut |_| {}) {
        Some(report) => drop(position.read_move(report.best()).unwrap()),
        None => assert!(position.legal_moves().is_empty()),
    }
}
