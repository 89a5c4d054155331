//! Why a command ended early, and the exit code that says so.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use crate::text::sanitise_lines;

/// The end of a command that did not finish.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// The user can mend it: exit 2.
    #[error("{0}")]
    BadInput(String),
    /// Anything else: exit 1.
    #[error("{0}")]
    Other(String),
    /// The reader of stdout has seen enough, as `head` does: exit 0, in silence.
    #[error("the output was closed")]
    ClosedPipe,
}

impl Failure {
    /// Bad input or a refused size.
    pub fn bad_input(cause: impl Display) -> Self {
        Self::BadInput(cause.to_string())
    }

    /// A failure that is not the input's fault.
    pub fn other(cause: impl Display) -> Self {
        Self::Other(cause.to_string())
    }

    /// A library's error: `Failure::new(error.is_bad_input(), error)`.
    pub fn new(is_bad_input: bool, cause: impl Display) -> Self {
        if is_bad_input { Self::bad_input(cause) } else { Self::other(cause) }
    }

    /// A failure to `verb` ("read", "write") a file. A wrong name is bad input; a full disk is not.
    pub fn file(verb: &str, path: &Path, cause: &io::Error) -> Self {
        use io::ErrorKind::{InvalidFilename, InvalidInput, IsADirectory, NotADirectory, NotFound};
        let misnamed = matches!(
            cause.kind(),
            NotFound | IsADirectory | NotADirectory | InvalidInput | InvalidFilename
        );
        Self::new(misnamed, format!("cannot {verb} {}: {cause}", path.display()))
    }

    /// Tells the user, and gives the exit code.
    pub fn report(self) -> ExitCode {
        let (message, code) = match self {
            Self::BadInput(message) => (message, 2),
            Self::Other(message) => (message, 1),
            Self::ClosedPipe => return ExitCode::SUCCESS,
        };
        // With stderr gone too, the exit code is all that is left to say.
        let _ = writeln!(io::stderr(), "error: {}", sanitise_lines(&message));
        ExitCode::from(code)
    }
}

/// For the standard streams. Use [`Failure::file`] where there is a path to name.
impl From<io::Error> for Failure {
    fn from(cause: io::Error) -> Self {
        match cause.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::other(cause),
        }
    }
}
