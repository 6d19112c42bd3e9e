//! Bare moves, as in `h8i9j10` or `1. h8 i9 2. j10`.

use qipan_core::{Cell, Playable};
use qipan_record::{Format, Games, ReadError, Record, Source, Tree, pgn};

use super::{USUAL_SIZE, set_game};
use crate::Gomoku;

pub(super) struct MoveText;

impl Format for MoveText {
    fn name(&self) -> &'static str {
        "move text"
    }

    fn extension(&self) -> &'static str {
        "txt"
    }

    fn recognises(&self, source: &Source) -> bool {
        from_first_moves(source.head()).next().is_some()
    }

    fn read<'a>(&self, source: &'a Source) -> Result<Games<'a>, ReadError> {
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
