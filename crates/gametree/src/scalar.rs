//! The two kinds of number in which the solvers work: floating point, and fractions.

use std::ops::{AddAssign, Div, Mul, Neg, SubAssign};

use dashu_ratio::RBig;

use crate::fraction::nearest;

pub(crate) trait Scalar:
    Clone
    + PartialOrd
    + Send
    + Sync
    + Neg<Output = Self>
    + for<'a> Mul<&'a Self, Output = Self>
    + for<'a> Div<&'a Self, Output = Self>
    + for<'a> AddAssign<&'a Self>
    + for<'a> SubAssign<&'a Self>
{
    const ZERO: Self;
    const ONE: Self;
    const IS_EXACT: bool;

    fn of(fraction: &RBig) -> Self;
    fn of_float(number: f64) -> Self;
    fn float(&self) -> f64;

    /// Whether it is zero, or so small that it is probably what rounding left of a zero.
    fn is_negligible(&self) -> bool;

    /// A tolerance, which exact arithmetic does without.
    fn tolerance(size: f64) -> Self {
        if Self::IS_EXACT { Self::ZERO } else { Self::of_float(size) }
    }

    #[inline]
    fn subtract_product(&mut self, a: &Self, b: &Self) {
        *self -= &(a.clone() * b);
    }
}

impl Scalar for f64 {
    const ZERO: Self = 0.0;
    const ONE: Self = 1.0;
    const IS_EXACT: bool = false;

    fn of(fraction: &RBig) -> Self {
        nearest(fraction)
    }

    fn of_float(number: f64) -> Self {
        number
    }

    fn float(&self) -> f64 {
        *self
    }

    fn is_negligible(&self) -> bool {
        self.abs() < 1e-14
    }
}

impl Scalar for RBig {
    const ZERO: Self = Self::ZERO;
    const ONE: Self = Self::ONE;
    const IS_EXACT: bool = true;

    fn of(fraction: &RBig) -> Self {
        fraction.clone()
    }

    fn of_float(number: f64) -> Self {
        Self::try_from(number).expect("the number is finite")
    }

    fn float(&self) -> f64 {
        nearest(self)
    }

    fn is_negligible(&self) -> bool {
        self.is_zero()
    }
}
