//! Payoffs as they were written, for exact arithmetic.

use dashu_ratio::RBig;

use super::number;

/// The plain spelling of every payoff, row by row.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Spellings {
    pub(super) text: String,
    pub(super) ends: Vec<usize>,
}

impl Spellings {
    /// Spellings take more memory than the matrix, so a larger game keeps only its floats.
    pub(crate) const MAX_PAYOFFS: usize = 2_000_000;

    pub(crate) fn exact(&self, index: usize) -> RBig {
        number::exact(self.get(index).expect("every payoff has a spelling"))
    }

    pub(super) fn get(&self, index: usize) -> Option<&str> {
        let end = *self.ends.get(index)?;
        Some(&self.text[index.checked_sub(1).map_or(0, |before| self.ends[before])..end])
    }
}
