use std::hash::{Hash, Hasher};
use std::ops::{Index, IndexMut};

use crate::{Cell, Direction, Piece, Side, Text, View, rows, text};

/// What stands on each cell of a board, for the rules to work with. It has room for `ROOM` cells,
/// and is cheap to copy.
///
/// It holds any board whose cells have a column and a row, hexagons and graphs too.
///
/// ```
/// use qipan_core::{Cell, Direction, Grid, Side};
///
/// let mut board: Grid<Side, 9> = Grid::new(3, 3);
/// let (a1, b2) = (Cell::new(0, 0), Cell::new(1, 1));
/// board[b2] = Some(Side::First);
/// assert_eq!(board.step(b2, Direction::DOWN_LEFT), Some(a1));
/// assert_eq!(board.step(a1, Direction::LEFT), None);
/// assert_eq!(board.write(|side| side.pick('x', 'o')), "3/1x1/3");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid<T, const ROOM: usize = 64> {
    columns: u8,
    rows: u8,
    /// Row by row from the bottom.
    cells: [Option<T>; ROOM],
}

impl<T: Copy + PartialEq, const ROOM: usize> Grid<T, ROOM> {
    /// An empty board.
    ///
    /// # Panics
    /// If it has more cells than there is room for.
    pub fn new(columns: u8, rows: u8) -> Self {
        let count = usize::from(columns) * usize::from(rows);
        assert!(count <= ROOM, "{columns} by {rows} cells need a Grid<_, {count}>");
        Grid { columns, rows, cells: [None; ROOM] }
    }

    /// A board with what `piece` gives for each cell. It panics as [`Grid::new`] does.
    pub fn from_fn(columns: u8, rows: u8, piece: impl Fn(Cell) -> Option<T>) -> Self {
        let mut grid = Grid::new(columns, rows);
        grid.cells().for_each(|cell| grid[cell] = piece(cell));
        grid
    }

    /// The width.
    #[inline]
    pub fn columns(&self) -> u8 {
        self.columns
    }

    /// The height.
    #[inline]
    pub fn rows(&self) -> u8 {
        self.rows
    }

    /// Every cell, row by row from the bottom left.
    #[inline]
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<T, ROOM> {
        let (columns, count) = (self.columns, self.used().len());
        let mut next = Cell::new(0, 0);
        (0..count).map(move |_| {
            let wraps = next.column + 1 == columns;
            let after = if wraps {
                Cell::new(0, next.row + 1)
            } else {
                Cell { column: next.column + 1, ..next }
            };
            std::mem::replace(&mut next, after)
        })
    }

    /// Every piece, with its cell.
    #[inline]
    pub fn pieces(&self) -> impl Iterator<Item = (Cell, T)> {
        self.scan(Option::is_some).filter_map(|(cell, piece)| Some((cell, piece?)))
    }

    /// The cells on which `piece` stands.
    #[inline]
    pub fn cells_of(&self, piece: T) -> impl Iterator<Item = Cell> {
        self.scan(move |it| *it == Some(piece)).map(|it| it.0)
    }

    /// The cells on which nothing stands.
    #[inline]
    pub fn empty_cells(&self) -> impl Iterator<Item = Cell> {
        self.scan(Option::is_none).map(|it| it.0)
    }

    /// The cells whose contents are `wanted`. Which those are cannot be predicted, so they are first
    /// noted as bits, without a branch.
    #[inline]
    fn scan(&self, wanted: impl Fn(&Option<T>) -> bool) -> impl Iterator<Item = (Cell, Option<T>)> {
        let (used, columns) = (self.used(), usize::from(self.columns));
        // Multiplying by this divides by the columns, exactly for any place on a board.
        let reciprocal = u64::from(u32::MAX / u32::from(self.columns.max(1))) + 1;
        let (mut first, mut next, mut bits) = (0, 0, 0_u64);
        std::iter::from_fn(move || {
            while bits == 0 {
                let chunk = used.get(next..)?.chunks(64).next()?;
                bits = chunk.iter().rev().fold(0, |bits, it| bits << 1 | u64::from(wanted(it)));
                (first, next) = (next, next + 64);
            }
            let place = first + bits.trailing_zeros() as usize;
            bits &= bits - 1;
            let row = ((place as u64 * reciprocal) >> 32) as usize;
            Some((Cell::new((place - row * columns) as u8, row as u8), used[place]))
        })
    }

    /// The cells of the row that is `rank` rows from `side`'s own edge.
    #[inline]
    pub fn row(&self, rank: u8, side: Side) -> impl Iterator<Item = Cell> + use<T, ROOM> {
        let row = side.pick(rank, self.rows - 1 - rank);
        (0..self.columns).map(move |column| Cell::new(column, row))
    }

    /// How many rows `cell` is from `side`'s own edge.
    #[inline]
    pub fn rank(&self, cell: Cell, side: Side) -> u8 {
        side.pick(cell.row, self.rows - 1 - cell.row)
    }

    /// The next cell from `cell` in `direction`, unless that is off the board.
    #[inline]
    pub fn step(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        cell.step(direction).filter(|next| next.column < self.columns && next.row < self.rows)
    }

    /// The next cell in each of `directions`, where there is one.
    #[inline]
    pub fn neighbours(
        &self,
        cell: Cell,
        directions: impl IntoIterator<Item = Direction>,
    ) -> impl Iterator<Item = Cell> {
        directions.into_iter().filter_map(move |direction| self.step(cell, direction))
    }

    /// The cells past `cell` in `direction`, as far as the edge.
    #[inline]
    pub fn ray(&self, cell: Cell, direction: Direction) -> impl Iterator<Item = Cell> {
        let mut at = cell;
        std::iter::from_fn(move || {
            at = self.step(at, direction)?;
            Some(at)
        })
    }

    /// `cell`, and every cell that a chain of its like joins to it by steps in `directions`.
    #[doc(alias = "flood fill")]
    pub fn group(&self, cell: Cell, directions: &[Direction]) -> Vec<Cell> {
        let (mut group, mut is_found, mut done) = (vec![cell], [false; ROOM], 0);
        is_found[self.place(cell)] = true;
        while let Some(&at) = group.get(done) {
            for next in self.neighbours(at, directions.iter().copied()) {
                if self[next] == self[cell]
                    && !std::mem::replace(&mut is_found[self.place(next)], true)
                {
                    group.push(next);
                }
            }
            done += 1;
        }
        group
    }

    /// The view `board`, with each piece on it as `look` draws it.
    #[inline]
    pub fn draw(&self, mut board: View, look: impl Fn(T) -> Piece) -> View {
        for (cell, piece) in self.pieces() {
            board.put(cell, look(piece));
        }
        board
    }

    /// The board as [`rows`] writes it, with a `letter` for each piece.
    pub fn write(&self, letter: impl Fn(T) -> char) -> String {
        rows::write(self.columns, self.rows, |cell| self[cell].map(&letter))
    }

    /// Reads what [`write`](Self::write) writes, given the `piece` that each letter stands for.
    pub fn read(
        board: &str,
        columns: u8,
        rows: u8,
        piece: impl Fn(char) -> Option<T>,
    ) -> Result<Self, Text> {
        let mut grid = Grid::new(columns, rows);
        for (cell, letter) in rows::read(board, columns, rows)? {
            let unknown =
                || text!("\"{letter}\" on {square} is not a piece", letter, square = cell);
            grid[cell] = Some(piece(letter).ok_or_else(unknown)?);
        }
        Ok(grid)
    }
}

/// Position text for a game with one kind of piece for each side.
impl<const ROOM: usize> Grid<Side, ROOM> {
    /// The stones and the side to move, as [`rows::write_stones`] writes them.
    pub fn write_stones(&self, turn: Side) -> String {
        rows::write_stones(self.columns, self.rows, turn, |cell| self[cell])
    }

    /// Reads them as [`rows::read_stones`] does.
    pub fn read_stones(position: &str, columns: u8, rows: u8) -> Result<(Self, Side), Text> {
        let (stones, turn) = rows::read_stones(position, columns, rows)?;
        let mut grid = Grid::new(columns, rows);
        stones.into_iter().for_each(|(cell, side)| grid[cell] = Some(side));
        Ok((grid, turn))
    }
}

impl<T, const ROOM: usize> Grid<T, ROOM> {
    #[inline]
    fn used(&self) -> &[Option<T>] {
        &self.cells[..usize::from(self.columns) * usize::from(self.rows)]
    }

    #[inline]
    fn place(&self, cell: Cell) -> usize {
        assert!(cell.column < self.columns && cell.row < self.rows, "{cell} is off the board");
        usize::from(cell.row) * usize::from(self.columns) + usize::from(cell.column)
    }
}

/// It panics on a cell that is off the board.
impl<T, const ROOM: usize> Index<Cell> for Grid<T, ROOM> {
    type Output = Option<T>;

    #[inline]
    fn index(&self, cell: Cell) -> &Option<T> {
        &self.cells[self.place(cell)]
    }
}

impl<T, const ROOM: usize> IndexMut<Cell> for Grid<T, ROOM> {
    #[inline]
    fn index_mut(&mut self, cell: Cell) -> &mut Option<T> {
        &mut self.cells[self.place(cell)]
    }
}

impl<T: Hash, const ROOM: usize> Hash for Grid<T, ROOM> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        for (place, piece) in self.used().iter().enumerate() {
            if let Some(piece) = piece {
                (place, piece).hash(hasher);
            }
        }
        // No cell has this place, so what is hashed next cannot pass for a piece.
        ROOM.hash(hasher);
    }
}
