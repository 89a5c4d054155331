//! A number with several unknown errors, kept apart so that they may cancel.

use std::iter::zip;

/// `middle + Σ errors[i]·εᵢ`, where each εᵢ lies in ±1 and is the same in every such number.
#[derive(Clone)]
pub(super) struct Affine {
    middle: f64,
    errors: Vec<f64>,
}

impl Affine {
    pub fn exactly(middle: f64, unknowns: usize) -> Self {
        Self { middle, errors: vec![0.0; unknowns] }
    }

    /// `share·self + other_share·other`.
    pub fn blend(&self, share: f64, other: &Self, other_share: f64) -> Self {
        let blend = |(own, other): (&f64, &f64)| share * own + other_share * other;
        Self {
            middle: blend((&self.middle, &other.middle)),
            errors: zip(&self.errors, &other.errors).map(blend).collect(),
        }
    }

    /// Adds an error of at most `size`, whose ε no other number has yet.
    pub fn with_error(mut self, unknown: usize, size: f64) -> Self {
        self.errors[unknown] = size;
        self
    }

    /// The least and the most that it may be, with a `margin` on either side.
    pub fn range(&self, margin: f64) -> [f64; 2] {
        let radius = margin + self.errors.iter().map(|error| error.abs()).sum::<f64>();
        [self.middle - radius, self.middle + radius]
    }
}
