//! Words for people. The English stands in the code and is the key to its translations, which are
//! in `locales`, as with gettext.

use std::borrow::Cow;
use std::cell::Cell;
use std::collections::BTreeMap;
use std::fmt::{self, Display};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::language::{self, Language};
use crate::template;

thread_local! {
    /// The language that a `Text` displays in. Only [`Text::of`] changes it, while it runs.
    static DISPLAYED: Cell<Language> = const { Cell::new(Language::English) };
}

/// Words for people to read, in every [`Language`]. It displays as English.
///
/// [`text!`](crate::text) makes one from the catalogue. A game outside this workspace gives its own
/// Chinese to [`Text::new`], or converts a plain string, which reads the same in every language.
#[derive(Clone)]
pub struct Text(Words);

#[derive(Clone)]
enum Words {
    /// A key of the catalogue.
    Message(&'static str),
    /// The same in every language.
    Plain(Cow<'static, str>),
    /// English and Chinese.
    Pair(&'static str, &'static str),
    /// In the order of [`Language::ALL`].
    Each(Box<[String]>),
}

impl Text {
    /// Fixed words, with their own Chinese. Other languages come from the catalogue, if it has the
    /// English. This does not allocate.
    #[inline]
    pub const fn new(english: &'static str, chinese: &'static str) -> Text {
        Text(Words::Pair(english, chinese))
    }

    /// Words made at run time.
    pub fn owned(english: String, chinese: String) -> Text {
        Text::each(&|it| if it.base() == Language::Chinese { &chinese } else { &english }.clone())
    }

    /// Words made for each language in turn.
    pub fn each(words: &dyn Fn(Language) -> String) -> Text {
        Text(Words::Each(Language::ALL.iter().map(|&language| words(language)).collect()))
    }

    /// What `value` displays, with each `Text` in it translated. So an error whose message is made
    /// with [`text!`](crate::text) can be shown in any language.
    pub fn of(value: &dyn Display) -> Text {
        Text::each(&|language| displayed_in(language, value))
    }

    /// The same for an error. One with no `Text` in it is taken for a [problem](Self::of_problem).
    pub fn of_error(error: &dyn Display) -> Text {
        let words = Text::of(error);
        let english = words.get(Language::English);
        let is_plain = Language::ALL.iter().all(|&it| words.get(it) == english);
        if is_plain { Text::of_problem(english) } else { words }
    }

    /// The text of a [`problem!`](crate::problem!), or of an error of `serde_json`, from its English.
    /// Any other string stays as it is.
    ///
    /// Values stay too, unless they are named `problem` (another problem), `problems` (a list of
    /// them, with commas) or `reason` (a problem or any other message).
    pub fn of_problem(english: &str) -> Text {
        crate::problem::recover(english)
    }

    /// The same translations for other English.
    pub(crate) fn with_english(&self, english: &str) -> Text {
        Text::each(&|it| if it == Language::English { english } else { self.get(it) }.into())
    }

    /// The words in `language`.
    pub fn get(&self, language: Language) -> &str {
        match &self.0 {
            Words::Message(key) => translated(key, language),
            Words::Plain(words) => words,
            Words::Pair(_, chinese) if language == Language::Chinese => chinese,
            Words::Pair(english, chinese) => {
                let nearest = if language.base() == Language::Chinese { chinese } else { english };
                // The catalogue may have the same English for something else.
                let is_same = Language::Chinese.translate(english) == Some(chinese);
                language.translate(english).filter(|_| is_same).unwrap_or(nearest)
            }
            Words::Each(words) => &words[language as usize],
        }
    }

    #[doc(hidden)]
    #[inline]
    pub const fn message(key: &'static str) -> Text {
        Text(Words::Message(key))
    }

    #[doc(hidden)]
    pub fn filled(key: &str, values: &[(&str, &dyn Display)]) -> Text {
        Text::each(&|language| {
            template::fill(translated(key, language), &|name| {
                let value = values.iter().find(|value| value.0 == name);
                value.map_or_else(|| format!("{{{name}}}"), |it| displayed_in(language, it.1))
            })
        })
    }

    /// Drops it in line, so that fixed words which nobody read need never be made.
    #[inline(always)]
    pub(crate) fn discard(self) {
        match self.0 {
            Words::Plain(Cow::Owned(words)) => drop(words),
            Words::Each(words) => drop(words),
            fixed => std::mem::forget(fixed),
        }
    }

    /// The two languages that every `Text` has.
    fn pair(&self) -> (&str, &str) {
        (self.get(Language::English), self.get(Language::Chinese))
    }
}

fn translated(key: &str, language: Language) -> &str {
    let found = language.translate(key).or_else(|| language.base().translate(key));
    found.unwrap_or_else(|| language::english(key))
}

fn displayed_in(language: Language, value: &dyn Display) -> String {
    /// Puts the language back even after a panic, which a thread may survive.
    struct Restore(Language);
    impl Drop for Restore {
        fn drop(&mut self) {
            DISPLAYED.set(self.0);
        }
    }
    let _outer = Restore(DISPLAYED.replace(language));
    value.to_string()
}

impl Default for Text {
    fn default() -> Text {
        "".into()
    }
}

impl From<&'static str> for Text {
    #[inline]
    fn from(words: &'static str) -> Text {
        Text(Words::Plain(words.into()))
    }
}

impl From<String> for Text {
    fn from(words: String) -> Text {
        Text(Words::Plain(words.into()))
    }
}

impl PartialEq for Text {
    fn eq(&self, other: &Text) -> bool {
        self.pair() == other.pair()
    }
}

impl Eq for Text {}

impl Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.get(DISPLAYED.get()))
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Text").field("en", &self.pair().0).field("zh", &self.pair().1).finish()
    }
}

impl std::error::Error for Text {}

/// A map from each language's tag to the words.
impl Serialize for Text {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(Language::ALL.iter().map(|&it| (it.tag(), self.get(it))))
    }
}

/// Only English must be there.
impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Text, D::Error> {
        let words = BTreeMap::<String, String>::deserialize(deserializer)?;
        let english = words.get("en").ok_or_else(|| de::Error::missing_field("en"))?;
        let nearest = |it: Language| words.get(it.tag()).or(words.get(it.base().tag()));
        Ok(Text::each(&|language| nearest(language).unwrap_or(english).clone()))
    }
}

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

/// A [`Text`] from the catalogue, by its English.
///
/// The values of its placeholders follow, as `name` or `name = value`. A `Text` among them is
/// translated too. Without values it is a constant.
///
/// ```
/// use qipan_core::{Language, text};
///
/// let words = text!("{side} to move", side = text!("Black"));
/// assert_eq!(words.get(Language::Chinese), "轮到黑方走棋");
/// ```
///
/// Where the same English has two meanings, a context comes first: `text!("verb" => "Search")`.
///
/// A game that is not in the catalogue gives its Chinese as a second template. Both then take
/// variables as `format!` does, and those that are `Text` are listed after a semicolon.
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
    (@key $key:expr $(,)?) => {
        $crate::Text::message($key)
    };
    (@key $key:expr, $($name:ident $(= $value:expr)?),+ $(,)?) => {
        $crate::Text::filled($key, &[$((stringify!($name), &$crate::text!(@value $name $($value)?))),+])
    };
    (@value $name:ident) => {
        $name
    };
    (@value $name:ident $value:expr) => {
        $value
    };
    ($english:literal, $chinese:literal $(; $($part:ident),+)?) => {
        $crate::Text::each(&|language| {
            $($(let $part = $part.get(language);)+)?
            match language.base() {
                $crate::Language::Chinese => format!($chinese),
                _ => format!($english),
            }
        })
    };
    ($context:literal => $english:literal $($values:tt)*) => {
        $crate::text!(@key concat!($context, "\u{4}", $english) $($values)*)
    };
    ($english:literal $($values:tt)*) => {
        $crate::text!(@key $english $($values)*)
    };
}

/// The English of a [`text!`](crate::text), for an error that holds its message as a string.
/// [`Text::of_problem`] translates it later. Without values it is a `&'static str`, and with them
/// a `String`.
#[macro_export]
macro_rules! problem {
    ($english:literal $(,)?) => {
        $english
    };
    ($english:literal, $($name:ident $(= $value:expr)?),+ $(,)?) => {
        format!($english, $($name = $crate::text!(@value $name $($value)?)),+)
    };
}
