/// A format's case for a file that other formats may recognise too. The least claim wins.
///
/// The earliest marker decides, because a later one may stand in a comment or a name. Between
/// formats that share their markers, or have none, confidence does.
///
/// ```
/// use qipan_record::{Claim, Confidence};
///
/// assert!(Claim::new(Some(0), Confidence::Possible) < Claim::new(Some(40), Confidence::Sure));
/// assert!(Claim::new(Some(40), Confidence::Sure) < Claim::new(None, Confidence::Sure));
/// assert!(Claim::new(None, Confidence::Sure) < Claim::new(None, Confidence::Likely));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Claim {
    marker: usize,
    confidence: Confidence,
}

/// How well a file shows which game it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Confidence {
    /// It names the game, or is written as only that game is.
    Sure,
    /// Its moves fit the game, and might fit another. If they do, the person is asked to add a PGN
    /// tag, `[Game "name"]`, of which the format must then be sure.
    Likely,
    /// Nothing in it speaks for the game.
    Possible,
}

impl Claim {
    /// `marker` is where the format's first marker stands in the text, if it has one.
    pub fn new(marker: Option<usize>, confidence: Confidence) -> Claim {
        Claim { marker: marker.unwrap_or(usize::MAX), confidence }
    }

    /// How well the file shows its game.
    pub fn confidence(self) -> Confidence {
        self.confidence
    }
}
