//! Lines of bounded length, from a pipe that may send anything.

use std::fmt;
use std::io::{self, BufRead, Read};

const MOST_BYTES: usize = 64 << 10;

/// A line, trimmed, or the news that one was dropped.
pub type Line = Result<String, TooLong>;

/// A line that was dropped whole, since its start alone could mean something else.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooLong;

impl fmt::Display for TooLong {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the line is longer than {} KiB", MOST_BYTES >> 10)
    }
}

/// The lines of `input`, until it ends. Bytes that are not UTF-8 are replaced. A long line is
/// reported as soon as it passes the limit, however much more of it there is to come.
pub fn lines(mut input: impl BufRead) -> impl Iterator<Item = io::Result<Line>> {
    let mut is_dropping = false;
    let mut read = move || {
        if is_dropping {
            input.skip_until(b'\n')?;
        }
        let mut bytes = Vec::new();
        input.by_ref().take(MOST_BYTES as u64 + 1).read_until(b'\n', &mut bytes)?;
        is_dropping = bytes.len() > MOST_BYTES && !bytes.ends_with(b"\n");
        let text = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().to_owned();
        Ok((!bytes.is_empty()).then_some(if is_dropping { Err(TooLong) } else { Ok(text) }))
    };
    std::iter::from_fn(move || read().transpose())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_past_the_limit_is_dropped_whole() {
        let longest = "a".repeat(MOST_BYTES);
        let text = format!("{longest}\n{longest}b rest\nlast");
        let found: Vec<Line> = lines(text.as_bytes()).map(Result::unwrap).collect();
        assert_eq!(found, [Ok(longest), Err(TooLong), Ok("last".into())]);
    }

    #[test]
    fn a_line_without_end_is_reported() {
        let first = lines(io::BufReader::new(io::repeat(0))).next();
        assert_eq!(first.unwrap().unwrap(), Err(TooLong));
    }
}
