//! Lines of characters that join where they meet.

use std::collections::BTreeMap;

use ratatui::layout::{Position, Rect};
use ratatui::symbols::line;

use crate::look::Look;
use crate::scale::rounded;

#[derive(Default)]
pub(crate) struct Strokes {
    /// Whether a line goes up, down, left and right from a character.
    arms: BTreeMap<Position, [bool; 4]>,
    slants: Vec<[Position; 2]>,
}

impl Strokes {
    pub(crate) fn line(&mut self, from: Position, to: Position) {
        if from.x != to.x && from.y != to.y {
            return self.slants.push([from, to]);
        }
        let (first, last) = (from.min(to), from.max(to));
        for at in
            Rect::new(first.x, first.y, last.x - first.x + 1, last.y - first.y + 1).positions()
        {
            let arms = [at.y > first.y, at.y < last.y, at.x > first.x, at.x < last.x];
            let all = self.arms.entry(at).or_default();
            all.iter_mut().zip(arms).for_each(|(arm, is_added)| *arm |= is_added);
        }
    }

    pub(crate) fn frame(&mut self, area: Rect) {
        let (right, bottom) = (area.right() - 1, area.bottom() - 1);
        let corners = [(area.x, area.y), (right, area.y), (right, bottom), (area.x, bottom)];
        (0..4).for_each(|at| self.line(corners[at].into(), corners[(at + 1) % 4].into()));
    }

    /// The symbol of `set` for `at`, if a level line and an upright one meet there.
    pub(crate) fn junction(&self, at: Position, set: &line::Set<'static>) -> Option<&'static str> {
        Some(match *self.arms.get(&at)? {
            [false, false, _, _] | [_, _, false, false] => return None,
            [true, true, true, true] => set.cross,
            [true, true, true, false] => set.vertical_left,
            [true, true, false, true] => set.vertical_right,
            [true, false, true, true] => set.horizontal_up,
            [false, true, true, true] => set.horizontal_down,
            [true, false, true, false] => set.bottom_right,
            [true, false, false, true] => set.bottom_left,
            [false, true, true, false] => set.top_right,
            [false, true, false, true] => set.top_left,
        })
    }

    /// Every character to draw. Of two in one place, the later shows.
    pub(crate) fn symbols(&self, set: line::Set<'static>, look: Look) -> Vec<(Position, String)> {
        let straight = self.arms.iter().map(|(&at, &[up, down, ..])| {
            let plain = if up || down { set.vertical } else { set.horizontal };
            (at, self.junction(at, &set).unwrap_or(plain).to_owned())
        });
        let slants = look.either::<fn(&Strokes) -> _>(Strokes::dotted, Strokes::slashed)(self);
        slants.into_iter().map(|(at, symbol)| (at, symbol.into())).chain(straight).collect()
    }

    /// The slanting lines in Braille, whose dots are a grid of two by four to a character.
    fn dotted(&self) -> Vec<(Position, char)> {
        const DOTS: [[u32; 4]; 2] = [[0x01, 0x02, 0x04, 0x40], [0x08, 0x10, 0x20, 0x80]];
        let mut patterns = BTreeMap::<Position, u32>::new();
        for ends in &self.slants {
            for dot in between(ends.map(|at| Position::new(2 * at.x + 1, 4 * at.y + 2))) {
                let pattern = patterns.entry(Position::new(dot.x / 2, dot.y / 4)).or_default();
                *pattern |= DOTS[usize::from(dot.x % 2)][usize::from(dot.y % 4)];
            }
        }
        let symbol = |(at, dots)| Some((at, char::from_u32(u32::from('\u{2800}') + dots)?));
        patterns.into_iter().filter_map(symbol).collect()
    }

    fn slashed(&self) -> Vec<(Position, char)> {
        let each = self.slants.iter().flat_map(|&[from, to]| {
            let (across, down) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
            let falls = (from.x < to.x) == (from.y < to.y);
            let (symbol, steps) = match () {
                _ if across > 4 * down => ('-', across),
                _ if 2 * across < down => ('|', down),
                _ => (if falls { '\\' } else { '/' }, down),
            };
            in_steps([from, to], steps).map(move |at| (at, symbol))
        });
        each.collect()
    }
}

/// An unbroken run from one end to the other.
pub(crate) fn between([from, to]: [Position; 2]) -> impl Iterator<Item = Position> {
    in_steps([from, to], from.x.abs_diff(to.x).max(from.y.abs_diff(to.y)))
}

fn in_steps([from, to]: [Position; 2], steps: u16) -> impl Iterator<Item = Position> {
    (0..=steps).map(move |step| {
        let part = |from: u16, to: u16| {
            let (from, to) = (i64::from(from), i64::from(to));
            (from + rounded((to - from) * i64::from(step), steps.max(1).into())) as u16
        };
        Position::new(part(from.x, to.x), part(from.y, to.y))
    })
}
