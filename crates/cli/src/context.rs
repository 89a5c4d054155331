//! Where a command's results, warnings and progress go.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use serde::Serialize;

use crate::failure::Failure;
use crate::progress::ProgressBar;
use crate::text::sanitise_lines;

/// The options that every command shares. Print through it: `println!` panics on a closed pipe.
pub struct Context {
    json: bool,
}

impl Context {
    pub fn new(json: bool) -> Self {
        Self { json }
    }

    /// Whether `--json` was given.
    pub fn json(&self) -> bool {
        self.json
    }

    /// Prints `result` as one line of JSON under `--json`, and otherwise lets `text` describe it.
    pub fn emit<T: Serialize + ?Sized>(
        &self,
        result: &T,
        text: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Failure> {
        if !self.json {
            return self.print(text);
        }
        let mut out = stdout();
        serde_json::to_writer(&mut out, result).map_err(io::Error::from)?;
        writeln!(out)?;
        Ok(out.flush()?)
    }

    /// Writes to stdout and flushes it, with or without `--json`.
    pub fn print(
        &self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Failure> {
        let mut out = stdout();
        write(&mut out)?;
        Ok(out.flush()?)
    }

    /// Writes a warning to stderr.
    pub fn warn(&self, message: impl Display) {
        self.note(format_args!("warning: {message}"));
    }

    /// Writes a line that is no part of the result to stderr.
    pub fn note(&self, message: impl Display) {
        // A lost remark is no reason to lose the result.
        let _ = writeln!(io::stderr(), "{}", sanitise_lines(&message.to_string()));
    }

    /// A monitor for long work. It clears its line when dropped, so drop it before printing:
    /// `solve(&game, &context.progress())?` does.
    pub fn progress(&self) -> ProgressBar {
        ProgressBar::new()
    }
}

fn stdout() -> impl Write {
    BufWriter::with_capacity(1 << 16, io::stdout().lock())
}
