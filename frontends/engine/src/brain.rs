//! The player behind a protocol, kept from move to move.

use qipan_core::{Limits, Report};
use qipan_players::PlayerSpec;
use qipan_session::{Position, Thinker};

pub(crate) const USUAL_HASH_MIB: u64 = 16;
pub(crate) const MOST_HASH_MIB: u64 = qipan_players::MOST_MEMORY_MIB as u64;
pub(crate) const MOST_THREADS: u64 = qipan_players::MOST_THREADS as u64;

pub(crate) struct Brain {
    chosen: Option<PlayerSpec>,
    seed: u64,
    pub(crate) threads: u64,
    pub(crate) hash_mib: u64,
    /// The thinker, with the game and the player that it was made for.
    thinker: Option<((String, PlayerSpec), Box<dyn Thinker>)>,
}

impl Brain {
    pub(crate) fn new(chosen: Option<PlayerSpec>, seed: u64) -> Brain {
        Brain { chosen, seed, threads: 1, hash_mib: USUAL_HASH_MIB, thinker: None }
    }

    pub(crate) fn forget(&mut self) {
        self.thinker = None;
    }

    /// Sets up memory now, so that the first move does not pay for it.
    pub(crate) fn get_ready(&mut self, position: &dyn Position) {
        if self.thinker.as_ref().is_none_or(|(made_for, _)| *made_for != self.wanted(position)) {
            self.think(position, &Limits::default().nodes(100), &mut |_| {});
        }
    }

    pub(crate) fn think(
        &mut self,
        position: &dyn Position,
        limits: &Limits,
        progress: &mut dyn FnMut(Report<String>),
    ) -> Option<Report<String>> {
        let wanted = self.wanted(position);
        self.thinker.take_if(|(made_for, _)| *made_for != wanted);
        if self.thinker.is_none() {
            self.thinker =
                position.thinker(&wanted.1, self.seed).ok().map(|thinker| (wanted, thinker));
        }
        self.thinker.as_mut()?.1.think(position, limits, progress)
    }

    fn wanted(&self, position: &dyn Position) -> (String, PlayerSpec) {
        let (threads, hash) =
            (self.threads.clamp(1, MOST_THREADS), self.hash_mib.clamp(1, MOST_HASH_MIB));
        let usual = || {
            format!("alphabeta:threads={threads},hash={hash}").parse().expect("both are in range")
        };
        (position.spec(), self.chosen.clone().unwrap_or_else(usual))
    }
}
