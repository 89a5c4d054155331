//! The bounds on a match.

use serde::Serialize;

/// Bounds on an opener's chance of the match under perfect play, and on the strategies that prove them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct MatchBounds {
    /// The middle of the bounds.
    pub value: f64,
    /// The least that the chance can be.
    pub lower: f64,
    /// The most.
    pub upper: f64,
    /// The guaranteed win probability of the opener's strategies, and of the other player's.
    pub secured: [f64; 2],
    /// 1 minus the sum of those two. It exceeds `upper − lower`, since errors that cancel in the value add up in play.
    pub exploitability: f64,
}

impl MatchBounds {
    pub(super) fn new([lower, upper]: [f64; 2], secured: [f64; 2]) -> Self {
        let (lower, upper) = (lower.max(secured[0]), upper.min(1.0 - secured[1]));
        Self {
            value: lower.midpoint(upper),
            lower,
            upper,
            secured,
            exploitability: 1.0 - secured[0] - secured[1],
        }
    }
}
