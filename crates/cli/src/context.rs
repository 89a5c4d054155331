//! How a command asks the application, and where its results, warnings and progress go.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::sync::OnceLock;

use app::{App, Host, Notice, Request};
use base::{FileError, Monitor, Progress};
use serde::Serialize;

use crate::failure::{Failure, with_flags};
use crate::plot::{Chart, PlotFile};
use crate::progress::ProgressBar;
use crate::text::{describe, sanitise_lines};

/// The options that every command shares. Print through it: `println!` panics on a closed pipe.
pub struct Context {
    json: bool,
    /// The title for a plot, in place of its own.
    title: Option<String>,
    host: Host,
    /// Why the plot could not be written, which is told after the result.
    failed_plot: OnceLock<FileError>,
}

impl Context {
    pub fn new(json: bool, title: Option<String>) -> Self {
        Self { json, title, host: Host::system(), failed_plot: OnceLock::new() }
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

    /// Checks the plot's file before the work starts, and keeps other outputs from it.
    pub fn check_plot(&self, file: &PlotFile) -> Result<(), Failure> {
        Ok(self.host.files.output(&file.path)?)
    }

    /// Writes a plot. Call it before the result is printed, since stdout may be closed early.
    /// A failure waits for [`Context::finish`], so that it does not lose the result.
    pub fn plot(&self, file: &PlotFile, chart: &impl Chart) {
        if let Err(failure) = file.save(chart, self.title.as_deref()) {
            self.failed_plot.get_or_init(|| failure);
        }
    }

    /// How a command has ended, counting its plot.
    pub fn finish(self, ran: Result<(), Failure>) -> Result<(), Failure> {
        match (ran, self.failed_plot.into_inner()) {
            (Ok(()) | Err(Failure::ClosedPipe), Some(failure)) => {
                Err(app::Error::from(failure).into())
            }
            (ran, _) => ran,
        }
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

    /// Asks the application, with a progress bar that is gone before the answer is printed.
    pub fn ask<R: Request>(&self, request: R) -> app::Result<R::Answer> {
        self.ask_while(request, &base::Silent)
    }

    /// The same, for as long as `wanted` says so.
    pub fn ask_while<R: Request>(
        &self,
        request: R,
        wanted: &dyn Monitor,
    ) -> app::Result<R::Answer> {
        let bar = ProgressBar::new();
        let monitor = |progress: Progress| bar.proceed(progress) && wanted.proceed(progress);
        let listener = |notice: Notice| bar.aside(&|| self.tell(&notice));
        App { host: &self.host, monitor: &monitor, listener: &listener }.ask(request)
    }

    fn tell(&self, notice: &Notice) {
        match notice {
            Notice::Solving(game) => self.note(format_args!("Solving {}, once…", describe(game))),
            Notice::Tuning(game, 1) => {
                self.note(format_args!("Tuning the card for {}, once…", describe(game)))
            }
            Notice::Tuning(game, cards) => {
                self.note(format_args!("Tuning {cards} cards for {}, once…", describe(game)))
            }
            Notice::Cached(exploitability, file) => self.note(format_args!(
                "Solved to an exploitability of {exploitability:.1e}, and cached in {}",
                file.display()
            )),
            Notice::Remark(message) => self.note(with_flags(message)),
            Notice::Warning(message) => self.warn(with_flags(message)),
        }
    }
}

fn stdout() -> impl Write {
    BufWriter::with_capacity(1 << 16, io::stdout().lock())
}
