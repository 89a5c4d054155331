//! The things that a log says, whether it is notes or a spreadsheet.

use crate::input::Said;

/// One thing that a log says, in either form.
#[derive(Debug)]
pub(super) enum Entry {
    /// The label of the round that follows. A new label starts a new round.
    Label(String),
    /// A blank line or a rule.
    Gap,
    /// A round starts here, with its cups.
    Start,
    Palifico,
    Turn {
        name: String,
        said: Said,
    },
    Cup {
        name: String,
        text: String,
        wording: Wording,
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

/// How a cup is noted, which is a hint at its round.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Wording {
    /// In the brackets or the row of a turn.
    WithTurn,
    /// `Ann had 12336` or `Ann: 12336`.
    Shown,
    /// `Ann rolled 12336`.
    Rolled,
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
            Self::Label(_) | Self::Gap | Self::Start | Self::Palifico | Self::Tally => None,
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
