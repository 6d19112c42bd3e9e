//! Players that a program brings with it.

mod entrant;
mod options;
mod referee;

use qipan_core::{Game, Limits, Report, Rng};

pub use self::entrant::Entrant;
pub use self::options::{BotOption, BotOptions};
pub(crate) use self::referee::Maker;
pub use self::referee::{Refereed, is_bot_running};

/// A player of your own. Implement it for one game, or for any `G`.
///
/// A bot that panics, or gives an illegal move or none, forfeits its game.
///
/// ```
/// use qipan_core::{Budget, Game, Limits, Report, Rng, Score};
/// use qipan_players::{Bot, BotOptions};
///
/// /// Plays one of the first few legal moves.
/// struct Lazy(usize, Rng);
///
/// impl<G: Game> Bot<G> for Lazy {
///     const NAME: &str = "lazy";
///
///     fn new(options: &mut BotOptions, rng: Rng) -> Lazy {
///         Lazy(options.number("among", 1..=9, 3), rng)
///     }
///
///     fn choose(
///         &mut self,
///         game: &G,
///         limits: &Limits,
///         _: &mut dyn FnMut(&Report<G::Move>),
///     ) -> Option<Report<G::Move>> {
///         let moves = limits.choices(game);
///         let mv = self.1.pick(&moves[..self.0.min(moves.len())])?;
///         Some(Report::new(vec![mv], Score::DRAW, 0, &Budget::start(limits)))
///     }
/// }
/// ```
pub trait Bot<G: Game>: Send + Sized + 'static {
    /// What people type for it: lower-case ASCII letters, digits, `_` and `-`.
    const NAME: &str;

    /// The bot at the start of a game. It has the options that it asks `options` for, and `time`
    /// and `nodes` besides. With all its chance taken from `rng`, a seed repeats its games.
    ///
    /// This is also called to check and to list those options, so it should be quick.
    fn new(options: &mut BotOptions, rng: Rng) -> Self;

    /// Chooses one of [`limits.choices(game)`](Limits::choices), of which there is at least one,
    /// before a [`Budget`](qipan_core::Budget) of `limits` is spent. `progress` shows people what
    /// it has found so far.
    ///
    /// Positions come in any order, as moves are taken back or reviewed.
    fn choose(
        &mut self,
        game: &G,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Option<Report<G::Move>>;
}
