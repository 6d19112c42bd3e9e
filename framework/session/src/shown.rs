//! Moves made ready for people to read and for boards to draw.

use qipan_core::{Cell, Report};
use serde::Serialize;

use crate::Position;

/// A move of a line that a search has found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ShownMove {
    /// Its plain text.
    pub text: String,
    /// The same in the notation on show.
    pub notated: String,
    /// The cells that a person would click for it.
    pub cells: Vec<Cell>,
}

impl ShownMove {
    /// The moves of `line`, as one line of text.
    pub fn join(line: &[ShownMove]) -> String {
        line.iter().map(|mv| mv.notated.as_str()).collect::<Vec<_>>().join(" ")
    }
}

impl dyn Position {
    /// `report`, which is on this position, with its moves in `notation`.
    pub fn show(&self, report: &Report<String>, notation: Option<&str>) -> Report<ShownMove> {
        report.respell(&self.duplicate(), &|position, text| {
            let mut after = position.duplicate();
            (after.play_and_show(text, notation), after)
        })
    }
}
