//! Learning an evaluation for any game, from its rules alone.
//!
//! It goes in rounds. The best weights so far play themselves. New weights are fitted to what the
//! search thought of each position, and to how the game went on. They play a match against the best,
//! and take their place if they win it. All of that is kept in a folder as it happens.
//!
//! ```
//! use qipan_core::Playable;
//! use qipan_learn::{Plan, learn};
//! use qipan_tictactoe::TicTacToe;
//!
//! let folder = tempfile::tempdir()?;
//! let mut plan = Plan::new(folder.path());
//! (plan.rounds, plan.games, plan.match_games) = (Some(1), 50, 10);
//! let summary = learn::<TicTacToe>(&TicTacToe::info().default_options(), &plan, &|_| {})?;
//! assert_eq!(summary.rounds.len(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cell_fit;
mod cell_gradient;
mod descent;
mod endings;
mod fit;
mod fitter;
mod folder;
mod gradient;
mod inputs;
mod levels;
mod matches;
mod optimiser;
mod parallel;
mod plan;
mod play;
mod policy;
mod retrograde;
mod rounds;
mod samples;
mod schedule;
mod spsa;
mod survey;
mod symmetry;

pub use folder::Error;
pub use plan::{Event, Phase, Plan, Round, Start, Summary};
pub use rounds::learn;
pub use spsa::{Spsa, Tuned, TunedNumber, tune};
