//! Dot products in twice the working precision, with a rigorous bound on what is still lost.

use crate::tolerance::SAFETY;

/// A running Σ aᵢ·bᵢ. The rounding error of every product and addition is captured exactly.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sum {
    head: f64,
    /// The sum of the captured errors.
    tail: f64,
    /// The sum of their magnitudes, which bounds the rounding of `tail` itself.
    slop: f64,
    /// Σ |aᵢ·bᵢ|.
    pub(crate) size: f64,
}

/// `a + b` rounded, and exactly what the rounding lost.
#[inline(always)]
fn two_sum(a: f64, b: f64) -> (f64, f64) {
    let sum = a + b;
    let part = sum - a;
    (sum, (a - (sum - part)) + (b - part))
}

impl Sum {
    #[inline(always)]
    pub(crate) fn add(&mut self, a: f64, b: f64) {
        let product = a * b;
        let product_error = a.mul_add(b, -product);
        let (head, sum_error) = two_sum(self.head, product);
        self.head = head;
        self.tail += product_error + sum_error;
        self.slop += product_error.abs() + sum_error.abs();
        self.size += product.abs();
    }

    pub(crate) fn total(&self) -> f64 {
        self.head + self.tail
    }

    /// How far `total` may be from the true sum of `terms` products, barring underflow.
    pub(crate) fn error(&self, terms: usize) -> f64 {
        let last_rounding = two_sum(self.head, self.tail).1.abs();
        (last_rounding + (terms + 1) as f64 * f64::EPSILON * self.slop) * SAFETY
    }
}
