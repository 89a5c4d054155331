//! The things that a log says, whether it is notes or a spreadsheet.

use crate::error::{LogError, Result};
use crate::input::Said;

/// One thing that a log says, in either form.
#[derive(Debug)]
pub(super) enum Entry {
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
pub(super) enum Change {
    Has(usize),
    Loses(usize),
    Gains(usize),
    IsOut,
}

impl Entry {
    /// Whom it is about.
    pub fn player(&self) -> Option<&str> {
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
pub(super) type Line = (usize, Entry);

/// What a log's text holds. Every line with words on it has an entry, is a comment or is skipped.
#[derive(Default)]
pub(super) struct Reading {
    pub lines: Vec<Line>,
    pub skipped: Vec<usize>,
    /// The titles of a sheet's other columns.
    pub unread: Vec<String>,
}

/// Whether this is no more than a line drawn across the page, as under a Markdown header.
pub(super) fn is_rule(line: &str) -> bool {
    line.chars().all(|c| c.is_whitespace() || "-=_*~`:|+".contains(c))
}

/// Refuses text that was not saved as Unicode, in which two names could not be told apart.
pub(super) fn check_encoding(text: &str) -> Result<()> {
    if text.contains(['\u{fffd}', '\0']) { Err(LogError::Encoding.into()) } else { Ok(()) }
}
