//! The most that a file may hold. `docs/limits.md` has these with all the others.

/// No larger file is read or written.
pub const MOST_FILE_BYTES: usize = 256 << 20;

/// No larger game is read or written. A file is held one game at a time, and a game's tree can take
/// a hundred times the room of its text.
pub const MOST_GAME_BYTES: usize = 8 << 20;

/// No file of more games is read or written.
pub const MOST_GAMES: usize = 1_000_000;

/// Variations may nest this deep in formats that nest them.
pub const MOST_NESTING: usize = 1_000;
