use qipan_core::Tuning;

/// How much a search makes of the game's hints.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// Tries the game's candidates by their scores, settles forcing moves before it evaluates, and
    /// proves wins and losses.
    #[default]
    #[doc(alias("PUCT", "MCTS-Solver"))]
    Guided,
    /// Plain UCT: every legal move, uniformly random playouts, no proofs.
    #[doc(alias = "UCT")]
    Textbook,
}

/// The adjustable parts of the search.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// Guided or textbook.
    pub style: Style,
    /// The weight of trying what is uncertain against repeating what has paid.
    pub exploration: f32,
    /// The plies after which a playout is cut off and evaluated. `None` leaves a guided search to
    /// the game's tuning, and lets a textbook one play to the end.
    #[doc(alias = "rollout")]
    pub playout_cap: Option<u32>,
    /// The most memory for the tree, in mebibytes. A full tree stops growing, and the search goes
    /// on refining it.
    pub memory_mib: usize,
    /// How many threads search. With more than one, results do not repeat exactly.
    #[doc(alias = "virtual loss")]
    pub threads: usize,
    /// Numbers to use in place of the game's own.
    pub tuning: Option<Tuning>,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            style: Style::Guided,
            exploration: 1.41,
            playout_cap: None,
            memory_mib: 64,
            threads: 1,
            tuning: None,
        }
    }
}
