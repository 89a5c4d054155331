//! The bounds that a pair of strategies proves.

use serde::Serialize;

/// What each bound is widened by for rounding. A value is a sum of products of probabilities, and
/// no term passes through 10⁶ operations, each of which errs by at most 1.2e-16 of it.
const ROUNDING: f64 = 1.2e-10;

/// Bounds on the opener's win probability, as two stored strategies prove them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Certificate {
    /// What the opener's strategy wins at least, against any opponent.
    pub lower: f64,
    /// What any opener wins at most, against the second seat's strategy.
    pub upper: f64,
    /// `upper − lower`.
    pub exploitability: f64,
}

impl Certificate {
    /// These bounds, with the gap between them.
    pub fn new(lower: f64, upper: f64) -> Self {
        let (lower, upper) = (lower.max(0.0), upper.min(1.0));
        Self { lower, upper, exploitability: upper - lower }
    }

    /// The bounds of two plans, from the best-response value against each.
    pub(crate) fn of([opener, second]: [f64; 2]) -> Self {
        Self::new(1.0 - opener - ROUNDING, second + ROUNDING)
    }

    /// Whether these bounds prove `claim`. Another release may round the other way.
    pub(crate) fn proves(self, claim: Self) -> bool {
        claim.lower <= self.lower + 2.0 * ROUNDING && claim.upper >= self.upper - 2.0 * ROUNDING
    }
}
