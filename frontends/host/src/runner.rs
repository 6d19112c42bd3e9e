pub use qipan_session::Worker as Runner;
