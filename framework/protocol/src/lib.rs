//! The messages of UCI, UCCI and Gomocup. Each can be read and written, so that one definition
//! serves both Qipan as an engine and Qipan running other engines.
//!
//! ```
//! use qipan_protocol::uci::{Dialect, Request};
//!
//! let request = Request::read("position startpos moves h2e2").unwrap();
//! assert_eq!(request, Request::Position { fen: None, moves: vec!["h2e2".into()] });
//! assert_eq!(request.write(Dialect::Uci), "position startpos moves h2e2");
//! ```

pub mod gomocup;
pub mod uci;

use std::io::{self, BufRead, Read};

/// The rest of a longer line is dropped.
pub const LONGEST_LINE: u64 = 1 << 16;

/// The lines of `input`, trimmed, until it ends. Bytes that are not UTF-8 are replaced.
pub fn lines(mut input: impl BufRead) -> impl Iterator<Item = io::Result<String>> {
    std::iter::from_fn(move || {
        let mut read = || {
            let mut line = Vec::new();
            if input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)? as u64
                == LONGEST_LINE
                && !line.ends_with(b"\n")
            {
                input.skip_until(b'\n')?;
            }
            Ok((!line.is_empty()).then(|| {
                String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().to_owned()
            }))
        };
        read().transpose()
    })
}
