use qipan_core::{Options, Side, Text, text};

/// Only the first player is restricted.
pub(crate) const BLACK: Side = Side::First;

/// Which lines win, and whether Black has forbidden moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rule {
    /// Five or more.
    Freestyle,
    /// Exactly five.
    Standard,
    /// Five or more for White. Exactly five for Black, who loses by a [`Foul`](crate::foul::Foul).
    Renju,
}

impl Rule {
    pub(crate) const ALL: [Rule; 3] = [Rule::Freestyle, Rule::Standard, Rule::Renju];

    pub(crate) fn of(options: &Options) -> Rule {
        Rule::ALL
            .into_iter()
            .find(|rule| rule.word() == options.get("rule"))
            .unwrap_or(Rule::Freestyle)
    }

    pub(crate) fn word(self) -> &'static str {
        ["freestyle", "standard", "renju"][self as usize]
    }

    pub(crate) fn title(self) -> Text {
        match self {
            Rule::Freestyle => text!("freestyle"),
            Rule::Standard => text!("standard"),
            Rule::Renju => text!("renju"),
        }
    }

    #[inline]
    pub(crate) fn restricts(self, side: Side) -> bool {
        self == Rule::Renju && side == BLACK
    }

    pub(crate) fn needs_exactly_five(self, side: Side) -> bool {
        self == Rule::Standard || self.restricts(side)
    }
}
