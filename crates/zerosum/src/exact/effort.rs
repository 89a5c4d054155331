//! Refuses exact work that would take too long, before it starts.

use super::lifting::MAX_EQUATIONS;
use crate::Error;

/// How much work an exact solution is worth.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Effort {
    /// Floating point fell short, and loose bounds are the alternative: up to a minute or two.
    Fallback,
    /// The caller asked for fractions: up to about an hour.
    Requested,
}

/// A product of small numbers in lifting takes this share of a step of pivoting.
const SMALL_PRODUCT: f64 = 0.1;

impl Effort {
    /// Refuses to pivot on a subgame whose payoffs have `bits` bits, if it would take too long.
    pub(super) fn allow_pivoting(
        self,
        rows: usize,
        columns: usize,
        bits: usize,
    ) -> Result<(), Error> {
        let pivots = rows.min(columns) as f64;
        // Hadamard's bound on a determinant; a product of w words costs about w^1.6.
        let final_bits = pivots * (bits as f64 + pivots.log2() / 2.0);
        let work = (rows * columns) as f64 * pivots * (20.0 + (final_bits / 64.0).powf(1.6));
        self.allow(work, [rows, columns], final_bits)
    }

    /// The same for lifting, with so many `equations` of about so many `bits` each.
    pub(super) fn allow_lifting(self, equations: usize, bits: f64) -> Result<(), Error> {
        let (count, final_bits) = (equations as f64, equations as f64 * bits);
        let (steps, words) = (final_bits / 13.0, final_bits / 64.0);
        // Each step passes over every limb and both factors. Then each unknown is built up and reduced.
        let work =
            SMALL_PRODUCT * count * (steps * count * (2.0 + bits / 24.0) + 100.0 * words * words);
        self.allow(
            if equations > MAX_EQUATIONS { f64::INFINITY } else { 2.0 * work },
            [equations - 1; 2],
            final_bits,
        )
    }

    fn allow(self, work: f64, [rows, columns]: [usize; 2], final_bits: f64) -> Result<(), Error> {
        let limit = match self {
            Self::Fallback => 2e10,
            Self::Requested => 6e11,
        };
        let digits = (final_bits * std::f64::consts::LOG10_2) as usize;
        if work <= limit { Ok(()) } else { Err(Error::TooHard { rows, columns, digits }) }
    }
}
