//! Matches and round robins between any players of any game, and what their results mean.
//!
//! Each opening is played twice, with the sides swapped. Game number `n` depends only on the plan
//! and on `n`, so the games of one match can be played in any order, on any number of machines.
//!
//! ```
//! use qipan_arena::{Plan, Tally};
//! use qipan_session::{Registry, Worker};
//! use qipan_tictactoe::TicTacToe;
//!
//! let registry = Registry::default().with::<TicTacToe>();
//! let plan = Plan::new("tictactoe", ["alphabeta:depth=9".parse()?, "random".parse()?]);
//! let (mut worker, mut tally) = (Worker::new(&registry), Tally::default());
//! for number in 1..=20 {
//!     let game = plan.play(&registry, number, &mut |job, limits| worker.run(job, limits, &mut |_| {}))?;
//!     tally.add(&game.result);
//! }
//! assert!(tally.wins() > tally.losses());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod game;
mod interval;
mod plan;
mod ratings;
mod tally;
mod tournament;

pub use game::{Finished, GameResult};
pub use plan::{Openings, Plan};
pub use tally::{Sprt, Tally};
pub use tournament::{Standing, Tournament};
