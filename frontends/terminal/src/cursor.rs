//! Where the arrow keys lead.

use std::collections::BTreeSet;

use qipan_core::{Cell, Direction, Layout, Site, Spot};
use qipan_session::State;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cursor {
    pub(crate) cell: Cell,
    /// Whether it last went up or down, and the site where it began to go that way. Where sites are
    /// staggered it keeps to that line, as it does to a column in a text editor.
    lane: Option<(bool, Spot)>,
}

impl Cursor {
    pub(crate) fn on(cell: Cell) -> Cursor {
        Cursor { cell, lane: None }
    }

    /// In the middle of a plain grid. On other boards, where a move can begin.
    pub(crate) fn start(State { snapshot, selection, .. }: &State) -> Cursor {
        let (view, layout) = (&snapshot.view, snapshot.view.layout());
        let (low, high) = layout.bounds();
        let middle = Spot::new(low.x.midpoint(high.x), low.y.midpoint(high.y));
        let remoteness = |site: &&Site| {
            let (along, aside) = offset(middle, site.at, Direction::RIGHT);
            (selection.live.iter().all(|it| it.0 != site.cell), along.abs() + aside.abs())
        };
        let nearest = played_on(&layout).filter(|_| !view.is_plain()).min_by_key(remoteness);
        Cursor::on(nearest.map_or(Cell::new(view.columns / 2, view.rows / 2), |site| site.cell))
    }

    /// The cursor after a step in `direction`, unless no site lies that way.
    pub(crate) fn step(self, layout: &Layout, direction: Direction) -> Option<Cursor> {
        let (from, is_upright) = (layout.site(self.cell)?, direction.right == 0);
        let lane = self.lane.filter(|lane| lane.0 == is_upright).map_or(from.at, |lane| lane.1);
        let nearest = nearest(layout, from, direction, lane)?;
        let next = linked(layout, from, direction)
            .filter(|linked| linked.cell == nearest.cell || links_skip_nothing(layout, from))
            .unwrap_or(nearest);
        Some(Cursor { cell: next.cell, lane: Some((is_upright, lane)) })
    }
}

fn played_on(layout: &Layout) -> impl Iterator<Item = &Site> {
    layout.sites.iter().filter(|site| site.shape.is_played_on())
}

/// How far `to` lies from `from` in `direction`, and to the left of that.
fn offset(from: Spot, to: Spot, direction: Direction) -> (i64, i64) {
    let (x, y) = (i64::from(to.x) - i64::from(from.x), i64::from(to.y) - i64::from(from.y));
    let (right, up) = (i64::from(direction.right), i64::from(direction.up));
    (x * right + y * up, y * right - x * up)
}

/// The nearest site within 45 degrees of `direction`. The four cones share out the plane, and with
/// distance taken along plus aside, such steps lead from any site to any other.
fn nearest<'a>(
    layout: &'a Layout,
    from: &Site,
    direction: Direction,
    lane: Spot,
) -> Option<&'a Site> {
    let drift = |at: Spot| offset(lane, at, direction).1.abs();
    let rank = |site: &'a Site| {
        let (along, aside) = offset(from.at, site.at, direction);
        let is_in_cone = aside.abs() < along || aside == along;
        let returns_to_lane = aside == -along && drift(site.at) < drift(from.at);
        let rank = (along + aside.abs(), along, drift(site.at), -aside);
        (along > 0 && (is_in_cone || returns_to_lane)).then_some((rank, site))
    };
    Some(played_on(layout).filter_map(rank).min_by_key(|it| it.0)?.1)
}

/// The nearest site that a link leads straight to.
fn linked<'a>(layout: &'a Layout, from: &Site, direction: Direction) -> Option<&'a Site> {
    let ends = layout.links.iter().flat_map(|&(one, other)| [(one, other), (other, one)]);
    let sites = ends.filter(|it| it.0 == from.cell).filter_map(|it| layout.site(it.1));
    let offset = |site: &Site| offset(from.at, site.at, direction);
    let straight =
        sites.filter(|site| site.shape.is_played_on() && matches!(offset(site), (1.., 0)));
    straight.min_by_key(|site| offset(site))
}

/// Whether every site can still be reached if links are followed past nearer sites.
fn links_skip_nothing(layout: &Layout, from: &Site) -> bool {
    let (mut seen, mut open) = (BTreeSet::from([from.cell]), vec![from]);
    while let Some(site) = open.pop() {
        let next = |way| linked(layout, site, way).or_else(|| nearest(layout, site, way, site.at));
        open.extend(
            Direction::ORTHOGONAL.into_iter().filter_map(next).filter(|it| seen.insert(it.cell)),
        );
    }
    played_on(layout).all(|site| seen.contains(&site.cell))
}
