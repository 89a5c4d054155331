//! An answer and its evidence.

use serde::Serialize;

use crate::Method;

/// Both players' strategies, and the bounds on the value that they prove.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Solution {
    /// The row player's payoff under best play. It lies within the bounds.
    pub value: f64,
    /// What `row` earns at least, rounding included. After [`Method::Exact`], it is what
    /// `exact_row` earns.
    pub lower: f64,
    /// What `column` concedes at most, likewise.
    pub upper: f64,
    /// Whether the bounds' gap is within 1e-9 of the value's size or, where the value is zero or
    /// next to it, of the smallest non-zero payoff played. If not, trust only the bounds.
    pub tight: bool,
    /// Whether the time limit ended the work before the bounds were tight.
    pub timed_out: bool,
    /// The probability of each row.
    pub row: Vec<f64>,
    /// The probability of each column.
    pub column: Vec<f64>,
    /// The method that found the strategies.
    pub method: Method,
    /// The solver's time.
    pub seconds: f64,
    /// After [`Method::Exact`], the value as a fraction, such as `"29/7"`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exact: Option<String>,
    /// After [`Method::Exact`], `row` as fractions.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exact_row: Option<Vec<String>>,
    /// After [`Method::Exact`], `column` as fractions.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exact_column: Option<Vec<String>>,
    /// With [`Options::analyse`](crate::Options), what holds of all the optima.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub analysis: Option<Analysis>,
}

impl Solution {
    /// What the user must be told if the bounds are not tight.
    pub fn caveat(&self) -> Option<String> {
        let cause = if self.timed_out {
            "the time limit came first"
        } else {
            "floating point could do no better, and the game is too large to finish in fractions"
        };
        let Self { lower, upper, .. } = self;
        (!self.tight).then(|| {
            format!("the value is only known to lie between {lower:?} and {upper:?}: {cause}")
        })
    }
}

/// The optima of a game, and its strategies one by one.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Analysis {
    /// Whether the row player has just one optimal strategy.
    pub row_unique: bool,
    /// The same for the column player.
    pub column_unique: bool,
    /// Each row's least and most probability over all optima.
    pub row_range: Vec<[f64; 2]>,
    /// The same for each column.
    pub column_range: Vec<[f64; 2]>,
    /// `row_range` in fractions, if the solution is exact.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exact_row_range: Option<Vec<[String; 2]>>,
    /// The same for `column_range`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exact_column_range: Option<Vec<[String; 2]>>,
    /// The row player's payoff with each row, against the solution's mix of columns.
    pub row_payoffs: Vec<f64>,
    /// The row player's payoff with the solution's mix of rows, against each column.
    pub column_payoffs: Vec<f64>,
    /// What dominates each row, if anything does.
    pub row_dominated: Vec<Option<Dominance>>,
    /// The same for each column.
    pub column_dominated: Vec<Option<Dominance>>,
    /// How fast the value rises when one payoff alone is raised a little, as `[row][column]`.
    pub value_rises: Vec<Vec<f64>>,
    /// How fast it falls when that payoff is lowered. With unique optima, the two are the same.
    pub value_falls: Vec<Vec<f64>>,
}

/// A mix of a player's other strategies that is never worse than one strategy.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Dominance {
    /// Whether it is better against every reply. If not, no mix is.
    pub strict: bool,
    /// The strategies in the mix, from 0. There is just one, if one will do.
    pub by: Vec<usize>,
    /// Their probabilities.
    pub probabilities: Vec<f64>,
}
