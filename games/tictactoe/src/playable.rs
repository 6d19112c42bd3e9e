use qipan_core::{
    Cell, Colour, Figure, GameInfo, Gesture, MarkKind, Options, Piece, Playable, Side, Text, View,
    rows, text,
};

use crate::rules::{Square, TicTacToe};

impl Square {
    fn at(cell: Cell) -> Square {
        Square(cell.row * 3 + cell.column)
    }

    fn cell(self) -> Cell {
        Cell::new(self.0 % 3, self.0 / 3)
    }
}

impl TicTacToe {
    fn owner(&self, cell: Cell) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.marks[side] & Square::at(cell).bit() != 0)
    }
}

impl Playable for TicTacToe {
    fn info() -> GameInfo {
        GameInfo::new("tictactoe", text!("Tic-tac-toe"))
            .side(Side::First, text!("X"), Colour::Red)
            .side(Side::Second, text!("O"), Colour::Blue)
    }

    fn start(_: &Options) -> TicTacToe {
        TicTacToe::default()
    }

    fn view(&self) -> View {
        let mut view = View::cells(3, 3);
        for side in Side::BOTH {
            let piece = match side {
                Side::First => Piece::new(side, Figure::Cross, 'X', text!("cross")),
                Side::Second => Piece::new(side, Figure::Ring, 'O', text!("nought")),
            };
            Square::all_in(self.marks[side])
                .for_each(|square| view.put(square.cell(), piece.clone()));
        }
        for square in Square::all_in(self.completed_line(!self.turn).unwrap_or(0)) {
            view.mark(square.cell(), MarkKind::WinningLine);
        }
        view
    }

    fn gesture(&self, square: Square) -> Gesture {
        Gesture::place(square.cell())
    }

    fn refusal(&self, cells: &[Cell]) -> Option<Text> {
        self.owner(*cells.first()?).map(|_| text!("that square is taken"))
    }

    fn position_text(&self) -> Option<String> {
        Some(rows::write_stones(3, 3, self.turn, |cell| self.owner(cell)))
    }

    fn read_position(_: &Options, text: &str) -> Result<TicTacToe, Text> {
        let (marks, turn) = rows::read_stones(text, 3, 3)?;
        let mut game = TicTacToe { turn, ..TicTacToe::default() };
        for (cell, side) in marks {
            game.marks[side] |= Square::at(cell).bit();
        }
        match game.completed_line(turn) {
            Some(_) => Err(text!("the side to move has already won")),
            None => Ok(game),
        }
    }
}
