//! Lines of bounded length, from a pipe that may send anything.

use std::fmt;
use std::io::{self, BufRead};

use qipan_core::text;

const MOST_BYTES: usize = 64 << 10;

/// A line, trimmed, or the news that one was dropped.
pub type Line = Result<String, TooLong>;

/// A line that was dropped whole, since its start alone could mean something else.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooLong;

impl fmt::Display for TooLong {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", text!("the line is longer than {most} KiB", most = MOST_BYTES >> 10))
    }
}

/// The lines of `input`, until it ends. Each ends in CR, LF or both. Bytes that are not UTF-8 are
/// replaced. A long line is reported as soon as it passes the limit, however much more of it there
/// is to come.
pub fn lines(input: impl BufRead) -> impl Iterator<Item = io::Result<Line>> {
    let (mut input, mut previous, mut is_dropping) = (input.bytes(), 0, false);
    let mut read = move || {
        let mut bytes = Vec::new();
        while let Some(byte) = input.next().transpose()? {
            match (std::mem::replace(&mut previous, byte), byte) {
                (b'\r', b'\n') => {}
                (_, b'\r' | b'\n') if is_dropping => is_dropping = false,
                (_, b'\r' | b'\n') => return Ok(Some(Ok(decode(&bytes)))),
                _ if is_dropping => {}
                _ if bytes.len() < MOST_BYTES => bytes.push(byte),
                _ => {
                    is_dropping = true;
                    return Ok(Some(Err(TooLong)));
                }
            }
        }
        Ok((!bytes.is_empty()).then(|| Ok(decode(&bytes))))
    };
    std::iter::from_fn(move || read().transpose())
}

fn decode(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}').trim().to_owned()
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
    fn a_line_ends_in_cr_or_lf_or_both() {
        let found: Vec<String> = lines(&b"a\rb\r\n\nc\nd\r"[..]).flatten().flatten().collect();
        assert_eq!(found, ["a", "b", "", "c", "d"]);
    }

    #[test]
    fn a_line_without_end_is_reported() {
        let first = lines(io::BufReader::new(io::repeat(0))).next();
        assert_eq!(first.unwrap().unwrap(), Err(TooLong));
    }
}
