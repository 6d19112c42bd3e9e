use serde::Serialize;

use crate::{BySide, Language, Setting, Side, Text, text};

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
        let black = SideInfo { name: text!("Black"), colour: Colour::Black };
        let white = SideInfo { name: text!("White"), colour: Colour::White };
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
}

/// How a side is called and drawn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SideInfo {
    /// "Black", "Red", "X". Its English is also the tag that names this side's player in a file, so
    /// it must not be reworded once games have been saved.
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
