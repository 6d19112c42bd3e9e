//! Which pieces a side is chasing, in the sense of the rule against perpetual chase.

use qipan_core::Side;

use crate::board::Board;
use crate::piece::Kind;
use crate::square::{Move, Square, Squares};

impl Board {
    /// The enemy pieces that `side` threatens in a way that counts as a chase, whoever is to move.
    pub(crate) fn chased_by(&self, side: Side) -> Squares {
        let is_chased = |&to: &Square| {
            self.captors(to, side).any(|from| self.is_chase(Move { from, to }, side))
        };
        self.army(!side).filter(is_chased).fold(Squares::NONE, Squares::with)
    }

    /// The pieces of `side` that could legally capture on `to`.
    fn captors(&self, to: Square, side: Side) -> impl Iterator<Item = Square> {
        self.aimed_at(to, side).filter(move |&from| {
            self.has_way(from, to, self.occupied())
                && self.checker_after(Move { from, to }, side).is_none()
        })
    }

    fn is_chase(&self, capture: Move, side: Side) -> bool {
        let (hunter, Some(quarry)) = (self.mover(capture).kind, self.piece_at(capture.to)) else {
            return false;
        };
        match (hunter, quarry.kind) {
            (Kind::General | Kind::Soldier, _) | (_, Kind::General) => false,
            (_, Kind::Soldier) if !capture.to.is_across_river(!side) => false,
            // The lesser piece gains by the capture even if it is taken in return.
            (Kind::Horse | Kind::Cannon, Kind::Chariot) => true,
            (Kind::Advisor | Kind::Elephant, Kind::Chariot | Kind::Horse | Kind::Cannon) => true,
            // An offer to exchange, which the other piece is free to take up first.
            _ if hunter == quarry.kind
                && self.captors(capture.from, !side).any(|it| it == capture.to) =>
            {
                false
            }
            _ => {
                let mut after = self.clone();
                after.play(capture);
                after.captors(capture.to, !side).next().is_none()
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fen::Fen;

    #[test]
    fn what_counts_as_chased() {
        for (clause, board, expected) in [
            ("a soldier at home", "4k4/9/9/9/p8/9/R8/9/9/3K5", ""),
            ("a soldier across the river", "4k4/9/9/9/9/p8/R8/9/9/3K5", "a4"),
            ("a protected chariot, by a horse", "4k4/9/9/r7r/9/1N7/9/9/9/3K5", "a6"),
            ("a protected chariot, by a cannon", "4k4/9/9/r7r/9/P8/9/C8/9/3K5", "a6"),
            ("a cannon without its screen", "4k4/9/9/r7r/9/9/9/C8/9/3K5", ""),
            ("a protected horse, by a cannon", "4k4/9/9/n7r/9/P8/9/C8/9/3K5", ""),
            ("a protected horse, by an elephant", "4k4/9/9/9/9/9/9/n7r/9/2BK5", "a2"),
            ("a protected cannon, by an advisor", "4k4/9/9/9/9/9/9/5c2r/4A4/3K5", "f2"),
            ("a protected soldier, by an advisor", "4k4/9/9/9/9/9/9/5p2r/4A4/3K5", ""),
            ("a horse that can capture first", "4k4/9/9/n8/9/1N7/9/9/9/3K5", ""),
            ("a horse whose leg is blocked", "4k4/9/9/n8/p8/1N7/9/9/9/3K5", "a6"),
            ("a chariot that can capture first", "4k4/9/9/R3r4/9/9/9/9/9/3K5", ""),
            ("a chariot that is pinned", "4k4/9/4n4/R3r4/9/9/9/4C4/9/3K5", "e6"),
        ] {
            let board = Fen::read(&format!("{board} b")).unwrap().board;
            let chased: Vec<String> =
                board.chased_by(Side::First).map(|square| square.to_string()).collect();
            assert_eq!(chased.join(" "), expected, "{clause}");
        }
    }
}
