use std::fmt;
use std::str::FromStr;

use crate::{Text, text};

/// One of several equal parts of a numbered job, for one machine to do. `2/4` is the second of four.
///
/// ```
/// let shard: qipan_core::Shard = "2/4".parse()?;
/// assert_eq!(Vec::from_iter((0..10).filter(|&piece| shard.holds(piece))), [1, 5, 9]);
/// assert!("5/4".parse::<qipan_core::Shard>().is_err());
/// # Ok::<(), qipan_core::Text>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    part: usize,
    parts: usize,
}

impl Shard {
    /// All of the job.
    pub const WHOLE: Shard = Shard { part: 1, parts: 1 };

    /// Whether it has the piece of the job that is numbered `piece`, from 0.
    pub fn holds(self, piece: usize) -> bool {
        piece % self.parts == self.part - 1
    }
}

impl FromStr for Shard {
    type Err = Text;

    fn from_str(text: &str) -> Result<Shard, Text> {
        let shard = text.split_once('/').and_then(|(part, parts)| {
            Some(Shard { part: part.trim().parse().ok()?, parts: parts.trim().parse().ok()? })
        });
        let shard = shard.filter(|it| (1..=it.parts).contains(&it.part));
        shard.ok_or(text!("expected I/N with I from 1 to N"))
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.part, self.parts)
    }
}
