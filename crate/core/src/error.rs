/// What went wrong, in words that name the cause and the remedy.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A frame's size, bytes or timestamp make no sense.
    #[error("bad frame: {0}")]
    Frame(String),
    /// A setting or an option is out of range.
    #[error("bad setting: {0}")]
    Setting(String),
    /// The bytes are some other kind of file.
    #[error("this is not a Kinelet {0}; check the path or address")]
    Foreign(&'static str),
    /// The bytes are cut short, changed or inconsistent.
    #[error("the {0} is damaged ({1}); download or make it again")]
    Damaged(&'static str, &'static str),
    /// The file comes from a later Kinelet.
    #[error("the {0} is newer than this Kinelet; update Kinelet")]
    Newer(&'static str),
    /// The examples are not enough to learn from.
    #[error("cannot learn: {0}")]
    Training(String),
}

/// A result whose error is [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

impl From<kinelet_format::Error> for Error {
    fn from(error: kinelet_format::Error) -> Self {
        match error {
            kinelet_format::Error::Foreign(kind) => Self::Foreign(kind),
            kinelet_format::Error::Damaged(kind, how) => Self::Damaged(kind, how),
            kinelet_format::Error::Newer(kind) => Self::Newer(kind),
        }
    }
}
