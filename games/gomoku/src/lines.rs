//! What one line through an empty point holds for both sides, by table lookup: each side's shape,
//! and the pattern that a network knows it by.
//!
//! A pattern is the two *flanks* of the point. A flank is four places, and ends early at the edge or
//! where its stones change colour, since no five through the point can reach further.

use std::sync::{LazyLock, OnceLock};

use qipan_core::{BySide, CellPatterns, Feature, FeatureSet, Side};

use crate::point::Direction;
use crate::rule::Rule;
use crate::shape::{Arm, HALF_WINDOWS, REACH, Shape, Shapes, Window};

/// The flanks without a stone, by their length, and those that begin with one side's.
const BARE: usize = 5;
const OWNED: usize = 26;
const FLANKS: usize = BARE + 2 * OWNED;
/// The pairs of the two sides' [`Arm`]s that half a window can hold are fewer than this.
const HALVES: usize = 128;

#[derive(Clone, Copy)]
#[repr(align(4))]
pub(crate) struct Line {
    pub(crate) shapes: BySide<Shape>,
    /// For a line that runs across or up.
    feature: Feature,
}

impl Line {
    /// Each diagonal pattern follows its straight one.
    #[inline]
    pub(crate) fn feature(self, direction: Direction) -> Feature {
        let is_diagonal = matches!(direction, Direction::Rising | Direction::Falling);
        self.feature.offset(usize::from(is_diagonal))
    }
}

/// The [`Line`] of any window.
pub(crate) struct Lines {
    before: [u8; HALF_WINDOWS],
    after: [u8; HALF_WINDOWS],
    by_halves: Box<[[Line; HALVES]; HALVES]>,
}

impl Lines {
    pub(crate) fn under(rule: Rule) -> &'static Lines {
        static LINES: [OnceLock<Lines>; Rule::ALL.len()] =
            [const { OnceLock::new() }; Rule::ALL.len()];
        LINES[rule as usize].get_or_init(|| Lines::build(rule))
    }

    #[inline]
    pub(crate) fn get(&self, window: Window) -> Line {
        let before = self.before[window.0 as usize % HALF_WINDOWS];
        let after = self.after[(window.0 >> (2 * REACH + 2)) as usize % HALF_WINDOWS];
        self.by_halves[usize::from(before) % HALVES][usize::from(after) % HALVES]
    }

    fn build(rule: Rule) -> Lines {
        let mut halves: Vec<BySide<Arm>> = Vec::new();
        let mut number = |window: usize, way| {
            let arm = |side| Arm::read(Window(window as u32), way, side).within(rule.reach());
            let arms = BySide::from_fn(arm);
            halves.iter().position(|&it| it == arms).unwrap_or_else(|| {
                halves.push(arms);
                halves.len() - 1
            }) as u8
        };
        let before = std::array::from_fn(|half| number(half, -1));
        let after = std::array::from_fn(|half| number(half << (2 * REACH + 2), 1));
        let line = |one: usize, other: usize| {
            let [one, other] = [one, other].map(|half| halves[half % halves.len()]);
            let shape = |side| Shapes::under(rule)[side].between(one[side], other[side]);
            let feature = PATTERNS.features[flank(one, rule)][flank(other, rule)];
            Line { shapes: BySide::from_fn(shape), feature }
        };
        let mut by_halves = Box::new([[line(0, 0); HALVES]; HALVES]);
        for pair in 0..halves.len().pow(2) {
            let (one, other) = (pair / halves.len(), pair % halves.len());
            by_halves[one][other] = line(one, other);
        }
        Lines { before, after, by_halves }
    }
}

/// The number of the flank that the sides see as `arms`.
fn flank(arms: BySide<Arm>, rule: Rule) -> usize {
    let seen = |side: Side| match rule.needs_exactly_five(side) {
        true => arms[side].short_of_an_overline(),
        false => arms[side].within(REACH - 1),
    };
    match Side::BOTH.into_iter().find(|&side| seen(side).has_stones()) {
        // Each length has one arm without stones.
        Some(side) => {
            let arm = seen(side);
            BARE + OWNED * side.index() + usize::from(arm.0) - arm.length() as usize - 2
        }
        None => seen(Side::First).length().min(seen(Side::Second).length()) as usize,
    }
}

/// The numbering of the pairs of flanks. A pair has one number whichever way round it lies, and
/// whichever side has the better shape in it. That side owns it.
struct Patterns {
    features: [[Feature; FLANKS]; FLANKS],
    /// For each two numbers, the owner's shape and the opponent's.
    shapes: Vec<[Shape; 2]>,
}

static PATTERNS: LazyLock<Patterns> = LazyLock::new(|| {
    let mut arms = [BySide::new(Arm(1), Arm(1)); FLANKS];
    for half in 0..HALF_WINDOWS {
        let arm = |side| Arm::read(Window(half as u32), -1, side).within(REACH - 1);
        arms[flank(BySide::from_fn(arm), Rule::Freestyle)] = BySide::from_fn(arm);
    }
    let swapped = |it: usize| if it < BARE { it } else { BARE + (it - BARE + OWNED) % (2 * OWNED) };
    let mut features = [[Feature::new(Side::First, 0); FLANKS]; FLANKS];
    // The fifteen pairs of bare flanks come first, and end where the background does.
    let mut shapes = vec![[Shape::Dead; 2]];
    for (one, other) in (0..FLANKS).flat_map(|one| (0..=one).map(move |other| (one, other))) {
        if features[one][other].number() > 0 {
            continue;
        }
        let [first, second] = Side::BOTH.map(|side| {
            Shapes::under(Rule::Freestyle)[side].between(arms[one][side], arms[other][side])
        });
        let owner = if first >= second { Side::First } else { Side::Second };
        for (one, other, owner) in [(swapped(one), swapped(other), !owner), (one, other, owner)] {
            features[one][other] = Feature::new(owner, 2 * shapes.len());
            features[other][one] = features[one][other];
        }
        shapes.push([first.max(second), first.min(second)]);
    }
    debug_assert_eq!(features[BARE][0].number(), CellPatterns::BACKGROUND);
    Patterns { features, shapes }
});

pub(crate) fn pattern_set() -> FeatureSet {
    let shape = |number: usize, whose: usize| PATTERNS.shapes[number / 2][whose] as usize;
    FeatureSet::new("lines through empty points", 2 * PATTERNS.shapes.len())
        .grouped(|number| number / 2)
        .grouped(|number| shape(number, 0) * Shape::ALL.len() + shape(number, 1))
        .grouped(|number| shape(number, 0))
}
