//! The most that a page can ask of either host.

use std::time::Duration;

pub(crate) const MOST_FILE_BYTES: usize = 8 << 20;
/// Room for the largest file in base 64.
pub(crate) const MOST_MESSAGE_BYTES: usize = 12 << 20;
pub(crate) const MOST_GAMES_LISTED: usize = 20_000;
/// Every change redraws the whole line, so its length bounds the work of a message.
pub(crate) const MOST_PLIES: usize = 5_000;
/// Longer pasted text is not tried as a position of every game.
pub(crate) const MOST_POSITION_BYTES: usize = 4 << 10;
pub(crate) const MOST_THINKING_TIME: Duration = Duration::from_secs(5);
