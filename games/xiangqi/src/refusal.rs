//! Why a move is illegal, in a player's words. Each notation labels the board in its own way, so a
//! point is named only where the move was written by its points.

use qipan_core::{Text, text};

use crate::board::Board;
use crate::geometry::{between, fits, has_shape};
use crate::piece::{Kind, Piece, side_name};
use crate::square::{Move, Square};

impl Board {
    /// The piece on `square`, if the side to move may pick it up.
    pub(crate) fn pick_up(&self, square: Square) -> Result<Piece, Text> {
        let piece = self.piece_at(square);
        let piece = piece.ok_or_else(|| text!("there is no piece on {square}", square))?;
        if piece.side == self.turn() {
            return Ok(piece);
        }
        let side = side_name(self.turn());
        Err(text!("it is {side}'s move", side))
    }

    /// `mv` if it is legal, or else the first rule that it breaks.
    pub(crate) fn check_move(&self, mv: Move) -> Result<Move, Text> {
        let piece = self.pick_up(mv.from)?;
        if !has_shape(piece, mv.from, mv.to) {
            Err(how_it_moves(piece.kind))
        } else if !fits(piece, mv.from, mv.to) {
            let name = piece.name();
            Err(match piece.kind {
                Kind::Elephant => {
                    text!("the {name} cannot cross the river", name)
                }
                _ => text!("the {name} cannot leave the palace", name),
            })
        } else if self.army(piece.side).contains(mv.to) {
            Err(text!("you cannot capture your own piece"))
        } else if !self.allows(mv) {
            Err(self.obstacle(piece.kind, mv))
        } else if let Some(checker) = self.checker_after(mv, piece.side) {
            Err(self.danger(checker))
        } else {
            Ok(mv)
        }
    }

    fn obstacle(&self, kind: Kind, mv: Move) -> Text {
        let blockers = (between(mv.from, mv.to) & self.occupied()).len();
        match (kind, blockers) {
            (Kind::Horse, _) => text!("the horse's leg is blocked"),
            (Kind::Elephant, _) => text!("the elephant's eye is blocked"),
            (Kind::Cannon, 0) => {
                text!("the cannon needs a screen to capture")
            }
            (Kind::Cannon, 1) => {
                text!("the cannon jumps only to capture")
            }
            (Kind::Cannon, _) => text!("the cannon jumps only one piece"),
            _ => text!("a piece is in the way"),
        }
    }

    fn danger(&self, checker: Square) -> Text {
        let Some(name) =
            self.piece_at(checker).filter(|it| it.kind != Kind::General).map(Piece::name)
        else {
            return text!("the generals would face each other");
        };
        match self.is_in_check(self.turn()) {
            true => text!("your general would still be in check, from the {name}", name),
            false => text!("your general would be in check, from the {name}", name),
        }
    }
}

fn how_it_moves(kind: Kind) -> Text {
    match kind {
        Kind::General => {
            text!("the general moves one point along a line")
        }
        Kind::Advisor => text!("the advisor moves one point diagonally"),
        Kind::Elephant => text!("the elephant moves two points diagonally"),
        Kind::Horse => {
            text!("the horse moves one point straight and one diagonally")
        }
        Kind::Chariot => text!("the chariot moves along a line"),
        Kind::Cannon => text!("the cannon moves along a line"),
        Kind::Soldier => {
            text!("the soldier moves one point forward, or sideways once across the river")
        }
    }
}
