//! The parametric self-dual simplex method (Dantzig, 1963), in floating point or in fractions.
//!
//! Each basic value and each reduced cost is raised by μ times a random positive number. For a large μ, any basis
//! is then optimal. As μ falls to 0, one of those numbers at a time would turn negative, and a pivot prevents it.
//! So the method can start from a guess that is neither feasible nor optimal, and it does not stall on ties.

use base::{Budget, Stop};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::factors::{Factors, Sparse, less_dot, subtract};
use crate::scalar::Scalar;

/// A value or a reduced cost counts as negative only below minus this.
const FEASIBILITY: f64 = 1e-12;
const SMALLEST_PIVOT: f64 = 1e-9;
const PIVOTS_PER_FACTORING: usize = 100;

/// Minimise the cost of the variables, such that the first row adds up to 1 and every other row to 0.
#[derive(Default)]
pub(super) struct Program<T> {
    pub columns: Vec<Sparse<T>>,
    pub costs: Vec<T>,
    /// The variables that may be negative. They are always in the basis.
    pub is_free: Vec<bool>,
    /// One column for each row: a guess at first, and the optimal basis after a solve.
    pub basis: Vec<usize>,
}

pub(super) struct Optimum<T> {
    /// By column.
    pub values: Vec<T>,
    /// By row.
    pub duals: Vec<T>,
}

/// How much more work may be done, counted in entries of vectors, so that it is the same on every machine.
pub(crate) struct Allowance(pub u64);

impl Allowance {
    /// Says whether there was that much left.
    pub fn spend(&mut self, work: u64) -> bool {
        self.0 = self.0.saturating_sub(work);
        self.0 > 0
    }
}

/// Numbers of the form `base + μ · slope`.
struct Lines<T> {
    bases: Vec<T>,
    slopes: Vec<T>,
}

impl<T: Scalar> Lines<T> {
    /// The index that turns negative at the largest μ, and that μ.
    fn first_to_fail(&mut self, is_bounded: impl Fn(usize) -> bool) -> Option<(usize, T)> {
        let (floor, mut first) = (T::tolerance(-FEASIBILITY), None);
        for (index, base) in self.bases.iter().enumerate().filter(|(_, base)| **base < floor) {
            if !is_bounded(index) {
                continue;
            }
            if self.slopes[index] <= T::ZERO {
                // Only rounding leads here. Any positive slope will do.
                self.slopes[index] = T::ONE;
            }
            let zero = -base.clone() / &self.slopes[index];
            if first.as_ref().is_none_or(|(_, latest)| zero > *latest) {
                first = Some((index, zero));
            }
        }
        first
    }

    /// The ratio test: the index that reaches zero first, at this μ, as they fall at these rates.
    fn first_to_block(
        &self,
        mu: &T,
        rates: &[(u32, T)],
        is_bounded: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        let (least, mut first) = (T::tolerance(SMALLEST_PIVOT), None);
        for (index, rate) in
            rates.iter().filter(|(index, rate)| *rate > least && is_bounded(*index as usize))
        {
            let mut room = self.slopes[*index as usize].clone() * mu;
            room += &self.bases[*index as usize];
            // Among near ties, this favours the largest pivot.
            room = if room > T::ZERO { room } else { T::ZERO };
            room += &T::tolerance(FEASIBILITY / 10.0);
            let ratio = room / rate;
            if first.as_ref().is_none_or(|(_, smallest)| ratio < *smallest) {
                first = Some((*index as usize, ratio));
            }
        }
        first.map(|(index, _)| index)
    }

    /// Lets them fall at these rates until `index`, whose own rate is `rate`, is zero. Gives the length of that step.
    fn fall(&mut self, rates: &[(u32, T)], index: usize, rate: &T) -> [T; 2] {
        [&mut self.bases, &mut self.slopes].map(|numbers| {
            let step = numbers[index].clone() / rate;
            subtract(numbers, &step, rates);
            numbers[index] = T::ZERO;
            step
        })
    }

    fn set(&mut self, index: usize, [base, slope]: [T; 2]) {
        (self.bases[index], self.slopes[index]) = (base, slope);
    }
}

fn sparse<T: Scalar>(dense: Vec<T>) -> Sparse<T> {
    let entries = dense.into_iter().enumerate().filter(|(_, entry)| !entry.is_negligible());
    entries.map(|(index, entry)| (index as u32, entry)).collect()
}

impl<T: Scalar> Program<T> {
    pub fn rounded(&self) -> Program<f64> {
        let column =
            |column: &Sparse<T>| column.iter().map(|(row, entry)| (*row, entry.float())).collect();
        Program {
            columns: self.columns.iter().map(column).collect(),
            costs: self.costs.iter().map(T::float).collect(),
            is_free: self.is_free.clone(),
            basis: self.basis.clone(),
        }
    }

    /// There is no optimum if the allowance runs out, or if rounding makes the basis singular.
    pub fn solve(
        &mut self,
        allowance: &mut Allowance,
        budget: &Budget,
    ) -> Result<Option<Optimum<T>>, Stop> {
        let (height, width) = (self.basis.len(), self.columns.len());
        let mut rows = vec![Vec::new(); height];
        for (index, column) in self.columns.iter().enumerate() {
            column
                .iter()
                .for_each(|(row, entry)| rows[*row as usize].push((index as u32, entry.clone())));
        }
        let mut is_basic = vec![false; width];
        self.basis.iter().for_each(|&column| is_basic[column] = true);
        let mut random = Pcg64Mcg::seed_from_u64(0);
        let [mut values, mut costs] = [height, width].map(|length| {
            let slope = |_| {
                T::of_float(
                    f64::from(random.random_range(1_u32 << 24..1 << 25)) / f64::from(1 << 24),
                )
            };
            Lines { bases: Vec::new(), slopes: (0..length).map(slope).collect() }
        });

        loop {
            let Some(mut factors) = Factors::new(&Vec::from_iter(
                self.basis.iter().map(|&column| &self.columns[column]),
            )) else {
                return Ok(None);
            };
            values.bases = factors.solve(unit(height, 0));
            let duals = factors.solve_transposed(
                self.basis.iter().map(|&column| self.costs[column].clone()).collect(),
            );
            let reduced =
                |column: usize| less_dot(self.costs[column].clone(), &self.columns[column], &duals);
            costs.bases = (0..width)
                .map(|column| if is_basic[column] { T::ZERO } else { reduced(column) })
                .collect();

            while factors.updates() < PIVOTS_PER_FACTORING {
                budget.check()?;
                let is_bounded = |place: usize| !self.is_free[self.basis[place]];
                let column_of = |entering: usize| {
                    let mut by_row = vec![T::ZERO; height];
                    self.columns[entering]
                        .iter()
                        .for_each(|(row, entry)| by_row[*row as usize] = entry.clone());
                    sparse(factors.solve(by_row))
                };
                // The tableau's row, negated: the rates at which the reduced costs fall.
                let row_of = |leaving: usize| {
                    let mut rates = vec![T::ZERO; width];
                    for (row, weight) in sparse(factors.solve_transposed(unit(height, leaving))) {
                        subtract(&mut rates, &weight, &rows[row as usize]);
                    }
                    let mut rates = sparse(rates);
                    rates.retain(|(column, _)| !is_basic[*column as usize]);
                    rates
                };
                let pivot = match (values.first_to_fail(is_bounded), costs.first_to_fail(|_| true))
                {
                    (None, None) if factors.updates() == 0 => {
                        let mut all = vec![T::ZERO; width];
                        self.basis
                            .iter()
                            .zip(values.bases)
                            .for_each(|(&column, value)| all[column] = value);
                        return Ok(Some(Optimum { values: all, duals }));
                    }
                    (Some((leaving, mu)), cost)
                        if cost.as_ref().is_none_or(|(_, other)| mu >= *other) =>
                    {
                        let row = row_of(leaving);
                        costs
                            .first_to_block(&mu, &row, |_| true)
                            .map(|entering| (leaving, entering, row, column_of(entering)))
                    }
                    (_, Some((entering, mu))) => {
                        let column = column_of(entering);
                        values
                            .first_to_block(&mu, &column, is_bounded)
                            .map(|leaving| (leaving, entering, row_of(leaving), column))
                    }
                    _ => None,
                };
                // An optimum, or a dead end, is believed only when fresh factors confirm it.
                let pivot = pivot.and_then(|(leaving, entering, row, mut column)| {
                    let position =
                        column.iter().position(|(place, _)| *place as usize == leaving)?;
                    Some((leaving, entering, row, column.swap_remove(position).1, column))
                });
                if !allowance.spend((height + width) as u64)
                    || (pivot.is_none() && factors.updates() == 0)
                {
                    return Ok(None);
                }
                let Some((leaving, entering, row, pivot, column)) = pivot else { break };

                let (value, cost) = (
                    values.fall(&column, leaving, &pivot),
                    costs.fall(&row, entering, &-pivot.clone()),
                );
                values.set(leaving, value);
                costs.set(self.basis[leaving], cost);
                (is_basic[self.basis[leaving]], is_basic[entering]) = (false, true);
                self.basis[leaving] = entering;
                factors.replace(leaving, pivot, column);
            }
        }
    }
}

fn unit<T: Scalar>(length: usize, index: usize) -> Vec<T> {
    let mut vector = vec![T::ZERO; length];
    vector[index] = T::ONE;
    vector
}
