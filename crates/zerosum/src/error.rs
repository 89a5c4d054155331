//! What can go wrong.

use crate::Problem;

/// Why a game could not be made or solved. Rows and columns count from 1.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message shows what its fields are")]
pub enum Error {
    /// There is no row, or no column.
    #[error("the game has no payoffs; give at least one row and one column")]
    Empty,
    /// The rows differ in length.
    #[error("row {row} has {found} payoffs, but row 1 has {expected}; make the rows equally long")]
    Ragged { row: usize, found: usize, expected: usize },
    /// A payoff is NaN or infinite.
    #[error("the payoff in row {row}, column {column} is {payoff}; give a finite number")]
    NotFinite { row: usize, column: usize, payoff: f64 },
    /// The game has more payoffs than the library, or the chosen method, takes.
    #[error("a {rows} × {columns} game is past the limit of {limit} payoffs{advice}")]
    TooLarge { rows: usize, columns: usize, limit: usize, advice: &'static str },
    /// An analysis was asked of a game with too many strategies.
    #[error(
        "a {rows} × {columns} game is past the limit of {limit} strategies a player for an analysis; leave out the analysis"
    )]
    TooLargeToAnalyse { rows: usize, columns: usize, limit: usize },
    /// The exact answer would take hours, or more memory than a machine has.
    #[error(
        "the exact solution mixes about {rows} rows and {columns} columns, in fractions of about \
         {digits} digits, which is past the limit of exact arithmetic; solve in floating point, \
         which still proves its bounds, or round the payoffs to fewer digits"
    )]
    TooHard { rows: usize, columns: usize, digits: usize },
    /// The text is no game, or could be more than one.
    #[error("line {line}{}: {problem}", column.map(|c| format!(", column {c}")).unwrap_or_default())]
    Unreadable { line: usize, column: Option<usize>, problem: Problem },
    /// An entry of an array is no payoff.
    #[error("row {row}, column {column}: {problem}")]
    BadEntry { row: usize, column: usize, problem: Problem },
    /// The text is longer than [`LabelledGame::MAX_BYTES`](crate::LabelledGame::MAX_BYTES).
    #[error("the text is past the limit of 2 GiB; write the payoffs with fewer digits")]
    TooLong,
    /// A name is not one of those on offer.
    #[error("there is no {what} {name:?}; choose from {choices}")]
    UnknownName { what: &'static str, name: String, choices: &'static str },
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

impl From<base::Stop> for Error {
    fn from(stop: base::Stop) -> Self {
        if stop == base::Stop::Time { Self::OutOfTime } else { Self::Cancelled }
    }
}
