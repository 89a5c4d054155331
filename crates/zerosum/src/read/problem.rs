//! What can be wrong with a file.

use base::words::Setting;

/// The longest number, in bytes, and the greatest power of ten in either part of a fraction.
pub(super) const MAX_LENGTH: usize = 2000;

/// The cause of an [`Error::Unreadable`](crate::Error::Unreadable). Quoted text is cut short, and shown escaped.
#[derive(Clone, Debug, PartialEq, thiserror::Error, serde::Serialize, strum::VariantNames)]
#[serde(rename_all = "snake_case", tag = "kind", content = "text")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message documents it")]
pub enum Problem {
    #[error(
        "the cell is empty; write the payoff for that pair of strategies as the other cells \
         are written (an even match is 50%, 50 or 0.5 among win rates, and 0 among winnings)"
    )]
    EmptyCell,
    #[error(
        "the diagonal is blank, and the other cells do not show what a mirror match is worth; \
         write it in as they are written: an even match is 50%, 50 or 0.5 among win rates, and 0 \
         among margins or in accounts"
    )]
    EmptyDiagonal,
    #[error("{0:?} is not a number; write a payoff like -2, 0.5, 1e-3, 1/3 or 25%")]
    NotANumber(String),
    #[error(
        "{0:?} is not a finite number; write the payoff, or for a ruinous outcome a large one: \
         -1e9 if it ruins the row player, and 1e9 if the column player"
    )]
    NotFinite(String),
    #[error("{0:?} is out of range; scale the payoffs to sizes between 1e-308 and 1e308")]
    OutOfRange(String),
    #[error("the number is longer than the limit of {MAX_LENGTH} characters; round it")]
    TooManyDigits,
    #[error(
        "the row is ragged: it has {found} payoffs, where the table has {expected}; give every row \
         one payoff for each column{}", if *found == 0 { ", or start a remark with `# `" } else { "" })]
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
         separators, or, if it is a payoff of its own, confirm the delimiter"
    )]
    SplitNumber(String),
    #[error("the first column is ambiguous: {0:?} may be a row's label, or a payoff; say which")]
    AmbiguousRowLabels(String),
    #[error("the first row is ambiguous: it may hold the columns' labels, or payoffs; say which")]
    AmbiguousHeader,
    #[error("{0:?} is ambiguous: it may be one cell, or two; say which")]
    AmbiguousSpace(String),
    #[error("{0:?} is ambiguous: it may be one number, or both players' payoffs; say which")]
    AmbiguousPair(String),
    #[error("{0:?} is ambiguous: it may be a comment, or a row of payoffs; say which")]
    AmbiguousComment(String),
    #[error(
        "the {} is ambiguous: it may be a summary to skip, or a strategy; say which",
        if text.is_empty() { format!("last {side}") } else { format!("{side} {text:?}") }
    )]
    AmbiguousSummary { side: &'static str, text: String },
    #[error(
        "the table is ambiguous: it may be a long form, with a row, a column and their payoff on \
         each line, or have a strategy on each line; say which"
    )]
    AmbiguousList,
    #[error("the first line is ambiguous: it may give the table's size, or payoffs; say which")]
    AmbiguousSize,
    #[error(
        "the first line seems to give the size of two matrices, one for each player; keep the row \
         player's matrix alone, or, if every line is a row of payoffs, say so"
    )]
    TwoMatrices,
    #[error(
        "a line of a long form needs a row, a column and one payoff; keep just those, or put \
         \"payoff\" or \"win rate\" over one column, or \"wins\" and \"losses\" over two"
    )]
    ListFields,
    #[error(
        "{0:?} does not fit the other results; give counts of wins, losses and draws that add up to \
         the games, and every rate on one scale"
    )]
    BadResult(String),
    #[error("the long form lists row {:?} and column {:?} twice; keep one line", .0[0], .0[1])]
    ListedTwice([String; 2]),
    #[error(
        "there is no payoff for row {:?} and column {:?}; write it in, or give one for every pair \
         that was not played, such as 50% among win rates", .0[0], .0[1])]
    Unplayed([String; 2]),
    #[error(
        "{0:?} cannot stand for the unplayed pairs; give a number on the scale of the other cells, \
         where an even match is 50%, 50 or 0.5 among win rates"
    )]
    BadUnplayed(String),
    #[error(
        "each pair is given one way only, and nothing shows what the other way is worth; write \
         win rates with a % sign, or give each pair both ways"
    )]
    OneWay,
    #[error("{0:?} lacks the % sign that every other payoff has; add it")]
    NoPercentSign(String),
    #[error(
        "{0:?} is not a number; fill in this row's payoffs, or, only if it holds the columns' \
         labels, say so"
    )]
    UnfinishedRow(String),
    #[error(
        "the scores do not all add up to the same total, so they do not compare; write each as \
         the row player's win rate, or as its margin"
    )]
    UnevenScores,
    #[error("a quotation mark opens a cell that runs on over rows of payoffs; close it")]
    OpenQuote,
    #[error(
        "the payoffs are rounded, with this factor taken out; print them with MATLAB's mat2str"
    )]
    CommonFactor,
    #[error("the print leaves out payoffs here; save the whole table, as numpy's savetxt does")]
    Abridged,
    #[error("{0}; give one array of rows, like [[1, -1], [\"1/3\", 0.5]], and any lists of names")]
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
    /// The settings of [`ReadOptions`](crate::ReadOptions) that the message points to: one for
    /// each reading that it names, in the same order.
    pub fn settings(&self) -> &'static [Setting] {
        match self {
            Self::AmbiguousNumber(_) => &[("decimal", "point"), ("decimal", "comma")],
            Self::SplitNumber(_) => &[("delimiter", "comma")],
            Self::AmbiguousRowLabels(_) => &[("row_labels", "yes"), ("row_labels", "no")],
            Self::AmbiguousHeader | Self::AmbiguousSize => &[("header", "yes"), ("header", "no")],
            Self::TwoMatrices => &[("header", "no")],
            Self::Unplayed(_) => &[("unplayed", "")],
            Self::AmbiguousSpace(_) => &[("delimiter", "aligned"), ("delimiter", "space")],
            Self::AmbiguousPair(_) => &[("pairs", "no"), ("pairs", "yes")],
            Self::AmbiguousComment(_) => &[("comments", "yes"), ("comments", "no")],
            Self::AmbiguousSummary { .. } => &[("summaries", "yes"), ("summaries", "no")],
            Self::AmbiguousList => &[("long", "yes"), ("long", "no")],
            Self::UnfinishedRow(_) => &[("header", "yes")],
            _ => &[],
        }
    }
}

/// The start of a user's text, short enough for a message.
pub(super) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
