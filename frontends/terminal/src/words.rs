//! Sentences that both modes use.

use std::path::Path;

use qipan_core::{Text, text};

pub(crate) fn refused(typed: &str, reason: &Text) -> Text {
    text!("{typed}: {reason}", typed, reason)
}

pub(crate) fn saved(path: &Path, losses: Option<String>) -> Text {
    let (path, losses) =
        (path.display(), losses.map_or(String::new(), |losses| format!(". {losses}")));
    text!("Saved to {path}{losses}", path, losses)
}
