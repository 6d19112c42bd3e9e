//! UCI, and its cousin UCCI. Moves are in a game's plain text.

use std::time::Duration;

use qipan_core::{Clock, Limits, Report, Side};

/// Which of the two is spoken.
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
}

/// The words after `go`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Go(Vec<String>);

impl Request {
    /// `None` for a line that is no request, which both protocols say to ignore.
    pub fn read(line: &str) -> Option<Request> {
        let words: Vec<&str> = line.split_whitespace().collect();
        let owned = |words: &[&str]| words.iter().map(|&word| word.to_owned()).collect();
        let split = |words: &[&str], at: &str| {
            let place =
                words.iter().position(|word| word.eq_ignore_ascii_case(at)).unwrap_or(words.len());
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
            ("position", rest) => {
                let (start, moves) = split(rest, "moves");
                let fen = start.strip_prefix("fen ").unwrap_or(&start);
                Request::Position { fen: (fen != "startpos").then(|| fen.into()), moves }
            }
            ("banmoves", moves) => Request::BanMoves(owned(moves)),
            ("go", rest) => Request::Go(Go(owned(rest))),
            // Qipan does not ponder. If asked to all the same, it answers once the guess comes true.
            ("stop" | "ponderhit", _) => Request::Stop,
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
            (Request::Quit, _) => "quit".into(),
        }
    }
}

impl Go {
    /// Asks for a search within `limits`. Only the mover's clock is known, so both sides get it.
    pub fn within(limits: &Limits, dialect: Dialect) -> Go {
        let units =
            |time: Duration| (time.as_millis() / u128::from(dialect.millis_a_unit())).to_string();
        let mut text = match (
            limits.clock.map(|it| (units(it.remaining), units(it.increment))),
            limits.time,
            dialect,
        ) {
            (_, Some(time), Dialect::Uci) => format!("movetime {}", units(time)),
            (_, Some(time), _) => format!("time {} movestogo 1", units(time)),
            (Some((time, more)), _, Dialect::Uci) => {
                format!("wtime {time} btime {time} winc {more} binc {more}")
            }
            (Some((time, more)), ..) => format!("time {time} increment {more}"),
            (None, None, _) => String::new(),
        };
        text.extend(limits.depth.map(|depth| format!(" depth {depth}")));
        text.extend(limits.nodes.map(|nodes| format!(" nodes {nodes}")));
        Go(text.split_whitespace().map(String::from).collect())
    }

    /// The limits for `turn`. An interface may send a time below zero, which counts as none left.
    pub fn limits(&self, dialect: Dialect, turn: Side) -> Limits {
        let number =
            |key: &str| Some(self.after(key).next()?.parse::<i64>().ok()?.max(0).unsigned_abs());
        let time = |uci_key: &str, ucci_key: &str| {
            let in_units =
                number(ucci_key).map(|units| units.saturating_mul(dialect.millis_a_unit()));
            number(uci_key).or(in_units).map(Duration::from_millis)
        };
        let mut limits = Limits::default();
        limits.clock = time(turn.pick("wtime", "btime"), "time").map(|remaining| {
            let mut clock = Clock::new(
                remaining,
                time(turn.pick("winc", "binc"), "increment").unwrap_or_default(),
            );
            clock.moves_to_go = number("movestogo")
                .filter(|&moves| moves > 0)
                .map(|it| it.try_into().unwrap_or(u32::MAX));
            clock
        });
        limits.time = number("movetime").map(Duration::from_millis);
        limits.depth = number("depth").map(|depth| depth.clamp(1, 1000) as u32);
        limits.nodes = number("nodes");
        limits.move_only = limits.clock.is_some() && !self.waits_for_stop();
        limits
    }

    /// Whether the answer must be held back until `stop`.
    pub fn waits_for_stop(&self) -> bool {
        self.0.is_empty() || self.0.iter().any(|word| word == "infinite" || word == "ponder")
    }

    /// The words after `key`, such as the moves after `searchmoves`.
    pub fn after(&self, key: &str) -> impl Iterator<Item = &str> {
        self.0.iter().skip_while(move |word| *word != key).skip(1).map(String::as_str)
    }
}

/// The `info` line for `report`.
pub fn info(report: &Report<String>, dialect: Dialect) -> String {
    let score = match (report.score.plies_to_end(), dialect) {
        (Some(plies), Dialect::Uci) => format!("mate {}", (plies + plies.signum()) / 2),
        (None, Dialect::Uci) => format!("cp {}", report.score.points()),
        _ => report.score.points().to_string(),
    };
    let (millis, line) = (report.elapsed.as_millis(), report.line.join(" "));
    format!(
        "info depth {} score {score} time {millis} nodes {} pv {line}",
        report.depth, report.nodes
    )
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

    fn limits(line: &str, dialect: Dialect, turn: Side) -> Limits {
        let Some(Request::Go(go)) = Request::read(line) else { panic!("{line}") };
        go.limits(dialect, turn)
    }

    #[test]
    fn each_side_reads_its_own_clock() {
        let clock =
            |turn| limits("go wtime 900 btime -5 winc 7", Dialect::Uci, turn).clock.unwrap();
        assert_eq!(
            clock(Side::First),
            Clock::new(Duration::from_millis(900), Duration::from_millis(7))
        );
        assert_eq!(clock(Side::Second), Clock::new(Duration::ZERO, Duration::ZERO));
    }

    #[test]
    fn ucci_counts_seconds_unless_told_otherwise() {
        let line = "go time 60 movestogo 5 opptime 1 oppincrement 2";
        let clock =
            |in_millis| limits(line, Dialect::Ucci { in_millis }, Side::Second).clock.unwrap();
        assert_eq!(
            (clock(false).remaining, clock(false).moves_to_go),
            (Duration::from_secs(60), Some(5))
        );
        assert_eq!(
            (clock(true).remaining, clock(true).increment),
            (Duration::from_millis(60), Duration::ZERO)
        );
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
