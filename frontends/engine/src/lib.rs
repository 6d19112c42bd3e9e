//! Qipan as an engine for other people's programs. The first line that it hears decides whether it
//! speaks UCI, UCCI or Gomocup.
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

mod brain;
mod gomocup;
mod uci;

use std::io::{self, BufRead, Write};

use qipan_players::PlayerSpec;
use qipan_session::Registry;

use crate::brain::Brain;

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
    /// Who plays. `None` is alpha-beta, with the threads and memory that the interface asks for.
    pub player: Option<PlayerSpec>,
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
            registry: registry.clone(),
            seed,
        }
    }

    /// Answers `input` until it ends or says to quit.
    pub fn serve(self, input: impl BufRead, output: impl Write + Send) -> io::Result<()> {
        let mut lines = qipan_protocol::lines(input)
            .filter(|line| !matches!(line, Ok(Ok(line)) if line.is_empty()))
            .peekable();
        let is_uci = matches!(lines.peek(), Some(Ok(Ok(line))) if qipan_protocol::uci::Request::read(line).is_some());
        let brain = Brain::new(self.player, self.seed);
        match is_uci {
            true => uci::serve(&self.registry, &self.uci_game, brain, lines, output),
            false => gomocup::serve(&self.registry, &self.gomocup_game, brain, lines, output),
        }
    }
}
