//! A broken promise as an author reads it.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

use qipan_core::Playable;

use crate::examine::Examiner;
use crate::promise::{Broken, Promise};

/// Of a game that does not end, only so many moves are shown.
const MOST_MOVES_SHOWN: usize = 60;

/// A broken promise, with what is needed to see it again.
#[derive(Clone)]
#[non_exhaustive]
pub struct Failure {
    /// What should have held.
    pub promise: Promise,
    /// What was found.
    pub detail: String,
    /// The seed of the game that showed it, or 0 if no one game did.
    pub seed: u64,
    /// Moves from the start that show it. If one game did, as many are left out as could be.
    pub moves: Vec<String>,
    /// The board after those moves, or the last one that can be drawn.
    pub board: String,
    /// Whether the game may mean it, so that only a [strict](crate::Check::strict) check fails.
    pub is_doubt: bool,
    may_be_meant: bool,
    has_seed: bool,
    /// The line below the board.
    caption: String,
}

/// A broken promise, and the moves to the position that shows it.
pub(crate) struct Finding<M> {
    pub(crate) broken: Broken,
    pub(crate) moves: Vec<M>,
    pub(crate) seed: Option<u64>,
}

impl<M> Finding<M> {
    pub(crate) fn new(broken: Broken, moves: Vec<M>) -> Self {
        Finding { broken, moves, seed: None }
    }
}

/// Turns a panic in `work` into a broken promise.
pub(crate) fn guarded<T>(work: impl FnOnce() -> Result<T, Broken>) -> Result<T, Broken> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let message = panic
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(panic.downcast_ref::<&str>().copied());
        Err(Broken::new(Promise::NoPanic, message.unwrap_or("a panic").into()))
    })
}

/// The result, or the side to move.
pub(crate) fn status<G: Playable>(game: &G) -> String {
    let name = |side| G::info().sides[side].name.clone();
    match game.outcome().map(|outcome| (outcome.winner, outcome.reason)) {
        Some((Some(winner), reason)) => format!("{} wins: {reason}", name(winner)),
        Some((None, reason)) => format!("Draw: {reason}"),
        None => format!("{} to move", name(game.turn())),
    }
}

pub(crate) fn move_list(moves: &[String]) -> String {
    if moves.is_empty() { "(none)".into() } else { moves.join(" ") }
}

pub(crate) fn describe<G: Playable>(examiner: &Examiner<G>, found: Finding<G::Move>) -> Failure {
    let (mut moves, mut positions) = (Vec::new(), Vec::new());
    // The moves may end in the panic that is being reported.
    let _ = guarded(|| {
        let mut game = examiner.start();
        positions.push(game.clone());
        for &mv in &found.moves {
            moves.push(game.move_text(mv));
            game.apply(mv);
            positions.push(game.clone());
        }
        Ok(())
    });
    let drawn = positions.iter().enumerate().rev().find_map(|(ply, game)| {
        let board = guarded(|| Ok(game.view().to_string())).ok()?;
        let caption = match moves.get(ply) {
            Some(next) => format!("(the board before {next}, move {} of these)", ply + 1),
            None => guarded(|| Ok(status(game))).unwrap_or_default(),
        };
        Some((board, caption))
    });
    let (board, caption) = drawn.unwrap_or(("(the board cannot be drawn)".into(), String::new()));
    let (Broken { promise, detail, is_doubt, may_be_meant }, seed) =
        (found.broken, found.seed.unwrap_or(0));
    let has_seed = found.seed.is_some();
    Failure { promise, detail, seed, moves, board, is_doubt, may_be_meant, has_seed, caption }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Failure { promise, detail, seed, moves, board, caption, .. } = self;
        let heading = if self.is_doubt { "a doubt" } else { "broken promise" };
        writeln!(f, "{heading}: {promise}\n{detail}")?;
        if self.has_seed {
            writeln!(f, "seed: {seed}")?;
        }
        match moves.len() {
            length if length > MOST_MOVES_SHOWN && *promise == Promise::GamesEnd => {
                writeln!(f, "moves: {} ... ({length} in all)", moves[..MOST_MOVES_SHOWN].join(" "))?
            }
            _ => writeln!(f, "moves: {}", move_list(moves))?,
        }
        write!(f, "{board}\n{caption}")?;
        match promise {
            _ if !self.may_be_meant => Ok(()),
            Promise::WinnerIsRight => {
                write!(f, "\nIf that is the winner, state it with `Check::wins` and these moves.")
            }
            _ => write!(f, "\nIf that is meant, say so with `Check::allow(Promise::{promise:?})`."),
        }
    }
}

/// The same as `Display`, so that `unwrap` and `?` in a test print something readable.
impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Failure {}
