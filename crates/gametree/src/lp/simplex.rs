//! The parametric self-dual simplex method (Dantzig, 1963), in floating point or in fractions.
//!
//! Each basic value and each reduced cost is raised by μ times a random positive number. For a large μ, any basis
//! is then optimal. As μ falls to 0, one of those numbers at a time would turn negative, and a pivot prevents it.
//! So the method can start from a guess that is neither feasible nor optimal, and it does not stall on ties.

use base::{Budget, Stop};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::factors::Factors;
use crate::scalar::Scalar;
use crate::sparse::{Accumulator, Rows, Sparse, dense, less_dot};

/// A value or a reduced cost counts as negative only below minus this.
const FEASIBILITY: f64 = 1e-12;
const SMALLEST_PIVOT: f64 = 1e-9;
const PIVOTS_PER_FACTORING: usize = 100;

/// A solve seldom takes more pivots than the program has rows. After this many for each, rounding has it going in circles.
const MAX_PIVOTS_PER_ROW: usize = 10;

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
            rates
                .iter()
                .for_each(|(other, rate)| numbers[*other as usize].subtract_product(&step, rate));
            numbers[index] = T::ZERO;
            step
        })
    }

    fn set(&mut self, index: usize, [base, slope]: [T; 2]) {
        (self.bases[index], self.slopes[index]) = (base, slope);
    }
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

    /// There is no optimum if the allowance runs out, or if rounding defeats the method.
    pub fn solve(
        &mut self,
        allowance: &mut Allowance,
        budget: &Budget,
    ) -> Result<Option<Optimum<T>>, Stop> {
        let most = if T::IS_EXACT {
            usize::MAX
        } else {
            10 + MAX_PIVOTS_PER_ROW * self.basis.len() / PIVOTS_PER_FACTORING
        };
        let mut simplex = Simplex::new(self);
        for _ in 0..most {
            let Some((mut factors, duals)) = simplex.refresh() else { return Ok(None) };
            while factors.updates() < PIVOTS_PER_FACTORING {
                if T::IS_EXACT || factors.updates() == 0 {
                    budget.check()?;
                }
                // An optimum, or a dead end, is believed only when fresh factors confirm it.
                match (simplex.choose(&mut factors), factors.updates()) {
                    (Choice::Pivot(pivot), _) if allowance.spend(pivot.work(duals.len())) => {
                        simplex.pivot(pivot, &mut factors)
                    }
                    (Choice::Optimal, 0) => {
                        let basic = simplex
                            .program
                            .basis
                            .iter()
                            .map(|&column| column as u32)
                            .zip(simplex.values.bases);
                        return Ok(Some(Optimum {
                            values: dense(simplex.is_basic.len(), basic.collect()),
                            duals,
                        }));
                    }
                    (Choice::Pivot(_), _) | (Choice::DeadEnd, 0) => return Ok(None),
                    _ => break,
                }
            }
        }
        Ok(None)
    }
}

/// A program that is being solved.
struct Simplex<'a, T> {
    program: &'a mut Program<T>,
    rows: Rows<T>,
    is_basic: Vec<bool>,
    /// The basic variables' values, by place.
    values: Lines<T>,
    /// The reduced costs, by column.
    costs: Lines<T>,
    scratch: Accumulator<T>,
}

enum Choice<T> {
    Pivot(Pivot<T>),
    Optimal,
    /// Only rounding leads here, since a game's program always has an optimum.
    DeadEnd,
}

struct Pivot<T> {
    /// A place in the basis.
    leaving: usize,
    /// A column of the program.
    entering: usize,
    /// The tableau's entry for the two.
    entry: T,
    /// The rates at which the other basic values fall, and those at which the reduced costs do.
    column: Sparse<T>,
    row: Sparse<T>,
}

impl<T> Pivot<T> {
    /// About what it costs in a program of this height, with its share of the factoring.
    fn work(&self, height: usize) -> u64 {
        (height + 12 * (self.column.len() + self.row.len())) as u64
    }
}

impl<'a, T: Scalar> Simplex<'a, T> {
    fn new(program: &'a mut Program<T>) -> Self {
        let (height, width) = (program.basis.len(), program.columns.len());
        let rows = Rows::of_columns(height, program.columns.iter());
        let mut is_basic = vec![false; width];
        program.basis.iter().for_each(|&column| is_basic[column] = true);
        let mut random = Pcg64Mcg::seed_from_u64(0);
        let [values, costs] = [height, width].map(|length| {
            let slope = |_| {
                T::of_float(
                    f64::from(random.random_range(1_u32 << 24..1 << 25)) / f64::from(1 << 24),
                )
            };
            Lines { bases: Vec::new(), slopes: (0..length).map(slope).collect() }
        });
        Self { program, rows, is_basic, values, costs, scratch: Accumulator::new(width) }
    }

    /// Factors the basis anew, and works out the values and the reduced costs from it. Also gives the duals.
    fn refresh(&mut self) -> Option<(Factors<T>, Vec<T>)> {
        let Program { columns, costs, basis, .. } = &*self.program;
        let mut factors =
            Factors::new(&Vec::from_iter(basis.iter().map(|&column| &columns[column])))?;
        self.values.bases = dense(basis.len(), factors.solve(&[(0, T::ONE)]));
        let basic_costs =
            Vec::from_iter((0..).zip(basis.iter().map(|&column| costs[column].clone())));
        let duals = dense(basis.len(), factors.solve_transposed(&basic_costs));
        let reduced = |column: usize| match self.is_basic[column] {
            true => T::ZERO,
            false => less_dot(costs[column].clone(), &columns[column], &duals),
        };
        self.costs.bases = (0..columns.len()).map(reduced).collect();
        Some((factors, duals))
    }

    /// The tableau's row, negated.
    fn row(&mut self, leaving: usize, factors: &mut Factors<T>) -> Sparse<T> {
        for (row, weight) in factors.solve_transposed(&[(leaving as u32, T::ONE)]) {
            self.scratch.subtract(&weight, self.rows.row(row as usize));
        }
        let mut rates = self.scratch.take_all();
        rates.retain(|(column, _)| !self.is_basic[*column as usize]);
        rates
    }

    fn choose(&mut self, factors: &mut Factors<T>) -> Choice<T> {
        let Program { is_free, basis, .. } = &*self.program;
        let is_bounded = |place: usize| !is_free[basis[place]];
        let found =
            match (self.values.first_to_fail(is_bounded), self.costs.first_to_fail(|_| true)) {
                (Some((leaving, mu)), cost)
                    if cost.as_ref().is_none_or(|(_, other)| mu >= *other) =>
                {
                    let row = self.row(leaving, factors);
                    let entering = self.costs.first_to_block(&mu, &row, |_| true);
                    entering.map(|entering| {
                        (leaving, entering, factors.solve(&self.program.columns[entering]), row)
                    })
                }
                (_, Some((entering, mu))) => {
                    let column = factors.solve(&self.program.columns[entering]);
                    let leaving = self.values.first_to_block(&mu, &column, is_bounded);
                    leaving.map(|leaving| (leaving, entering, column, self.row(leaving, factors)))
                }
                _ => return Choice::Optimal,
            };
        let pivot = found.and_then(|(leaving, entering, mut column, row)| {
            let position = column.iter().position(|(place, _)| *place as usize == leaving)?;
            Some(Pivot { leaving, entering, entry: column.swap_remove(position).1, column, row })
        });
        pivot.map_or(Choice::DeadEnd, Choice::Pivot)
    }

    fn pivot(
        &mut self,
        Pivot { leaving, entering, entry, column, row }: Pivot<T>,
        factors: &mut Factors<T>,
    ) {
        let left = std::mem::replace(&mut self.program.basis[leaving], entering);
        let value = self.values.fall(&column, leaving, &entry);
        let cost = self.costs.fall(&row, entering, &-entry.clone());
        self.values.set(leaving, value);
        self.costs.set(left, cost);
        (self.is_basic[left], self.is_basic[entering]) = (false, true);
        factors.replace(leaving, entry);
    }
}
