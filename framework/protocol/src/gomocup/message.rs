//! The `MESSAGE` lines in which a brain tells of its search.
//!
//! The protocol gives them no form. Most strong brains follow Yixin's, with keys of their own:
//! `MESSAGE depth 12-30 ev +M7 n 45k`, or `MESSAGE Depth 12-30 | Eval -85 | Node 45K`.

use qipan_core::{Report, Score};

use super::Point;
use crate::Info;
use crate::info::{after, forced, is_side_line};

/// The `MESSAGE` line for `report`.
pub fn message(report: &Report<Point>) -> String {
    let score = match report.score.plies_to_end() {
        Some(plies) => format!("{}M{}", if plies > 0 { '+' } else { '-' }, plies.abs()),
        None => report.score.points().to_string(),
    };
    let Report { depth, nodes, elapsed, line, .. } = report;
    let line = Vec::from_iter(line.iter().map(Point::to_string)).join(" ");
    format!("MESSAGE depth {depth} ev {score} n {nodes} tm {} pv {line}", elapsed.as_millis())
}

/// What `line` tells, if it is a `MESSAGE` about the best line of play.
///
/// Moves are read only as `x,y`. Brains that write `H8` differ on which way the board lies.
pub fn read_message(line: &str) -> Option<Info> {
    let words = line.split(|it: char| it.is_whitespace() || "|=:;".contains(it));
    let words: Vec<&str> =
        words.map(|word| word.trim_end_matches(',')).filter(|word| !word.is_empty()).collect();
    let is_message = words.first()?.eq_ignore_ascii_case("MESSAGE");
    if !is_message || is_side_line(&words) || words.contains(&"[Pondering]") {
        return None;
    }
    let value = |keys| after(&words, keys).first().copied();
    let points = after(&words, &["pv"]).iter().map_while(|word| Point::read(word));
    Some(Info {
        depth: value(&["depth", "dep"]).and_then(|it| it.split('-').next()?.parse().ok()),
        nodes: value(&["n", "nd", "node", "nodes"]).and_then(read_count),
        score: value(&["ev", "eval", "evaluation", "val", "score"]).and_then(read_score),
        is_bound: false,
        line: points.map(|point| point.to_string()).collect(),
    })
}

/// A number, or the plies to a forced end after `+M`, `-M`, `+v` or `-v`.
fn read_score(word: &str) -> Option<Score> {
    match word.split_once(['M', 'm', 'V', 'v']) {
        Some((sign @ ("" | "+" | "-"), plies)) => {
            Some(forced(sign != "-", plies.parse().ok().filter(|&plies| plies > 0)?))
        }
        _ => word.parse().ok().map(Score::new),
    }
}

/// A number, perhaps of thousands or millions, as in `45K`.
fn read_count(word: &str) -> Option<u64> {
    let digits = word.trim_end_matches(char::is_alphabetic);
    let suffix = &word[digits.len()..];
    let power = ["", "k", "m", "g", "t"].iter().position(|it| suffix.eq_ignore_ascii_case(it))?;
    digits.parse::<u64>().ok()?.checked_mul(1000_u64.pow(power as u32))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_forms_are_read() {
        for (words, depth, score, nodes) in [
            ("depth 9-21 ev -85 n 45K n/ms 900 tm 50 pv H8 I9", 9, Score::new(-85), 45_000),
            ("Speed 1M | Depth 14-30 | Eval +M7 | Node 2M", 14, Score::win_in(7), 2_000_000),
            ("dep 5-8 ev -v4 nd 731 tm 1 sp 731", 5, Score::loss_in(4), 731),
            ("depth=6, val=12, nodes=99", 6, Score::new(12), 99),
        ] {
            let (depth, score, nodes) = (Some(depth), Some(score), Some(nodes));
            let info = Info { depth, score, nodes, ..Info::default() };
            assert_eq!(read_message(&format!("MESSAGE {words}")), Some(info), "{words}");
        }
        assert_eq!(read_message("MESSAGE ev 3 pv 7,7 8,6").unwrap().line, ["7,7", "8,6"]);
    }

    #[test]
    fn other_talk_gives_no_score() {
        for line in [
            "MESSAGE I will be the winner",
            "MESSAGE eval weights loaded",
            "MESSAGE depth 9-21 multipv 2 ev -85",
            "MESSAGE [Pondering] Depth 9-21 | Eval 85",
            "DEBUG ev 5",
        ] {
            assert_eq!(read_message(line).and_then(|it| it.score), None, "{line}");
        }
    }
}
