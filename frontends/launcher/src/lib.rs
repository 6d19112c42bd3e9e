//! A board-game framework. Write the rules once, and get strong opponents, every front-end, saved
//! games and tests.

mod cli;
mod commands;
mod launcher;

pub use launcher::Launcher;
pub use qipan_alphabeta as alphabeta;
pub use qipan_core::{
    BySide, Cell, Clock, Colour, Coverage, Decoration, Figure, Game, GameInfo, Gesture,
    HISTORY_SLOTS, Language, Limits, MarkKind, MoveList, Notation, Options, Outcome, Piece,
    Playable, Report, Rng, Score, Setting, Side, Tactics, Text, Tuning, Verdict, View, perft, rows,
    scramble, text,
};
pub use qipan_mcts as mcts;
pub use qipan_players as players;
pub use qipan_record as record;
pub use qipan_testkit as testkit;
