//! The page's files, compiled in.

use std::sync::LazyLock;

use include_dir::{Dir, File, include_dir};
use qipan_core::Language;
use serde_json::{Map, json};

pub(crate) static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/page");

/// The content security policy: only the page's own files, and no inline script or style.
pub(crate) const POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; \
    style-src 'self'; img-src 'self'; connect-src 'self'; worker-src 'self'; manifest-src 'self'; \
    base-uri 'none'; form-action 'none'";

/// `index.html`, told which of `page/hosts` to use.
pub(crate) fn index(host: &str) -> String {
    let template = PAGE.get_file("index.html").and_then(|file| file.contents_utf8());
    template.expect("the page has an index").replace("{host}", host).replace("{policy}", POLICY)
}

/// Every file of the page, at any depth.
pub(crate) fn files(folder: &'static Dir) -> Vec<&'static File<'static>> {
    folder.files().chain(folder.dirs().flat_map(files)).collect()
}

/// `messages.js`: the part of the catalogue that the page's scripts quote.
pub(crate) static MESSAGES: LazyLock<String> = LazyLock::new(|| {
    let scripts = String::from_iter(files(&PAGE).iter().filter_map(|it| it.contents_utf8()));
    let is_quoted =
        |key: &str| key.split('\u{4}').all(|it| scripts.contains(&json!(it).to_string()));
    let entry = |language: &Language| {
        let messages = language.base().translations().chain(language.translations());
        let messages = messages.filter(|it| is_quoted(it.0)).map(|it| (it.0.into(), it.1.into()));
        let entry = json!({ "name": language.name(), "messages": Map::from_iter(messages) });
        (language.tag().into(), entry)
    };
    format!("export const LANGUAGES = {};", json!(Map::from_iter(Language::ALL.iter().map(entry))))
});
