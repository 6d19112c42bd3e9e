//! The verdict on a repeated position.

use qipan_core::{BySide, Outcome, Side, Text};

use crate::rules::{Played, Xiangqi};

/// What the moves since a position first occurred amount to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cycle {
    /// Neither side is at fault, or both are.
    Blameless,
    /// This side gave check with every move.
    Checks(Side),
}

impl Cycle {
    pub(crate) fn offender(self) -> Option<Side> {
        match self {
            Cycle::Blameless => None,
            Cycle::Checks(side) => Some(side),
        }
    }

    pub(crate) fn outcome(self) -> Outcome {
        match self {
            Cycle::Blameless => Outcome::draw(Text::new("repetition", "重复局面")),
            Cycle::Checks(side) => Outcome::win(
                !side,
                side.pick(
                    Text::new("perpetual check by Red", "红方长将"),
                    Text::new("perpetual check by Black", "黑方长将"),
                ),
            ),
        }
    }
}

impl Xiangqi {
    /// The verdict, if the position has now occurred at least `times` times.
    #[inline]
    pub(crate) fn cycle(&self, times: usize) -> Option<Cycle> {
        // A capture cannot be undone, and each side needs two moves to return.
        let reach = self.past.len().min(self.quiet_plies as usize);
        let mut returns = (4..=reach).step_by(2).map(|plies| self.past.len() - plies);
        let mut earlier =
            returns.by_ref().filter(|&ply| self.past[ply].key_before == self.board.key());
        earlier.nth(times - 2).map(|first| self.judge(&self.past[first..]))
    }

    #[cold]
    fn judge(&self, moves: &[Played]) -> Cycle {
        // The moves lead from this position back to it, so they can be played from here.
        let mut board = self.board.clone();
        let mut always_checked = BySide::new(true, true);
        for played in moves {
            let side = board.turn();
            board.play(played.mv);
            always_checked[side] &= board.is_in_check(!side);
        }
        let alone =
            Side::BOTH.into_iter().find(|&side| always_checked[side] && !always_checked[!side]);
        alone.map_or(Cycle::Blameless, Cycle::Checks)
    }
}
