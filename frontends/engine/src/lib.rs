//! Qipan as an engine for other people's programs. The first request that it knows decides whether
//! it speaks UGI, UCI, UCCI or Gomocup.
//!
//! ```
//! use qipan_engine::Engine;
//! use qipan_session::Registry;
//! use qipan_xiangqi::Xiangqi;
//!
//! let mut said = Vec::new();
//! let engine = Engine::new(&Registry::default().with::<Xiangqi>(), "xiangqi", 1);
//! engine.serve("ucci\nposition startpos moves h2e2\ngo depth 1\nquit\n".as_bytes(), &mut said)?;
//! assert!(String::from_utf8_lossy(&said).contains("\nbestmove "));
//! # Ok::<(), std::io::Error>(())
//! ```

mod background;
mod gomocup;
mod player;
mod shared;
mod uci;
mod variant;

use std::io::{self, BufRead, Write};
use std::sync::Mutex;

use qipan_players::PlayerSpec;
use qipan_protocol::gomocup::Unreadable;
use qipan_protocol::ugi;
use qipan_session::Registry;

use crate::player::EnginePlayer;
use crate::shared::Shared;
use crate::variant::Variant;

const NAME: &str = "Qipan";
const VERSION: &str = env!("CARGO_PKG_VERSION");
const AUTHOR: &str = "the Qipan developers";

/// What to play, and with what.
#[non_exhaustive]
pub struct Engine {
    /// The game for UCI and UCCI.
    pub uci_game: String,
    /// The game for Gomocup, which must have the options `size` and `rule`.
    pub gomocup_game: String,
    /// Who plays. `None` is the game's [usual search](qipan_session::Position::usual_search), with
    /// the threads and memory that the interface asks for.
    pub player: Option<PlayerSpec>,
    /// The game for UGI.
    pub ugi_game: String,
    /// Whether a UGI or UCI interface may choose another game of the registry.
    pub offers_every_game: bool,
    registry: Registry,
    seed: u64,
}

impl Engine {
    /// An engine that plays `game` under any protocol.
    pub fn new(registry: &Registry, game: &str, seed: u64) -> Engine {
        Engine {
            uci_game: game.into(),
            gomocup_game: game.into(),
            player: None,
            ugi_game: game.into(),
            offers_every_game: false,
            registry: registry.clone(),
            seed,
        }
    }

    /// Answers `input` until it ends or says to quit.
    pub fn serve(self, input: impl BufRead, mut output: impl Write + Send) -> io::Result<()> {
        let mut lines = qipan_protocol::lines(input)
            .filter(|line| !matches!(line, Ok(Ok(line)) if line.is_empty()));
        let mut heard = Vec::new();
        let (game, is_gomocup) = loop {
            let Some(line) = lines.next().transpose()? else { return Ok(()) };
            let Ok(text) = &line else {
                // What it was meant to say is for the protocol to make up for.
                heard = vec![Ok(line)];
                continue;
            };
            let is_gomocup =
                qipan_protocol::gomocup::Request::read(text) != Err(Unreadable::Unknown);
            let game = match ugi::Request::read(text) {
                _ if is_gomocup => Some(&self.gomocup_game),
                Some(ugi::Request::Shared(_)) => Some(&self.uci_game),
                request => request.and(Some(&self.ugi_game)),
            };
            if let Some(game) = game {
                heard.push(Ok(line));
                break (game, is_gomocup);
            }
            // A Gomocup manager would wait for this, and a UCI interface passes over it.
            if self.plays_gomocup() {
                write!(output, "{}{}", Unreadable::Unknown, gomocup::LINE_END)?;
                output.flush()?;
            }
        };
        let shared = Shared {
            registry: &self.registry,
            game,
            player: Mutex::new(EnginePlayer::new(self.player, self.seed)),
            output: Mutex::new(&mut output),
            line_end: if is_gomocup { gomocup::LINE_END } else { "\n" },
        };
        let lines = heard.into_iter().chain(lines);
        if is_gomocup {
            return gomocup::serve(&shared, lines);
        }
        uci::serve(&shared, Variant::new(&self.registry, game, self.offers_every_game), lines)
    }

    fn plays_gomocup(&self) -> bool {
        self.registry.start(&self.gomocup_game, None).is_ok_and(|it| it.spec().contains("size="))
    }
}
