/// Why a file, or one game in it, cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// It breaks the rules of its format, in the way and at the place described.
    #[error("{0}")]
    Malformed(String),
    /// It is in a later version of our format.
    #[error("it is in version {0} of the format, which needs a newer Qipan")]
    TooNew(u32),
}
