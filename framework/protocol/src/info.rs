//! What an engine tells of its search, in any protocol.

use qipan_core::Score;

/// One line of news from a search. An engine may leave out any part.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Info {
    /// The plies searched.
    pub depth: Option<u32>,
    /// The positions visited.
    pub nodes: Option<u64>,
    /// The value for the side to move.
    pub score: Option<Score>,
    /// Whether the score is only a bound, from a search that failed high or low.
    pub is_bound: bool,
    /// The principal variation in the protocol's own words. Its moves may be illegal.
    pub line: Vec<String>,
}

/// The words after the first that is one of `keys`, in any letter case.
pub(crate) fn after<'a>(words: &'a [&'a str], keys: &[&str]) -> &'a [&'a str] {
    let is_key = |word: &&str| keys.iter().any(|key| word.eq_ignore_ascii_case(key));
    words.iter().position(is_key).map_or(&[], |place| &words[place + 1..])
}

/// Whether `words` are about the second best line, or a worse one.
pub(crate) fn is_side_line(words: &[&str]) -> bool {
    after(words, &["multipv"]).first().is_some_and(|&rank| rank != "1")
}

/// A forced end in `plies`: a win, or else a loss.
pub(crate) fn forced(is_win: bool, plies: u32) -> Score {
    if is_win { Score::win_in(plies) } else { Score::loss_in(plies) }
}
