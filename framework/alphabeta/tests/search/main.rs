//! Alpha-beta against plain negamax, and what it promises in real games.

mod forced_ends;
mod hints;
mod listing;
mod proofs;
mod time;

use std::time::Duration;

use qipan_alphabeta::{AlphaBeta, Settings};
use qipan_core::{
    Coverage, Game, Limits, MoveList, Outcome, Playable, Report, Score, Side, Tactics, Verdict,
};
use qipan_gomoku::Gomoku;
use qipan_testkit::{play, play_from, random_moves};
use qipan_tictactoe::TicTacToe;
use qipan_xiangqi::Xiangqi;

fn search<G: Tactics>(game: &G, limits: Limits) -> Report<G::Move> {
    let mut settings = Settings::default();
    settings.table_mib = 1;
    AlphaBeta::new(1, settings).search(game, &limits, &mut |_| {}).unwrap()
}

fn negamax<G: Game>(game: &mut G, depth: u32) -> Score {
    match game.outcome() {
        Some(outcome) => Verdict::of(&outcome, game.turn()).score,
        None if depth == 0 => game.evaluate().unwrap(),
        None => MoveList::legal(game).iter().map(|&mv| after(game, mv, depth - 1)).max().unwrap(),
    }
}

fn after<G: Game>(game: &mut G, mv: G::Move, depth: u32) -> Score {
    let undo = game.apply(mv);
    let score = -negamax(game, depth).delayed(1);
    game.undo(mv, undo);
    score
}

/// A game without its hints, or with only the worst possible choice of candidates.
#[derive(Clone)]
struct Bare<G> {
    game: G,
    lists_one_move: bool,
}

impl<G: Game> Game for Bare<G> {
    type Move = G::Move;
    type Undo = G::Undo;

    fn turn(&self) -> Side {
        self.game.turn()
    }
    fn legal_moves(&self, moves: &mut MoveList<G::Move>) {
        self.game.legal_moves(moves);
    }
    fn apply(&mut self, mv: G::Move) -> G::Undo {
        self.game.apply(mv)
    }
    fn undo(&mut self, mv: G::Move, undo: G::Undo) {
        self.game.undo(mv, undo);
    }
    fn outcome(&self) -> Option<Outcome> {
        self.game.outcome()
    }
    fn evaluate(&mut self) -> Option<Score> {
        self.game.evaluate()
    }
    fn key(&self) -> Option<u64> {
        self.game.key()
    }
}

impl<G: Game> Tactics for Bare<G> {
    fn quiet_moves(&mut self, moves: &mut MoveList<G::Move>) -> Coverage {
        let most = if self.lists_one_move { 1 } else { usize::MAX };
        moves.extend(MoveList::legal(self).iter().copied().take(most));
        if self.lists_one_move { Coverage::Partial } else { Coverage::Complete }
    }
    /// Has quiescence go by the one candidate too.
    fn under_threat(&mut self) -> bool {
        self.lists_one_move
    }
}

fn equals_negamax<G: Playable>(options: &str, most_plies: u64, depth: u32) {
    for seed in 0..24 {
        let moves = random_moves(&play::<G>(options, ""), seed, (seed * most_plies / 24) as usize);
        let mut game = Bare { game: play::<G>(options, &moves), lists_one_move: false };
        if game.outcome().is_none() {
            let report = search(&game, Limits::default().depth(depth));
            assert_eq!(report.score, negamax(&mut game, depth), "after {moves}");
            assert_eq!(report.score, after(&mut game, *report.best(), depth - 1), "after {moves}");
        }
    }
}

#[test]
fn without_tuning_it_equals_plain_negamax() {
    (1..=9).for_each(|depth| equals_negamax::<TicTacToe>("", 7, depth));
    equals_negamax::<Gomoku>("size=6", 28, 3);
    equals_negamax::<Gomoku>("size=5", 24, 4);
    equals_negamax::<Xiangqi>("", 200, 3);
}

#[test]
fn a_win_is_not_called_forced_while_defences_are_left_out() {
    let (mut wins, mut losses) = (0, 0);
    for seed in 0..200 {
        let moves = random_moves(&TicTacToe::default(), seed, 2 + seed as usize % 5);
        let mut game = Bare { game: play::<TicTacToe>("", &moves), lists_one_move: true };
        if game.outcome().is_some() {
            continue;
        }
        let truth = negamax(&mut game, 9);
        // At depth 1 the rest is left to quiescence.
        for depth in [1, 9] {
            let claim = search(&game, Limits::default().depth(depth)).score;
            // The winner's candidates may miss the shortest way.
            assert!(!claim.is_win() || truth >= claim, "{claim}, not {truth}, after {moves}");
            assert!(!claim.is_loss() || truth <= claim, "{claim}, not {truth}, after {moves}");
            wins += usize::from(claim.is_win() && claim < Score::win_in(1));
            losses += usize::from(claim.is_loss());
        }
    }
    assert!(wins > 0 && losses > 10, "only {wins} wins and {losses} losses were proved");
}

#[test]
fn it_takes_the_shortest_win_and_the_longest_loss() {
    let game = play::<TicTacToe>("", "c1 b2 b1 a1 b3");
    let report = search(&game, Limits::default().depth(9));
    assert_eq!((game.move_text(*report.best()), report.score), ("c3".into(), Score::win_in(1)));

    let game = play::<TicTacToe>("", "b2 b1 a1");
    let report = search(&game, Limits::default().depth(9));
    assert_eq!((game.move_text(*report.best()), report.score), ("c3".into(), Score::loss_in(4)));
}

#[test]
fn quiescence_sees_a_recapture() {
    // At the start, either cannon can take a horse, and a chariot then takes the cannon.
    let game = Xiangqi::default();
    let takes_a_horse = |mv| ["b2b9", "h2h9"].contains(&&*game.move_text(mv));
    let report = search(&game, Limits::default().depth(1));
    assert!(!takes_a_horse(*report.best()) && report.score < Score::new(100), "{report:?}");
    let bare = Bare { game: game.clone(), lists_one_move: false };
    let report = search(&bare, Limits::default().depth(1));
    assert!(takes_a_horse(*report.best()) && report.score >= Score::new(200), "{report:?}");
}

#[test]
fn quiescence_finds_a_win_by_continuous_fours() {
    let game = play::<Gomoku>("", "e8 d8 f8 a1 g8 o1 h9 a15 h10 h11 i7 o15 j7 a3 k7 l7");
    assert!(search(&game, Limits::default().depth(1)).score.is_win());
}

#[test]
fn it_does_not_count_on_perpetual_check_as_a_draw() {
    let game = play_from::<Xiangqi>("", "4k4/8R/9/9/9/9/9/9/9/rrBA1K3 w", "i8i9 e9e8 i9i8 e8e9");
    let report = search(&game, Limits::default().depth(6));
    assert!(
        report.score < Score::new(-200) && game.move_text(*report.best()) != "i8i9",
        "{report:?}"
    );
}

#[test]
fn a_seed_and_a_node_limit_repeat_exactly() {
    let [one, other] =
        [(); 2].map(|()| search(&Xiangqi::default(), Limits::default().nodes(20_000)));
    assert_eq!((&one.line, one.score, one.depth), (&other.line, other.score, other.depth));
    assert!((20_000..20_100).contains(&one.nodes), "{}", one.nodes);
}

#[test]
fn it_reports_each_depth_with_a_legal_line() {
    let (game, mut depths) = (Xiangqi::default(), Vec::new());
    AlphaBeta::new(1, Settings::default()).search(
        &game,
        &Limits::default().depth(5),
        &mut |report| {
            let mut game = game.clone();
            for mv in &report.line {
                assert!(MoveList::legal(&game).contains(mv));
                game.apply(*mv);
            }
            depths.push(report.depth);
        },
    );
    assert_eq!(depths, [1, 2, 3, 4, 5]);
}

#[test]
fn however_soon_it_is_stopped_its_move_is_legal() {
    let game = play_from::<Xiangqi>("", "3k5/9/9/9/4c4/9/4P4/9/R8/4K4 w", "");
    let stopped = Limits::default();
    stopped.stop.request();
    for limits in [stopped, Limits::default().nodes(1), Limits::default().time(Duration::ZERO)] {
        assert!(MoveList::legal(&game).contains(search(&game, limits).best()));
    }
}

#[test]
fn a_finished_game_has_no_move() {
    let game = play::<TicTacToe>("", "a1 b1 a2 b2 a3");
    assert_eq!(
        AlphaBeta::new(1, Settings::default()).search(&game, &Limits::default(), &mut |_| {}),
        None
    );
}

#[test]
fn pruning_makes_up_no_forced_end() {
    let mut claims = 0;
    for seed in 0..150 {
        let mut game =
            play::<Gomoku>("size=6", &random_moves(&play::<Gomoku>("size=6", ""), seed, 16));
        let score =
            game.outcome().is_none().then(|| search(&game, Limits::default().nodes(3_000)).score);
        if let Some(plies) = score.and_then(Score::plies_to_end).filter(|plies| plies.abs() <= 4) {
            assert_eq!(Some(negamax(&mut game, plies.unsigned_abs())), score, "{game:?}");
            claims += 1;
        }
    }
    assert!(claims > 20);
}

#[test]
fn banned_moves_are_not_chosen() {
    let (game, mut limits) =
        (play::<Gomoku>("size=5", "a1 a5 b1 b5 c1 c5 d1 e3"), Limits::default().depth(3));
    limits.banned = vec![0];
    assert_eq!(game.move_text(MoveList::legal(&game)[0]), "e1");
    assert_ne!(game.move_text(*search(&game, limits.clone()).best()), "e1");
    limits.banned = (0..25).collect();
    assert_eq!(AlphaBeta::new(1, Settings::default()).search(&game, &limits, &mut |_| {}), None);
}

#[test]
fn threads_share_the_nodes_and_agree_on_a_mate() {
    let mut settings = Settings::default();
    settings.threads = 3;
    let mut searcher = AlphaBeta::new(1, settings);
    let report = searcher
        .search(&Xiangqi::default(), &Limits::default().nodes(30_000), &mut |_| {})
        .unwrap();
    assert!((10_001..31_000).contains(&report.nodes), "{report:?}");
    let game = play_from::<Xiangqi>("", "4k4/9/9/9/9/9/9/R8/p7R/3K5 w", "");
    assert_eq!(
        searcher.search(&game, &Limits::default().depth(9), &mut |_| {}).unwrap().score,
        Score::win_in(3)
    );
}

#[test]
fn a_position_that_looks_won_is_searched_until_it_is_proved() {
    let game =
        play_from::<Xiangqi>("", "2bak4/4aR3/nC2b2C1/6R2/p3p4/9/8P/4B4/9/r3KAB2 w - - 0 1", "");
    assert!(search(&game, Limits::default().nodes(600_000)).score.is_win());
}

#[test]
fn a_long_series_of_threats_is_proved_and_then_won() {
    let mut game = play::<Gomoku>("", "k9 h11 k5 g6 f5 g10 j8 f9 e8 h9 i7");
    let (attacker, limits) = (game.turn(), Limits::default().nodes(400_000));
    let mut first_proof = None;
    AlphaBeta::new(1, Settings::default()).search(&game, &limits, &mut |report| {
        first_proof = first_proof.or(report.score.plies_to_end().map(|it| (it, report.depth)));
    });
    let (plies, depth) = first_proof.expect("the win is found");
    assert!(plies > depth as i32 + 4, "{plies} plies lie well past depth {depth}");

    let mut players = [1, 2].map(|seed| AlphaBeta::new(seed, Settings::default()));
    while game.outcome().is_none() {
        let report = players[game.turn().index()].search(&game, &limits, &mut |_| {}).unwrap();
        assert_eq!(report.score.is_win(), game.turn() == attacker, "{game:?}");
        game.apply(*report.best());
    }
    assert_eq!(game.outcome().unwrap().winner, Some(attacker));
}

#[test]
fn a_large_lead_does_not_hide_a_quiet_move_that_mates() {
    let position = "2b1kab2/4a4/2n1c3n/2p1p1p2/8p/pr3c3/2P3P1P/B2r5/4ARN2/3AK4 b";
    let (game, limits) = (play_from::<Xiangqi>("", position, ""), Limits::default().nodes(300_000));
    for seed in 0..4 {
        let report = AlphaBeta::new(seed, Settings::default()).search(&game, &limits, &mut |_| {});
        assert_eq!(report.unwrap().score, Score::win_in(3));
    }
}
