//! A square system of linear equations in whole numbers, by Dixon's p-adic lifting.
//!
//! The matrix is factored once, modulo a prime p. Each step then finds the next digit of the solution in
//! base p, with small numbers alone. Once there are enough digits, they determine the fractions.

use base::Budget;
use dashu_base::{BitTest, DivRem, UnsignedAbs};
use dashu_int::{IBig, UBig};
use rayon::prelude::*;

use crate::kernels::vectorised;
use crate::{Error, Progress};

/// The largest prime below 2²⁶.
const PRIME: u32 = 67_108_859;
const DIGIT_BITS: f64 = 25.999;
/// An entry is cut into limbs of so many bits.
const LIMB_BITS: usize = 24;
/// With no more equations than this, a sum of products of digits or limbs fits 64 bits.
pub(super) const MAX_EQUATIONS: usize = 4096;
const ENTRIES_PER_TASK: usize = 1 << 16;

/// One equation: Σ coefficient · unknown = right.
pub(super) struct Equation {
    /// For each limb from the lowest, that limb of every coefficient, with the coefficient's sign.
    limbs: Vec<Vec<i32>>,
    residues: Vec<u32>,
    right: IBig,
    /// The binary logarithm of its length as a vector, rounded up.
    pub(super) bits: f64,
}

fn residue(number: &IBig) -> u32 {
    let rest: i64 = number % i64::from(PRIME);
    rest.rem_euclid(PRIME.into()) as u32
}

impl Equation {
    pub(super) fn new(coefficients: &[IBig], right: IBig) -> Self {
        let sizes = Vec::from_iter(coefficients.iter().map(UnsignedAbs::unsigned_abs));
        let limb = |place: usize| {
            let part = |(size, whole): (&UBig, &IBig)| {
                let limb = ((size >> (place * LIMB_BITS)) & ((1_u32 << LIMB_BITS) - 1)) as i32;
                if *whole < IBig::ZERO { -limb } else { limb }
            };
            sizes.iter().zip(coefficients).map(part).collect()
        };
        let longest = sizes.iter().map(BitTest::bit_len).max().unwrap_or(0);
        let squares = sizes.iter().map(UBig::sqr).sum::<UBig>() + right.sqr();
        Self {
            limbs: (0..longest.div_ceil(LIMB_BITS)).map(limb).collect(),
            residues: coefficients.iter().map(residue).collect(),
            bits: squares.bit_len() as f64 / 2.0,
            right,
        }
    }

    /// Takes what these digits account for from its right side, which p then divides.
    fn lift(&mut self, digits: &[u32]) {
        for (place, limbs) in self.limbs.iter().enumerate() {
            let sum = vectorised(
                #[inline(always)]
                || {
                    limbs
                        .iter()
                        .zip(digits)
                        .map(|(&limb, &digit)| i64::from(limb) * i64::from(digit as i32))
                        .sum::<i64>()
                },
            );
            self.right -= IBig::from(sum) << (place * LIMB_BITS);
        }
        self.right /= PRIME;
    }
}

/// `start` less the dot product, modulo p.
#[inline(always)]
fn less_dot(start: u32, a: &[u32], b: &[u32]) -> u32 {
    let sum: u64 = a.iter().zip(b).map(|(&a, &b)| u64::from(a) * u64::from(b)).sum();
    (start + PRIME - (sum % u64::from(PRIME)) as u32) % PRIME
}

fn times(a: u32, b: u32) -> u32 {
    (u64::from(a) * u64::from(b) % u64::from(PRIME)) as u32
}

/// By Fermat's little theorem, it is the number to the power p − 2.
fn inverse(number: u32) -> u32 {
    let step = |power, bit: u32| {
        times(times(power, power), if (PRIME - 2) >> bit & 1 == 1 { number } else { 1 })
    };
    (0..u32::BITS).rev().fold(1, step)
}

/// Turns the residues into L and U, a column at a time, and reorders the equations to suit. The diagonal
/// holds the inverses of U's. Says whether the matrix is invertible modulo p.
fn factor(equations: &mut [Equation], budget: &Budget) -> Result<bool, Error> {
    for j in 0..equations.len() {
        budget.report(Progress::new("exact solution", 0.0))?;
        let mut column = Vec::from_iter(equations.iter().map(|equation| equation.residues[j]));
        vectorised(
            #[inline(always)]
            || {
                for (i, equation) in equations.iter().enumerate() {
                    column[i] = less_dot(column[i], &equation.residues, &column[..i.min(j)]);
                }
            },
        );
        let Some(pivot) = (j..column.len()).find(|&i| column[i] != 0) else { return Ok(false) };
        equations.swap(j, pivot);
        column.swap(j, pivot);
        column[j] = inverse(column[j]);
        for (i, equation) in equations.iter_mut().enumerate() {
            equation.residues[j] = if i > j { times(column[i], column[j]) } else { column[i] };
        }
    }
    Ok(true)
}

/// The solution modulo p, for the present right sides.
fn next_digits(equations: &[Equation]) -> Vec<u32> {
    let mut digits = Vec::from_iter(equations.iter().map(|equation| residue(&equation.right)));
    vectorised(
        #[inline(always)]
        || {
            for (i, equation) in equations.iter().enumerate() {
                digits[i] = less_dot(digits[i], &equation.residues, &digits[..i]);
            }
            for (i, Equation { residues, .. }) in equations.iter().enumerate().rev() {
                digits[i] =
                    times(less_dot(digits[i], &residues[i + 1..], &digits[i + 1..]), residues[i]);
            }
        },
    );
    digits
}

/// The denominator of the fraction that is `image` modulo `modulus`, with a numerator of at most so many `bits`.
fn denominator(image: UBig, modulus: &UBig, bits: usize) -> UBig {
    let (mut rests, mut factors) = ((modulus.clone(), image), (UBig::ZERO, UBig::ONE));
    while rests.1.bit_len() > bits {
        let (quotient, rest) = rests.0.div_rem(&rests.1);
        // The factors alternate in sign, so their sizes add.
        factors = (factors.1.clone(), factors.0 + quotient * factors.1);
        rests = (rests.1, rest);
    }
    factors.1
}

/// The unknowns' numerators, and their common denominator. There are none if the matrix is singular,
/// or, about once in ten million, only seems so modulo p.
pub(super) fn solve(
    mut equations: Vec<Equation>,
    budget: &Budget,
) -> Result<Option<(Vec<IBig>, UBig)>, Error> {
    if !factor(&mut equations, budget)? {
        return Ok(None);
    }
    // By Hadamard's bound, no numerator and no denominator has more bits.
    let bits = equations.iter().map(|equation| equation.bits).sum::<f64>().ceil() as usize;
    let (count, steps) = (equations.len(), ((2 * bits + 2) as f64 / DIGIT_BITS).ceil() as usize);
    let mut digits = Vec::with_capacity(steps);
    for step in 0..steps {
        budget.report(Progress::new("exact solution", step as f64 / steps as f64))?;
        let next = next_digits(&equations);
        equations
            .par_iter_mut()
            .with_min_len(ENTRIES_PER_TASK.div_ceil(count))
            .for_each(|equation| equation.lift(&next));
        digits.push(next);
    }

    let (modulus, mut common) = (UBig::from(PRIME).pow(steps), UBig::ONE);
    let mut images = Vec::with_capacity(count);
    for unknown in 0..count {
        budget.report(Progress::new("exact fractions", unknown as f64 / count as f64))?;
        let image =
            digits.iter().rev().fold(UBig::ZERO, |sum, digits| sum * PRIME + digits[unknown]);
        // After the first few, `common` already clears the denominator, so Euclid's loop ends at once.
        let scaled = &image * &common % &modulus;
        common *= denominator((&modulus - &scaled).min(scaled), &modulus, bits);
        images.push(image);
    }
    let signed = |image: UBig| match image * &common % &modulus {
        negative if negative.bit_len() > bits => IBig::from(negative) - &modulus,
        positive => positive.into(),
    };
    let numerators = images.into_iter().map(signed).collect();
    Ok(Some((numerators, common)))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn solved(rows: &[Vec<IBig>]) -> Option<(Vec<IBig>, UBig)> {
        let equations = rows.iter().map(|row| Equation::new(&row[1..], row[0].clone()));
        solve(equations.collect(), &Budget::unlimited()).unwrap()
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn the_fractions_satisfy_every_equation(
            size in 1..12_usize, shift in 0..120_u32, numbers in proptest::collection::vec(any::<i128>(), 144),
        ) {
            let row = |row: &[i128]| Vec::from_iter(row.iter().map(|number| IBig::from(number >> shift)));
            let mut rows = Vec::from_iter(numbers.chunks(size + 1).take(size).map(row));
            // A zero there makes the first pivot come from another equation.
            rows[0][1] *= u8::from(size == 1);
            let (numerators, denominator) = solved(&rows).unwrap();
            for row in &rows {
                let left: IBig = row[1..].iter().zip(&numerators).map(|(a, x)| a * x).sum();
                prop_assert_eq!(left, &row[0] * &denominator);
            }
            rows[0] = rows[size - 1].clone();
            prop_assert!(size == 1 || solved(&rows).is_none());
        }
    }
}
