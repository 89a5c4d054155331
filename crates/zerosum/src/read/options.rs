//! Settings that settle what a table leaves open.

use cells::{Decimal, Delimiter};
use serde::{Deserialize, Serialize};

/// How a table is laid out. Whatever is `None` is worked out from the text, or refused as ambiguous.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// What separates the cells.
    pub delimiter: Option<Delimiter>,
    /// The decimal mark.
    pub decimal: Option<Decimal>,
    /// Whether the first row holds the columns' labels.
    pub header: Option<bool>,
    /// Whether the first column holds the rows' labels.
    pub row_labels: Option<bool>,
    /// Whether each line holds a row's name, a column's name and their payoff.
    pub long: Option<bool>,
    /// Whether rows and columns that look like summaries are skipped.
    pub summaries: Option<bool>,
    /// Whether lines that start with `# ` are skipped.
    pub comments: Option<bool>,
    /// Whether a cell like `6,4` or `6/4` holds both players' payoffs.
    pub pairs: Option<bool>,
    /// The payoff of every pair that has none, written as the table's cells are: `50%`, or `0`.
    pub unplayed: Option<String>,
}
