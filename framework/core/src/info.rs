use std::fmt;
use std::ops::RangeInclusive;

use serde::Serialize;

use crate::{BySide, Language, Side, Spec, SpecError, Text};

/// What a launcher knows of a game before it starts.
///
/// ```
/// use qipan_core::{Colour, GameInfo, Setting, Side};
///
/// let info = GameInfo::new("hex", "Hex")
///     .side(Side::First, "Red", Colour::Red)
///     .side(Side::Second, "Blue", Colour::Blue)
///     .setting(Setting::number("size", "Board size", 5..=13, 11));
/// assert_eq!(info.default_options().number("size"), 11);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct GameInfo {
    /// The word for it on the command line and in saved games.
    pub name: &'static str,
    /// Its name for people.
    pub title: Text,
    /// Its two sides.
    pub sides: BySide<SideInfo>,
    /// Its options.
    pub settings: Vec<Setting>,
    /// Its ways of writing moves, if it has several.
    pub notations: Vec<Notation>,
    /// Whether each side has its own edge of the board.
    pub face_to_face: bool,
}

impl GameInfo {
    /// A game of Black against White, with no options. `name` is lower case, without spaces.
    pub fn new(name: &'static str, title: impl Into<Text>) -> GameInfo {
        let black = SideInfo { name: Text::new("Black", "黑方"), colour: Colour::Black };
        let white = SideInfo { name: Text::new("White", "白方"), colour: Colour::White };
        let sides = BySide::new(black, white);
        GameInfo {
            name,
            title: title.into(),
            sides,
            settings: Vec::new(),
            notations: Vec::new(),
            face_to_face: false,
        }
    }

    /// Names and colours a side.
    #[must_use]
    pub fn side(mut self, side: Side, name: impl Into<Text>, colour: Colour) -> GameInfo {
        self.sides[side] = SideInfo { name: name.into(), colour };
        self
    }

    /// Says that the sides sit at opposite edges, so that the board is turned round for a person
    /// who plays the second.
    #[must_use]
    pub fn face_to_face(self) -> GameInfo {
        GameInfo { face_to_face: true, ..self }
    }

    /// Adds an option.
    #[must_use]
    pub fn setting(mut self, setting: Setting) -> GameInfo {
        self.settings.push(setting);
        self
    }

    /// Adds a notation. The first should be the game's plain move text.
    #[must_use]
    pub fn notation(mut self, notation: Notation) -> GameInfo {
        self.notations.push(notation);
        self
    }

    /// Every option at its default.
    pub fn default_options(&self) -> Options {
        let values = self.settings.iter().map(|it| (it.key, it.choices[it.default].value.clone()));
        Options { game: self.name, values: values.collect() }
    }

    /// The options in a text like `gomoku:size=9`, if it is a valid one for this game.
    pub fn options_of(&self, game: &str) -> Option<Options> {
        self.options(&Spec::parse(game).ok().filter(|spec| spec.name() == self.name)?).ok()
    }

    /// The options that `spec` asks for, with defaults for the rest.
    pub fn options(&self, spec: &Spec) -> Result<Options, SpecError> {
        spec.allow(&self.settings.iter().map(|setting| setting.key).collect::<Vec<_>>())?;
        let mut options = self.default_options();
        for (setting, (key, value)) in self.settings.iter().zip(&mut options.values) {
            let read =
                |word: &str| setting.choices.iter().find(|it| it.value.eq_ignore_ascii_case(word));
            if let Some(choice) = spec.value(key, &setting.expected, read)? {
                value.clone_from(&choice.value);
            }
        }
        Ok(options)
    }
}

/// How a side is called and drawn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SideInfo {
    /// "Black", "Red", "X".
    pub name: Text,
    /// The colour of its pieces.
    pub colour: Colour,
}

/// The colour of a side's pieces. Front-ends choose the exact shade.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Colour {
    Black,
    White,
    Red,
    Blue,
    Yellow,
}

/// An option of a game, with every value that it can have.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Setting {
    /// The word for it in `game:key=value`.
    pub key: &'static str,
    /// Its name in a menu.
    pub title: Text,
    /// Its values.
    pub choices: Vec<Choice>,
    /// The index of the usual one.
    pub default: usize,
    /// The values, summed up for a message.
    pub expected: String,
}

impl Setting {
    /// A choice among words, each with its name for people. The first is the default.
    ///
    /// # Panics
    /// If there are no `choices`.
    pub fn choice<T: Into<Text>>(
        key: &'static str,
        title: impl Into<Text>,
        choices: impl IntoIterator<Item = (&'static str, T)>,
    ) -> Setting {
        let choice =
            |(value, title): (&str, T)| Choice { value: value.into(), title: title.into() };
        let choices: Vec<Choice> = choices.into_iter().map(choice).collect();
        assert!(!choices.is_empty(), "the option {key} has no choices");
        let words: Vec<&str> = choices.iter().map(|choice| choice.value.as_str()).collect();
        let expected = format!("one of {}", words.join(", "));
        Setting { key, title: title.into(), choices, default: 0, expected }
    }

    /// A small whole number.
    ///
    /// # Panics
    /// If `default` is not in `range`.
    pub fn number(
        key: &'static str,
        title: impl Into<Text>,
        range: RangeInclusive<u8>,
        default: u8,
    ) -> Setting {
        assert!(range.contains(&default), "the default of the option {key} is out of range");
        let expected = format!("a number from {} to {}", range.start(), range.end());
        let default = usize::from(default - range.start());
        let choices = range.map(|n| Choice { value: n.to_string(), title: n.to_string().into() });
        Setting { key, title: title.into(), choices: choices.collect(), default, expected }
    }
}

/// One value of a [`Setting`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Choice {
    /// As typed.
    pub value: String,
    /// As shown.
    pub title: Text,
}

/// A valid value for each of a game's settings. It displays as a full `game:key=value,…`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options {
    game: &'static str,
    values: Vec<(&'static str, String)>,
}

impl Options {
    /// The value of `key`.
    ///
    /// # Panics
    /// If the game has no such setting.
    pub fn get(&self, key: &str) -> &str {
        let found = self.values.iter().find(|value| value.0 == key);
        &found.unwrap_or_else(|| panic!("{} has no option {key}", self.game)).1
    }

    /// The value of a setting whose values are numbers.
    ///
    /// # Panics
    /// If the game has no such setting.
    pub fn number(&self, key: &str) -> u8 {
        self.get(key).parse().unwrap_or_else(|_| panic!("the option {key} is not a number"))
    }
}

impl fmt::Display for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.game)?;
        for (index, (key, value)) in self.values.iter().enumerate() {
            write!(f, "{}{key}={value}", if index == 0 { ':' } else { ',' })?;
        }
        Ok(())
    }
}

/// A way of writing moves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Notation {
    /// The word for it after `--notation`.
    pub name: &'static str,
    /// Its name for people.
    pub title: Text,
    /// The language whose speakers get it unless they choose another.
    pub language: Option<Language>,
    /// What each side calls the columns, from column 0, if not by their letters.
    pub column_labels: Option<BySide<Vec<char>>>,
}

impl Notation {
    /// A notation that names columns by their letters.
    pub fn new(name: &'static str, title: impl Into<Text>) -> Notation {
        Notation { name, title: title.into(), language: None, column_labels: None }
    }

    /// Makes it the default in `language`.
    #[must_use]
    pub fn usual_in(self, language: Language) -> Notation {
        Notation { language: Some(language), ..self }
    }

    /// Labels each side's edge of the board with one character for each column.
    #[must_use]
    pub fn columns(self, first: &str, second: &str) -> Notation {
        let labels = BySide::new(first.chars().collect(), second.chars().collect());
        Notation { column_labels: Some(labels), ..self }
    }
}
