//! The page's files, compiled in.

use include_dir::{Dir, include_dir};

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
