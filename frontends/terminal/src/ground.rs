//! Drawing a board with nothing on it.

use qipan_core::{Cell, Decoration, Shape, Side, Surface};
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::Style;
use ratatui::symbols::line;
use unicode_width::UnicodeWidthStr;

use crate::board::{Board, put, put_centred};
use crate::grid::{Place, Rim};
use crate::look::{self, Glyphs};
use crate::scale::around;
use crate::strokes::{Strokes, between};

impl Board<'_> {
    pub(crate) fn draw_ground(&self, buffer: &mut Buffer) {
        let wood = self.look.paper(look::WOOD).patch(self.look.ink(look::GRAIN));
        buffer.set_style(self.grid.area, wood);
        self.grid.rims.iter().for_each(|rim| self.draw_rim(buffer, rim));
        let strokes = self.strokes();
        // With no room between points, ASCII lines would drown the stones.
        if !self.is_dotted() {
            self.stroke(buffer, &strokes, self.look.lines(), Style::new());
        }
        self.grid.places.iter().for_each(|place| self.draw_site(buffer, place, &strokes));
        self.draw_labels(buffer);
        self.view.decorations.iter().for_each(|decoration| self.decorate(buffer, decoration));
        self.grid.places.iter().for_each(|place| self.draw_region(buffer, place));
        self.grid.places.iter().for_each(|place| self.draw_name(buffer, place));
    }

    pub(crate) fn stroke(
        &self,
        buffer: &mut Buffer,
        strokes: &Strokes,
        set: line::Set<'static>,
        style: Style,
    ) {
        strokes.symbols(set, self.look).iter().for_each(|(at, it)| put(buffer, *at, it, style));
    }

    fn is_dotted(&self) -> bool {
        let is_crowded = self.look.glyphs != Glyphs::Unicode && self.grid.scale.pitch.width == 2;
        is_crowded && self.view.surface == Surface::Points
    }

    /// The links between points, and the frames of squares.
    fn strokes(&self) -> Strokes {
        let (mut strokes, scale) = (Strokes::default(), self.grid.scale);
        let point = |cell| self.grid.place(cell).filter(|it| it.site.shape == Shape::Point);
        for &(one, other) in &self.view.layout().links {
            if let Some((from, to)) = point(one).zip(point(other))
                && !self.is_cut_by_river(one, other)
            {
                strokes.line(from.at, to.at);
            }
        }
        if !scale.is_chequered && scale.pitch.height > 1 {
            let squares = self.grid.places.iter().filter(|it| it.site.shape == Shape::Square);
            squares.for_each(|place| strokes.frame(scale.outline(Shape::Square, place.at)));
        }
        strokes
    }

    fn is_cut_by_river(&self, one: Cell, other: Cell) -> bool {
        let crosses = |it: &Decoration| {
            matches!(*it, Decoration::River { above_row, .. }
                if (one.row <= above_row) != (other.row <= above_row))
        };
        (1..self.view.columns - 1).contains(&one.column)
            && self.view.decorations.iter().any(crosses)
    }

    fn draw_site(&self, buffer: &mut Buffer, place: &Place, strokes: &Strokes) {
        let (look, scale, shape) = (self.look, self.grid.scale, place.site.shape);
        let (is_flat, dot) = (scale.pitch.height == 1, look.either("·", "."));
        let symbol = match shape {
            Shape::Square | Shape::DarkSquare if scale.is_chequered => {
                return self.draw_chequer(buffer, place);
            }
            Shape::Square | Shape::Hexagon if is_flat => dot,
            Shape::Hexagon => return self.draw_hexagon(buffer, place.at),
            Shape::Pit | Shape::Store => return self.draw_pit(buffer, place),
            Shape::Point if self.is_dotted() => ".",
            // Not every crossing of a graph's lines is a point, so its points are heavier.
            Shape::Point if self.view.surface == Surface::Sites => {
                look.either(strokes.junction(place.at, &line::THICK).unwrap_or("╋"), "+")
            }
            Shape::Dot => return put(buffer, place.at, look.either("●", "+"), look.ink(look::INK)),
            Shape::Hand => {
                buffer.set_style(scale.reach(shape, place.at), look.paper(look::WALNUT));
                dot
            }
            _ => return,
        };
        put(buffer, place.at, symbol, Style::new());
    }

    fn draw_chequer(&self, buffer: &mut Buffer, place: &Place) {
        let (look, is_dark) = (self.look, place.site.shape == Shape::DarkSquare);
        let square = self.grid.scale.reach(place.site.shape, place.at);
        buffer.set_style(square, look.paper(if is_dark { look::WALNUT } else { look::MAPLE }));
        // The pattern goes on the light squares, which fewer games play on.
        if !look.colour && !is_dark {
            square.positions().for_each(|at| put(buffer, at, look.either("░", ":"), Style::new()));
        }
    }

    fn draw_hexagon(&self, buffer: &mut Buffer, at: Position) {
        let (outline, look) = (self.grid.scale.outline(Shape::Hexagon, at), self.look);
        let (top, bottom, quarter) = (outline.y, outline.bottom() - 1, outline.width / 4);
        let mut draw = |x, y, symbol| put(buffer, Position::new(x, y), symbol, Style::new());
        for x in [outline.x, outline.right() - 1] {
            (top + 1..bottom).for_each(|y| draw(x, y, look.lines().vertical));
        }
        let (rising, falling) = look.either(("╱", "╲"), ("/", "\\"));
        for (y, left, right) in [(top, rising, falling), (bottom, falling, rising)] {
            draw(at.x - quarter, y, left);
            draw(at.x + quarter, y, right);
        }
    }

    fn draw_pit(&self, buffer: &mut Buffer, place: &Place) {
        let (look, pit) = (self.look, self.grid.scale.reach(place.site.shape, place.at));
        if self.grid.scale.pitch.height > 2 {
            let mut strokes = Strokes::default();
            strokes.frame(pit);
            let ink = place.site.region.map_or(Style::new(), |side| look.ink(self.shade(side)));
            self.stroke(buffer, &strokes, look.either(line::ROUNDED, look.lines()), ink);
        } else {
            put(buffer, place.at, look.either("·", "."), Style::new());
        }
        buffer.set_style(self.floor(place), look.paper(look::WALNUT));
    }

    /// All that is inside a site's outline.
    pub(crate) fn floor(&self, Place { site, at }: &Place) -> Rect {
        let (scale, pitch) = (self.grid.scale, self.grid.scale.pitch);
        match site.shape {
            Shape::Square | Shape::DarkSquare if scale.is_chequered => scale.reach(site.shape, *at),
            Shape::Pit | Shape::Store if pitch.height > 2 => {
                scale.reach(site.shape, *at).inner(Margin::new(1, 1))
            }
            Shape::Area => around(*at, 2 * pitch.width - 1, 2 * pitch.height - 1),
            Shape::Point | Shape::Edge(..) | Shape::Dot => around(*at, pitch.width.min(4) - 1, 1),
            _ => around(*at, pitch.width - 1, (pitch.height - 1).max(1)),
        }
    }

    /// A site in a side's colour. An area bears its initial too, as do all without colour.
    fn draw_region(&self, buffer: &mut Buffer, place: &Place) {
        let Some(side) = place.site.region else { return };
        let (look, shape, pitch) = (self.look, place.site.shape, self.grid.scale.pitch);
        let is_walled = matches!(shape, Shape::Pit | Shape::Store) && pitch.height > 2;
        if !is_walled {
            buffer
                .set_style(self.floor(place), look.paper(look::tint(self.info.sides[side].colour)));
        }
        let Position { x, y } = place.at;
        let at = match self.contents(place).width() as u16 {
            _ if look.colour && shape != Shape::Area => return,
            _ if is_walled => Position::new(x, self.floor(place).y - 1),
            0 => place.at,
            _ if self.floor(place).height > 1 => self.floor(place).as_position(),
            _ if pitch.width == 2 => return,
            width => Position::new(around(place.at, width, 1).right(), y),
        };
        let initial = self.initial(side);
        let initial = if shape == Shape::Area { initial } else { initial.to_lowercase() };
        put(buffer, at, &initial, look.ink(look::INK).bold());
    }

    /// The first letter of a side's name, if that tells it from the other's.
    fn initial(&self, side: Side) -> String {
        let first = |side: Side| self.look.say(&self.info.sides[side].name).chars().next();
        let is_usable = |side| first(side).is_some_and(|it| it.is_ascii_alphanumeric());
        match first(side) {
            Some(letter) if is_usable(side) && is_usable(!side) && first(!side) != Some(letter) => {
                letter.into()
            }
            _ => side.pick("X", "O").into(),
        }
    }

    /// Without colour, a rim is solid or hollow as its side's stones are, or has their letter.
    fn draw_rim(&self, buffer: &mut Buffer, &Rim { side, ends, outward }: &Rim) {
        let (look, [from, to]) = (self.look, ends);
        let is_slanting = from.x != to.x && from.y != to.y;
        let symbol = match outward {
            _ if look.glyphs != Glyphs::Unicode => side.pick("x", "o"),
            _ if !look.colour && !self.is_dark(side) => "░",
            _ if is_slanting && (from.x < to.x) == (from.y < to.y) => "▜▙",
            _ if is_slanting => "▟▛",
            (_, 0) => "█",
            (_, ..0) => "▄",
            _ => "▀",
        };
        // The band grows away from the board, to leave room for the cursor.
        let overhang = if outward.0 < 0 { symbol.width() as u16 - 1 } else { 0 };
        for Position { x, y } in between(ends) {
            put(buffer, Position::new(x - overhang, y), symbol, look.ink(self.shade(side)));
        }
    }

    fn draw_labels(&self, buffer: &mut Buffer) {
        let own = self.notation.and_then(|notation| notation.column_labels.as_ref());
        for label in &self.grid.labels {
            let is_letter = |&it: &u8| label.words.chars().eq([self.view.column_label(it)]);
            let column = own.zip((0..self.view.columns).find(is_letter));
            let words = column.and_then(|(own, it)| own[label.reader].get(usize::from(it)));
            put(
                buffer,
                label.at,
                &words.map_or(label.words.clone(), char::to_string),
                Style::new(),
            );
        }
    }

    /// The name of a site, if it has one and the characters in use can spell it.
    pub(crate) fn name(&self, place: &Place) -> Option<String> {
        let name = place.site.name.as_ref()?;
        let words = [self.look.say(name), qipan_core::printable(&name.to_string())];
        words.into_iter().find(|it| self.look.glyphs != Glyphs::Ascii || it.is_ascii())
    }

    /// A name is left out where there is no room for it.
    fn draw_name(&self, buffer: &mut Buffer, place: &Place) {
        let Some(name) = self.name(place) else { return };
        let (scale, floor) = (self.grid.scale, self.floor(place));
        let at = match place.site.shape {
            Shape::Point | Shape::Pit | Shape::Store | Shape::Hand | Shape::Dot => {
                let room = self.room_beside(buffer, place, name.width().min(255) as u16);
                return room.into_iter().for_each(|at| put(buffer, at, &name, Style::new()));
            }
            _ if name.width() > usize::from(floor.width - u16::from(scale.pitch.width == 2)) => {
                return;
            }
            Shape::Square if !scale.is_chequered && scale.pitch.height > 1 => {
                return put(buffer, Position::new(floor.x, floor.y - 1), &name, Style::new());
            }
            _ if floor.height > 1 => Position::new(place.at.x, floor.bottom() - 1),
            _ if self.contents(place).width() == 0 => place.at,
            _ => return,
        };
        let is_on_dark = place.site.shape == Shape::DarkSquare;
        put_centred(
            buffer,
            at,
            &name,
            self.look.ink(if is_on_dark { look::BARK } else { look::GRAIN }),
        );
    }

    /// Where words of `width` would hide the fewest lines beside `place`, and lie furthest out.
    fn room_beside(&self, buffer: &Buffer, place: &Place, width: u16) -> Option<Position> {
        let taken =
            |it: &Place| self.grid.scale.outline(it.site.shape, it.at).union(around(it.at, 3, 1));
        let (site, middle) = (taken(place), around(place.at, width, 1).x);
        let (left, right) = (site.x.saturating_sub(width), site.right());
        let (above, level, below) = (site.y.saturating_sub(1), place.at.y, site.bottom());
        let mut corners = vec![(middle, below), (middle, above), (left, level), (right, level)];
        let (near_left, near_right) = (place.at.x.saturating_sub(width), place.at.x + 1);
        if place.site.shape == Shape::Point {
            corners
                .extend([near_left, near_right].into_iter().flat_map(|x| [(x, above), (x, below)]));
        }
        let symbols =
            |room: Rect| room.positions().filter_map(|at| buffer.cell(at)).map(|it| it.symbol());
        let is_free = |room: &Rect| {
            self.grid.area.intersection(*room) == *room
                && self.grid.places.iter().all(|place| !taken(place).intersects(*room))
                && !symbols(room.outer(Margin::new(1, 0)))
                    .any(|it| it.starts_with(char::is_alphanumeric))
        };
        // In halves of a character's width, from the middle of the board.
        let offset = |room: Rect| {
            let twice =
                |it: Rect| (i64::from(it.x + it.right()), 2 * i64::from(it.y + it.bottom()));
            let (room, board) = (twice(room), twice(self.grid.lines));
            (room.0 - board.0, room.1 - board.1)
        };
        let (own, is_point) = (offset(site), place.site.shape == Shape::Point);
        let cost = |&room: &Rect| {
            let (across, down) = (offset(room).0 - own.0, offset(room).1 - own.1);
            let outwards = if is_point { across * own.0 + down * own.1 } else { 0 };
            (symbols(room).filter(|&it| it != " ").count(), -outwards)
        };
        let rooms = corners.into_iter().map(|(x, y)| Rect::new(x, y, width, 1));
        Some(rooms.filter(is_free).min_by_key(cost)?.as_position())
    }

    fn decorate(&self, buffer: &mut Buffer, decoration: &Decoration) {
        let centre = |cell| self.grid.centre(cell);
        match *decoration {
            Decoration::Star(cell) => {
                let plain = if self.grid.scale.pitch.width == 2 { "+" } else { "*" };
                let star = self.look.either("╋", plain);
                centre(cell).into_iter().for_each(|at| put(buffer, at, star, Style::new()));
            }
            Decoration::Diagonal(from, to) => {
                if let Some((from, to)) = centre(from).zip(centre(to)) {
                    self.draw_diagonal(buffer, from, to);
                }
            }
            Decoration::River { above_row, ref words } => {
                let bank = |row| Some(centre(Cell::new(0, row))?.y);
                let banks = bank(above_row).zip(bank(above_row.saturating_add(1)));
                let Some((one, other)) = banks.filter(|it| it.0.abs_diff(it.1) > 1) else { return };
                let lines = self.grid.lines;
                for (quarters, words) in [1, 3].into_iter().zip(words) {
                    let words = if self.look.glyphs == Glyphs::Ascii { "~ ~ ~" } else { words };
                    let x = (lines.x + lines.width * quarters / 4)
                        .saturating_sub(words.width() as u16 / 2);
                    put(buffer, Position::new(x, one.midpoint(other)), words, Style::new());
                }
            }
            _ => {}
        }
    }

    fn draw_diagonal(&self, buffer: &mut Buffer, one: Position, other: Position) {
        let (top, bottom) = if one.y < other.y { (one, other) } else { (other, one) };
        let falls = top.x < bottom.x;
        let symbol =
            if falls { self.look.either("╲", "\\") } else { self.look.either("╱", "/") };
        for down in (1..bottom.y - top.y).filter(|down| down % self.grid.scale.pitch.height != 0) {
            let across = down * top.x.abs_diff(bottom.x) / (bottom.y - top.y);
            let x = if falls { top.x + across } else { top.x - across };
            put(buffer, Position::new(x, top.y + down), symbol, Style::new());
        }
    }
}
