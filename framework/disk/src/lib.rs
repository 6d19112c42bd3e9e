//! Replacing a file in one step, for the crates that write files.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use qipan_core::text;

/// Replaces `path` atomically: whatever happens, it holds the old contents or the new. The old
/// contents are first copied to `backup`, if that is given.
pub fn replace(path: &Path, contents: &[u8], backup: Option<&Path>) -> io::Result<()> {
    // Through a link, it is the file linked to that is replaced.
    let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let old = target.metadata().ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(io::Error::other(text!("it is not an ordinary file")));
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(ErrorKind::PermissionDenied, text!("it is read-only")));
    }
    let create = |draft: &Path| File::create_new(draft);
    let mut draft = tempfile::Builder::new().make_in(target.parent().unwrap_or(&target), create)?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.write_all(contents)?;
    draft.as_file().sync_all()?;
    if let Some(backup) = backup {
        fs::copy(&target, backup)?;
    }
    Ok(draft.persist(&target).map(drop)?)
}
