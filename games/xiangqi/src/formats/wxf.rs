//! The World Xiangqi Federation's text files: lines of `NAME value`, then `START{ moves }END`.

use qipan_core::problem;
use qipan_record::{Claim, Confidence, Format, Games, ReadError, Record, Source, cut, pgn};

use super::pgn::take_own_tags;
use crate::notation;

const START: &str = "start{";
const END: &str = "}end";

pub(super) struct Wxf;

impl Format for Wxf {
    fn name(&self) -> &'static str {
        problem!("WXF text")
    }

    fn extension(&self) -> &'static str {
        "wxf"
    }

    fn recognises(&self, source: &Source) -> bool {
        source.head().lines().any(|line| after_start(line).is_some())
    }

    fn claim(&self, source: &Source) -> Option<Claim> {
        let is_marker = |line: &str| after_start(line).is_some() || is_format_line(line);
        let before = source.head().split_inclusive('\n').take_while(|line| !is_marker(line));
        Some(Claim::new(Some(before.map(str::len).sum()), Confidence::Sure))
    }

    fn read<'a>(&self, source: &'a Source) -> Result<Games<'a>, ReadError> {
        let games = cut(source.text(), |text| {
            let (game, length) = first_game(text);
            (game.moves.is_some() || !game.header.is_empty()).then_some(0..length)
        })?;
        Ok(Box::new(games.into_iter().map(|text| read_game(first_game(text).0))))
    }
}

#[derive(Default)]
struct Sections<'a> {
    header: Vec<(&'static str, &'a str)>,
    moves: Option<String>,
    is_closed: bool,
}

/// The first game in `text`, and where it ends.
fn first_game(text: &str) -> (Sections<'_>, usize) {
    let (mut game, mut length) = (Sections::default(), 0);
    for line in text.split_inclusive('\n') {
        let start = after_start(line);
        // A game that lacks its end must not swallow the next.
        let starts_next = || start.is_some() || is_format_line(line);
        if game.is_closed || (game.moves.is_some() && starts_next()) {
            break;
        }
        length += line.len();
        if start.is_none() && game.moves.is_none() {
            game.header.extend(header(line));
            continue;
        }
        let line = start.unwrap_or(line);
        let end = before_end(line);
        game.moves.get_or_insert_default().push_str(end.unwrap_or(line));
        game.is_closed = end.is_some();
    }
    (game, length)
}

/// Matches `keyword` against `letters` in any case, width and spacing, and returns the last of them.
fn keyword_in(
    keyword: impl Iterator<Item = char>,
    letters: impl Iterator<Item = (usize, char)>,
) -> Option<(usize, char)> {
    let mut letters = letters.filter(|(_, letter)| !letter.is_whitespace());
    let matched = keyword
        .map(|wanted| letters.next().filter(|it| pgn::narrow(it.1).eq_ignore_ascii_case(&wanted)));
    matched.collect::<Option<Vec<_>>>()?.pop()
}

fn after_start(line: &str) -> Option<&str> {
    keyword_in(START.chars(), line.char_indices()).map(|(at, brace)| &line[at + brace.len_utf8()..])
}

fn before_end(line: &str) -> Option<&str> {
    keyword_in(END.chars().rev(), line.char_indices().rev()).map(|(at, _)| &line[..at])
}

fn is_format_line(line: &str) -> bool {
    header(line).is_some_and(|it| it.0 == "Format")
}

/// The tag that a header line gives. Other lines, such as a title or a diagram, give none.
fn header(line: &str) -> Option<(&'static str, &str)> {
    const NAMES: [&str; 11] = [
        "Format", "Game", "Red", "Black", "Result", "Date", "Event", "Site", "Round", "Author",
        "FEN",
    ];
    let (name, value) = line.trim().split_once(char::is_whitespace)?;
    let name: String = name.chars().map(pgn::narrow).collect();
    Some((NAMES.into_iter().find(|known| known.eq_ignore_ascii_case(&name))?, value.trim()))
}

fn read_game(Sections { header, moves, is_closed }: Sections) -> Result<Record, ReadError> {
    let mut record = Record::default();
    for (name, value) in header {
        // A player's line goes on with a rating and more, after semicolons.
        let (value, more) = value
            .split_once(';')
            .filter(|_| matches!(name, "Red" | "Black"))
            .unwrap_or((value, ""));
        record.add_tag(if name == "Game" { "Title" } else { name }, value);
        record.add_tag(&format!("{name}Elo"), more.trim_matches([';', ' ']));
    }
    record.add_tag("Format", "WXF");
    let read = pgn::read(record, &moves.unwrap_or_default(), notation::split);
    let closing = if is_closed { Ok(()) } else { Err(problem!("it ends without }END")) };
    let read = read.and_then(|record| ReadError::unless_cut_short(record, closing));
    ReadError::finish(read, take_own_tags)
}
