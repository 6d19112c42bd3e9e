//! What either search announces is true, and is shown to its end.

mod lines;
mod move_limit;
mod repetition;
mod self_play;

use qipan_core::{Game, Limits, MoveList, Playable, Report};
use qipan_players::{AnyPlayer, Player, PlayerSpec};

/// No proof depends on the evaluation, and the game's own is the quickest.
fn build<G: Playable>(spec: &str, game: &G, seed: u64) -> AnyPlayer<G> {
    format!("{spec},weights=none").parse::<PlayerSpec>().unwrap().build(game, seed).unwrap()
}

/// A search, of which every report must pass [`shows_its_end`].
fn think<G: Playable>(player: &mut AnyPlayer<G>, game: &G, nodes: u64) -> Report<G::Move> {
    let limits = Limits::default().nodes(nodes);
    let report = player.choose(game, &limits, &mut |it| shows_its_end(it, game)).unwrap();
    shows_its_end(&report, game);
    report
}

/// The score is an ordinary one, or else the line ends the game just when and as it says.
fn shows_its_end<G: Game>(report: &Report<G::Move>, game: &G) {
    let Some(plies) = report.score.plies_to_end() else {
        return assert!(report.score.points().abs() < 10_000, "{report:?}");
    };
    let mut end = game.clone();
    for mv in &report.line {
        assert!(end.outcome().is_none() && MoveList::legal(&end).contains(mv), "{report:?}");
        end.apply(*mv);
    }
    let winner = if plies > 0 { game.turn() } else { !game.turn() };
    assert_eq!(
        (report.line.len(), end.outcome().and_then(|it| it.winner)),
        (plies.unsigned_abs() as usize, Some(winner)),
        "{report:?}"
    );
}
