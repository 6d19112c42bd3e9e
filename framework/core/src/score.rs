use std::fmt;
use std::ops::{Add, Neg, Sub};

use serde::{Deserialize, Deserializer, Serialize};

/// How well the side to move stands: an estimate, or a forced end with its distance.
///
/// Estimates are in the game's own points. Every forced win ranks above every estimate, and a
/// nearer win above a farther one, so maximising finds the shortest win and the longest loss.
///
/// ```
/// use qipan_core::Score;
///
/// assert!(Score::win_in(1) > Score::win_in(3) && Score::win_in(3) > Score::new(i32::MAX));
/// assert_eq!((-Score::win_in(4)).plies_to_end(), Some(-4));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Score(i32);

const WIN: i32 = 32_000;
const LONGEST_WIN: i32 = 1_000;

impl Score {
    /// Level, or drawn.
    pub const DRAW: Score = Score(0);
    /// The highest estimate: as good as won, but not proved.
    pub const DECISIVE: Score = Score(WIN - LONGEST_WIN - 1);
    /// The highest estimate that a [`Report`](crate::Report) gives.
    pub const MOST_SHOWN: Score = Score(9_999);
    /// Above every real score; the bound that a search starts from.
    pub const INFINITE: Score = Score(WIN + 1);

    /// An estimate, cut to ±[`DECISIVE`](Self::DECISIVE).
    #[inline]
    pub fn new(points: i32) -> Score {
        Score(points.clamp(-Self::DECISIVE.0, Self::DECISIVE.0))
    }

    /// The side to move wins after `plies` more moves, counting both sides'.
    #[inline]
    #[doc(alias = "mate in")]
    pub fn win_in(plies: u32) -> Score {
        Score(WIN - plies.min(LONGEST_WIN as u32) as i32)
    }

    /// The side to move loses after `plies` more moves, counting both sides'.
    #[inline]
    pub fn loss_in(plies: u32) -> Score {
        -Score::win_in(plies)
    }

    /// The number behind the score.
    #[inline]
    pub const fn points(self) -> i32 {
        self.0
    }

    /// Whether this is a forced win.
    #[inline]
    pub fn is_win(self) -> bool {
        self > Self::DECISIVE
    }

    /// Whether this is a forced loss.
    #[inline]
    pub fn is_loss(self) -> bool {
        self < -Self::DECISIVE
    }

    /// Whether this is a forced win or a forced loss.
    #[inline]
    pub fn is_forced(self) -> bool {
        self.is_win() || self.is_loss()
    }

    /// The plies to a forced end: positive for a win, negative for a loss.
    pub fn plies_to_end(self) -> Option<i32> {
        self.is_forced().then(|| (WIN - self.0.abs()) * self.0.signum())
    }

    /// The same score seen from `plies` earlier, when a forced end is that much farther away.
    #[inline]
    pub fn delayed(self, plies: i32) -> Score {
        if self.is_forced() { Score(self.0 - plies * self.0.signum()) } else { self }
    }

    /// The score as people get it: an estimate is cut to ±[`MOST_SHOWN`](Self::MOST_SHOWN), since
    /// larger ones are a search's own marks for "not proved yet", and would pass for forced ends.
    ///
    /// ```
    /// use qipan_core::Score;
    ///
    /// assert_eq!((-Score::DECISIVE).shown().points(), -9_999);
    /// assert_eq!(Score::win_in(3).shown(), Score::win_in(3));
    /// ```
    #[must_use]
    pub fn shown(self) -> Score {
        if self.is_forced() { self } else { self.clamp(-Self::MOST_SHOWN, Self::MOST_SHOWN) }
    }

    /// The points that the side can expect, from 0 to 1. Each
    /// [`score_scale`](crate::Tuning::score_scale) of lead triples its odds.
    #[doc(alias = "win probability")]
    pub fn chances(self, score_scale: i32) -> f32 {
        let scale = if self.is_forced() { 1 } else { score_scale.max(1) };
        1.0 / (1.0 + 3_f32.powf(-self.0 as f32 / scale as f32))
    }

    /// Sixteen bits that [`from_bits`](Self::from_bits) restores.
    #[inline]
    pub fn to_bits(self) -> u16 {
        self.0 as i16 as u16
    }

    /// The inverse of [`to_bits`](Self::to_bits).
    #[inline]
    pub fn from_bits(bits: u16) -> Score {
        Score(i32::from(bits as i16))
    }
}

impl<'de> Deserialize<'de> for Score {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Score, D::Error> {
        let points = i32::deserialize(deserializer)?;
        let score =
            Some(Score(points)).filter(|it| (-Score::INFINITE..=Score::INFINITE).contains(it));
        score.ok_or_else(|| serde::de::Error::custom(format_args!("{points} is not a score")))
    }
}

impl Neg for Score {
    type Output = Score;

    #[inline]
    fn neg(self) -> Score {
        Score(-self.0)
    }
}

/// Shifts a bound of a search window. Nothing is clamped: estimates come from [`Score::new`].
impl Add<i32> for Score {
    type Output = Score;

    #[inline]
    fn add(self, points: i32) -> Score {
        Score(self.0 + points)
    }
}

impl Sub<i32> for Score {
    type Output = Score;

    #[inline]
    fn sub(self, points: i32) -> Score {
        Score(self.0 - points)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.plies_to_end() {
            Some(plies) if self.is_win() => write!(f, "win in {plies}"),
            Some(plies) => write!(f, "loss in {}", -plies),
            None => write!(f, "{:+}", self.0),
        }
    }
}
