//! The verdict on a repeated position: perpetual check and perpetual chase lose, and all else draws.

use qipan_core::{BySide, Game, MoveList, Outcome, Side, Text, text};

use crate::piece::{Piece, side_name};
use crate::rules::{Played, Xiangqi};
use crate::square::{Move, Squares};

/// The occurrence of a position that ends the game.
pub(crate) const FINAL_OCCURRENCE: usize = 3;
/// Each side needs two moves to return to where it was.
const SHORTEST_CYCLE: usize = 4;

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
            return Outcome::draw(Text::new("repetition", "重复局面"));
        };
        let side = side_name(offender);
        Outcome::win(
            !offender,
            match self {
                Cycle::Chases(quarry) => {
                    let piece = quarry.name();
                    text!("perpetual chase of the {piece} by {side}", "{side}长捉{piece}"; piece, side)
                }
                _ => text!("perpetual check by {side}", "{side}长将"; side),
            },
        )
    }
}

impl Xiangqi {
    /// The verdict, if the position has now occurred at least `times` times.
    #[inline]
    pub(crate) fn cycle(&self, times: usize) -> Option<Cycle> {
        // A capture cannot be undone.
        let reach = self.past.len().min(self.quiet_plies as usize);
        let returns = (SHORTEST_CYCLE..reach + 1).step_by(2).map(|plies| self.past.len() - plies);
        let mut earlier = returns.filter(|&ply| self.past[ply].key_before == self.board.key());
        earlier.nth(times - 2).map(|first| self.judge(&self.past[first..]))
    }

    /// `moves` lead from this position back to it, so they can be played from here.
    #[cold]
    fn judge(&self, moves: &[Played]) -> Cycle {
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

    /// The verdict against the mover that `mv` brings, or lets the opponent bring with one move.
    pub(crate) fn looming_verdict(&self, mv: Move) -> Option<Outcome> {
        if self.past.len().min(self.quiet_plies as usize) + 2
            < SHORTEST_CYCLE * (FINAL_OCCURRENCE - 1)
        {
            return None;
        }
        let against_mover = |game: &Xiangqi| {
            game.cycle(FINAL_OCCURRENCE).filter(|it| it.offender() == Some(self.turn()))
        };
        let mut game = self.clone();
        game.apply(mv);
        let cycle = against_mover(&game).or_else(|| {
            let replies = MoveList::legal(&game);
            replies.iter().find_map(|&reply| {
                game.apply(reply);
                let cycle = against_mover(&game);
                game.undo(reply, ());
                cycle
            })
        });
        cycle.map(Cycle::outcome)
    }
}

/// The side of which `holds` is true, unless it is true of both.
fn only(holds: impl Fn(Side) -> bool) -> Option<Side> {
    Side::BOTH.into_iter().find(|&side| holds(side) && !holds(!side))
}
