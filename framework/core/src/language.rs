//! The languages of the interface, and the catalogue that has a column of messages for each.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

/// `build.rs` calls this with the catalogue's keys, in order, and a column for each file in
/// `locales`. NULs part the entries, which keeps the program small.
macro_rules! languages {
    ($keys:literal; $($variant:ident $tag:literal $column:literal,)*) => {
        /// A language of the interface. `Chinese` is in simplified characters.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum Language {
            /// `en`
            #[default]
            #[serde(rename = "en")]
            English,
            $(#[doc = concat!("`", $tag, "`")] #[serde(rename = $tag)] $variant,)*
        }

        impl Language {
            /// Every language, English first.
            pub const ALL: &[Language] = &[Language::English, $(Language::$variant),*];
        }

        const TAGS: &[&str] = &["en", $($tag),*];
        const COLUMNS: &[&str] = &[$keys, $($column),*];
    };
}

include!(concat!(env!("OUT_DIR"), "/locales.rs"));

/// What gettext puts between a message's context and its English.
pub(crate) const AFTER_CONTEXT: char = '\u{4}';

static CATALOGUE: LazyLock<Vec<Vec<&str>>> =
    LazyLock::new(|| COLUMNS.iter().map(|column| column.split('\0').collect()).collect());

/// The catalogue's keys, in order.
pub(crate) fn keys() -> &'static [&'static str] {
    &CATALOGUE[Language::English as usize]
}

/// The English of `key`, without its context.
pub(crate) fn english(key: &str) -> &str {
    key.split_once(AFTER_CONTEXT).map_or(key, |it| it.1)
}

impl Language {
    /// Its BCP 47 tag, such as `zh-Hant`.
    pub fn tag(self) -> &'static str {
        TAGS[self as usize]
    }

    /// What its speakers call it.
    pub fn name(self) -> String {
        crate::text!("the language of this file" => "English").get(self).into()
    }

    /// The language for a tag or a system's locale, such as `vi` or `zh_TW.UTF-8`.
    ///
    /// ```
    /// use qipan_core::Language;
    ///
    /// assert_eq!(Language::for_locale("zh_TW.UTF-8"), Some(Language::TraditionalChinese));
    /// assert_eq!(Language::for_locale("zh-Hans-HK"), Some(Language::Chinese));
    /// assert_eq!(Language::for_locale("tlh"), None);
    /// ```
    pub fn for_locale(locale: &str) -> Option<Language> {
        let locale = locale.to_ascii_lowercase();
        let mut subtags = locale.split(['-', '_', '.', '@']);
        let (language, variety) = (subtags.next()?, subtags.next().unwrap_or_default());
        // These regions' locales leave their script unsaid.
        let variety = if ["tw", "hk", "mo"].contains(&variety) { "hant" } else { variety };
        let find = |tag: &str| Language::ALL.iter().find(|it| it.tag().eq_ignore_ascii_case(tag));
        find(&format!("{language}-{variety}")).or(find(language)).copied()
    }

    /// The language that it is a variety of, or itself: `Chinese` for `TraditionalChinese`.
    pub fn base(self) -> Language {
        let base = self.tag().split('-').next();
        Language::ALL.iter().copied().find(|it| Some(it.tag()) == base).unwrap_or(self)
    }

    /// Each key of the catalogue that it has a translation for, with that translation.
    pub fn translations(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        keys().iter().filter_map(move |&key| Some((key, self.translate(key)?)))
    }

    pub(crate) fn translate(self, key: &str) -> Option<&'static str> {
        let row = (self != Language::English).then(|| keys().binary_search(&key).ok())??;
        Some(CATALOGUE[self as usize][row]).filter(|it| !it.is_empty())
    }
}
