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
