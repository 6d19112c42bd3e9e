//! Moves as text: bare, as in `h8i9j10` or `1. h8 i9 2. j10`, or [under PGN tags](super::pgn).

use qipan_core::{Cell, Playable, problem};
use qipan_record::{Claim, Confidence, Format, Games, ReadError, Record, Source, Tree, pgn};

use super::{USUAL_SIZE, set_game};
use crate::Gomoku;

pub(super) struct MoveText;

impl Format for MoveText {
    fn name(&self) -> &'static str {
        problem!("move text")
    }

    fn extension(&self) -> &'static str {
        "txt"
    }

    fn recognises(&self, source: &Source) -> bool {
        super::pgn::claim(source).is_some() || from_first_moves(source.head()).next().is_some()
    }

    fn claim(&self, source: &Source) -> Option<Claim> {
        let is_doubtful = from_first_moves(source.head()).next().is_some_and(has_pairs_as_moves);
        let confidence = if is_doubtful { Confidence::Possible } else { Confidence::Likely };
        super::pgn::claim(source).or(Some(Claim::new(None, confidence)))
    }

    fn read<'a>(&self, source: &'a Source) -> Result<Games<'a>, ReadError> {
        if super::pgn::claim(source).is_some() {
            return super::pgn::read(source);
        }
        ReadError::unless_too_large(source.text().len())?;
        let mut record = Record::default();
        from_first_moves(source.text())
            .flat_map(words)
            .fold(Tree::ROOT, |node, text| record.tree.add(node, text));
        set_game(&mut record, USUAL_SIZE, None);
        Ok(Box::new(std::iter::once(Ok(record))))
    }
}

/// The lines from the first that is mostly points, so that a title is passed over and a slip of the
/// pen is not.
fn from_first_moves(text: &str) -> impl Iterator<Item = &str> {
    const MOST_TITLE_LINES: usize = 20;
    const BYTES_EXAMINED: usize = 2_000;
    let has_moves = |line: &&str| {
        let words = words(&line[..line.floor_char_boundary(BYTES_EXAMINED)]);
        let points = words.iter().filter(|word| Cell::from_name(word).is_some()).count();
        points > 0 && 2 * points >= words.len()
    };
    let lines = || text.lines().filter(|line| !line.trim().is_empty());
    lines().skip(
        lines().take(MOST_TITLE_LINES).position(|line| has_moves(&line)).unwrap_or(usize::MAX),
    )
}

/// Whether `line` starts like `1. c4c5 g7g6`. No move of gomoku has four stones, so each pair of
/// points is more likely a piece's move in another game.
fn has_pairs_as_moves(line: &str) -> bool {
    let Some(moves) = line.trim_start().strip_prefix("1.") else { return false };
    moves.split_whitespace().take(2).filter(|word| Gomoku::split_moves(word).len() == 2).count()
        == 2
}

/// What stands for a move on `line`: everything but move numbers.
fn words(line: &str) -> Vec<String> {
    let line: String = line
        .chars()
        .map(pgn::narrow)
        .map(|it| if ".;:、)".contains(it) { ' ' } else { it })
        .collect();
    let words = Gomoku::split_moves(&line)
        .into_iter()
        .filter(|word| !word.bytes().all(|byte| byte.is_ascii_digit()));
    words.map(String::from).collect()
}
