//! A [`View`] as plain ASCII, for pipes, logs and snapshots.

use std::collections::BTreeMap;
use std::fmt;

use crate::{Cell, Decoration, Layout, MarkKind, Shape, Side, Site, Spot, Surface, View};

/// A marked piece is followed by `*`, and a forbidden point shows as `!`. A count shows as its
/// number, a stack as its pieces from the bottom, and a site in a side's colour as `x` or `o`.
/// Sites that have names of their own are drawn a second time, by name.
impl fmt::Display for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = match self.surface {
            Surface::Sites => self.plot(&|site| self.ascii(site.cell)),
            _ => self.grid_lines(&|cell| self.ascii(cell)),
        };
        if self.has_named_sites() {
            let name = |site: &Site| site.name.as_ref().map_or(String::new(), |it| it.to_string());
            let key = match self.surface {
                Surface::Sites => self.plot(&name),
                _ => self.grid_lines(&|cell| self.site(cell).map(name).unwrap_or_default()),
            };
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
    fn grid_lines(&self, ascii: &dyn Fn(Cell) -> String) -> Vec<String> {
        let is_on_board = |cell: &Cell| cell.holder().is_none();
        let is_long = |cell| ascii(cell).trim_end_matches('*').chars().count() > 1;
        let longest = self
            .all_cells()
            .filter(is_on_board)
            .map(|cell| ascii(cell).chars().count())
            .max()
            .unwrap_or(0);
        let width =
            if self.all_cells().filter(is_on_board).any(is_long) { longest.max(3) + 1 } else { 2 };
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

    fn plot(&self, ascii: &dyn Fn(&Site) -> String) -> Vec<String> {
        let layout = self.layout();
        let mut plot = Plot::new(&layout);
        layout.lines().for_each(|(from, to)| plot.line(from, to));
        for site in layout.board() {
            if let (Shape::Edge(from, to), Some(_)) = (site.shape, self.piece(site.cell)) {
                let ends = layout.site(from).zip(layout.site(to));
                ends.into_iter().for_each(|(from, to)| plot.line(from.at, to.at));
            }
        }
        for border in &layout.borders {
            for site in border.cells.iter().filter_map(|&cell| layout.site(cell)) {
                let at = Spot::new(site.at.x + border.outward.x, site.at.y + border.outward.y);
                plot.write(at, region(border.side));
            }
        }
        layout.labels.iter().for_each(|(at, label)| plot.write(*at, label));
        layout.board().for_each(|site| plot.write(site.at, &ascii(site)));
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
    fn new(layout: &Layout) -> Plot {
        let (row_pitch, has_lines) = (layout.row_pitch(), layout.lines().next().is_some());
        let is_wordy = |it: &Site| it.name.is_some() || it.count.is_some() || it.stack.len() > 1;
        let columns_per_step = match layout.board().any(is_wordy) {
            true if has_lines => 6,
            true => 4,
            false => 2 + 2 * i32::from(has_lines),
        };
        let lines_per_row = 1 + i32::from(has_lines && row_pitch > Spot::STEP / 2);
        let bottom = layout.bounds().0.y;
        Plot { characters: Default::default(), columns_per_step, lines_per_row, row_pitch, bottom }
    }

    fn place(&self, at: Spot) -> (i32, i32) {
        let line = -rounded(at.y - self.bottom, self.row_pitch) * self.lines_per_row;
        (line, rounded(at.x * self.columns_per_step, Spot::STEP))
    }

    /// Centres `words` on `at`, not counting the sign of a mark.
    fn write(&mut self, at: Spot, words: &str) {
        let (line, column) = self.place(at);
        let first = column - words.trim_end_matches('*').chars().count() as i32 / 2;
        self.characters.extend((first..).map(|column| (line, column)).zip(words.chars()));
    }

    fn line(&mut self, from: Spot, to: Spot) {
        let (from, to) = (self.place(from), self.place(to));
        let (down, across) = (to.0 - from.0, to.1 - from.1);
        let (symbol, steps) = match (down, across) {
            (0, _) => ('-', across.abs()),
            _ if across.abs() * 2 < down.abs() => ('|', down.abs()),
            _ => (if down * across > 0 { '\\' } else { '/' }, down.abs()),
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

/// The whole number nearest to a fraction whose denominator is positive.
fn rounded(numerator: i32, denominator: i32) -> i32 {
    (2 * numerator + denominator).div_euclid(2 * denominator)
}
