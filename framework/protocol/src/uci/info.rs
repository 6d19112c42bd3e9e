//! The `info` lines of a search.

use qipan_core::{Report, Score};

use super::Dialect;
use crate::Info;
use crate::info::{after, forced, is_side_line};

/// UCCI counts a horse or a cannon as 100, where Qipan counts it as about 300.
const POINTS_A_UCCI_UNIT: i32 = 3;
/// UCCI has no word for mate. Engines count down by plies from one of these: ElephantEye's, which
/// is the one to write, and two that descend from chess programs.
const MATES: [u32; 3] = [10_000, 30_000, 32_000];
const LONGEST_MATE: u32 = 99;
/// From here up, a score that is no mate is as good as won, perhaps by a rule on repetition.
const DECISIVE: i32 = 9_000;
/// The words that end a list of moves.
const KEYS: &str = "depth seldepth time nodes multipv score currmove currmovenumber hashfull nps \
                    tbhits sbhits cpuload refutation currline wdl";

/// The `info` line for `report`.
pub fn info(report: &Report<String>, dialect: Dialect) -> String {
    let score = match (report.score.plies_to_end(), dialect) {
        (Some(plies), Dialect::Uci) => format!("mate {}", (plies + plies.signum()) / 2),
        (None, Dialect::Uci) => format!("cp {}", report.score.points()),
        (Some(plies), _) => (plies.signum() * MATES[0] as i32 - plies).to_string(),
        (None, _) => {
            (report.score.points() / POINTS_A_UCCI_UNIT).clamp(-DECISIVE, DECISIVE).to_string()
        }
    };
    let Report { depth, nodes, elapsed, line, .. } = report;
    let nps = u128::from(*nodes) * 1_000_000 / elapsed.as_micros().max(1);
    let (millis, line) = (elapsed.as_millis(), line.join(" "));
    format!("info depth {depth} score {score} time {millis} nodes {nodes} nps {nps} pv {line}")
}

/// The `info` line that shows `text` to a person.
pub fn message(text: &str, dialect: Dialect) -> String {
    format!("info {} {text}", if dialect == Dialect::Uci { "string" } else { "message" })
}

/// What `line` tells, if it is an `info` about the best line of play.
pub fn read_info(line: &str, dialect: Dialect) -> Option<Info> {
    let words = line.split_whitespace().take_while(|word| !matches!(*word, "string" | "message"));
    let words: Vec<&str> = words.collect();
    if words.first() != Some(&"info") || is_side_line(&words) {
        return None;
    }
    let [is_lower, is_upper] = ["lowerbound", "upperbound"].map(|it| words.contains(&it));
    // "At most a win" and "at least a loss" say nothing.
    let is_empty = |score: &Score| is_upper && score.is_win() || is_lower && score.is_loss();
    let moves = after(&words, &["pv"]).iter().take_while(|&&it| !KEYS.split(' ').any(|k| k == it));
    Some(Info {
        depth: after(&words, &["depth"]).first().and_then(|it| it.parse().ok()),
        nodes: after(&words, &["nodes"]).first().and_then(|it| it.parse().ok()),
        score: read_score(after(&words, &["score"]), dialect).filter(|it| !is_empty(it)),
        is_bound: is_lower || is_upper,
        line: moves.map(|&it| it.into()).collect(),
    })
}

fn read_score(words: &[&str], dialect: Dialect) -> Option<Score> {
    match *words {
        ["cp", points, ..] => points.parse().ok().map(Score::new),
        ["mate", moves, ..] => {
            let moves: i16 = moves.parse().ok().filter(|&moves| moves != 0)?;
            Some(forced(moves > 0, 2 * u32::from(moves.unsigned_abs()) - u32::from(moves > 0)))
        }
        [bare, ..] => {
            let number: i32 = bare.parse().ok()?;
            let mut distances = MATES.iter().filter_map(|it| it.checked_sub(number.unsigned_abs()));
            let unit = if dialect == Dialect::Uci { 1 } else { POINTS_A_UCCI_UNIT };
            Some(match distances.find(|plies| (1..=LONGEST_MATE).contains(plies)) {
                Some(plies) => forced(number > 0, plies),
                None if number >= DECISIVE => Score::DECISIVE,
                None if number <= -DECISIVE => -Score::DECISIVE,
                None => Score::new(number * unit),
            })
        }
        [] => None,
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use qipan_core::{Budget, Limits};

    use super::*;

    const UCCI: Dialect = Dialect::Ucci { in_millis: true };

    #[test]
    fn scores_are_read_in_each_dialects_units() {
        for (words, dialect, score) in [
            ("cp -35", Dialect::Uci, Some(Score::new(-35))),
            ("cp 221", UCCI, Some(Score::new(221))),
            ("cp 32000", Dialect::Uci, Some(Score::DECISIVE)),
            ("mate 3", Dialect::Uci, Some(Score::win_in(5))),
            ("mate -2", Dialect::Uci, Some(Score::loss_in(4))),
            ("mate 3 lowerbound", Dialect::Uci, Some(Score::win_in(5))),
            ("mate 3 upperbound", Dialect::Uci, None),
            ("mate -3 lowerbound", Dialect::Uci, None),
            ("35", Dialect::Uci, Some(Score::new(35))),
            ("-100", UCCI, Some(Score::new(-300))),
            ("9997", UCCI, Some(Score::win_in(3))),
            ("-29996", UCCI, Some(Score::loss_in(4))),
            ("31999", UCCI, Some(Score::win_in(1))),
            ("9895", UCCI, Some(Score::DECISIVE)),
            ("-2147483648", UCCI, Some(-Score::DECISIVE)),
            ("cp", Dialect::Uci, None),
        ] {
            let info = read_info(&format!("info depth 4 score {words} pv h2e2"), dialect);
            assert_eq!(info.unwrap().score, score, "{words}");
        }
    }

    #[test]
    fn words_come_in_any_order_and_remarks_are_not_read() {
        let read = |line| read_info(line, Dialect::Uci);
        let info = read("info pv h2e2 h9g7 nodes 80 seldepth 9 depth 2 score cp 5 upperbound");
        let (line, score) = (vec!["h2e2".into(), "h9g7".into()], Some(Score::new(5)));
        assert_eq!(
            info,
            Some(Info { depth: Some(2), nodes: Some(80), score, is_bound: true, line })
        );
        assert_eq!(read("info string score cp 5 depth 3"), Some(Info::default()));
        assert_eq!(read("info depth 3 multipv 2 score cp 5 pv a0a1"), None);
    }

    #[test]
    fn a_report_is_written_with_its_speed() {
        let budget = Budget::start(&Limits::default());
        let mut report = Report::new(vec!["h2e2".into()], Score::loss_in(4), 6, &budget);
        (report.nodes, report.elapsed) = (500, Duration::from_millis(250));
        let rest = "time 250 nodes 500 nps 2000 pv h2e2";
        assert_eq!(info(&report, Dialect::Uci), format!("info depth 6 score mate -2 {rest}"));
        assert_eq!(info(&report, UCCI), format!("info depth 6 score -9996 {rest}"));
        report.score = Score::new(29_991);
        assert_eq!(info(&report, UCCI), format!("info depth 6 score 9000 {rest}"));
        report.score = Score::new(300);
        assert_eq!(info(&report, UCCI), format!("info depth 6 score 100 {rest}"));
    }
}
