/// A game's own numbers for the searches. What suits one game does not transfer to another.
///
/// Margins are in the points of the game's evaluation. Each way of pruning is off at 0, as it is by
/// default, and with all of them off alpha-beta gives exactly what plain negamax does. To try a
/// value without recompiling, name it in a player: `alphabeta:futility_margin=90`.
///
/// ```
/// let mut tuning = qipan_core::Tuning::default();
/// tuning.reductions = 50;
/// assert!(tuning.is_selective());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tuning {
    /// The evaluation at which a side expects three quarters of the points.
    pub score_scale: i32,
    /// The most forcing plies searched beyond the depth limit.
    pub quiescence_plies: i32,
    /// What the best possible record in the search's history adds to a move's
    /// [`move_score`](crate::Tactics::move_score).
    pub history_weight: i32,
    /// Aspiration windows: how far the score is expected to move from one depth to the next.
    pub aspiration_window: i32,
    /// Futility pruning, reverse futility pruning and razoring: how much an evaluation is expected
    /// to change, at most, for each ply of search.
    #[doc(alias("RFP", "razoring"))]
    pub futility_margin: i32,
    /// Delta pruning: what a forcing move beyond the depth limit may gain, besides one and a half
    /// times its [`move_score`](crate::Tactics::move_score).
    #[doc(alias = "delta pruning")]
    pub delta_margin: i32,
    /// Correction history: the most by which an evaluation is moved towards what searches found in
    /// positions of the same [structure](crate::Tactics::structure_keys).
    #[doc(alias = "correction history")]
    pub correction_limit: i32,
    /// Null move pruning: the plies by which the search after a [`pass`](crate::Tactics::pass) is
    /// cut, at least.
    #[doc(alias = "NMP")]
    pub null_move_reduction: i32,
    /// Late move reductions. At 100, the reduction in plies is the product of the natural
    /// logarithms of the depth and of the move's place in the order. Above 0, internal iterative
    /// reductions are on too.
    #[doc(alias("LMR", "late move reductions", "IIR"))]
    pub reductions: i32,
    /// What every late move reduction starts from, in sixteenths of a ply.
    pub base_reduction: i32,
    /// The sixteenths by which the best possible record in the history lessens one.
    pub history_reduction: i32,
    /// The sixteenths added for each [`prior_temperature`](Self::prior_temperature) by which the
    /// move scores below zero, and taken off for each above. It is meant for a policy's scores.
    pub policy_reduction: i32,
    /// The sixteenths added once several moves nearby have been refuted.
    pub cutoff_reduction: i32,
    /// Late move pruning: how many quiet moves are tried one ply from the depth limit. More are
    /// tried higher up.
    #[doc(alias("LMP", "late move pruning"))]
    pub late_move_count: i32,
    /// How far below zero a move's score may be, for each ply of depth, before it is skipped. Where
    /// that score is a static exchange evaluation, this is SEE pruning.
    #[doc(alias = "SEE pruning")]
    pub backfire_margin: i32,
    /// Check extension: whether, at 1, a move that puts the opponent
    /// [under threat](crate::Tactics::under_threat) is searched a ply deeper.
    #[doc(alias = "check extension")]
    pub threat_extension: i32,
    /// Singular extension: by how much, for each ply of depth, one move must beat all others to be
    /// searched deeper.
    pub singular_margin: i32,
    /// Proof-number search: the nodes that the shallowest node spends on proving a win by moves that
    /// [press](crate::Tactics::presses). Each further ply of depth doubles them.
    #[doc(alias("df-pn", "VCT"))]
    pub proof_effort: i32,
    /// The depth of that node. Those nearer the depth limit are too many to be worth a proof each,
    /// until one side is far ahead.
    pub proof_depth: i32,
    /// The plies from the root within which a [`verdict`](crate::Tactics::verdict) is asked for. At
    /// 0 it always is. Further on, only an end that leaves no move is seen, which spares a game whose
    /// `outcome` lists the moves from doing that twice.
    pub verdict_plies: i32,
    /// The lead in [`move_score`](crate::Tactics::move_score) that makes a move `e` times as
    /// likely in the priors of Monte Carlo tree search.
    #[doc(alias("PUCT", "softmax"))]
    pub prior_temperature: i32,
    /// The plies after which a guided playout is cut off and evaluated. `None` plays to the end,
    /// which is right unless the evaluation says more than random play does.
    #[doc(alias = "rollout")]
    pub playout_cap: Option<u32>,
}

impl Tuning {
    /// Whether alpha-beta may differ from plain negamax.
    pub fn is_selective(&self) -> bool {
        let Tuning { futility_margin, null_move_reduction, reductions, late_move_count, .. } =
            *self;
        let others =
            [self.backfire_margin, self.threat_extension, self.singular_margin, self.proof_effort];
        [futility_margin, null_move_reduction, reductions, late_move_count, self.verdict_plies]
            .into_iter()
            .chain(others)
            .chain([self.delta_margin, self.correction_limit])
            .any(|it| it > 0)
    }

    /// The same numbers, with every rule that makes alpha-beta selective switched off.
    #[must_use]
    pub fn exact(self) -> Tuning {
        let Tuning { score_scale, quiescence_plies, history_weight, aspiration_window, .. } = self;
        let Tuning { prior_temperature, playout_cap, .. } = self;
        Tuning {
            score_scale,
            quiescence_plies,
            history_weight,
            aspiration_window,
            prior_temperature,
            playout_cap,
            ..Tuning::default()
        }
    }

    /// The same, with each of its [numbers](Self::numbers) that `changes` names set to that value.
    #[must_use]
    pub fn with<N: AsRef<str>>(mut self, changes: &[(N, i32)]) -> Tuning {
        for (name, number) in self.numbers() {
            *number = changes.iter().find(|it| it.0.as_ref() == name).map_or(*number, |it| it.1);
        }
        self
    }

    /// Each whole number, by its name.
    pub fn numbers(&mut self) -> Vec<(&'static str, &mut i32)> {
        vec![
            ("score_scale", &mut self.score_scale),
            ("quiescence_plies", &mut self.quiescence_plies),
            ("history_weight", &mut self.history_weight),
            ("aspiration_window", &mut self.aspiration_window),
            ("futility_margin", &mut self.futility_margin),
            ("delta_margin", &mut self.delta_margin),
            ("correction_limit", &mut self.correction_limit),
            ("null_move_reduction", &mut self.null_move_reduction),
            ("reductions", &mut self.reductions),
            ("base_reduction", &mut self.base_reduction),
            ("history_reduction", &mut self.history_reduction),
            ("policy_reduction", &mut self.policy_reduction),
            ("cutoff_reduction", &mut self.cutoff_reduction),
            ("late_move_count", &mut self.late_move_count),
            ("backfire_margin", &mut self.backfire_margin),
            ("threat_extension", &mut self.threat_extension),
            ("singular_margin", &mut self.singular_margin),
            ("proof_effort", &mut self.proof_effort),
            ("proof_depth", &mut self.proof_depth),
            ("verdict_plies", &mut self.verdict_plies),
            ("prior_temperature", &mut self.prior_temperature),
        ]
    }
}

impl Default for Tuning {
    fn default() -> Tuning {
        Tuning {
            score_scale: 400,
            quiescence_plies: 16,
            history_weight: 200,
            aspiration_window: 0,
            futility_margin: 0,
            delta_margin: 0,
            correction_limit: 0,
            null_move_reduction: 0,
            reductions: 0,
            base_reduction: 12,
            history_reduction: 48,
            policy_reduction: 0,
            cutoff_reduction: 0,
            late_move_count: 0,
            backfire_margin: 0,
            threat_extension: 0,
            singular_margin: 0,
            proof_effort: 0,
            proof_depth: 3,
            verdict_plies: 0,
            prior_temperature: 100,
            playout_cap: None,
        }
    }
}
