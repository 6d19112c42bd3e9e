//! Every forced win that a search announces in self-play is played out against the best defence.
//!
//! `QIPAN_FORCED_WINS=1000` asks for that many wins, and `--nocapture` shows the figures.

use qipan_core::{Playable, Rng, Side};
use qipan_gomoku::Gomoku;
use qipan_players::AnyPlayer;
use qipan_testkit::{play, random_moves};
use qipan_xiangqi::Xiangqi;

use crate::{build, think};

const USUAL_WINS: usize = 36;
/// Each search, and its nodes or simulations for a move.
const SEARCHES: [(&str, u64); 2] = [("alphabeta:hash=1", 3_000), ("mcts:memory=16", 1_000)];
/// The defender sees much further than whoever announced the win.
const DEFENDERS_NODES: u64 = 12_000;

/// A move that is seen to win within `plies`. The attacker gets more and more nodes for it, and a
/// second opinion without proof-number search, whose proofs may hide a shorter win.
fn keep_promise<G: Playable>(attacker: &mut AnyPlayer<G>, game: &G, plies: i32) -> Option<G::Move> {
    let find = |player: &mut AnyPlayer<G>, nodes| {
        let report = think(player, game, nodes);
        (1..=plies).contains(&report.score.plies_to_end()?).then(|| *report.best())
    };
    (0..6).map(|more| 3_000 << (2 * more)).find_map(|nodes| {
        find(attacker, nodes)
            .or_else(|| find(&mut build("alphabeta:proof_effort=0", game, 1), nodes))
    })
}

/// Who wins by the rules within `plies`, once `first` is played.
fn play_out<G: Playable>(
    mut game: G,
    (first, plies): (G::Move, i32),
    attacker: &mut AnyPlayer<G>,
    defender: &mut AnyPlayer<G>,
) -> Option<Side> {
    let side = game.turn();
    game.apply(first);
    for left in (1..plies).rev() {
        if game.outcome().is_some() {
            break;
        }
        let mv = match game.turn() == side {
            true => keep_promise(attacker, &game, left)?,
            false => *think(defender, &game, DEFENDERS_NODES).best(),
        };
        game.apply(mv);
    }
    game.outcome()?.winner
}

fn announced_wins_are_won<G: Playable>(options: &str, opening: &str, random_plies: usize) {
    let wins = std::env::var("QIPAN_FORCED_WINS").map_or(USUAL_WINS, |it| it.parse().unwrap());
    // Three kinds of game share the count.
    let wanted = wins.div_ceil(3 * SEARCHES.len());
    for (number, (spec, nodes)) in (0..).zip(SEARCHES) {
        let (mut rng, mut lengths, mut games) = (Rng::new(number), Vec::new(), 0);
        while lengths.len() < wanted {
            let mut game = play::<G>(options, opening);
            let mut moves = format!("{opening} {}", random_moves(&game, rng.bits(), random_plies));
            game = play::<G>(options, &moves);
            let mut players = [(); 2].map(|()| build(spec, &game, rng.bits()));
            let mut defender = build("alphabeta:hash=4", &game, rng.bits());
            while game.outcome().is_none() && lengths.len() < wanted {
                let player = &mut players[game.turn().index()];
                let report = think(player, &game, nodes);
                if let Some(plies @ 3..) = report.score.plies_to_end() {
                    let claim = (*report.best(), plies);
                    let winner = play_out(game.clone(), claim, player, &mut defender);
                    assert_eq!(winner, Some(game.turn()), "{spec} after {moves}: {report:?}");
                    lengths.push(plies);
                }
                moves = format!("{moves} {}", game.move_text(*report.best()));
                game.apply(*report.best());
            }
            games += 1;
        }
        let (name, longest) = (G::info().name, lengths.iter().max().unwrap());
        let mean = lengths.iter().sum::<i32>() as f32 / wanted as f32;
        println!(
            "{name}:{options} {spec}: {wanted} wins in {games} games, {mean:.1} plies on average, {longest} at most"
        );
    }
}

#[test]
fn in_gomoku() {
    announced_wins_are_won::<Gomoku>("", "h8", 4);
}

#[test]
fn in_renju() {
    announced_wins_are_won::<Gomoku>("rule=renju", "h8 h9", 4);
}

/// A long random start makes for short games, and the least move limit comes into play most often.
#[test]
fn in_xiangqi() {
    announced_wins_are_won::<Xiangqi>("limit=60", "", 50);
}
