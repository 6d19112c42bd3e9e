//! Static exchange evaluation (SEE): what a move wins or loses once both sides have finished
//! capturing on its square.

use qipan_core::Side;

use crate::board::Board;
use crate::piece::Kind;
use crate::square::{Move, Square, Squares};

/// A rough value. A soldier that has just crossed the river is worth about 100. The general's is
/// more than all others together, so that it recaptures only where it is safe.
pub(crate) fn piece_value(kind: Kind) -> i32 {
    [50, 95, 95, 290, 310, 650, 10_000][kind.index()]
}

impl Board {
    /// The material that the side to move gains by `mv`. Pins are ignored.
    pub(crate) fn see(&self, mv: Move) -> i32 {
        let taken = self.piece_at(mv.to).map_or(0, |piece| piece_value(piece.kind));
        let (occupied, enemies) =
            (self.occupied().without(mv.from), self.aimed_at(mv.to, !self.turn()));
        // Most moves go where nothing can take them.
        let mut takers = enemies.filter(|&from| self.has_way(from, mv.to, occupied));
        if takers.next().is_none() {
            return taken;
        }
        let aimed = enemies | self.aimed_at(mv.to, self.turn());
        taken - self.recapture(mv.to, self.mover(mv).kind, !self.turn(), aimed, occupied)
    }

    /// What `side` gains by taking the `victim` on `target` with its least valuable attacker, or 0
    /// if it does better not to. Ways are tested afresh each time, since every capture can open a
    /// line (an X-ray) or take away a cannon's screen.
    fn recapture(
        &self,
        target: Square,
        victim: Kind,
        side: Side,
        aimed: Squares,
        occupied: Squares,
    ) -> i32 {
        let own = aimed & occupied & self.army(side);
        if own.is_empty() {
            return 0;
        }
        for kind in Kind::ALL {
            if let Some(from) =
                (own & self.all(kind)).find(|&from| self.has_way(from, target, occupied))
            {
                let reply = self.recapture(target, kind, !side, aimed, occupied.without(from));
                return (piece_value(victim) - reply).max(0);
            }
        }
        0
    }
}
