//! The verdict on a repeated position: perpetual check and perpetual chase lose, and all else draws.

use qipan_core::{BySide, Outcome, Side, text};

use crate::board::Board;
use crate::piece::{Piece, side_name};
use crate::square::{Move, Squares};

/// The occurrence of a position that ends the game.
pub(crate) const FINAL_OCCURRENCE: usize = 3;
/// Each side needs two moves to return to where it was.
pub(crate) const SHORTEST_CYCLE: usize = 4;

/// What the moves since a position first occurred amount to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cycle {
    /// Neither side is at fault, or both are.
    Blameless,
    /// This side gave check with every move.
    Checks(Side),
    /// This piece was chased by every move of its opponent.
    Chases(Piece),
}

impl Cycle {
    pub(crate) fn offender(self) -> Option<Side> {
        match self {
            Cycle::Blameless => None,
            Cycle::Checks(side) => Some(side),
            Cycle::Chases(quarry) => Some(!quarry.side),
        }
    }

    pub(crate) fn outcome(self) -> Outcome {
        let Some(offender) = self.offender() else {
            return Outcome::draw(text!("repetition"));
        };
        let side = side_name(offender);
        Outcome::win(
            !offender,
            match self {
                Cycle::Chases(quarry) => {
                    let piece = quarry.name();
                    text!("perpetual chase of the {piece} by {side}", piece, side)
                }
                _ => text!("perpetual check by {side}", side),
            },
        )
    }
}

/// A move of the game, with what it overwrote.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Played {
    pub(crate) mv: Move,
    pub(crate) captured: Option<Piece>,
    pub(crate) quiet_plies_before: u32,
    pub(crate) key_before: u64,
}

/// A position, and the moves since the last capture. No position from before that can come back.
#[derive(Clone, Copy)]
pub(crate) struct ReversiblePast<'a> {
    pub(crate) board: &'a Board,
    pub(crate) moves: &'a [Played],
}

impl ReversiblePast<'_> {
    /// The verdict, if the position has now occurred at least `times` times.
    #[inline]
    pub(crate) fn cycle(&self, times: usize) -> Option<Cycle> {
        self.moves_since(times).map(|moves| self.judge(moves))
    }

    /// The moves since the first of the position's last `times` occurrences, this one included.
    #[inline]
    pub(crate) fn moves_since(&self, times: usize) -> Option<&[Played]> {
        let moves = self.moves;
        returns(moves, self.board.key()).nth(times - 2).map(|first| &moves[first..])
    }

    /// Whether an earlier position that could still come back has occurred twice.
    pub(crate) fn has_repeated(&self) -> bool {
        let moves = self.moves;
        (0..moves.len()).any(|ply| returns(&moves[..ply], moves[ply].key_before).next().is_some())
    }

    /// `moves` lead from this position back to it, so they can be played from here.
    #[cold]
    pub(crate) fn judge(&self, moves: &[Played]) -> Cycle {
        let mut board = self.board.clone();
        let mut checks = BySide::new(0, 0);
        for played in moves {
            board.play(played.mv);
            checks[!board.turn()] += usize::from(board.is_in_check(board.turn()));
        }
        if checks != BySide::new(0, 0) {
            return only(|side| checks[side] == moves.len() / 2)
                .map_or(Cycle::Blameless, Cycle::Checks);
        }
        let quarries = BySide::from_fn(|side| self.quarry(moves, side));
        only(|side| quarries[side].is_some())
            .and_then(|side| quarries[side])
            .map_or(Cycle::Blameless, Cycle::Chases)
    }

    /// The most valuable piece that each of the `moves` of `side` newly chased.
    fn quarry(&self, moves: &[Played], side: Side) -> Option<Piece> {
        let (mut board, mut quarries) = (self.board.clone(), self.board.army(!side));
        for &Played { mv, .. } in moves {
            if board.turn() == side {
                let before = board.chased_by(side);
                board.play(mv);
                quarries = quarries & board.chased_by(side) & !before;
            } else {
                board.play(mv);
                if quarries.contains(mv.from) {
                    quarries = quarries.without(mv.from).with(mv.to);
                }
            }
            if quarries == Squares::NONE {
                return None;
            }
        }
        quarries.filter_map(|square| board.piece_at(square)).max_by_key(|piece| piece.kind)
    }
}

/// The places in `moves`, the latest first, that began at the position `key` to which they lead.
#[inline]
fn returns(moves: &[Played], key: u64) -> impl Iterator<Item = usize> {
    let places = (SHORTEST_CYCLE..moves.len() + 1).step_by(2).map(|plies| moves.len() - plies);
    places.filter(move |&place| moves[place].key_before == key)
}

/// The side of which `holds` is true, unless it is true of both.
fn only(holds: impl Fn(Side) -> bool) -> Option<Side> {
    Side::BOTH.into_iter().find(|&side| holds(side) && !holds(!side))
}
