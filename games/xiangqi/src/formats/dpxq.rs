//! The plain text of dpxq.com: lines like `标题: …`, numbered moves in Chinese with remarks between
//! them, and a closing line of advertising.

use qipan_core::problem;
use qipan_record::{Claim, Confidence, Format, Games, ReadError, Source, pgn};

use super::pgn::{claim, leaves_comment_open, read_rewritten};
use super::position::position;
use super::result;
use crate::notation;

/// The tags that headers are, named as DhtmlXQ's are. Any other keeps its own name.
const TAGS: [(&str, &str); 31] = [
    ("标题", "Title"),
    ("標題", "Title"),
    ("分类", "Class"),
    ("赛事", "Event"),
    ("賽事", "Event"),
    ("轮次", "Round"),
    ("布局", "Opening"),
    ("红方", "Red"),
    ("紅方", "Red"),
    ("黑方", "Black"),
    ("结果", "Result"),
    ("結果", "Result"),
    ("日期", "Date"),
    ("地点", "Site"),
    ("地點", "Site"),
    ("组别", "Group"),
    ("台次", "Table"),
    ("评论", "Annotator"),
    ("作者", "Author"),
    ("备注", "Other"),
    ("结束方式", "Endtype"),
    ("记时规则", "TimeControl"),
    ("红方用时", "Redtime"),
    ("黑方用时", "Blacktime"),
    ("棋局类型", "Type"),
    ("棋局性质", "Gametype"),
    ("红方团体", "RedTeam"),
    ("红方姓名", "RedName"),
    ("黑方团体", "BlackTeam"),
    ("黑方姓名", "BlackName"),
    // If this is a diagram and no FEN, the game is refused for its position.
    ("初始局面", "FEN"),
];
const MOST_LINES_BEFORE_MOVES: usize = 100;

pub(super) struct Dpxq;

impl Format for Dpxq {
    fn name(&self) -> &'static str {
        problem!("dpxq text")
    }

    fn extension(&self) -> &'static str {
        "txt"
    }

    /// Other games have such headers too, so moves in Chinese must follow.
    fn recognises(&self, source: &Source) -> bool {
        let mut has_header = false;
        let lines = source.head().lines().filter(|line| !line.trim().is_empty());
        for line in lines.take(MOST_LINES_BEFORE_MOVES) {
            if header(line).is_some() {
                has_header = true;
            } else if pgn::leading_tag(line).is_some() {
                break;
            } else if let Some(first) = pgn::first_move(line, notation::split) {
                return has_header && !first.is_ascii() && pgn::is_movetext(line, notation::split);
            }
        }
        false
    }

    fn claim(&self, source: &Source) -> Option<Claim> {
        Some(claim(source, Confidence::Sure))
    }

    fn read<'a>(&self, source: &'a Source) -> Result<Games<'a>, ReadError> {
        read_rewritten(&to_pgn(source.text()))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Headers,
    Moves,
    /// Alternatives, listed after the game. They are kept as remarks.
    Footnotes,
}

fn to_pgn(text: &str) -> String {
    let (mut rewritten, mut part, mut is_in_comment) = (String::new(), Part::Headers, false);
    let first_header = text.lines().find_map(header).map(|it| it.0);
    for line in text.lines().map(str::trim) {
        let is_due = |name| part == Part::Headers || Some(name) == first_header;
        if is_in_comment {
            is_in_comment = leaves_comment_open(line, true);
            rewritten += line;
        } else if let Some((name, value)) = header(line).filter(|it| is_due(it.0)) {
            part = Part::Headers;
            rewritten += &tag(name, value);
        } else if let Some((fen, rest)) = position(line).filter(|_| part == Part::Headers) {
            rewritten += &(tag("FEN", &fen) + rest);
        } else if line.starts_with("棋谱由") || line.starts_with("棋譜由") {
            part = Part::Headers;
        } else if part != Part::Footnotes && pgn::is_movetext(line, notation::split) {
            (part, is_in_comment) = (Part::Moves, leaves_comment_open(line, false));
            rewritten += &line.replace(is_footnote_mark, " ");
        } else if !line.is_empty() && !line.starts_with("【主变") {
            if part == Part::Moves && is_footnote_heading(line) {
                part = Part::Footnotes;
            }
            rewritten.extend([";", line]);
        }
        rewritten.push('\n');
    }
    rewritten
}

fn is_footnote_mark(letter: char) -> bool {
    ('①'..='⑳').contains(&letter)
}

/// As in `变①接主变第7回合` or `【变1】`.
fn is_footnote_heading(line: &str) -> bool {
    let numbered = line.trim_start_matches('【').strip_prefix(['变', '變']);
    numbered.is_some_and(|rest| rest.starts_with(char::is_numeric))
}

/// The tag's name and value, if `line` is a header. A label in front of moves is none.
fn header(line: &str) -> Option<(&str, &str)> {
    const LONGEST_NAME: usize = 8;
    let (name, value) = line.split_once([':', '：'])?;
    let (name, value) = (name.trim(), value.trim());
    if let Some(&(_, tag)) = TAGS.iter().find(|it| it.0 == name) {
        return Some((tag, value));
    }
    let is_name = (1..=LONGEST_NAME).contains(&name.chars().count())
        && name.chars().all(|letter| letter.is_alphabetic() && !pgn::narrow(letter).is_ascii());
    (is_name && pgn::first_move(value, notation::split).is_none()).then_some((name, value))
}

fn tag(name: &str, value: &str) -> String {
    let value = match (name, value) {
        ("Result", "未知") => "*",
        ("Result", words) => result(words),
        ("FEN", "") => "a diagram",
        _ => value,
    };
    pgn::tag_line(name, value)
}
