//! Why a move is illegal, in a player's words.

use qipan_core::{Text, text};

use crate::board::Board;
use crate::geometry::{between, fits, has_shape};
use crate::piece::{Kind, Piece, side_name};
use crate::square::{Move, Square};

impl Board {
    /// The piece on `square`, if the side to move may pick it up.
    pub(crate) fn pick_up(&self, square: Square) -> Result<Piece, Text> {
        let piece = self.piece_at(square);
        let piece =
            piece.ok_or_else(|| text!("there is no piece on {square}", "{square} 上没有棋子"))?;
        if piece.side == self.turn() {
            return Ok(piece);
        }
        let side = side_name(self.turn());
        Err(text!("it is {side}'s move", "现在轮到{side}走棋"; side))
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
                    text!("the {name} cannot cross the river", "{name}不能过河"; name)
                }
                _ => text!("the {name} cannot leave the palace", "{name}不能出九宫"; name),
            })
        } else if self.army(piece.side).contains(mv.to) {
            Err(Text::new("you cannot capture your own piece", "不能吃自己的棋子"))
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
            (Kind::Horse, _) => Text::new("the horse's leg is blocked", "蹩马腿"),
            (Kind::Elephant, _) => Text::new("the elephant's eye is blocked", "塞象眼"),
            (Kind::Cannon, 0) => {
                Text::new("the cannon needs a screen to capture", "炮吃子需要炮架")
            }
            (Kind::Cannon, 1) => {
                Text::new("the cannon jumps only to capture", "炮不吃子时不能越子")
            }
            (Kind::Cannon, _) => Text::new("the cannon jumps only one piece", "炮只能隔一个棋子"),
            _ => Text::new("a piece is in the way", "中间有棋子阻挡"),
        }
    }

    fn danger(&self, checker: Square) -> Text {
        if self.all(Kind::General).contains(checker) {
            Text::new("the generals would face each other", "将帅不能照面")
        } else if self.is_in_check(self.turn()) {
            text!(
                "your general would still be in check, from {checker}",
                "仍被 {checker} 将军，必须应将"
            )
        } else {
            text!(
                "your general would be in check, from {checker}",
                "走后会被 {checker} 将军，不能送将"
            )
        }
    }
}

fn how_it_moves(kind: Kind) -> Text {
    match kind {
        Kind::General => {
            Text::new("the general moves one point along a line", "将帅每次沿直线走一步")
        }
        Kind::Advisor => Text::new("the advisor moves one point diagonally", "士每次沿斜线走一步"),
        Kind::Elephant => Text::new("the elephant moves two points diagonally", "象走田字"),
        Kind::Horse => {
            Text::new("the horse moves one point straight and one diagonally", "马走日字")
        }
        Kind::Chariot => Text::new("the chariot moves along a line", "车走直线"),
        Kind::Cannon => Text::new("the cannon moves along a line", "炮走直线"),
        Kind::Soldier => Text::new(
            "the soldier moves one point forward, or sideways once across the river",
            "兵卒每次向前走一步，过河后才能横走",
        ),
    }
}
