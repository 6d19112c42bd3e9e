//! Errors for people, with those of the operating system translated.

use std::fmt::Display;
use std::io::{self, ErrorKind};

use qipan_core::{Language, Text, text};

/// [`Text::of_error`], and any error of the operating system in it is translated too.
pub fn explain(error: &dyn Display) -> Text {
    let words = Text::of_error(error);
    let code = words.get(Language::English).rsplit_once("(os error ");
    let Some(code) = code.and_then(|it| it.1.split_once(')')?.0.parse().ok()) else { return words };
    let (english, meaning) = (io::Error::from_raw_os_error(code).to_string(), meaning(code));
    Text::each(&|language| match words.get(language).rsplit_once(&english) {
        Some((before, after)) if language != Language::English => {
            // `tempfile` adds the name of its draft, which the person never sees.
            let after = if after.starts_with(" at path ") { "" } else { after };
            [before, meaning.get(language), after].concat()
        }
        _ => words.get(language).into(),
    })
}

fn meaning(code: i32) -> Text {
    match io::Error::from_raw_os_error(code).kind() {
        ErrorKind::NotFound => text!("there is no such file or folder"),
        ErrorKind::PermissionDenied => text!("permission is denied"),
        ErrorKind::AlreadyExists => text!("a file of that name exists"),
        ErrorKind::IsADirectory => text!("it is a folder"),
        ErrorKind::NotADirectory => text!("part of its path is not a folder"),
        ErrorKind::InvalidFilename => text!("its name is too long, or not allowed"),
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => text!("the disk is full"),
        ErrorKind::ReadOnlyFilesystem => text!("the disk is read-only"),
        ErrorKind::FileTooLarge => text!("the file is too large"),
        ErrorKind::AddrInUse => text!("the address is in use"),
        _ => text!("system error {code}", code),
    }
}
