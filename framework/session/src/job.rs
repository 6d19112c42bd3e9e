//! Thinking, as work that can be sent to another thread or process.

use qipan_core::{Limits, Report, Watch};
use qipan_players::PlayerSpec;
use serde::{Deserialize, Serialize};

use crate::error::GAME_OVER;
use crate::{Error, Registry, Thinker};

/// For this long, levels vary their play.
const OPENING_PLIES: usize = 6;
/// The size of the trace of a watched search.
const WATCHED_MOVES: usize = 600;

/// Tells a session's jobs apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct JobId(pub(crate) u64);

/// A request for a move, with all that is needed to find it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Job {
    /// What to quote in the answer.
    pub id: JobId,
    /// Whether the move is one to play. Otherwise its score and its line matter too.
    pub is_move: bool,
    /// Moves that must not be chosen, by their places among the legal moves.
    pub banned: Vec<usize>,
    /// If it is a search to be watched, the nodes or simulations after which it stops.
    pub steps: Option<u64>,
    /// The moves so far.
    pub moves: Vec<String>,
    /// Who is asked.
    pub seat: Seat,
}

/// One computer player in one game. It keeps what it has learned from one job to the next.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Seat {
    /// The game and its options.
    pub game: String,
    /// The position that it started from, if not the usual one.
    pub position: Option<String>,
    /// The player.
    pub player: PlayerSpec,
    /// The source of its chance.
    pub seed: u64,
}

impl Job {
    /// A job of no session's.
    pub fn new(seat: Seat, moves: Vec<String>) -> Job {
        Job { id: JobId(0), is_move: true, banned: Vec::new(), steps: None, moves, seat }
    }

    /// The position to think about.
    pub fn position(&self, registry: &Registry) -> Result<Box<dyn crate::Position>, Error> {
        registry.replay(
            &self.seat.game,
            self.seat.position.as_deref(),
            self.moves.iter().map(String::as_str),
        )
    }

    /// `limits`, with what this job asks for.
    fn within(&self, limits: &Limits) -> Limits {
        let mut limits = limits.clone();
        limits.banned.extend(&self.banned);
        limits.move_only &= self.is_move;
        limits.is_opening =
            limits.move_only && self.seat.position.is_none() && self.moves.len() < OPENING_PLIES;
        if let Some(steps) = self.steps {
            (limits.nodes, limits.watch) = (Some(steps), Some(Watch::step(WATCHED_MOVES)));
        }
        limits
    }
}

impl Seat {
    /// `player`, in a game that started from `position` or else as usual.
    pub fn new(game: String, position: Option<String>, player: PlayerSpec, seed: u64) -> Seat {
        Seat { game, position, player, seed }
    }
}

/// A game has at most two computer players, counting the one that gives advice.
const SEATS_KEPT: usize = 2;

/// Runs jobs.
pub struct Worker {
    registry: Registry,
    /// The most recently used is last.
    thinkers: Vec<(Seat, Box<dyn Thinker>)>,
}

impl Worker {
    /// A worker for the games of `registry`.
    pub fn new(registry: &Registry) -> Worker {
        Worker { registry: registry.clone(), thinkers: Vec::new() }
    }

    /// Builds the player of `seat` and its memory, so that no job has to wait for that. The two
    /// seats most recently used stay ready.
    pub fn prepare(&mut self, seat: &Seat) -> Result<(), Error> {
        let start = self.registry.start(&seat.game, seat.position.as_deref())?;
        let thinker = self.take_thinker(seat, &*start, true)?;
        self.thinkers.push((seat.clone(), thinker));
        Ok(())
    }

    /// Thinks within `limits` and the player's own.
    pub fn run(
        &mut self,
        job: &Job,
        limits: &Limits,
        progress: &mut dyn FnMut(Report<String>),
    ) -> Result<Report<String>, Error> {
        let position = job.position(&self.registry)?;
        // A search that is watched must repeat exactly, so it starts from nothing and is not kept.
        let may_keep = job.steps.is_none();
        let mut thinker = self.take_thinker(&job.seat, &*position, may_keep)?;
        let report = thinker.think(&*position, &job.within(limits), progress);
        self.thinkers.extend(may_keep.then(|| (job.seat.clone(), thinker)));
        Ok(report.ok_or(GAME_OVER)?)
    }

    /// The thinker of `seat`, built if need be. It leaves room to put that back.
    fn take_thinker(
        &mut self,
        seat: &Seat,
        position: &dyn crate::Position,
        may_reuse: bool,
    ) -> Result<Box<dyn Thinker>, Error> {
        if let Some(place) = self.thinkers.iter().position(|it| may_reuse && it.0 == *seat) {
            return Ok(self.thinkers.remove(place).1);
        }
        self.thinkers.drain(..self.thinkers.len().saturating_sub(SEATS_KEPT - 1));
        Ok(position.thinker(&self.registry.equip(&seat.player)?, seat.seed)?)
    }
}
