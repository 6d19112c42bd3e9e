//! Positions as engines are told them: a FEN alone, `FEN moves …`, `position fen …` or
//! `position startpos …`. Each such line starts a game.

use qipan_record::{Claim, Confidence, Format, Games, ReadError, Source, pgn};

use super::pgn::{claim, leaves_comment_open, read_rewritten};
use crate::fen::START;
use crate::notation;

const MOST_TITLE_LINES: usize = 40;
/// After the board: the side to move, two dashes and two counters.
const MOST_FIELDS: usize = 5;

pub(super) struct PositionLines;

impl Format for PositionLines {
    fn name(&self) -> &'static str {
        "FEN"
    }

    fn extension(&self) -> &'static str {
        "txt"
    }

    /// A position after a move, or in a comment, is not where the game starts.
    fn recognises(&self, source: &Source) -> bool {
        let is_preamble = |line: &&str| {
            let is_tags = pgn::leading_tag(line).is_some_and(|it| it.2.trim().is_empty());
            is_tags
                || !(line.contains(['{', '｛']) || pgn::first_move(line, notation::split).is_some())
        };
        let lines = source.head().lines().filter(|line| !line.trim().is_empty());
        let mut examined = lines.take(MOST_TITLE_LINES);
        examined
            .find(|line| position(line).is_some() || !is_preamble(line))
            .and_then(position)
            .is_some()
    }

    fn claim(&self, source: &Source) -> Option<Claim> {
        Some(claim(source, Confidence::Sure))
    }

    fn read<'a>(&self, source: &'a Source) -> Result<Games<'a>, ReadError> {
        read_rewritten(&to_pgn(source.text()))
    }
}

fn to_pgn(text: &str) -> String {
    let (mut rewritten, mut is_in_comment, mut awaits_moves) = (String::new(), false, false);
    for mut line in text.lines() {
        if let Some((fen, rest)) = position(line).filter(|_| !is_in_comment) {
            // Only a result parts two games that are all tags.
            rewritten.extend([if awaits_moves { "*\n" } else { "" }, &pgn::tag_line("FEN", &fen)]);
            (line, awaits_moves) = (rest, true);
        }
        if awaits_moves {
            take_word(&mut line, |word| is_keyword(word, "moves"));
        }
        if is_in_comment || pgn::leading_tag(line).is_none() {
            awaits_moves &= pgn::first_move(line, notation::split).is_none();
            is_in_comment = leaves_comment_open(line, is_in_comment);
        }
        rewritten.extend([line, "\n"]);
    }
    rewritten
}

/// The FEN that `line` starts by giving, and the rest of the line.
pub(super) fn position(mut line: &str) -> Option<(String, &str)> {
    take_word(&mut line, |word| is_keyword(word, "position"));
    if take_word(&mut line, |word| is_keyword(word, "startpos")).is_some() {
        return Some((START.into(), line));
    }
    if let Some((label, rest)) = line.split_once([':', '：'])
        && label.trim().eq_ignore_ascii_case("fen")
    {
        line = rest;
    }
    take_word(&mut line, |word| is_keyword(word, "fen"));
    let mut fields = vec![take_word(&mut line, is_board)?];
    let is_field = |word: &str| {
        (word.len() == 1 && word.bytes().all(|it| it == b'-' || it.is_ascii_alphabetic()))
            || word.parse::<u32>().is_ok()
    };
    fields.extend(std::iter::from_fn(|| take_word(&mut line, is_field)).take(MOST_FIELDS));
    Some((fields.join(" "), line))
}

/// A board with a slip in it counts too, so that the slip is named.
fn is_board(word: &str) -> bool {
    const FEWEST_RANKS: usize = 8;
    word.split('/').count() >= FEWEST_RANKS
        && word.contains(['K', 'k'])
        && word.bytes().all(|it| it == b'/' || it.is_ascii_alphanumeric())
}

fn is_keyword(word: &str, keyword: &str) -> bool {
    word.trim_end_matches(':').eq_ignore_ascii_case(keyword)
}

/// Takes the first word off `line`, at its ordinary width, if it `is_wanted`.
fn take_word(line: &mut &str, is_wanted: impl Fn(&str) -> bool) -> Option<String> {
    const LONGEST: usize = 500;
    let text = line.trim_start();
    let (word, rest) = text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
    let word = Some(word).filter(|it| it.len() <= LONGEST)?.chars().map(pgn::narrow);
    Some(word.collect::<String>()).filter(|word| is_wanted(word)).inspect(|_| *line = rest)
}
