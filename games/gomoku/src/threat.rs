//! What the four shapes through a point add up to.

use std::sync::LazyLock;

use qipan_core::insertion_sort;

use crate::features::Outlook;
use crate::foul::Foul;
use crate::shape::{Cross, Shape};

/// How hard a stone presses the opponent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Threat {
    #[default]
    None,
    /// Two open threes.
    DoubleThree,
    /// It must be blocked at once.
    Four,
    /// A four and an open three.
    FourThree,
    /// An open four or two fours, which one stone cannot block.
    Unstoppable,
    Five,
}

impl Threat {
    pub(crate) const COUNT: usize = Threat::Five as usize + 1;
    /// Those that must be blocked at once, and do not win at once. The strongest is first.
    pub(crate) const FOURS: [Threat; 3] = [Threat::Unstoppable, Threat::FourThree, Threat::Four];
}

/// What a stone on a point is good for.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Merit {
    pub(crate) threat: Threat,
    /// Whether it makes a three or better, which the opponent cannot ignore.
    pub(crate) presses: bool,
    /// Whether it builds in a second direction too.
    pub(crate) builds: bool,
    /// Whether it looks like a foul, so that the board must be asked before it is played.
    pub(crate) is_suspect: bool,
    /// What having this point available is worth.
    pub(crate) worth: i16,
    pub(crate) outlook: Outlook,
}

/// The [`Merit`] of every [`Cross`]. Crosses that differ only in direction share theirs, which keeps
/// the table in the processor's cache.
pub(crate) struct Merits {
    places: Box<[u16; 1 << 16]>,
    merits: Box<[Merit; MOST_MERITS]>,
    /// The one part that every move needs, a step nearer.
    threats: Box<[Threat; 1 << 16]>,
}

/// There are 1,820 ways to choose four shapes.
const MOST_MERITS: usize = 2048;

impl Merits {
    /// The table for a side that can or cannot commit fouls.
    pub(crate) fn table(is_restricted: bool) -> &'static Merits {
        static FREE: LazyLock<Merits> = LazyLock::new(|| Merits::build(merit));
        static RESTRICTED: LazyLock<Merits> = LazyLock::new(|| Merits::build(restricted_merit));
        if is_restricted { &RESTRICTED } else { &FREE }
    }

    #[inline]
    pub(crate) fn get(&self, cross: Cross) -> Merit {
        self.merits[usize::from(self.places[cross.index()]) % MOST_MERITS]
    }

    #[inline]
    pub(crate) fn threat(&self, cross: Cross) -> Threat {
        self.threats[cross.index()]
    }

    fn build(merit: fn([Shape; 4]) -> Merit) -> Merits {
        const SHAPES: usize = Shape::ALL.len();
        let (mut places, mut merits) = (vec![0; 1 << 16], Vec::new());
        for number in 0..SHAPES.pow(4) {
            let shapes = [3, 2, 1, 0].map(|place| Shape::ALL[number / SHAPES.pow(place) % SHAPES]);
            let mut sorted = shapes;
            insertion_sort(&mut sorted, |&shape| shape);
            // Counting up meets the sorted order of four shapes before any other.
            places[Cross::of(shapes).index()] = if shapes == sorted {
                merits.push(merit(shapes));
                merits.len() as u16 - 1
            } else {
                places[Cross::of(sorted).index()]
            };
        }
        merits.resize(MOST_MERITS, Merit::default());
        let whole = "the length is the array's";
        let threats = Vec::from_iter(places.iter().map(|&place| merits[usize::from(place)].threat));
        Merits {
            places: places.try_into().expect(whole),
            merits: merits.try_into().expect(whole),
            threats: threats.try_into().expect(whole),
        }
    }
}

/// `shapes` are weakest first.
fn merit(shapes: [Shape; 4]) -> Merit {
    let [.., second, best] = shapes;
    let threat = match (best, second) {
        (Shape::Five, _) => Threat::Five,
        (Shape::OpenFour, _) | (Shape::ClosedFour, Shape::ClosedFour) => Threat::Unstoppable,
        (Shape::ClosedFour, Shape::SplitThree | Shape::OpenThree) => Threat::FourThree,
        (Shape::ClosedFour, _) => Threat::Four,
        (_, Shape::SplitThree | Shape::OpenThree) => Threat::DoubleThree,
        _ => Threat::None,
    };
    // Shapes that meet are worth more than their sum, since one reply cannot answer both.
    let together = worth(best).min(worth(Shape::ClosedFour)) * worth(second) / 5;
    let worth = shapes.into_iter().map(worth).sum::<i16>() + together;
    let (presses, builds) = (best >= Shape::SplitThree, second >= Shape::OpenTwo);
    Merit { threat, presses, builds, is_suspect: false, worth, outlook: Outlook::of(shapes) }
}

fn restricted_merit(shapes: [Shape; 4]) -> Merit {
    let free = merit(shapes);
    match Foul::apparent(shapes) {
        None => free,
        // It may be playable, so a four stays a candidate, but no verdict may count on it.
        Some(Foul::DoubleThree) => {
            let (threat, outlook) = (free.threat.min(Threat::Four), Outlook::default());
            Merit { threat, is_suspect: true, worth: 0, outlook, ..free }
        }
        Some(_) => Merit { is_suspect: true, ..Merit::default() },
    }
}

fn worth(shape: Shape) -> i16 {
    match shape {
        Shape::Dead | Shape::Overline | Shape::TwoFours | Shape::ClosedOne | Shape::OpenOne => 0,
        Shape::ClosedTwo => 1,
        Shape::OpenTwo => 4,
        Shape::ClosedThree => 5,
        Shape::SplitThree => 13,
        Shape::OpenThree => 16,
        Shape::ClosedFour => 18,
        Shape::OpenFour => 50,
        Shape::Five => 80,
    }
}
