//! What a user can ask: a request and an answer for each, with the defaults, the seeds, the names of
//! players and the games in progress. The terminal, the page and Python only translate and draw.
//!
//! ```
//! use bluff_app::{App, Host, cards};
//! let turn = App::quiet(&Host::system()).ask(cards::Strategy::default())?;
//! assert!((turn.mix.bluff - 0.22293).abs() < 1e-5);
//! # Ok::<(), bluff_app::Error>(())
//! ```
//!
//! This crate is for Bluff's own front ends, and may change in any release.

#![allow(missing_docs, reason = "a request's fields are the settings that the manual describes")]

pub mod cards;
pub mod defaults;
pub mod dice;
mod error;
mod files;
mod host;
pub mod matrix;
pub mod page;
mod process;
pub mod sheet;
pub mod tree;

use std::path::PathBuf;

use base::{Monitor, Silent};

pub use error::{Code, Error, Message, Result};
pub use files::Files;
pub use host::{Chance, Clock, Host, Memory, Threads};
pub use process::{NoAnswer, Processes, Program, Programs};

/// One thing that a user can ask.
pub trait Request {
    /// What comes back. As JSON, it is what every front end gives.
    type Answer;

    fn answer(self, app: &App) -> Result<Self::Answer>;
}

/// The machine that requests are answered on, and whoever is waiting for them.
#[derive(Clone, Copy)]
pub struct App<'a> {
    pub host: &'a Host,
    pub monitor: &'a dyn Monitor,
    pub listener: &'a (dyn Fn(Notice) + Sync),
}

/// What the user should hear that is no part of the answer.
pub enum Notice<'a> {
    /// A quick solve has begun.
    Solving(&'a ::dice::Game),
    /// It has ended with this exploitability, and is kept in this file.
    Cached(f64, PathBuf),
    /// The search for this many cards has begun, for play at this table.
    Tuning(&'a ::dice::Game, usize),
    /// Something worth knowing at once, which is no cause for worry.
    Remark(Message),
    Warning(Message),
}

/// Where a text comes from.
pub enum Source {
    File(PathBuf),
    /// The content itself, and what messages should call it.
    Given(Vec<u8>, Option<&'static str>),
}

impl<'a> App<'a> {
    /// With nobody watching.
    pub fn quiet(host: &'a Host) -> Self {
        Self { host, monitor: &Silent, listener: &|_| {} }
    }

    pub fn ask<R: Request>(&self, request: R) -> Result<R::Answer> {
        request.answer(self)
    }

    fn warn(&self, message: Message) {
        (self.listener)(Notice::Warning(message));
    }

    /// The given seed, or else one that no opponent can foresee. It has 53 bits, so that a reader of
    /// JSON that holds numbers as floats gets it right.
    fn seed_or_fresh(&self, seed: Option<u64>) -> Result<u64> {
        let fresh = || self.host.random().map(|bits| bits >> 11);
        seed.map_or_else(fresh, Ok).map_err(|error| error.pointing_to(&[("seed", "")]))
    }
}

impl Source {
    /// What a message about it starts with.
    fn prefix(&self) -> String {
        match self {
            Self::File(path) => base::words::shown_path(path) + ": ",
            Self::Given(_, name) => name.map(|name| format!("{name}: ")).unwrap_or_default(),
        }
    }

    /// The full path of its file, if it is one.
    fn full_path(&self) -> String {
        let Self::File(path) = self else { return String::new() };
        base::files::identity(path).to_string_lossy().into()
    }

    /// Reads at most `limit` bytes, and parses their text. An error names the source.
    fn parse<T, E: Into<Error>>(
        self,
        limit: u64,
        app: &App,
        parse: impl FnOnce(&str) -> std::result::Result<T, E>,
    ) -> Result<T> {
        let prefix = self.prefix();
        let bytes = match self {
            Self::File(path) => app.host.files.read(&path, limit)?,
            Self::Given(bytes, _) => bytes,
        };
        let text = cells::decode(&bytes).map_err(Error::bad_input);
        text.and_then(|text| parse(&text).map_err(E::into)).map_err(|error| error.after(&prefix))
    }
}
