use std::ops::Range;

use crate::{MOST_GAME_BYTES, MOST_GAMES, ReadError};

/// Room past the largest game, in which to see the next one begin.
const LOOK_AHEAD: usize = 64 << 10;

/// Cuts `text` into its games, and stops at the first that is past a limit.
///
/// `first_game` finds the first game, if there is one, in what is left. It is never shown much more
/// than a game may take, so a huge one is refused as fast as one that is just too large.
///
/// ```
/// let first_line = |text: &str| text.find('\n').map(|end| 0..end + 1);
/// assert_eq!(qipan_record::cut("3 1\n2 2\n", first_line)?, ["3 1\n", "2 2\n"]);
/// # Ok::<(), qipan_record::ReadError>(())
/// ```
pub fn cut(
    mut text: &str,
    first_game: impl Fn(&str) -> Option<Range<usize>>,
) -> Result<Vec<&str>, ReadError> {
    let mut games = Vec::new();
    loop {
        let shown = &text[..text.floor_char_boundary(MOST_GAME_BYTES + LOOK_AHEAD)];
        let Some(game) = first_game(shown) else {
            return ReadError::unless_too_large(shown.len()).map(|()| games);
        };
        ReadError::unless_too_large(game.end)?;
        if games.len() == MOST_GAMES {
            return Err(ReadError::TooMany);
        }
        games.push(&text[game.clone()]);
        text = &text[game.end..];
    }
}
