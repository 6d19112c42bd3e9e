//! UGI, the Universal Game Interface: UCI with the chess taken out.
//!
//! Only its own words are here. It shares every other request, `option`, `info` and `bestmove` with
//! [`uci`], where they are those of [`Dialect::Uci`].
//!
//! ```
//! use qipan_core::Side;
//! use qipan_protocol::ugi::Request;
//! use qipan_protocol::uci::{self, Dialect};
//!
//! let line = "go p1time 9000 p2time 4000 p1inc 0 p2inc 50";
//! let request = Request::read(line).unwrap();
//! assert_eq!(request.to_string(), line);
//! let Request::Shared(uci::Request::Go(go)) = request else { panic!() };
//! let clock = go.limits(Dialect::Uci, Side::Second).clock.unwrap();
//! assert_eq!((clock.remaining.as_millis(), clock.increment.as_millis()), (4000, 50));
//! ```

use std::fmt;

use qipan_core::{Outcome, Side};

use crate::uci::{self, Dialect};

/// The word that opens a conversation. With `ok` added, it ends the engine's reply.
pub const GREETING: &str = "ugi";
/// The option that names the game, after UCI's [`VARIANT`](uci::VARIANT). UGI itself has none.
pub const VARIANT: &str = "UGI_Variant";
/// An engine that declares this option gets every legal move with each `go`, after `searchmoves`, and
/// so need not know the rules. It is Qipan's addition.
pub const LEGAL_MOVES: &str = "UGI_LegalMoves";
/// The words for the clocks: UGI's, and UCI's.
const CLOCKS: [(&str, &str); 4] =
    [("p1time", "wtime"), ("p2time", "btime"), ("p1inc", "winc"), ("p2inc", "binc")];

/// What an interface says to an engine. It displays as that line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Request {
    /// `ugi`.
    Greet,
    /// `query`, with its question. See [`response`].
    Query(String),
    /// One that UCI has too, if by another name.
    Shared(uci::Request),
}

impl Request {
    /// `None` for a line that is no request, which is to be ignored. UCI's own words are read too.
    pub fn read(line: &str) -> Option<Request> {
        let mut words = line.split_whitespace().map(str::to_ascii_lowercase);
        Some(match words.next()?.as_str() {
            GREETING => Request::Greet,
            "uginewgame" => Request::Shared(uci::Request::NewGame),
            "query" => Request::Query(words.next().unwrap_or_default()),
            _ => Request::Shared(match uci::Request::read(line)? {
                uci::Request::Go(go) => uci::Request::Go(go.renamed(&CLOCKS)),
                other => other,
            }),
        })
    }
}

impl fmt::Display for Request {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Request::Greet => f.write_str(GREETING),
            Request::Query(question) => write!(f, "query {question}"),
            Request::Shared(uci::Request::NewGame) => f.write_str("uginewgame"),
            Request::Shared(uci::Request::Go(go)) => {
                let go = go.renamed(&CLOCKS.map(|(ours, theirs)| (theirs, ours)));
                f.write_str(&uci::Request::Go(go).write(Dialect::Uci))
            }
            Request::Shared(request) => f.write_str(&request.write(Dialect::Uci)),
        }
    }
}

/// The line that answers `question` about a position with this side to move and this outcome.
///
/// The asker waits for it, so it is `response unknown` if there is no position or no such question.
pub fn response(question: &str, state: Option<(Side, Option<Outcome>)>) -> String {
    let answer = match (question, state) {
        ("p1turn", Some((turn, _))) => turn.pick("true", "false"),
        ("gameover", Some((_, Some(_)))) => "true",
        ("gameover", Some((_, None))) => "false",
        ("result", Some((_, Some(end)))) => {
            end.winner.map_or("draw", |it| it.pick("p1win", "p2win"))
        }
        ("result", Some((_, None))) => "none",
        _ => "unknown",
    };
    format!("response {answer}")
}
