use qipan_core::{
    Cell, Colour, Decoration, Figure, Game, GameInfo, Gesture, MarkKind, Options, Playable,
    Setting, Side, Text, View,
};

use crate::fen::START;
use crate::notation;
use crate::piece::side_name;
use crate::rules::Xiangqi;
use crate::square::{FILES, Move, RANKS};

impl Playable for Xiangqi {
    fn info() -> GameInfo {
        let limit = Text::new("Plies to a draw", "自然限着步数");
        GameInfo::new("xiangqi", Text::new("Xiangqi", "象棋"))
            .side(Side::First, side_name(Side::First), Colour::Red)
            .side(Side::Second, side_name(Side::Second), Colour::Black)
            .face_to_face()
            .setting(Setting::choice(
                "limit",
                limit,
                ["120", "100", "80", "60"].map(|plies| (plies, plies)),
            ))
    }

    fn start(options: &Options) -> Xiangqi {
        Xiangqi::read_position(options, START).expect("the start position is valid")
    }

    fn view(&self) -> View {
        let mut view = empty_board();
        for square in self.board.occupied() {
            let Some(piece) = self.board.piece_at(square) else { continue };
            let figure = Figure::Token(piece.character());
            view.put(
                square.cell(),
                qipan_core::Piece::new(piece.side, figure, piece.letter(), piece.name()),
            );
        }
        if self.is_in_check() {
            view.mark(self.board.general(self.turn()).cell(), MarkKind::Check);
        }
        view
    }

    fn gesture(&self, mv: Move) -> Gesture {
        Gesture::shift(mv.from.cell(), mv.to.cell())
    }

    fn move_text(&self, mv: Move) -> String {
        mv.to_string()
    }

    fn read_move(&self, text: &str) -> Result<Move, Text> {
        notation::read(&self.board, text)
    }

    fn refusal(&self, cells: &[Cell]) -> Option<Text> {
        match *cells {
            [from] => self.board.pick_up(from.into()).err(),
            [from, to] => self.board.check_move(Move { from: from.into(), to: to.into() }).err(),
            _ => None,
        }
    }

    fn position_text(&self) -> Option<String> {
        Some(self.fen())
    }

    fn read_position(options: &Options, text: &str) -> Result<Xiangqi, Text> {
        Xiangqi::from_fen(text, options.number("limit"))
    }
}

fn empty_board() -> View {
    let mut view = View::points(FILES, RANKS);
    view.first_row_number = 0;
    view.decorations
        .push(Decoration::River { above_row: 4, words: ["楚 河".into(), "汉 界".into()] });
    for (back, front) in [(0, 2), (9, 7)] {
        view.decorations.push(Decoration::Diagonal(Cell::new(3, back), Cell::new(5, front)));
        view.decorations.push(Decoration::Diagonal(Cell::new(5, back), Cell::new(3, front)));
    }
    view
}
