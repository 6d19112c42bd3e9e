use qipan_core::{
    Cell, Decoration, GameInfo, Gesture, MarkKind, Options, Piece, Playable, Setting, Side, Text,
    View, rows, text,
};

use crate::point::{MOST_LINES, Point};
use crate::rules::Gomoku;

impl Playable for Gomoku {
    fn info() -> GameInfo {
        GameInfo::new("gomoku", Text::new("Gomoku", "五子棋")).setting(Setting::number(
            "size",
            Text::new("Board size", "棋盘大小"),
            5..=MOST_LINES as u8,
            15,
        ))
    }

    fn start(options: &Options) -> Gomoku {
        Gomoku::set_up(options.number("size").into(), &[], Side::First)
    }

    fn view(&self) -> View {
        let size = self.board.size() as u8;
        let mut view = View::points(size, size);
        view.decorations.extend(star_points(size).into_iter().map(Decoration::Star));
        for (point, side) in self.stones() {
            view.put(point.cell(), Piece::stone(side));
            if self.won && self.board.is_five(point, side) {
                view.mark(point.cell(), MarkKind::WinningLine);
            }
        }
        view
    }

    fn gesture(&self, point: Point) -> Gesture {
        Gesture::place(point.cell())
    }

    fn read_move(&self, text: &str) -> Result<Point, Text> {
        let cell = Cell::from_name(text)
            .ok_or(Text::new("write a point like h8", "落点应写成 h8 的形式"))?;
        let size = self.board.size();
        if usize::from(cell.column.max(cell.row)) >= size {
            return Err(text!("that is off a board of {size} lines", "超出了 {size} 路棋盘"));
        }
        self.refusal(&[cell]).map_or(Ok(cell.into()), Err)
    }

    /// Points may also be run together, as in `h8i9j10`.
    fn split_moves(text: &str) -> Vec<&str> {
        let mut moves = Vec::new();
        for mut word in
            text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty())
        {
            let starts_next =
                |pair: &[u8]| pair[0].is_ascii_digit() && pair[1].is_ascii_alphabetic();
            while let Some(last) = word.as_bytes().windows(2).position(starts_next) {
                moves.push(&word[..=last]);
                word = &word[last + 1..];
            }
            moves.push(word);
        }
        moves
    }

    fn refusal(&self, cells: &[Cell]) -> Option<Text> {
        if self.won {
            return Some(Text::new("the game is over", "对局已经结束"));
        }
        self.board
            .owner((*cells.first()?).into())
            .map(|_| Text::new("that point is taken", "这个点已有棋子"))
    }

    fn position_text(&self) -> Option<String> {
        let size = self.board.size() as u8;
        Some(rows::write_stones(size, size, self.turn, |cell| self.board.owner(cell.into())))
    }

    fn read_position(options: &Options, text: &str) -> Result<Gomoku, Text> {
        let size = options.number("size");
        let (stones, turn) = rows::read_stones(text, size, size)?;
        let stones: Vec<_> = stones.into_iter().map(|(cell, side)| (cell.into(), side)).collect();
        let game = Gomoku::set_up(size.into(), &stones, turn);
        match stones.iter().find(|&&(point, side)| side == turn && game.board.is_five(point, side))
        {
            Some((point, _)) => Err(text!(
                "the side to move already has five in a row, through {point:?}",
                "轮到走棋的一方已在 {point:?} 连成五子"
            )),
            None => Ok(game),
        }
    }
}

impl Gomoku {
    fn stones(&self) -> impl Iterator<Item = (Point, Side)> {
        let points: Vec<Point> = self.board.occupied().iter().collect();
        points.into_iter().filter_map(|point| Some((point, self.board.owner(point)?)))
    }
}

/// The centre, if there is one, and a point near each corner of all but the smallest boards.
fn star_points(size: u8) -> Vec<Cell> {
    let mut stars = Vec::new();
    if size % 2 == 1 {
        stars.push(Cell::new(size / 2, size / 2));
    }
    if size >= 9 {
        let near = if size >= 13 { 3 } else { 2 };
        let far = size - 1 - near;
        stars.extend(
            [(near, near), (near, far), (far, near), (far, far)].map(|(x, y)| Cell::new(x, y)),
        );
    }
    stars
}
