//! The weights that `qipan learn` has left for the players of this machine.

use std::path::PathBuf;

use qipan_core::Text;

use crate::files;
use crate::home::home;

/// The file for `game`, which is written with its options. It is in the folder `weights` of
/// `$QIPAN_HOME`, or else of the system's place for this user's data.
pub fn path(game: &str) -> Option<PathBuf> {
    let is_kept = |letter: char| letter.is_alphanumeric() || "-_=,".contains(letter);
    let name = game.replace(|letter| !is_kept(letter), ".");
    Some(home()?.join("weights").join(format!("{name}.weights")))
}

/// The name and the contents of that file, if there is one.
pub fn find(game: &str) -> Option<(String, Result<Vec<u8>, Text>)> {
    let path = path(game).filter(|path| path.exists())?;
    Some((path.display().to_string(), files::read(&path).map_err(|error| Text::of(&error))))
}
