//! A look at how a text begins, to tell its format and its game.

use super::tokens::{Token, Tokens, tag};
use super::{SplitMoves, first_game, narrow, read};
use crate::{ReadError, Record};

/// A file is told by this many lines, or tokens, at its start.
const START_EXAMINED: usize = 40;
const BYTES_PREVIEWED: usize = 64 << 10;

/// Whether `text` has a tag near its start.
pub fn has_tags(text: &str) -> bool {
    first_tag(text).is_some()
}

fn first_tag(text: &str) -> Option<usize> {
    let mut at = 0;
    let lines = text.split_inclusive('\n').map(|line| {
        at += line.len();
        (at - line.len(), line.trim())
    });
    let starts_with_tag =
        |line| matches!(Tokens::new(line, |_| None).next(), Some(Token::Tag { .. }));
    let mut examined = lines.filter(|(_, line)| !line.is_empty()).take(START_EXAMINED);
    examined.find(|&(_, line)| starts_with_tag(line)).map(|(at, _)| at)
}

/// Where `text` first shows itself to be PGN: at a tag, or at a comment among moves.
pub fn marker(text: &str, split: SplitMoves) -> Option<usize> {
    let first_tag = first_tag(text);
    let before = &text[..first_tag.unwrap_or(text.len())];
    let (mut tokens, mut is_prose) = (Tokens::new(before, split), false);
    while let (rest, Some(token)) = (tokens.rest.trim_start(), tokens.next()) {
        match token {
            Token::Other(_) => is_prose = true,
            Token::Moves(_) => is_prose = false,
            _ if !is_prose && rest.starts_with(|it| "{;".contains(narrow(it))) => {
                return Some(before.len() - rest.len());
            }
            _ => {}
        }
    }
    first_tag
}

/// The first move near the start of `text`.
pub fn first_move(text: &str, split: SplitMoves) -> Option<&str> {
    Tokens::new(text, split).take(START_EXAMINED).find_map(|token| match token {
        Token::Moves(moves) => moves.first().copied(),
        _ => None,
    })
}

/// The tags and the opening moves of the first game in `text`, as far as they can be read.
pub fn preview(text: &str, split: SplitMoves) -> Record {
    let text = &text[..text.floor_char_boundary(BYTES_PREVIEWED)];
    let game = first_game(text, split).map_or("", |game| &text[game]);
    match read(Record::default(), game, split) {
        Ok(record) => record,
        Err(ReadError::CutShort { record, .. }) => *record,
        Err(_) => Record::default(),
    }
}

/// Whether `line` starts as the moves of a game may: not with a tag, and not with prose.
pub fn is_movetext(line: &str, split: SplitMoves) -> bool {
    !matches!(Tokens::new(line, split).next(), None | Some(Token::Tag { .. } | Token::Other(_)))
}

/// The name and value of the tag that `text` starts with, and what follows it.
///
/// ```
/// let (name, value, rest) = qipan_record::pgn::leading_tag(r#" [Round "2"] 1. h2e2"#).unwrap();
/// assert_eq!((&*name, &*value, rest), ("Round", "2", " 1. h2e2"));
/// ```
pub fn leading_tag(text: &str) -> Option<(String, String, &str)> {
    let text = text.trim_start();
    let (Token::Tag { name, value }, length) = tag(text)? else { return None };
    Some((name, value, &text[length..]))
}
