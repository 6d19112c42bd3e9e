//! Where the cells of a board are drawn, and as what.

use serde::{Deserialize, Serialize};

use crate::{Cell, Piece, Side, Text};

/// A board as front-ends draw it. The constructors of [`View`](crate::View) make these.
///
/// The rules know a place only as a [`Cell`]. A layout says which cells there are, and where.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Layout {
    /// Row by row from the bottom left, then the hands.
    pub sites: Vec<Site>,
    /// The pairs of neighbours. Between two [points](Shape::Point), a link is drawn as a line.
    pub links: Vec<(Cell, Cell)>,
    /// The stretches of its rim that belong to a side.
    pub borders: Vec<Border>,
    /// The letters and numbers in the margins.
    pub labels: Vec<(Spot, String)>,
}

impl Layout {
    /// The site of `cell`, if the board has one.
    pub fn site(&self, cell: Cell) -> Option<&Site> {
        Some(&self.sites[self.find(cell).ok()?])
    }

    /// The place of `cell` among the sites, or else where it would go.
    pub(crate) fn find(&self, cell: Cell) -> Result<usize, usize> {
        let order = |cell: Cell| (cell.row, cell.column);
        self.sites.binary_search_by_key(&order(cell), |site| order(site.cell))
    }

    /// The sites that are not in a hand.
    pub fn board(&self) -> impl Iterator<Item = &Site> + Clone {
        self.sites.iter().filter(|site| site.shape != Shape::Hand)
    }

    /// The links that are drawn, by their ends.
    pub fn lines(&self) -> impl Iterator<Item = (Spot, Spot)> {
        let point = |cell| self.site(cell).filter(|it| it.shape == Shape::Point).map(|it| it.at);
        self.links.iter().filter_map(move |&(one, other)| point(one).zip(point(other)))
    }

    /// The bottom left and top right of the smallest box round the centres of the board's sites.
    pub fn bounds(&self) -> (Spot, Spot) {
        let span = |along: fn(Spot) -> i32| {
            let all = self.board().map(|site| along(site.at));
            (all.clone().min().unwrap_or(0), all.max().unwrap_or(0))
        };
        let ((left, right), (bottom, top)) = (span(|at| at.x), span(|at| at.y));
        (Spot::new(left, bottom), Spot::new(right, top))
    }

    /// The height that one row of text should stand for, so that sites in even rows get even ones.
    /// It is from half a [step](Spot::STEP) to a whole one.
    pub fn row_pitch(&self) -> i32 {
        let bottom = self.bounds().0.y;
        let fits = |pitch: &i32| self.board().all(|site| (site.at.y - bottom) % pitch == 0);
        (Spot::STEP / 2..=Spot::STEP).rev().find(fits).unwrap_or(Spot::STEP / 2)
    }
}

/// A position in the plane of the board, as the first side sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spot {
    /// To the right.
    pub x: i32,
    /// Upwards.
    pub y: i32,
}

impl Spot {
    /// The distance between the nearest two sites, and so the most that a piece may measure.
    pub const STEP: i32 = 100;

    /// The spot at `x` and `y`.
    pub const fn new(x: i32, y: i32) -> Spot {
        Spot { x, y }
    }
}

/// One cell as it is drawn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Site {
    /// What the rules call it.
    pub cell: Cell,
    /// Its centre.
    pub at: Spot,
    /// What it looks like.
    pub shape: Shape,
    /// What people call it, written small at the site, if the margins do not tell.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<Text>,
    /// The side whose colour it has.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub region: Option<Side>,
    /// How many like pieces it holds, if that is to be shown as a number. It may be 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub count: Option<u16>,
    /// The pieces of a stack from the bottom, or the one kind of piece that is counted here.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stack: Vec<Piece>,
}

impl Site {
    pub(crate) fn new(cell: Cell, at: Spot, shape: Shape) -> Site {
        Site { cell, at, shape, name: None, region: None, count: None, stack: Vec::new() }
    }
}

/// What a [`Site`] looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Shape {
    /// A square with an outline.
    Square,
    /// The same, shaded.
    DarkSquare,
    /// A point where lines meet.
    Point,
    /// A hexagon with a corner at the top.
    Hexagon,
    /// A round hollow.
    Pit,
    /// A hollow as tall as two pits.
    Store,
    /// The line between two other sites, played on as a whole. A piece there is drawn as that line.
    Edge(Cell, Cell),
    /// A dot at which edges end. It is not played on.
    Dot,
    /// A square that edges enclose, two steps wide. It is not played on.
    Area,
    /// The place beside the board for one kind of piece in hand.
    Hand,
}

impl Shape {
    /// Whether a click can mean it. One on other shapes goes to the nearest site that it can mean.
    pub fn is_played_on(self) -> bool {
        !matches!(self, Shape::Dot | Shape::Area)
    }
}

/// A stretch of a board's rim in a side's colour.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Border {
    /// Whose it is.
    pub side: Side,
    /// The cells along it.
    pub cells: Vec<Cell>,
    /// From each of them to where its neighbour beyond the rim would be.
    pub outward: Spot,
}
