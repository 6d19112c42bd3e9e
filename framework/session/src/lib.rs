//! One game in progress, with its type erased: the machine behind every front-end.
//!
//! A front-end sends a [`Session`] [`Command`]s and draws its [`Snapshot`]s. The session never
//! blocks. When the computer is to move it offers a [`Job`]; the host has a [`Worker`] run that
//! wherever it likes, and sends the answer back as another command.
//!
//! ```
//! use qipan_core::Limits;
//! use qipan_session::{Command, Registry, Session, Setup, Worker};
//! use qipan_tictactoe::TicTacToe;
//!
//! let registry = Registry::default().with::<TicTacToe>();
//! let mut session = Session::new(&registry, Setup::new("tictactoe").record(), 1)?;
//! session.handle(Command::Play { text: "b2".into() })?;
//!
//! let job = session.job().unwrap().clone();
//! let report = Worker::new(&registry).run(&job, &Limits::default(), &mut |_| {})?;
//! session.handle(Command::Answer { job: job.id, report })?;
//! assert_eq!(session.snapshot().moves.len(), 2);
//! # Ok::<(), qipan_session::Error>(())
//! ```

mod analysis;
mod bookmark;
mod checking;
mod command;
mod course;
mod erased;
mod error;
mod files;
mod hint;
mod job;
mod navigation;
mod notes;
mod position;
mod question;
mod reading;
mod registry;
mod review;
mod session;
mod setup;
mod shown;
mod snapshot;
mod thinking;
pub mod words;

pub use analysis::{Analysis, Line};
pub use bookmark::Bookmark;
pub use command::Command;
pub use error::{BadMove, Error};
pub use job::{Job, JobId, Seat, Worker};
pub use position::{LegalMove, Position, Thinker};
pub use question::Question;
pub use registry::{Checked, Registry};
pub use review::{Mistake, Review, Severity};
pub use session::Session;
pub use setup::Setup;
pub use shown::ShownMove;
pub use snapshot::{PlayedMove, Search, Snapshot};
pub use thinking::log_search;
