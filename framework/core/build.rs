//! Compiles the gettext catalogues in `locales`, so that a language is one file and no PO parser
//! is part of the program.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::path::Path;
use std::{env, fs};

struct Locale {
    /// Its file's name, which is a language tag.
    tag: String,
    /// The `Language-Team` of its header, which is its name in English.
    name: String,
    /// By gettext's key: the English, after any context and an EOT.
    translations: BTreeMap<String, String>,
    /// The keys that it marks as used by no Rust that runs in a browser.
    native: BTreeSet<String>,
}

fn read(path: &Path) -> Result<Locale, Box<dyn Error>> {
    let catalogue = polib::po_file::parse(path).map_err(|it| format!("{path:?}: {it}"))?;
    let (mut translations, mut native) = (BTreeMap::new(), BTreeSet::new());
    for message in catalogue.messages().filter(|it| it.is_translated() && !it.is_fuzzy()) {
        let context = message.msgctxt().map_or(String::new(), |it| format!("{it}\u{4}"));
        let key = context + message.msgid();
        native.extend((message.extracted_comments() == "native").then(|| key.clone()));
        translations.insert(key, message.msgstr()?.into());
    }
    let tag = path.file_stem().unwrap_or_default().to_string_lossy().into();
    Ok(Locale { tag, name: catalogue.metadata.language_team, translations, native })
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=locales");
    let mut locales = Vec::new();
    for entry in fs::read_dir("locales")? {
        let path = entry?.path();
        if path.extension().is_some_and(|it| it == "po") {
            locales.push(read(&path)?);
        }
    }
    // `Language::Chinese as u8` has been released as 1.
    locales.sort_by_key(|it| (!it.tag.starts_with("zh"), it.tag.clone()));

    let mut keys: BTreeSet<&str> =
        locales.iter().flat_map(|it| it.translations.keys()).map(String::as_str).collect();
    if env::var("CARGO_CFG_TARGET_ARCH")? == "wasm32" {
        keys.retain(|&key| locales.iter().all(|it| !it.native.contains(key)));
    }
    let mut source = format!("languages! {{ {:?};", Vec::from_iter(keys.clone()).join("\0"));
    for Locale { tag, name, translations, .. } in &locales {
        let column = keys.iter().map(|&key| translations.get(key).map_or("", String::as_str));
        let (variant, column) = (name.replace(' ', ""), Vec::from_iter(column).join("\0"));
        source += &format!("{variant} {tag:?} {column:?},");
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("locales.rs"), source + "}")?)
}
