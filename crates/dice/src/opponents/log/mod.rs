//! A log of past rounds, as notes on a phone or as a spreadsheet.

mod drafts;
mod error;
mod following;
mod names;
mod notes;
mod remark;
mod rounds;
mod sheet;
mod write;

pub use self::error::Error;
use super::Record;
use crate::input::{Said, tidy};
use crate::rules::Game;

/// Finished rounds, each checked against the rules.
#[derive(Clone, Debug)]
pub struct Log {
    /// What it is called, if anything.
    pub(crate) name: String,
    pub(crate) records: Vec<Record>,
    skipped: Vec<usize>,
    unread: Vec<String>,
}

/// Two logs are the same if they tell of the same rounds.
impl PartialEq for Log {
    fn eq(&self, other: &Self) -> bool {
        self.records == other.records
    }
}

/// One thing that a log says, in either form.
#[derive(Debug)]
enum Entry {
    /// The label of the round that follows. A new label starts a new round.
    Label(String),
    Palifico,
    Turn {
        name: String,
        said: Said,
    },
    Cup {
        name: String,
        text: String,
    },
    Dice {
        name: String,
        change: Change,
    },
    /// This player won or lost the round that has just ended, or was challenged in it.
    Outcome {
        name: String,
        has_lost: Option<bool>,
    },
    /// What the dice came to, once they were shown.
    Tally,
}

/// What a log says of a player's number of dice.
#[derive(Clone, Copy, Debug)]
enum Change {
    Has(usize),
    Loses(usize),
    Gains(usize),
    IsOut,
}

impl Entry {
    /// Whom it is about.
    fn player(&self) -> Option<&str> {
        match self {
            Self::Label(_) | Self::Palifico | Self::Tally => None,
            Self::Turn { name, .. }
            | Self::Cup { name, .. }
            | Self::Dice { name, .. }
            | Self::Outcome { name, .. } => Some(name),
        }
    }
}

/// An entry and its line, from 1.
type Line = (usize, Entry);

/// What a log's text holds. Every line with words on it has an entry, is a comment or is skipped.
#[derive(Default)]
struct Reading {
    lines: Vec<Line>,
    skipped: Vec<usize>,
    /// The titles of a sheet's other columns.
    unread: Vec<String>,
}

impl Log {
    /// The size of the largest log.
    pub const MAX_BYTES: u64 = 16 << 20;

    /// With `is_match`, each round has its penalty even if nothing in the log shows that.
    pub(crate) fn read(text: &str, table: &Game, is_match: bool) -> Result<Self, Error> {
        let text = tidy(text);
        let Reading { lines, skipped, unread } =
            sheet::entries(&text).unwrap_or_else(|| notes::entries(&text))?;
        let records = rounds::records(&drafts::gather(lines, table)?, table, is_match)?;
        if records.is_empty() {
            Err(Error::EmptyLog)
        } else {
            Ok(Self { skipped, unread, ..Self::of(records) })
        }
    }

    /// Gives it the path of its file, which helps to tell it from the logs that were learnt before.
    #[must_use]
    pub fn named(self, name: &str) -> Self {
        Self { name: name.to_owned(), ..self }
    }

    /// How many rounds it has.
    pub fn rounds(&self) -> usize {
        self.records.len()
    }

    /// The lines, from 1, that had text but no play in them, such as a title.
    pub fn skipped_lines(&self) -> &[usize] {
        &self.skipped
    }

    /// The titles of the columns that a spreadsheet has besides those that are read.
    pub fn skipped_columns(&self) -> &[String] {
        &self.unread
    }

    pub(crate) fn of(records: Vec<Record>) -> Self {
        Self { name: String::new(), records, skipped: Vec::new(), unread: Vec::new() }
    }
}

/// Whether this is no more than a line drawn across the page, as under a Markdown header.
fn is_rule(line: &str) -> bool {
    line.chars().all(|c| c.is_whitespace() || "-=_*~`:|+".contains(c))
}

/// Refuses text that was not saved as Unicode, in which two names could not be told apart.
fn check_encoding(text: &str) -> Result<(), Error> {
    if text.contains(['\u{fffd}', '\0']) { Err(Error::Encoding) } else { Ok(()) }
}
