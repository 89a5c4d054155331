//! What can go wrong.

use crate::Problem;

/// Why a game could not be made or solved. Rows and columns count from 1.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There is no row, or no column.
    #[error("the game has no payoffs; give at least one row and one column")]
    Empty,
    /// The rows differ in length.
    #[error("row {row} has {found} payoffs, but row 1 has {expected}; make the rows equally long")]
    Ragged {
        /// The first row whose length differs.
        row: usize,
        /// Its length.
        found: usize,
        /// The length of the first row.
        expected: usize,
    },
    /// A payoff is NaN or infinite.
    #[error("the payoff in row {row}, column {column} is {payoff}; give a finite number")]
    NotFinite {
        /// Its row.
        row: usize,
        /// Its column.
        column: usize,
        /// What stands there.
        payoff: f64,
    },
    /// The game has more payoffs than the library, or the chosen method, takes.
    #[error("a {rows} × {columns} game is past the limit of {limit} payoffs{advice}")]
    TooLarge {
        /// The game's rows.
        rows: usize,
        /// The game's columns.
        columns: usize,
        /// The most payoffs allowed.
        limit: usize,
        /// Whose limit it is, and what would serve.
        advice: &'static str,
    },
    /// The exact answer would take hours, or more memory than a machine has.
    #[error(
        "the exact solution mixes about {rows} rows and {columns} columns, in fractions of about \
         {digits} digits, which is past the limit of exact arithmetic; solve in floating point, \
         which still proves its bounds, or round the payoffs to fewer digits"
    )]
    TooHard {
        /// The rows in play.
        rows: usize,
        /// The columns in play.
        columns: usize,
        /// The expected length of the fractions' numerators.
        digits: usize,
    },
    /// The text is no game, or could be more than one.
    #[error("line {line}{}: {problem}", column.map(|c| format!(", column {c}")).unwrap_or_default())]
    Unreadable {
        /// The line of the text.
        line: usize,
        /// The cell of a table's line, or the character of a line of JSON.
        column: Option<usize>,
        /// What is wrong there.
        problem: Problem,
    },
    /// An entry of a JSON array is no payoff.
    #[error("row {row}, column {column}: {problem}")]
    BadEntry {
        /// Its row.
        row: usize,
        /// Its column.
        column: usize,
        /// What is wrong with it.
        problem: Problem,
    },
    /// The text is longer than [`LabelledGame::MAX_BYTES`](crate::LabelledGame::MAX_BYTES).
    #[error("the text is past the limit of 2 GiB; write the payoffs with fewer digits")]
    TooLong,
    /// A name is not one of those on offer.
    #[error("there is no {what} {name:?}; choose from {choices}")]
    UnknownName {
        /// What was to be named.
        what: &'static str,
        /// The name given.
        name: String,
        /// The names on offer.
        choices: &'static str,
    },
    /// The time limit is not a positive number.
    #[error("the time limit is {0}; give a positive number of seconds")]
    BadTimeLimit(f64),
    /// An exact answer was asked for, and time ran out. Other methods return their best bounds.
    #[error("time ran out before the exact solution was found; raise the time limit")]
    OutOfTime,
    /// The monitor stopped the work.
    #[error("cancelled")]
    Cancelled,
}

impl Error {
    /// Whether the caller's input is at fault.
    pub fn is_bad_input(&self) -> bool {
        !matches!(self, Self::OutOfTime | Self::Cancelled)
    }
}
