//! What can be wrong with a file's content.

/// Why the content of a file was refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message says what it means")]
pub enum FormatError {
    #[error("it is not the kind of file that a solve writes under that name")]
    Foreign,
    #[error("it holds the solver's state, not a strategy; name the file without `.state`")]
    IsState,
    #[error("it has format version {found}, and this Bluff reads up to {known}; update Bluff")]
    Newer { found: u64, known: u64 },
    #[error("it is truncated after {found} bytes; copy it again, or solve again")]
    Truncated { found: u64 },
    #[error("it is corrupt, for its checksum does not match; copy it again, or solve again")]
    Checksum,
    #[error("it is corrupt, for {0}; solve again")]
    Malformed(&'static str),
    #[error("{0}")]
    RulesFile(String),
    #[error("{0}")]
    LockFile(String),
    #[error(
        "not a profiles file, or a damaged one ({0}); name another, or move it and learn again"
    )]
    NotProfiles(String),
}
