use std::borrow::Cow;
use std::fmt;

use serde::{Deserialize, Serialize};

/// A language of the interface.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Language {
    /// English.
    #[default]
    #[serde(rename = "en")]
    English,
    /// Simplified Chinese.
    #[serde(rename = "zh")]
    Chinese,
}

/// Words for people to read, together with their translation.
///
/// A plain string converts into a `Text` that reads the same in every language, so translating a
/// game is optional. [`text!`](crate::text) formats one. It displays as English.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Text {
    en: Cow<'static, str>,
    zh: Cow<'static, str>,
}

impl Text {
    /// Fixed words. This does not allocate.
    #[inline]
    pub const fn new(english: &'static str, chinese: &'static str) -> Text {
        Text { en: Cow::Borrowed(english), zh: Cow::Borrowed(chinese) }
    }

    /// Words made at run time.
    pub fn owned(english: String, chinese: String) -> Text {
        Text { en: english.into(), zh: chinese.into() }
    }

    /// The words in `language`.
    pub fn get(&self, language: Language) -> &str {
        match language {
            Language::English => &self.en,
            Language::Chinese => &self.zh,
        }
    }
}

impl From<&'static str> for Text {
    #[inline]
    fn from(words: &'static str) -> Text {
        Text::new(words, words)
    }
}

impl From<String> for Text {
    fn from(words: String) -> Text {
        Text::owned(words.clone(), words)
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.en)
    }
}

impl std::error::Error for Text {}

/// `text` with each control character but the line feed made visible, so that words from a file
/// or another program cannot command the terminal that shows them.
///
/// ```
/// assert_eq!(qipan_core::printable("a\x1b[2J\u{9b}\tb\n车"), "a\u{fffd}[2J\u{fffd} b\n车");
/// ```
pub fn printable(text: &str) -> String {
    text.replace('\t', " ")
        .replace(|letter: char| letter.is_control() && letter != '\n', "\u{fffd}")
}

/// Formats a [`Text`] from an English and a Chinese template.
///
/// Variables that are themselves `Text` are listed after a semicolon, and each template then
/// takes them in its own language.
///
/// ```
/// use qipan_core::{Language, Text, text};
///
/// let (piece, point) = (Text::new("horse", "马"), "b0");
/// let words = text!("the {piece} on {point}", "{point} 的{piece}"; piece);
/// assert_eq!(words.get(Language::Chinese), "b0 的马");
/// ```
#[macro_export]
macro_rules! text {
    ($english:literal, $chinese:literal $(; $($part:ident),+)?) => {
        $crate::Text::owned(
            {
                $($(let $part = $part.get($crate::Language::English);)+)?
                format!($english)
            },
            {
                $($(let $part = $part.get($crate::Language::Chinese);)+)?
                format!($chinese)
            },
        )
    };
}
