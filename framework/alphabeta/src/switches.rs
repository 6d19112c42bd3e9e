use qipan_core::Tuning;

/// The parts of the search that can be switched off, to see what each one saves. With all of them
/// off, it is plain negamax.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Switches {
    /// Beta cutoffs: leaving a position as soon as one move refutes it, which never changes the
    /// score.
    pub pruning: bool,
    /// The game's own bets on what is worth searching. They need `pruning` and `ordering`.
    #[doc(alias("selectivity", "forward pruning"))]
    pub selection: bool,
    /// Trying the likeliest move first, as the game's scores and the shallower depths suggest.
    /// Without it moves come in random order, and a search to a given depth starts there.
    pub ordering: bool,
    /// The transposition table.
    #[doc(alias = "transposition table")]
    pub table: bool,
    /// Quiescence search: playing out forcing moves past the depth limit.
    pub quiescence: bool,
}

impl Default for Switches {
    fn default() -> Switches {
        Switches { pruning: true, selection: true, ordering: true, table: true, quiescence: true }
    }
}

impl Switches {
    /// Each switch, by its name.
    pub fn named(&mut self) -> Vec<(&'static str, &mut bool)> {
        vec![
            ("pruning", &mut self.pruning),
            ("selection", &mut self.selection),
            ("ordering", &mut self.ordering),
            ("table", &mut self.table),
            ("quiescence", &mut self.quiescence),
        ]
    }

    /// What is left of `tuning`.
    pub(crate) fn restrict(self, tuning: Tuning) -> Tuning {
        let mut tuning =
            if self.pruning && self.ordering && self.selection { tuning } else { tuning.exact() };
        tuning.aspiration_window *= i32::from(self.pruning && self.ordering);
        tuning.proof_effort *= i32::from(self.table);
        tuning.quiescence_plies *= i32::from(self.quiescence);
        tuning
    }
}
