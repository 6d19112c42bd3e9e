//! The fully tuned search against the wins that other programs have found.

use qipan_alphabeta::{AlphaBeta, Settings};
use qipan_core::{Limits, Playable, Score};
use qipan_gomoku::Gomoku;
use qipan_testkit::{play, play_from};
use qipan_xiangqi::Xiangqi;

use crate::search;

const GOMOKU_WINS: &str = include_str!("data/gomoku-wins.tsv");
const XIANGQI_MATES: &str = include_str!("data/xiangqi-mates.tsv");
/// The nodes in which any of the wins must be seen. Most take less than a hundredth of them.
const MOST_NODES: u64 = 2_000_000;
/// The nodes that a lost side gets to go wrong in.
const LOSERS_NODES: u64 = 10_000;

fn rows<const COLUMNS: usize>(table: &str) -> Vec<[&str; COLUMNS]> {
    let lines = table.lines().filter(|line| !line.starts_with('#')).skip(1);
    let rows = Vec::from_iter(lines.map(|it| Vec::from_iter(it.split('\t')).try_into().unwrap()));
    assert!(rows.len() > 50);
    rows
}

/// Searches until it sees a win at least as good as `wanted`, which its line must bear out.
/// Returns the first move, and the score.
fn find_win<G: Playable>(game: &G, wanted: Score, row: &str) -> (String, Score) {
    let (limits, mut settings) = (Limits::default().nodes(MOST_NODES), Settings::default());
    settings.table_mib = 4;
    let report = AlphaBeta::new(1, settings).search(game, &limits, &mut |report| {
        assert!(!report.score.is_loss(), "{row}: {report:?}");
        if report.score >= wanted {
            limits.stop.request();
        }
    });
    let (report, mut end) = (report.unwrap(), game.clone());
    assert!(report.score >= wanted, "{row}: {report:?}");
    report.line.iter().for_each(|&mv| drop(end.apply(mv)));
    assert_eq!(end.outcome().and_then(|it| it.winner), Some(game.turn()), "{row}");
    assert_eq!(report.score, Score::win_in(report.line.len() as u32), "{row}");
    (game.move_text(*report.best()), report.score)
}

fn any_win() -> Score {
    Score::win_in(u32::MAX)
}

#[test]
fn gomoku_wins_are_found() {
    for [moves, _, _] in rows(GOMOKU_WINS) {
        find_win(&play::<Gomoku>("", moves), any_win(), moves);
    }
}

#[test]
fn xiangqi_mates_are_found_and_the_near_ones_by_a_fastest_move() {
    for [position, plies, _, fastest] in rows(XIANGQI_MATES) {
        let game = play_from::<Xiangqi>("", position, "");
        if fastest == "-" {
            find_win(&game, any_win(), position);
        } else {
            let wanted = Score::win_in(plies.parse().unwrap());
            let (best, score) = find_win(&game, wanted, position);
            assert!(score == wanted && fastest.split(' ').any(|it| it == best), "{position}");
        }
    }
}

fn claims_no_win<G: Playable>(lost: &G, row: &str) {
    if lost.outcome().is_none() {
        let report = search(lost, Limits::default().nodes(LOSERS_NODES));
        // A win that has no line to show for it is given as the highest estimate.
        assert!(report.score < Score::MOST_SHOWN, "{row}: {report:?}");
    }
}

#[test]
fn a_lost_side_claims_no_win_whatever_threats_it_has() {
    for [moves, _, mv] in rows(GOMOKU_WINS) {
        claims_no_win(&play::<Gomoku>("", &format!("{moves} {mv}")), moves);
    }
    for [position, _, mv, _] in rows(XIANGQI_MATES) {
        claims_no_win(&play_from::<Xiangqi>("", position, mv), position);
    }
}
