use anyhow::Result;
use qipan_core::{Limits, Rng};
use qipan_players::PlayerSpec;
use qipan_session::Registry;
use serde_json::json;

use super::print;
use crate::arguments::Output;

/// Each game is searched at this many successive positions.
const POSITIONS: usize = 12;
/// The depth is fixed, so the count changes with almost any change to a search. The cap on nodes is
/// for games that prune nothing.
const PLAYER: &str = "alphabeta:depth=9,nodes=500000";

pub(super) fn run(registry: &Registry, output: &Output) -> Result<()> {
    let (player, mut rows) = (PLAYER.parse::<PlayerSpec>()?, Vec::new());
    for game in registry.games() {
        let (mut position, mut rng) = (registry.start(game.name, None)?, Rng::new(1));
        let mut thinker = position.thinker(&player, 1)?;
        // The first search also builds the game's own tables, which is not what is being timed.
        thinker.think(&*position, &Limits::default().depth(1), &mut |_| {});
        let (mut nodes, mut seconds) = (0, 0.0);
        for ply in 0..POSITIONS {
            let Some(report) = thinker.think(&*position, &Limits::default(), &mut |_| {}) else {
                break;
            };
            (nodes, seconds) = (nodes + report.nodes, seconds + report.elapsed.as_secs_f64());
            // A random move now and then keeps the game from being decided, or dull, too soon.
            let moves = position.legal_moves();
            position.play(
                if ply % 4 == 2 { &moves[rng.below(moves.len())].text } else { report.best() },
                None,
            )?;
        }
        let speed = (nodes as f64 / seconds) as u64;
        rows.push(json!({ "game": game.name, "nodes": nodes, "nodes_per_second": speed }));
        if !output.json {
            print(format_args!("{:<14}{nodes:>10} nodes{speed:>12} nodes/s", game.name))?;
        }
    }
    if output.json { print(json!({ "games": rows })) } else { Ok(()) }
}
