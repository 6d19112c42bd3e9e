//! Declaring boards that are no plain grid.

use std::borrow::Cow;

use crate::sketch::Pad;
use crate::{Border, Cell, Direction, Layout, Shape, Side, Site, Spot, Surface, View};

/// From one row of hexagons to the next: a step times the sine of 60 degrees.
const HEXAGON_ROW: i32 = 87;
/// No screen could show a wider board.
const MOST_STEPS_ACROSS: f32 = 250.0;

fn on_grid(column: i32, row: i32) -> Spot {
    Spot::new(column * Spot::STEP, row * Spot::STEP)
}

/// Each row lies half a step right of the one below.
fn on_hexagons(column: i32, row: i32) -> Spot {
    Spot::new(column * Spot::STEP + row * Spot::STEP / 2, row * HEXAGON_ROW)
}

/// All of these panic as [`View::cells`] does, and on a cell that the board does not have.
impl View {
    /// A rhombus of hexagons that leans to the right. Neighbours lie in the directions
    /// [`HEXAGONAL`](Direction::HEXAGONAL).
    ///
    /// ```
    /// let view = qipan_core::View::hexagons(3, 2);
    /// assert_eq!(view.to_string(), " 2 . . .\n1 . . .\n a b c");
    /// ```
    pub fn hexagons(columns: u8, rows: u8) -> View {
        View::hexagons_where(columns, rows, |_| true)
    }

    /// The part of that rhombus that `has` accepts, such as a triangle, or a hexagon with five
    /// cells to a side:
    ///
    /// ```
    /// let view = qipan_core::View::hexagons_where(9, 9, |at| (4..=12).contains(&(at.column + at.row)));
    /// assert_eq!(view.all_cells().count(), 61);
    /// ```
    pub fn hexagons_where(columns: u8, rows: u8, has: impl Fn(Cell) -> bool) -> View {
        let shape = |cell| has(cell).then_some(Shape::Hexagon);
        View::laid_out(columns, rows, on_hexagons, &shape).linked(&Direction::HEXAGONAL[..3])
    }

    /// Points joined by `lines`, which are written as for [`Cell::lines`]. Each point lies where
    /// its name says, unless they are [arranged](Self::arranged).
    ///
    /// ```
    /// let view = qipan_core::View::graph("a1-b1-c1 b1-b2");
    /// assert_eq!(view.to_string(), "2       .\n        |\n1   .---.---.\n\n    a   b   c");
    /// ```
    pub fn graph(lines: &str) -> View {
        if let Some(pad) = Pad::offered(None) {
            return pad;
        }
        let lines = Cell::lines(lines);
        let cells = lines.concat();
        let count = |along: fn(&Cell) -> u8| cells.iter().map(along).max().unwrap_or(0) + 1;
        let shape = |cell| cells.contains(&cell).then_some(Shape::Point);
        let mut view = View::shaped(count(|it| it.column), count(|it| it.row), shape);
        lines.iter().flat_map(|line| line.windows(2)).for_each(|it| view.link(it[0], it[1]));
        view
    }

    /// A board with a site wherever `shape` gives one, in rows and columns, and no links.
    pub fn shaped(columns: u8, rows: u8, shape: impl Fn(Cell) -> Option<Shape>) -> View {
        View::laid_out(columns, rows, on_grid, &shape)
    }

    /// Squares of two shades, with a dark one at the bottom left.
    pub fn chequered(columns: u8, rows: u8) -> View {
        let mut view = View::cells(columns, rows);
        if view.pad.is_some() {
            return view;
        }
        for site in &mut view.layout_mut().sites {
            if site.cell.column % 2 == site.cell.row % 2 {
                site.shape = Shape::DarkSquare;
            }
        }
        view
    }

    /// Moves each site to the `(x, y)` that `place` gives it, in any unit, with `y` upwards. An
    /// edge stays midway between its ends. Names go from the margins to the sites.
    ///
    /// # Panics
    /// If two sites fall on one spot, or nearly. Pieces are as large as the nearest two allow.
    #[must_use]
    #[track_caller]
    pub fn arranged(mut self, place: impl Fn(Cell) -> (f32, f32)) -> View {
        if self.pad.is_some() {
            return self;
        }
        let centre = |site: &Site| match site.shape {
            Shape::Edge(one, other) => {
                let (one, other) = (place(one), place(other));
                (one.0.midpoint(other.0), one.1.midpoint(other.1))
            }
            _ => place(site.cell),
        };
        let places = Vec::from_iter(self.layout().board().map(|site| (site.cell, centre(site))));
        let (mut least, mut most, mut nearest) = (f32::INFINITY, 0.0_f32, Default::default());
        for (index, &(cell, one)) in places.iter().enumerate() {
            for &(earlier, other) in &places[..index] {
                let distance = (one.0 - other.0).hypot(one.1 - other.1);
                most = most.max(distance);
                if distance < least {
                    (least, nearest) = (distance, (earlier, cell));
                }
            }
        }
        let (one, other): (Cell, Cell) = nearest;
        assert!(
            least * MOST_STEPS_ACROSS > most,
            "{one} and {other} are arranged on one spot, or nearly"
        );
        let origin = places.first().map_or((0.0, 0.0), |first| first.1);
        let scaled = |length: f32| (length / least * Spot::STEP as f32).round() as i32;
        self.layout_mut().labels.clear();
        for (site, (_, (x, y))) in self.layout_mut().sites.iter_mut().zip(places) {
            site.at = Spot::new(scaled(x - origin.0), scaled(y - origin.1));
            if site.shape.is_played_on() {
                site.name.get_or_insert_with(|| site.cell.to_string().into());
            }
        }
        View { surface: Surface::Sites, ..self }
    }

    /// Gives `side`'s colour to the rim of the board that lies in each of `directions`.
    #[must_use]
    pub fn bordered(mut self, side: Side, directions: impl IntoIterator<Item = Direction>) -> View {
        if self.pad.is_some() {
            return self;
        }
        let layout = self.layout_mut();
        for direction in directions {
            let (mut cells, mut outward) = (Vec::new(), Spot::default());
            for site in layout.board() {
                match site.cell.step(direction).and_then(|next| layout.site(next)) {
                    Some(next) => outward = Spot::new(next.at.x - site.at.x, next.at.y - site.at.y),
                    None => cells.push(site.cell),
                }
            }
            layout.borders.push(Border { side, cells, outward });
        }
        self
    }

    /// Makes two cells neighbours.
    pub fn link(&mut self, one: Cell, other: Cell) {
        if self.pad.is_some() {
            return;
        }
        let link = (self.site_mut(one).cell, self.site_mut(other).cell);
        self.layout_mut().links.push(link);
    }

    /// The board as sites and links, whether it is a plain grid or not.
    pub fn layout(&self) -> Cow<'_, Layout> {
        self.layout.as_deref().map_or_else(|| Cow::Owned(self.grid_layout()), Cow::Borrowed)
    }

    /// Whether it is all of a grid and no more, with at most one piece to a cell.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.layout.is_none()
    }

    pub(crate) fn layout_mut(&mut self) -> &mut Layout {
        let layout = self.layout.take().unwrap_or_else(|| Box::new(self.grid_layout()));
        self.layout.insert(layout)
    }

    pub(crate) fn site_mut(&mut self, cell: Cell) -> &mut Site {
        let layout = self.layout_mut();
        let place = layout.find(cell).unwrap_or_else(|_| panic!("{cell} is off the board"));
        &mut layout.sites[place]
    }

    fn grid_layout(&self) -> Layout {
        let shape = if self.surface == Surface::Points { Shape::Point } else { Shape::Square };
        let view = View::shaped(self.columns, self.rows, |_| Some(shape));
        *view.linked(&Direction::ORTHOGONAL[..2]).layout.unwrap_or_default()
    }

    fn laid_out(
        columns: u8,
        rows: u8,
        spot: fn(i32, i32) -> Spot,
        shape: &dyn Fn(Cell) -> Option<Shape>,
    ) -> View {
        let view = View::cells(columns, rows);
        if view.pad.is_some() {
            return view;
        }
        let site = |cell: Cell| {
            Some(Site::new(cell, spot(cell.column.into(), cell.row.into()), shape(cell)?))
        };
        let mut layout =
            Layout { sites: view.all_cells().filter_map(site).collect(), ..Layout::default() };
        // A label stands just before its line of hexagons begins, or else in the margin.
        let start = |is_in_line: &dyn Fn(Cell) -> bool| {
            let first = layout.sites.iter().find(|site| is_in_line(site.cell))?;
            Some(if first.shape == Shape::Hexagon { first.cell } else { Cell::new(0, 0) })
        };
        let letters = (0..columns).filter_map(|column| {
            let below = i32::from(start(&|cell| cell.column == column)?.row) - 1;
            Some((spot(column.into(), below), view.column_label(column).to_string()))
        });
        let numbers = (0..rows).filter_map(|row| {
            let left = i32::from(start(&|cell| cell.row == row)?.column) - 1;
            Some((spot(left, row.into()), view.row_label(row).to_string()))
        });
        let mut labels: Vec<(Spot, String)> = letters.collect();
        // Along a slanting rim the two would fall on one spot, so a number goes a step further.
        for (mut at, number) in numbers {
            at.x -= Spot::STEP * i32::from(labels.iter().any(|label| label.0 == at));
            labels.push((at, number));
        }
        layout.labels = labels;
        View { surface: Surface::Sites, layout: Some(Box::new(layout)), ..view }
    }

    /// Links each site with its neighbour in each of `directions`.
    fn linked(mut self, directions: &[Direction]) -> View {
        if self.pad.is_some() {
            return self;
        }
        let layout = self.layout_mut();
        for site in &layout.sites {
            for next in directions.iter().filter_map(|&it| site.cell.step(it)) {
                if layout.find(next).is_ok() {
                    layout.links.push((site.cell, next));
                }
            }
        }
        self
    }
}
