//! What Monte Carlo tree search promises.

mod time;
mod toys;

use std::time::Duration;

use qipan_core::{Game, Limits, MoveList, Playable, Report, Score, Tactics};
use qipan_gomoku::Gomoku;
use qipan_mcts::{Mcts, Settings, Style};
use qipan_testkit::{play, play_from};
use qipan_tictactoe::TicTacToe;
use qipan_xiangqi::Xiangqi;

const STYLES: [Style; 2] = [Style::Guided, Style::Textbook];

fn settings(style: Style) -> Settings {
    let mut settings = Settings::default();
    settings.style = style;
    settings
}

fn search<G: Tactics>(game: &G, settings: Settings, limits: Limits) -> Report<G::Move> {
    Mcts::new(1, settings).search(game, &limits, &mut |_| {}).unwrap()
}

fn simulations(count: u64) -> Limits {
    Limits::default().nodes(count)
}

#[test]
fn a_draw_is_worth_half() {
    let only_draws = play::<TicTacToe>("", "b2 a1 c1 a3 a2 c2 b3 b1");
    for style in STYLES {
        assert_eq!(search(&only_draws, settings(style), simulations(100)).score, Score::DRAW);
    }
}

#[test]
fn guided_proves_wins_and_losses_and_textbook_does_not() {
    let lost = play::<TicTacToe>("", "b2 b1 a1");
    let report = search(&lost, settings(Style::Guided), simulations(100_000));
    assert!(report.score.is_loss() && report.nodes < 100_000, "{report:?}");
    assert_eq!(lost.move_text(*report.best()), "c3");

    let report = search(&lost, settings(Style::Textbook), simulations(5_000));
    assert!(
        !report.score.is_forced() && report.score < Score::DRAW && report.nodes == 5_000,
        "{report:?}"
    );
}

#[test]
fn it_mates_at_once_when_it_can() {
    let game = play_from::<Xiangqi>("", "3k5/R8/9/9/9/9/9/9/p7R/4K4 w", "");
    assert_eq!(search(&game, settings(Style::Guided), simulations(1_000)).score, Score::win_in(1));
}

#[test]
fn a_loss_is_proved_only_after_every_defence() {
    // Black has two open threes far apart.
    let lost = play::<Gomoku>("", "c3 a15 d3 h15 e3 o15 k10 a8 k11 o1 k12");
    assert!(search(&lost, settings(Style::Guided), simulations(10_000)).score.is_loss());
    let held = play::<Gomoku>("", "h8 a15 i8 c15 j8");
    assert!(!search(&held, settings(Style::Guided), simulations(100)).score.is_forced());
}

#[test]
fn a_seed_and_a_simulation_count_repeat_exactly() {
    for style in STYLES {
        let [one, other] = [(); 2]
            .map(|()| search(&play::<Gomoku>("", "h8 i9"), settings(style), simulations(2_000)));
        assert_eq!((one.line, one.score, one.nodes), (other.line, other.score, 2_000));
    }
}

#[test]
fn more_exploration_makes_a_shallower_tree() {
    let depth = |exploration| {
        let mut settings = settings(Style::Guided);
        settings.exploration = exploration;
        search(&Xiangqi::default(), settings, simulations(3_000)).depth
    };
    assert!(depth(0.2) > depth(50.0));
}

#[test]
fn a_capped_playout_is_evaluated() {
    let mut capped = settings(Style::Textbook);
    capped.playout_cap = Some(0);
    let game = play_from::<Xiangqi>("", "4k4/9/9/9/9/9/9/9/r7R/3K5 w", "");
    assert_eq!(game.move_text(*search(&game, capped, simulations(100)).best()), "i1a1");
}

#[test]
fn a_full_tree_goes_on_searching() {
    for style in STYLES {
        let mut small = settings(style);
        small.memory_mib = 0;
        assert_eq!(search(&play::<Gomoku>("", "h8"), small, simulations(1_000)).nodes, 1_000);
    }
}

#[test]
fn it_stops_at_a_depth() {
    let search = |limits| search(&Xiangqi::default(), settings(Style::Guided), limits);
    let report = search(simulations(20_000).depth(8));
    assert!(report.depth >= 8 && report.nodes < 20_000, "{report:?}");
}

#[test]
fn a_depth_past_the_end_of_the_game_is_reached_when_the_line_ends_it() {
    let mut game = TicTacToe::default();
    let report = search(&game, settings(Style::Textbook), simulations(100_000).depth(50));
    report.line.iter().for_each(|&mv| game.apply(mv));
    assert!(game.outcome().is_some() && report.nodes < 100_000, "{report:?}");
}

#[test]
fn however_soon_it_is_stopped_its_move_is_legal() {
    let game = play_from::<Xiangqi>("", "3k5/9/9/9/4c4/9/4P4/9/R8/4K4 w", "");
    let stopped = Limits::default();
    stopped.stop.request();
    for limits in [stopped, simulations(1), Limits::default().time(Duration::ZERO)] {
        for style in STYLES {
            assert!(
                MoveList::legal(&game)
                    .contains(search(&game, settings(style), limits.clone()).best())
            );
        }
    }
}

#[test]
fn the_tree_is_kept_for_the_next_move() {
    let (mut game, mut searcher) = (Xiangqi::default(), Mcts::new(1, Settings::default()));
    let line = searcher.search(&game, &simulations(5_000), &mut |_| {}).unwrap().line;
    line[..2].iter().for_each(|&mv| game.apply(mv));
    assert_eq!(searcher.search(&game, &simulations(1), &mut |_| {}).unwrap().line[..2], line[2..4]);
}

#[test]
fn threads_share_the_simulations_and_keep_to_a_ban() {
    let (mut settings, mut limits) = (Settings::default(), simulations(3_000));
    (settings.threads, limits.banned) = (3, (1..44).collect());
    let report = search(&Xiangqi::default(), settings, limits);
    assert_eq!(report.nodes, 3_000);
    assert_eq!(*report.best(), MoveList::legal(&Xiangqi::default())[0]);
}

#[test]
fn threads_prove_what_one_thread_does_and_nothing_false() {
    let mut settings = Settings::default();
    settings.threads = 4;
    let score = |moves| search(&play::<TicTacToe>("", moves), settings, simulations(200_000)).score;
    assert!(score("b2 b1").is_win() && score("b2 b1 a1").is_loss());
    assert_eq!(score("b2 a1"), Score::DRAW);

    let lost = play::<Gomoku>("", "c3 a15 d3 h15 e3 o15 k10 a8 k11 o1 k12");
    assert!(search(&lost, settings, simulations(50_000)).score.is_loss());
}

#[test]
fn moves_that_score_alike_all_stay_in_view() {
    let (mut settings, mut tuning) = (Settings::default(), TicTacToe::default().tuning());
    tuning.playout_cap = Some(0);
    (settings.tuning, settings.exploration) = (Some(tuning), 0.0);
    for seed in 0..30 {
        // Each move is tried once, and the tenth simulation returns to the best.
        let report =
            Mcts::new(seed, settings).search(&TicTacToe::default(), &simulations(10), &mut |_| {});
        assert_eq!(TicTacToe::default().move_text(*report.unwrap().best()), "b2");
    }
}
