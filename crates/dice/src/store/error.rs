//! What can be wrong with a file.

use base::FileError;

use crate::{equilibrium, opponents, rules};

/// Why a file could not be read, written or understood.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("line {line}: {cause}")]
    RulesFile { line: usize, cause: String },
    #[error("line {line}: {cause}")]
    LockFile { line: usize, cause: String },
    #[error(
        "not a profiles file, or a damaged one ({cause}); name another, or move it and learn again"
    )]
    NotProfiles { cause: String },
    #[error("the file has format version {found}, and this Bluff reads {known}; update Bluff")]
    Version { found: u64, known: u64 },
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Equilibrium(#[from] equilibrium::Error),
    #[error(transparent)]
    Rules(#[from] rules::Error),
    #[error(transparent)]
    Opponents(#[from] opponents::Error),
}

impl From<equilibrium::EquilibriumError> for Error {
    fn from(error: equilibrium::EquilibriumError) -> Self {
        Self::Equilibrium(error.into())
    }
}
