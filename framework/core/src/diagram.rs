//! A [`View`] as plain ASCII, for pipes, logs and snapshots.

use std::collections::BTreeMap;
use std::fmt;

use crate::{Cell, Decoration, Layout, MarkKind, Shape, Side, Site, Spot, Surface, View};

/// A marked piece is followed by `*`, and a forbidden point shows as `!`. A count shows as its
/// number, a stack as its pieces from the bottom, and a site in a side's colour as `x` or `o`.
/// Sites that have names of their own are drawn a second time, by name.
impl fmt::Display for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = self.lines(&|cell| self.ascii(cell));
        if self.has_named_sites() {
            let name = |cell| Some(self.site(cell)?.name.as_ref()?.to_string());
            let key = self.lines(&|cell| name(cell).unwrap_or_default());
            let width = lines.iter().map(|line| line.chars().count()).max().unwrap_or(0);
            lines.resize(lines.len().max(key.len()), String::new());
            for (line, names) in lines.iter_mut().zip(key) {
                *line = format!("{line:width$}      {names}");
            }
        }
        let all = self.hand(Side::Second).into_iter().chain(lines).chain(self.hand(Side::First));
        f.write_str(&all.map(|line| line.trim_end().to_owned()).collect::<Vec<_>>().join("\n"))
    }
}

impl View {
    fn lines(&self, ascii: &dyn Fn(Cell) -> String) -> Vec<String> {
        let slants = |(from, to): (Spot, Spot)| from.x != to.x && from.y != to.y;
        let has_more = |layout: &Layout| !layout.borders.is_empty() || layout.lines().any(slants);
        if self.surface == Surface::Sites || self.layout.as_deref().is_some_and(has_more) {
            self.plot(ascii)
        } else {
            self.grid_lines(ascii)
        }
    }

    fn grid_lines(&self, ascii: &dyn Fn(Cell) -> String) -> Vec<String> {
        let cells = self.all_cells().filter(|cell| cell.holder().is_none());
        let width = match cells.map(|cell| length(&ascii(cell))).max().unwrap_or(0) {
            ..=1 => 2,
            longest => longest.max(if self.has_named_sites() { 2 } else { 3 }) as usize + 1,
        };
        let (margin, is_labelled) =
            (self.row_label(self.rows - 1).to_string().len(), !self.has_named_sites());
        let line = |label: &str, cell: &dyn Fn(u8) -> String| {
            let cells = (0..self.columns).map(|column| format!("{:width$}", cell(column)));
            let label = if is_labelled { format!("{label:>margin$}  ") } else { String::new() };
            label + cells.collect::<String>().trim_end()
        };
        let mut lines = Vec::new();
        for row in (0..self.rows).rev() {
            if self.has_river_above(row) {
                lines.push(line("", &|_| "~".into()));
            }
            lines.push(line(&self.row_label(row).to_string(), &|it| ascii(Cell::new(it, row))));
        }
        lines.extend(is_labelled.then(|| line("", &|it| self.column_label(it).to_string())));
        lines
    }

    fn has_river_above(&self, row: u8) -> bool {
        let mut decorations = self.decorations.iter();
        decorations.any(|it| matches!(it, Decoration::River { above_row, .. } if *above_row == row))
    }

    fn plot(&self, ascii: &dyn Fn(Cell) -> String) -> Vec<String> {
        let layout = self.layout();
        let words = Vec::from_iter(layout.board().map(|site| (site.at, ascii(site.cell))));
        let mut plot = Plot::new(&layout, &words);
        layout.lines().for_each(|(from, to)| plot.line(from, to));
        for site in layout.board() {
            if let (Shape::Edge(from, to), Some(_)) = (site.shape, self.piece(site.cell)) {
                let ends = layout.site(from).zip(layout.site(to));
                ends.into_iter().for_each(|(from, to)| plot.line(from.at, to.at));
            }
        }
        let mut labels = layout.labels.clone();
        for border in &layout.borders {
            let beyond = |at: Spot| Spot::new(at.x + border.outward.x, at.y + border.outward.y);
            for site in border.cells.iter().filter_map(|&cell| layout.site(cell)) {
                let at = beyond(site.at);
                plot.write(at, region(border.side));
                labels.iter_mut().filter(|it| it.0 == at).for_each(|it| it.0 = beyond(at));
            }
        }
        labels.iter().chain(&words).for_each(|(at, words)| plot.write(*at, words));
        plot.lines()
    }

    fn hand(&self, side: Side) -> Option<String> {
        let sites = self.layout.iter().flat_map(|layout| &layout.sites);
        let mut held = sites.filter(|site| site.cell.holder() == Some(side)).peekable();
        held.peek()?;
        let kind = |site: &Site| Some(format!("{}{}", site.count?, self.piece(site.cell)?.ascii));
        Some(format!("[{}]", held.filter_map(kind).collect::<Vec<_>>().join(" ")))
    }

    fn ascii(&self, cell: Cell) -> String {
        let piece = self.piece(cell);
        let contents = match (self.site(cell), piece) {
            (Some(Site { count: Some(count), .. }), Some(piece)) if !piece.is_neutral => {
                format!("{count}{}", piece.ascii)
            }
            (Some(Site { count: Some(count), .. }), _) => count.to_string(),
            (Some(site), _) if site.stack.len() > 1 => {
                site.stack.iter().map(|it| it.ascii).collect()
            }
            (Some(Site { shape: Shape::Edge(..), .. }), Some(piece)) if piece.is_neutral => {
                "".into()
            }
            (_, Some(piece)) => piece.ascii.into(),
            (Some(Site { region: Some(side), .. }), _) => region(*side).into(),
            (Some(Site { shape: Shape::Dot, .. }), _) => "+".into(),
            (Some(Site { shape: Shape::Area | Shape::Edge(..), .. }), _) => "".into(),
            // Where sites have names, one that has none is not in play.
            (Some(Site { name: None, .. }), _) if self.has_named_sites() => "".into(),
            _ => ".".into(),
        };
        match self.marks.iter().find(|mark| mark.cell == cell).map(|mark| &mark.kind) {
            Some(MarkKind::Forbidden(_)) => "!".into(),
            Some(_) => contents + "*",
            None => contents,
        }
    }
}

fn region(side: Side) -> &'static str {
    side.pick("x", "o")
}

/// Characters by line and column, which may be negative until they are joined.
struct Plot {
    characters: BTreeMap<(i32, i32), char>,
    columns_per_step: i32,
    lines_per_row: i32,
    row_pitch: i32,
    bottom: i32,
}

impl Plot {
    /// An empty plot that is wide enough for no two of `words` to touch.
    fn new(layout: &Layout, words: &[(Spot, String)]) -> Plot {
        let (rows, has_lines) = (layout.row_pitch(), layout.lines().next().is_some());
        let is_wordy = |it: &Site| it.name.is_some() || it.count.is_some() || it.stack.len() > 1;
        let (columns_per_step, lines_per_row, row_pitch) =
            match (has_lines, layout.board().any(is_wordy)) {
                // Sites that lie in no rows need a finer grain for their lines to be followed.
                (true, _) if rows == Spot::STEP / 2 => (8, 1, Spot::STEP / 4),
                (true, true) => (6, 2, rows),
                (true, false) => (4, 2, rows),
                (false, true) => (4, 1, rows),
                (false, false) => (2, 1, rows),
            };
        let (characters, bottom) = (BTreeMap::new(), layout.bounds().0.y);
        let mut plot = Plot { characters, columns_per_step, lines_per_row, row_pitch, bottom };
        while plot.crowds(words) {
            plot.columns_per_step += 2;
        }
        plot
    }

    fn crowds(&self, words: &[(Spot, String)]) -> bool {
        let span = |(at, words): &(Spot, String)| {
            let (line, first) = self.start(*at, words);
            (line, first..=first + length(words))
        };
        words.iter().enumerate().any(|(index, one)| {
            let (line, columns) = span(one);
            // No width parts two that lie one above the other.
            let others = words[index + 1..].iter().filter(|it| it.0.x != one.0.x);
            others.map(span).any(|(other_line, other)| {
                other_line == line
                    && other.start() <= columns.end()
                    && columns.start() <= other.end()
            })
        })
    }

    fn place(&self, at: Spot) -> (i32, i32) {
        let line = -rounded(at.y - self.bottom, self.row_pitch) * self.lines_per_row;
        (line, rounded(at.x * self.columns_per_step, Spot::STEP))
    }

    /// Where `words` begin if they are centred on `at`.
    fn start(&self, at: Spot, words: &str) -> (i32, i32) {
        let (line, column) = self.place(at);
        (line, column - length(words) / 2)
    }

    fn write(&mut self, at: Spot, words: &str) {
        let (line, first) = self.start(at, words);
        self.characters.extend((first..).map(|column| (line, column)).zip(words.chars()));
    }

    fn line(&mut self, from: Spot, to: Spot) {
        let (from, to) = (self.place(from), self.place(to));
        let (down, across) = (to.0 - from.0, to.1 - from.1);
        let (symbol, steps) = match (down.abs(), across.abs()) {
            (down, across) if across > 4 * down => ('-', across),
            (down, across) if across * 2 < down => ('|', down),
            (steps, _) => (if down * across > 0 { '\\' } else { '/' }, steps),
        };
        for step in 1..steps {
            let at = (from.0 + rounded(down * step, steps), from.1 + rounded(across * step, steps));
            self.characters.insert(at, symbol);
        }
    }

    fn lines(self) -> Vec<String> {
        let left = self.characters.keys().map(|at| at.1).min().unwrap_or(0);
        let top = self.characters.keys().next().map_or(0, |at| at.0);
        let mut lines: Vec<Vec<char>> = Vec::new();
        for ((line, column), character) in self.characters {
            lines.resize((line - top + 1) as usize, Vec::new());
            let line = &mut lines[(line - top) as usize];
            line.resize((column - left) as usize, ' ');
            line.push(character);
        }
        lines.into_iter().map(String::from_iter).collect()
    }
}

/// In characters, not counting the sign of a mark.
fn length(words: &str) -> i32 {
    words.trim_end_matches('*').chars().count() as i32
}

/// The whole number nearest to a fraction whose denominator is positive.
fn rounded(numerator: i32, denominator: i32) -> i32 {
    (2 * numerator + denominator).div_euclid(2 * denominator)
}
