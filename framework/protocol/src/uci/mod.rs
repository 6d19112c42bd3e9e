//! UCI, and its cousin UCCI. Moves are in a game's plain text.

mod go;
mod info;
mod option;

pub use self::go::Go;
pub use self::info::{info, message, read_info};
pub use self::option::{Declared, VARIANT};

/// Which of the two is spoken. It will never have more variants: another protocol gets a module of
/// its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// The Universal Chess Interface.
    Uci,
    /// The Universal Chinese Chess Protocol. Its clock is in seconds unless `usemillisec` is on.
    Ucci {
        /// Whether it is.
        in_millis: bool,
    },
}

impl Dialect {
    /// The word that opens a conversation. With `ok` added, it ends the engine's reply.
    pub fn greeting(self) -> &'static str {
        if self == Dialect::Uci { "uci" } else { "ucci" }
    }

    fn millis_a_unit(self) -> u64 {
        if self == (Dialect::Ucci { in_millis: false }) { 1000 } else { 1 }
    }
}

/// What an interface says to an engine.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "they are the protocols' own words")]
pub enum Request {
    Greet(Dialect),
    IsReady,
    NewGame,
    SetOption { name: String, value: String },
    Position { fen: Option<String>, moves: Vec<String> },
    BanMoves(Vec<String>),
    Go(Go),
    Stop,
    Quit,
    PonderHit,
    Probe,
}

impl Request {
    /// `None` for a line that is no request, which both protocols say to ignore. Unknown words
    /// before a request are passed over, as UCI says.
    pub fn read(line: &str) -> Option<Request> {
        let words: Vec<&str> = line.split_whitespace().collect();
        // What follows these is theirs, whatever it looks like.
        let mut starts = (0..words.len())
            .take_while(|&start| !matches!(words[start], "debug" | "register" | "info"));
        starts.find_map(|start| Request::read_words(&words[start..]))
    }

    fn read_words(words: &[&str]) -> Option<Request> {
        let owned = |words: &[&str]| words.iter().map(|&word| word.to_owned()).collect();
        let is = |word: &str, key: &str| word.eq_ignore_ascii_case(key);
        let split = |words: &[&str], at: &str| {
            let place = words.iter().position(|word| is(word, at)).unwrap_or(words.len());
            (words[..place].join(" "), owned(words.get(place + 1..).unwrap_or(&[])))
        };
        Some(match (words.first()?.to_ascii_lowercase().as_str(), &words[1..]) {
            ("uci", _) => Request::Greet(Dialect::Uci),
            ("ucci", _) => Request::Greet(Dialect::Ucci { in_millis: false }),
            ("isready", _) => Request::IsReady,
            ("ucinewgame", _) | ("setoption", ["newgame"]) => Request::NewGame,
            ("setoption", ["name", rest @ ..]) => {
                let (name, value): (_, Vec<String>) = split(rest, "value");
                Request::SetOption { name, value: value.join(" ") }
            }
            ("setoption", [name, value @ ..]) => {
                Request::SetOption { name: (*name).into(), value: value.join(" ") }
            }
            ("position", [start, ..]) if is(start, "fen") || is(start, "startpos") => {
                return Request::read_words(&words[1..]);
            }
            // The Cyclone dialect leaves out the word `position`.
            ("position" | "fen", rest) => {
                let (fen, moves) = split(rest, "moves");
                Request::Position { fen: (!is(&fen, "startpos")).then_some(fen), moves }
            }
            ("startpos", rest) => {
                let has_key = rest.first().is_some_and(|word| is(word, "moves"));
                Request::Position { fen: None, moves: owned(&rest[usize::from(has_key)..]) }
            }
            ("banmoves", moves) => Request::BanMoves(owned(moves)),
            ("go", rest) => Request::Go(Go(owned(rest))),
            ("stop", _) => Request::Stop,
            ("ponderhit", _) => Request::PonderHit,
            ("probe", _) => Request::Probe,
            ("quit", _) => Request::Quit,
            _ => return None,
        })
    }

    /// The line that says this.
    pub fn write(&self, dialect: Dialect) -> String {
        match (self, dialect) {
            (Request::Greet(dialect), _) => dialect.greeting().into(),
            (Request::IsReady, _) => "isready".into(),
            (Request::NewGame, Dialect::Uci) => "ucinewgame".into(),
            (Request::NewGame, _) => "setoption newgame".into(),
            (Request::SetOption { name, value }, Dialect::Uci) => {
                format!("setoption name {name} value {value}")
            }
            (Request::SetOption { name, value }, _) => format!("setoption {name} {value}"),
            (Request::Position { fen, moves }, _) => {
                let start = fen.as_ref().map_or("startpos".into(), |fen| format!("fen {fen}"));
                format!(
                    "position {start}{}{}",
                    if moves.is_empty() { "" } else { " moves " },
                    moves.join(" ")
                )
            }
            (Request::BanMoves(moves), _) => format!("banmoves {}", moves.join(" ")),
            (Request::Go(Go(words)), _) => format!("go {}", words.join(" ")),
            (Request::Stop, _) => "stop".into(),
            (Request::PonderHit, _) => "ponderhit".into(),
            (Request::Probe, _) => "probe startpos".into(),
            (Request::Quit, _) => "quit".into(),
        }
    }
}

/// The line that ends a search.
pub fn best_move(best: Option<&str>, dialect: Dialect) -> String {
    match (best, dialect) {
        (Some(best), _) => format!("bestmove {best}"),
        (None, Dialect::Uci) => "bestmove (none)".into(),
        (None, _) => "nobestmove".into(),
    }
}

/// If `line` ends a search: the move, or `None` if the engine has none or resigns.
pub fn read_best_move(line: &str) -> Option<Option<&str>> {
    match line.split_whitespace().collect::<Vec<_>>()[..] {
        ["nobestmove", ..]
        | ["bestmove"]
        | ["bestmove", "(none)" | "0000", ..]
        | ["bestmove", .., "resign"] => Some(None),
        ["bestmove", best, ..] => Some(Some(best)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_position_is_read_with_and_without_its_keyword() {
        for (line, fen) in [
            ("position fen 4k4 w moves h2e2", Some("4k4 w")),
            ("fen 4k4 w moves h2e2", Some("4k4 w")),
            ("position 4k4 w moves h2e2", Some("4k4 w")),
            ("startpos moves h2e2", None),
            ("position startpos h2e2", None),
            ("joho \t position  STARTPOS moves h2e2", None),
        ] {
            let (fen, moves) = (fen.map(String::from), vec!["h2e2".into()]);
            assert_eq!(Request::read(line), Some(Request::Position { fen, moves }), "{line}");
        }
        assert_eq!(Request::read("probe startpos moves h2e2"), Some(Request::Probe));
        assert_eq!(Request::read("register name go code 1"), None);
    }

    #[test]
    fn options_are_read_with_and_without_their_keywords() {
        let option = |name: &str, value: &str| {
            Some(Request::SetOption { name: name.into(), value: value.into() })
        };
        assert_eq!(Request::read("setoption name Clear Hash"), option("Clear Hash", ""));
        assert_eq!(Request::read("setoption name Hash value 32"), option("Hash", "32"));
        assert_eq!(Request::read("setoption usemillisec true"), option("usemillisec", "true"));
    }
}
