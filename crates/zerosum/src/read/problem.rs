//! What can be wrong with a file.

use base::words::Setting;

use super::number::MAX_LENGTH;
use crate::Error;

/// The cause of an [`Error::Unreadable`]. Quoted text is cut short, and shown escaped.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message documents it")]
pub enum Problem {
    #[error("the cell is empty; every pair of strategies needs a payoff, so write 0 if it is zero")]
    EmptyCell,
    #[error("{0:?} is not a number; write a payoff like -2, 0.5, 1e-3, 1/3 or 25%")]
    NotANumber(String),
    #[error("{0:?} is not a finite number; to forbid a choice, give it a large penalty like -1e9")]
    NotFinite(String),
    #[error("{0:?} is out of range; scale the payoffs to sizes between 1e-308 and 1e308")]
    OutOfRange(String),
    #[error("the number is longer than the limit of {MAX_LENGTH} characters; round it")]
    TooManyDigits,
    #[error(
        "the row is ragged: it has {found} payoffs, where the first row has {expected}; make the \
         rows equally long, or say how the table is laid out"
    )]
    Ragged { found: usize, expected: usize },
    #[error("there are {found} column labels for {expected} columns of payoffs; give one each")]
    LabelCount { found: usize, expected: usize },
    #[error("{0:?} has a different decimal mark from the rest; use one mark throughout")]
    MixedDecimalMarks(String),
    #[error(
        "{0:?} is ambiguous: its mark may set off decimals or thousands; name the decimal mark"
    )]
    AmbiguousNumber(String),
    #[error(
        "{0:?} is ambiguous: it may be the end of a number that a comma split; take out thousands \
         separators, or confirm the delimiter"
    )]
    SplitNumber(String),
    #[error(
        "the first column is ambiguous: {0:?} may be a row's label or a payoff; correct it, or say \
         whether the rows have labels"
    )]
    AmbiguousRowLabels(String),
    #[error(
        "the first row is ambiguous: it may hold column labels, or payoffs with an empty cell or a \
         word among them; correct it, or say whether it is a header"
    )]
    AmbiguousHeader,
    #[error(
        "every row starts with {0:?}, so the next cell may be part of its label; put labels that \
         hold spaces in quotes, or confirm that the rows have labels"
    )]
    SplitLabel(String),
    #[error("this is not a text file; save the table as CSV, in UTF-8")]
    NotText,
    #[error("{0}; give a JSON array of rows of finite numbers, like [[1, -1], [\"1/3\", 0.5]]")]
    Json(String),
    #[error("expected {expected}, but found {found}")]
    Expected { expected: &'static str, found: String },
    #[error("the game has {0} players; only games of two players can be solved")]
    Players(usize),
    #[error("there is no outcome {found}; the file lists {listed}, and 0 pays nothing")]
    NoSuchOutcome { found: usize, listed: usize },
    #[error(
        "the game is not constant-sum: the payoffs add up to {sum} in row {row}, column {column}, \
         but to {first} in row 1, column 1; only zero-sum and constant-sum games can be solved"
    )]
    NotConstantSum { row: usize, column: usize, sum: String, first: String },
}

impl Problem {
    /// The settings of [`ReadOptions`](crate::ReadOptions) that the message points to.
    pub fn settings(&self) -> &'static [Setting] {
        match self {
            Self::Ragged { .. } => &[("header", ""), ("row_labels", ""), ("decimal", "")],
            Self::AmbiguousNumber(_) => &[("decimal", "point"), ("decimal", "comma")],
            Self::SplitNumber(_) => &[("delimiter", "comma")],
            Self::AmbiguousRowLabels(_) => &[("row_labels", "yes"), ("row_labels", "no")],
            Self::AmbiguousHeader => &[("header", "yes"), ("header", "no")],
            Self::SplitLabel(_) => &[("row_labels", "yes")],
            _ => &[],
        }
    }

    /// Places the problem on the line that holds the byte at `offset`.
    pub(super) fn at(self, text: &str, offset: usize, column: Option<usize>) -> Error {
        let before = &text.as_bytes()[..offset.min(text.len())];
        let count = |end: u8| before.iter().filter(|&&byte| byte == end).count();
        Error::Unreadable { line: 1 + count(b'\n').max(count(b'\r')), column, problem: self }
    }
}

/// The start of a user's text, short enough for a message.
pub(super) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
