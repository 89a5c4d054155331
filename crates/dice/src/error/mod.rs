//! The crate's one [`Error`], and the small errors that it nests. Seats, places and lines in them count from 1.

mod format;
mod input;
mod log;
mod play;
mod rules;
mod solve;

use base::{BadSetting, FileError, Stop};

pub use self::format::FormatError;
pub use self::input::InputError;
pub use self::log::LogError;
pub use self::play::PlayError;
pub use self::rules::RulesError;
pub use self::solve::SolveError;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a request failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message or type says what it means")]
pub enum Error {
    #[error(transparent)]
    Rules(#[from] RulesError),
    #[error(transparent)]
    Input(#[from] InputError),
    #[error(transparent)]
    Log(#[from] LogError),
    #[error(transparent)]
    Play(#[from] PlayError),
    #[error(transparent)]
    Solve(#[from] SolveError),
    #[error(transparent)]
    Format(#[from] FormatError),
    #[error(transparent)]
    Setting(#[from] BadSetting),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Stopped(#[from] Stop),
    #[error("the equilibrium model needs a strategy; solve the game first")]
    NoStrategy,
    #[error("a player failed: {0}")]
    Player(Box<dyn std::error::Error + Send + Sync>),
    #[error("the matrix of policies could not be solved: {0}")]
    Matrix(#[from] zerosum::Error),
    /// Another error, with the file or the line at which it was found.
    #[error("{place}: {cause}")]
    At { place: String, cause: Box<Error> },
}

impl Error {
    /// Whether the caller can mend it, by other input or wider limits. A cancellation or a full disk is not so.
    pub fn is_bad_input(&self) -> bool {
        match self {
            Self::File(error) => error.is_bad_input(),
            Self::At { cause, .. } => cause.is_bad_input(),
            Self::Matrix(_) | Self::Stopped(Stop::Cancelled) => false,
            _ => true,
        }
    }

    pub(crate) fn at(place: impl Into<String>, cause: impl Into<Self>) -> Self {
        Self::At { place: place.into(), cause: Box::new(cause.into()) }
    }

    pub(crate) fn on_line(line: usize, cause: impl Into<Self>) -> Self {
        Self::at(format!("line {line}"), cause)
    }
}

/// A policy's failure. One that is already this crate's comes back as it was.
impl From<Box<dyn std::error::Error + Send + Sync>> for Error {
    fn from(cause: Box<dyn std::error::Error + Send + Sync>) -> Self {
        (cause.downcast::<Self>().map(|ours| *ours))
            .or_else(|cause| cause.downcast::<Stop>().map(|stop| Self::Stopped(*stop)))
            .unwrap_or_else(Self::Player)
    }
}
