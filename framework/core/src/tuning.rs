/// A game's own numbers for the searches. What suits one game does not transfer to another.
///
/// ```
/// let mut tuning = qipan_core::Tuning::default();
/// tuning.score_scale = 250;
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tuning {
    /// The evaluation at which a side expects three quarters of the points.
    pub score_scale: i32,
    /// The most forcing plies searched beyond the depth limit.
    pub quiescence_plies: i32,
    /// What the best possible record in the search's history adds to a move's
    /// [`move_score`](crate::Tactics::move_score).
    pub history_weight: i32,
    /// The lead in [`move_score`](crate::Tactics::move_score) that makes a move `e` times as
    /// likely in the priors of Monte Carlo tree search.
    pub prior_temperature: f32,
    /// The plies after which a guided playout is cut off and evaluated. `None` plays to the end,
    /// which is right unless the evaluation says more than random play does.
    pub playout_cap: Option<u32>,
}

impl Default for Tuning {
    fn default() -> Tuning {
        Tuning {
            score_scale: 400,
            quiescence_plies: 16,
            history_weight: 200,
            prior_temperature: 100.0,
            playout_cap: None,
        }
    }
}
