//! An evaluation for any game, by a small NNUE (efficiently updatable neural network) that
//! `qipan learn` has fitted.
//!
//! A position is a handful of [features](qipan_core::FeatureSet). Each has a row of weights, and
//! the rows of a position are summed into an accumulator for each side's perspective. A move
//! changes few features, so the accumulator is updated and not made again. The value is a weighted
//! total of its sums, each clipped to between 0 and 1 and squared (SCReLU), plus a plain weight for
//! each feature.
//!
//! ```
//! use qipan_core::Game;
//! use qipan_eval::{Judge, Learned};
//! use qipan_xiangqi::Xiangqi;
//!
//! let start = Xiangqi::default();
//! let mut game = Learned::new(start.clone(), Judge::shipped(&start)?);
//! assert!(game.evaluate().unwrap().points().abs() < 150);
//! # Ok::<(), qipan_eval::WeightsError>(())
//! ```

mod accumulator;
mod cells;
mod describer;
mod file;
mod head;
mod hints;
mod judge;
mod learned;
mod neighbours;
mod network;
mod policy;
mod viewed;

pub use describer::Describer;
pub use file::WeightsError;
#[doc(hidden)]
pub use head::{Head, Lanes, dot};
pub use hints::Hints;
pub use judge::Judge;
pub use learned::Learned;
pub use network::{Model, Network, Parameters, TILE};
pub use policy::{Policy, Step};
