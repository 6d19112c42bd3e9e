//! Boards written as in FEN: rows from the top, divided by `/`, with a letter for each piece and
//! a number for each run of empty cells.
//!
//! ```
//! use qipan_core::{Cell, rows};
//!
//! let pieces = rows::read("2o/x2", 3, 2).unwrap();
//! assert_eq!(pieces, [(Cell::new(2, 1), 'o'), (Cell::new(0, 0), 'x')]);
//! let letter = |cell| pieces.iter().find(|piece| piece.0 == cell).map(|piece| piece.1);
//! assert_eq!(rows::write(3, 2, letter), "2o/x2");
//! ```

use crate::{Cell, Side, Text, text};

/// Writes a board, asking `letter` what stands on each cell.
pub fn write(columns: u8, rows: u8, letter: impl Fn(Cell) -> Option<char>) -> String {
    let write_row = |row| {
        let cells: Vec<_> = (0..columns).map(|column| letter(Cell::new(column, row))).collect();
        let runs = cells.chunk_by(|left, right| left.is_none() && right.is_none());
        runs.map(|run| run[0].map_or_else(|| run.len().to_string(), String::from)).collect()
    };
    (0..rows).rev().map(write_row).collect::<Vec<String>>().join("/")
}

/// Reads a board of the given size into its pieces. A dot also stands for an empty cell.
pub fn read(board: &str, columns: u8, rows: u8) -> Result<Vec<(Cell, char)>, Text> {
    let found = board.split('/').count();
    if found != usize::from(rows) {
        return Err(text!("the board needs {rows} rows, not {found}", rows, found));
    }
    let mut pieces = Vec::new();
    for (line, row) in board.split('/').zip((0..rows).rev()) {
        let (mut column, mut run) = (0u8, 0u8);
        for letter in line.chars() {
            if let Some(digit) = letter.to_digit(10) {
                run = run.saturating_mul(10).saturating_add(digit as u8);
                continue;
            }
            column = column.saturating_add(std::mem::take(&mut run));
            if letter != '.' && column < columns {
                pieces.push((Cell::new(column, row), letter));
            }
            column = column.saturating_add(1);
        }
        if column.saturating_add(run) != columns {
            return Err(text!("the row \"{line}\" is not {columns} wide", line, columns));
        }
    }
    Ok(pieces)
}

/// Writes a board of two kinds of stone, `x` and `o`, followed by the one to move.
pub fn write_stones(
    columns: u8,
    rows: u8,
    turn: Side,
    owner: impl Fn(Cell) -> Option<Side>,
) -> String {
    let letter = |side: Side| side.pick('x', 'o');
    format!("{} {}", write(columns, rows, |cell| owner(cell).map(letter)), letter(turn))
}

/// Reads what [`write_stones`] writes, into the stones and the side to move.
///
/// Letter case is free, and `b` and `w` may stand for `x` and `o`. Without a side to move, the
/// sides are taken to have placed one stone each in turn.
pub fn read_stones(
    position: &str,
    columns: u8,
    rows: u8,
) -> Result<(Vec<(Cell, Side)>, Side), Text> {
    let side = |word: &str| match word {
        "x" | "X" | "b" | "B" => Ok(Side::First),
        "o" | "O" | "w" | "W" => Ok(Side::Second),
        _ => Err(text!("\"{word}\" is neither x nor o", word)),
    };
    let position = position.trim();
    let (board, turn) = position.split_once(char::is_whitespace).unwrap_or((position, ""));
    let mut stones = Vec::new();
    for (cell, letter) in read(board, columns, rows)? {
        stones.push((cell, side(&letter.to_string())?));
    }
    let lead: i32 = stones.iter().map(|(_, side)| side.pick(1, -1)).sum();
    let turn = match (turn.trim(), lead) {
        ("", 0) => Side::First,
        ("", 1) => Side::Second,
        ("", _) => {
            return Err(text!("the stones do not tell who is to move: add x or o"));
        }
        (word, _) => side(word)?,
    };
    Ok((stones, turn))
}
