use qipan_core::BySide;
use qipan_players::PlayerSpec;
use qipan_record::Record;
use serde::{Deserialize, Serialize};

/// A game about to start.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Setup {
    /// The game and its options, as in `gomoku:size=9`.
    pub game: String,
    /// The position to start from, if not the usual one.
    pub position: Option<String>,
    /// Who holds each side.
    pub players: BySide<PlayerSpec>,
    /// Whether [`Command::New`](crate::Command::New), and each restart after it, swaps the players
    /// half of the time.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub draws_lots: bool,
}

impl Setup {
    /// A person, moving first, against the computer.
    pub fn new(game: impl Into<String>) -> Setup {
        Setup {
            game: game.into(),
            position: None,
            players: BySide::new(PlayerSpec::human(), PlayerSpec::normal()),
            draws_lots: false,
        }
    }

    /// The record of this game before its first move.
    pub fn record(&self) -> Record {
        let mut record = Record::new(&self.game);
        record.position.clone_from(&self.position);
        record.players = Some(BySide::from_fn(|side| self.players[side].to_string()));
        record
    }
}
