//! Telling where one move ends and the next begins, in any notation or dialect.

use qipan_record::pgn::narrow;

use super::read::{self, with_letters};
use super::{algebraic, vietnamese};

/// The characters of a move that may be run together with others: from `C2=5` to `h10-h10`.
const SHORTEST: usize = 4;
const LONGEST: usize = 7;

/// The moves that `word` spells, if it spells nothing else: one, or several run together with or
/// without their numbers.
pub(crate) fn split(mut word: &str) -> Option<Vec<&str>> {
    let is_algebraic =
        |letters: &[char]| [0, 1].iter().any(|&first| algebraic::parse(letters, first).is_some());
    if with_letters(word, |letters| (can_run_on(letters) || is_algebraic(letters)).then_some(()))
        .is_some()
    {
        return Some(vec![word]);
    }
    let mut moves = Vec::new();
    while !word.is_empty() {
        let ends = word.char_indices().map(|(start, letter)| start + letter.len_utf8());
        // Nothing starts with a 0, so that is the rest of a 10.
        let end = ends.take(LONGEST).skip(SHORTEST - 1).find(|&end| {
            !word[end..].starts_with(['0', '０'])
                && with_letters(&word[..end], |letters| can_run_on(letters).then_some(())).is_some()
        })?;
        moves.push(&word[..end]);
        word = after_number(&word[end..]).unwrap_or(&word[end..]);
    }
    Some(moves)
}

/// Whether `letters` are a move whose end shows without a space, as that of `c4` or `Che3` does not.
fn can_run_on(letters: &[char]) -> bool {
    read::parse(letters).is_some()
        || vietnamese::parse(letters).is_some()
        || algebraic::parse(letters, 1).is_some_and(|it| it.points().is_some())
}

/// What follows the move number that `text` starts with. `23.4` is no number, but a soldier's move.
fn after_number(text: &str) -> Option<&str> {
    let is_digit = |letter| narrow(letter).is_ascii_digit();
    let after_digits = text.strip_prefix(is_digit)?.trim_start_matches(is_digit);
    after_digits.strip_prefix(['.', '．', '、']).filter(|rest| !rest.starts_with(is_digit))
}
