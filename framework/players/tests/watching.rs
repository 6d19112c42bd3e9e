//! A trace shows what a search really did, and changes none of it.

use std::cmp::Ordering;

use qipan_core::{Branch, Finding, Fork, Game, Limits, Playable, Report, Score, Watch};
use qipan_gomoku::Gomoku;
use qipan_players::{Player, PlayerSpec};
use qipan_testkit::play;
use qipan_tictactoe::TicTacToe;
use qipan_xiangqi::Xiangqi;

const ALL_OFF: &str = "pruning=off,ordering=off,table=off,quiescence=off";

fn search<G: Playable>(spec: &str, game: &G, watch: Option<Watch>) -> Report<G::Move> {
    let mut limits = Limits::default();
    limits.watch = watch;
    let mut player = spec.parse::<PlayerSpec>().unwrap().build(game, 3).unwrap();
    player.choose(game, &limits, &mut |_| {}).unwrap()
}

fn all<M>(fork: &Fork<M>) -> Vec<&Branch<M>> {
    fork.branches.iter().flat_map(|it| [it].into_iter().chain(all(&it.next))).collect()
}

fn is_unchanged_by_watching<G: Playable>(moves: &str) {
    let game = play::<G>("", moves);
    for spec in [
        "alphabeta:nodes=30000",
        "mcts:simulations=700",
        "mcts:style=textbook,simulations=60",
        "level:3",
    ] {
        let unwatched = search(spec, &game, None);
        assert!(unwatched.trace.is_none());
        for watch in [Watch::result(300), Watch::step(300)] {
            let watched = search(spec, &game, Some(watch));
            assert_eq!(
                (&watched.line, watched.score, watched.nodes),
                (&unwatched.line, unwatched.score, unwatched.nodes),
                "{spec}"
            );
            let tree = watched.trace.unwrap().tree;
            assert!(all(&tree).len() <= 300, "{spec}");
            is_legal(&tree, &game);
        }
    }
}

fn is_legal<G: Playable>(fork: &Fork<G::Move>, game: &G) {
    for (place, branch) in fork.branches.iter().enumerate() {
        assert!(
            qipan_core::MoveList::legal(game).contains(&branch.mv) && branch.mover == game.turn()
        );
        assert!(fork.branches[..place].iter().all(|it| it.mv != branch.mv));
        let mut after = game.clone();
        after.apply(branch.mv);
        is_legal(&branch.next, &after);
    }
}

#[test]
fn watching_changes_nothing_and_shows_only_legal_moves() {
    is_unchanged_by_watching::<TicTacToe>("");
    is_unchanged_by_watching::<Gomoku>("h8 i9 i7");
    is_unchanged_by_watching::<Xiangqi>("h2e2 h9g7");
}

#[test]
fn with_all_switches_off_tic_tac_toe_is_searched_whole_and_each_saves_work() {
    let cost = |switches: &str| {
        let report = search(&format!("alphabeta:depth=9,{switches}"), &TicTacToe::default(), None);
        assert_eq!(report.score, Score::DRAW, "{switches}");
        report.nodes
    };
    assert_eq!(cost(ALL_OFF), 549_946);
    assert!(cost("ordering=off,table=off") < 60_000 && cost("pruning=off,ordering=off") < 20_000);
    assert!(cost("") < cost("table=off"));

    let game = play::<Xiangqi>("", "h2e2 h9g7");
    let cost = |switches: &str| search(&format!("alphabeta:depth=4,{switches}"), &game, None).nodes;
    assert!(
        cost("") < cost("selection=off")
            && cost("selection=off") < cost("selection=off,ordering=off")
    );
    // Perft counts 45 replies to h2e2, and here there is nothing but the root and its moves.
    let plain = search(&format!("alphabeta:depth=1,{ALL_OFF}"), &play::<Xiangqi>("", "h2e2"), None);
    assert_eq!(plain.nodes, 1 + 45);
}

#[test]
fn every_score_and_bound_in_a_trace_is_true() {
    fn check(fork: &Fork<<TicTacToe as Game>::Move>, game: &TicTacToe, ply: i32) {
        for branch in &fork.branches {
            let mut after = game.clone();
            after.apply(branch.mv);
            let truth = match after.outcome() {
                Some(outcome) if outcome.winner.is_some() => Score::win_in(0),
                Some(_) => Score::DRAW,
                None => -search(&format!("alphabeta:depth=9,hash=1,{ALL_OFF}"), &after, None).score,
            };
            if let Finding::Searched { score: Some(score), .. } = branch.finding {
                let order = truth.delayed(ply).cmp(&score);
                assert!(order == Ordering::Equal || Some(order) == branch.finding.bound());
            }
            check(&branch.next, &after, ply + 1);
        }
    }
    let game = play::<TicTacToe>("", "a1 b1");
    let trace =
        search("alphabeta:depth=9,ordering=off", &game, Some(Watch::result(150))).trace.unwrap();
    check(&trace.tree, &game, 1);
    let bounds: Vec<_> = all(&trace.tree).iter().map(|it| it.finding.bound()).collect();
    for kind in [Some(Ordering::Less), Some(Ordering::Equal), Some(Ordering::Greater), None] {
        assert!(bounds.contains(&kind), "{kind:?}");
    }
}

/// The work of the moves of `fork`, none of which has less than the moves after it.
fn work<M>(fork: &Fork<M>) -> u64 {
    fork.branches.iter().inspect(|it| assert!(work(&it.next) <= it.work)).map(|it| it.work).sum()
}

/// At each step: the nodes that are in no row and in no earlier depth.
fn nodes_left_over<G: Playable>(moves: &str, switches: &str) -> Vec<u64> {
    let game = play::<G>("", moves);
    let left_over = (1..150).map(|step| {
        let spec = format!("alphabeta:hash=1,weights=none,depth=7,nodes={step},{switches}");
        let report = search(&spec, &game, Some(Watch::step(300)));
        let trace = report.trace.unwrap();
        assert_eq!(report.nodes, step, "{spec}");
        step - trace.depths.last().map_or(0, |it| it.nodes) - work(&trace.tree)
    });
    left_over.collect()
}

#[test]
fn the_counts_add_up_at_every_step() {
    for switches in ["ordering=on", "ordering=off"] {
        // The one node is the root.
        assert_eq!(nodes_left_over::<TicTacToe>("", switches), [1; 149]);
        assert!(!nodes_left_over::<Gomoku>("h8 h9 i8 i9 j9", switches).contains(&0));
        assert!(!nodes_left_over::<Xiangqi>("h2e2 h9g7", switches).contains(&0));
    }
    let game = play::<Gomoku>("", "h8 h9 i9");
    for (step, style) in (1..200).step_by(7).zip(["guided", "textbook"].iter().cycle()) {
        let spec = format!("mcts:weights=none,style={style},simulations={step}");
        let trace = search(&spec, &game, Some(Watch::step(300))).trace.unwrap();
        assert_eq!((work(&trace.simulation.unwrap().before), work(&trace.tree)), (step - 1, step));
    }
}

#[test]
fn wherever_a_search_is_cut_short_its_trace_agrees_with_its_report() {
    let (game, mut unfinished) = (play::<Gomoku>("", "h8 h9 i9"), 0);
    for nodes in (200..6_000).step_by(137) {
        let spec = format!("alphabeta:hash=1,weights=none,nodes={nodes}");
        let report = search(&spec, &game, Some(Watch::result(0)));
        let branches = &report.trace.as_ref().unwrap().tree.branches;
        for branch in branches {
            assert_eq!(branch.is_best, branch.mv == *report.best());
            match branch.finding {
                Finding::Searched { score, .. } if branch.is_best => {
                    assert_eq!(score, Some(report.score), "{spec}");
                    assert_ne!(branch.finding.bound(), Some(Ordering::Less), "{spec}");
                    unfinished += usize::from(branch.depth > Some(report.depth));
                }
                Finding::Searched { score, .. } => assert!(
                    score <= Some(report.score) || branch.finding.bound() == Some(Ordering::Less),
                    "{spec}"
                ),
                _ => assert!(!branch.is_best, "{spec}"),
            }
        }
    }
    assert!(unfinished > 5);
}

#[test]
fn a_simulation_follows_the_highest_sums_and_credits_its_line() {
    let game = TicTacToe::default();
    for simulations in 1..80 {
        let spec = format!("mcts:style=textbook,c=1,simulations={simulations}");
        let trace = search(&spec, &game, Some(Watch::step(1000))).trace.unwrap();
        let simulation = trace.simulation.unwrap();
        let (before, after) = (&simulation.before.branches, &trace.tree.branches);
        let place = before.iter().position(|it| it.is_current).unwrap();
        assert_eq!(
            (before[place].mv, before[place].work + 1),
            (simulation.line[0], after[place].work)
        );

        let sum = |branch: &Branch<_>| match branch.finding {
            Finding::Sampled { mean: Some(mean), exploration: Some(bonus), .. } => {
                let expected = ((simulations as f32 - 1.0).ln() / branch.work as f32).sqrt();
                assert!((bonus - expected).abs() < 1e-5);
                mean + bonus
            }
            _ => f32::INFINITY,
        };
        assert!(before.iter().all(|other| sum(other) <= sum(&before[place])));

        let mut end = game.clone();
        simulation.line.iter().for_each(|&mv| end.apply(mv));
        assert_eq!(
            simulation.points,
            end.outcome().unwrap().winner.map_or(0.5, |it| it.pick(1.0, 0.0))
        );
    }
}
