//! Why a command ended early, and the exit code that says so.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use app::{Code, Message};

use crate::text::sanitise_lines;

/// The end of a command that did not finish.
#[derive(Debug)]
pub enum Failure {
    /// Exit 2 if the user can mend it, and otherwise 1.
    Error(app::Error),
    /// The reader of stdout has seen enough, as `head` does: exit 0, in silence.
    ClosedPipe,
}

impl Failure {
    /// Bad input or a refused size.
    pub fn bad_input(cause: impl Display) -> Self {
        Self::Error(app::Error::bad_input(cause))
    }

    /// A failure that is not the input's fault.
    pub fn other(cause: impl Display) -> Self {
        Self::Error(app::Error::failed(cause))
    }

    /// Tells the user, and gives the exit code.
    pub fn report(self) -> ExitCode {
        let Self::Error(error) = self else { return ExitCode::SUCCESS };
        let tip = match error.kind {
            Some("rules_file") => "; `bluff dice rules --toml` prints a file to start from",
            Some("unknown_opponent") => "; `bluff dice learn` adds names",
            Some("foreign") => "; `bluff dice solve --out FILE` writes one",
            _ => "",
        };
        // With stderr gone too, the exit code is all that is left to say.
        let _ =
            writeln!(io::stderr(), "error: {}{tip}", sanitise_lines(&with_flags(&error.message)));
        ExitCode::from(if error.code == Code::BadInput { 2 } else { 1 })
    }
}

/// A message, with its settings spelt as flags.
pub fn with_flags(message: &Message) -> String {
    message.spelt(|(name, value)| {
        let flag = format!("--{}", name.replace('_', "-"));
        if matches!(value, "" | "on") { flag } else { format!("{flag} {value}") }
    })
}

impl From<app::Error> for Failure {
    fn from(error: app::Error) -> Self {
        Self::Error(error)
    }
}

/// For the standard streams.
impl From<io::Error> for Failure {
    fn from(cause: io::Error) -> Self {
        match cause.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::other(cause),
        }
    }
}
