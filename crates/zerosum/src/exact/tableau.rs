//! The simplex method in whole numbers, from any starting basis.
//!
//! With the payoffs shifted to positive numbers P, the game is the program max Σq subject to
//! Pq ≤ 1, q ≥ 0. Each row is multiplied by its own common denominator, which is far smaller than
//! the whole table's. Every entry of the tableau is kept as a numerator over the basis's
//! determinant, so each division is exact and no gcd is needed.

use base::Budget;
use dashu_base::{BitTest, Gcd, Sign, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use rayon::prelude::*;

use super::Effort;
use crate::{Error, Progress};

/// The payoff at a row and a column. Only those in a played row or column are ever asked for.
pub(crate) type Payoff<'a> = &'a (dyn Fn(usize, usize) -> RBig + Sync);

/// After this many pivots in a row that gain nothing, Bland's rule takes over, which cannot cycle.
const STALLED: usize = 100;

/// Fewer entries than this are not worth handing to another thread.
const ENTRIES_PER_TASK: usize = 256;

/// Line i says: determinant · basicᵢ = rightᵢ − Σⱼ entryᵢⱼ · freeⱼ, with `right` as its last entry.
/// The objective follows the constraints. Variable j is column j, and `columns + i` is row i's slack.
pub(super) struct Tableau {
    lines: Vec<Vec<IBig>>,
    basic: Vec<usize>,
    free: Vec<usize>,
    determinant: IBig,
    /// What each row's constraint was multiplied by.
    multipliers: Vec<UBig>,
    /// P = A + shift.
    shift: IBig,
}

impl Tableau {
    pub(super) fn new(
        rows: &[usize],
        columns: &[usize],
        payoff: Payoff,
        effort: Effort,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let (height, width) = (rows.len(), columns.len());
        effort.allow_pivoting(height, width, 1)?;
        let mut payoffs = Vec::with_capacity(height * width);
        let (mut multipliers, mut whole_bits) = (Vec::new(), 1);
        for &i in rows {
            budget.report(Progress::new("exact solution", 0.0))?;
            let mut multiplier = UBig::ONE;
            for payoff in columns.iter().map(|&j| payoff(i, j)) {
                let (numerator, denominator) = (payoff.numerator(), payoff.denominator());
                multiplier *= denominator / (&multiplier).gcd(denominator);
                whole_bits =
                    whole_bits.max(numerator.bit_len().saturating_sub(denominator.bit_len()));
                effort.allow_pivoting(height, width, whole_bits + multiplier.bit_len())?;
                payoffs.push(payoff);
            }
            multipliers.push(multiplier);
        }
        let shift = IBig::ONE - payoffs.iter().min().expect("a subgame is never empty").floor();
        let line = |(row, multiplier): (&[RBig], &UBig)| {
            let whole =
                |a: &RBig| a.numerator() * (multiplier / a.denominator()) + &shift * multiplier;
            row.iter().map(whole).chain([multiplier.clone().into()]).collect()
        };
        let mut lines: Vec<Vec<IBig>> = payoffs.chunks(width).zip(&multipliers).map(line).collect();
        lines.push(std::iter::repeat_n(IBig::NEG_ONE, width).chain([IBig::ZERO]).collect());
        let (basic, free) = ((width..width + height).collect(), (0..width).collect());
        Ok(Self { lines, basic, free, determinant: IBig::ONE, multipliers, shift })
    }

    /// Solves the program, guessing that the first so many rows and columns are the ones played.
    pub(super) fn optimise(&mut self, guess: (usize, usize), budget: &Budget) -> Result<(), Error> {
        let (height, width) = (self.basic.len(), self.free.len());
        for c in 0..guess.1 {
            // The numbers grow with every pivot, and the work about as their square.
            let progress = Progress::new("exact solution", (c as f64 / guess.1 as f64).powi(3));
            let usable = |&r: &usize| self.basic[r] >= width && !self.lines[r][c].is_zero();
            if let Some(r) = (0..guess.0).find(usable) {
                self.pivot(r, c, &|| Ok(budget.report(progress)?))?;
            }
        }
        // A wrong guess may be infeasible. The dual simplex mends that, under a stand-in objective
        // for which this basis is optimal.
        let stand_in = std::iter::repeat_n(self.determinant.clone(), width).chain([IBig::ZERO]);
        self.lines.push(stand_in.collect());
        self.iterate(budget, |tableau, bland| tableau.dual_step(height + 1, bland))?;
        self.lines.pop();
        self.iterate(budget, Self::primal_step)
    }

    /// At an optimum, the least and the most probability that each column has in any optimum.
    pub(super) fn column_ranges(mut self, budget: &Budget) -> Result<Vec<[RBig; 2]>, Error> {
        let (height, width) = (self.basic.len(), self.free.len());
        let total =
            RBig::from_parts_signed(self.lines[height][width].clone(), self.determinant.clone());
        let mut extreme = |column: usize, sign: Sign| {
            // The last line becomes that of the objective sign · q. Only a variable that costs the game's
            // own objective nothing may enter, so every basis on the way is optimal.
            let line = match self.basic.iter().position(|&variable| variable == column) {
                Some(r) => self.lines[r].clone(),
                None => (0..=width)
                    .map(|c| -&self.determinant * u8::from(self.free.get(c) == Some(&column)))
                    .collect(),
            };
            self.lines.push(line.into_iter().map(|entry| entry * sign).collect());
            self.iterate(budget, |tableau, bland| {
                let [own, objective] = [height, height + 1].map(|line| &tableau.lines[line]);
                let c = most_negative(
                    &tableau.free,
                    |c| if own[c].is_zero() { &objective[c] } else { &own[c] },
                    bland,
                )?;
                Some((tableau.leaving(c), c))
            })?;
            let reached = self.lines.pop().expect("it was pushed").swap_remove(width) * sign;
            Ok::<_, Error>(RBig::from_parts_signed(reached, self.determinant.clone()) / &total)
        };
        (0..width)
            .map(|column| Ok([extreme(column, Sign::Negative)?, extreme(column, Sign::Positive)?]))
            .collect()
    }

    /// Pivots where `choose` says, until it has no more to say. The last line is the objective.
    fn iterate(
        &mut self,
        budget: &Budget,
        choose: impl Fn(&Self, bool) -> Option<(usize, usize)>,
    ) -> Result<(), Error> {
        let mut stalled = 0;
        while let Some((r, c)) = choose(self, stalled > STALLED) {
            let progress = Progress::new("exact pivoting", self.settled());
            let objective = &self.lines[self.lines.len() - 1];
            let gains = !self.lines[r][self.free.len()].is_zero() && !objective[c].is_zero();
            stalled = if gains { 0 } else { stalled + 1 };
            self.pivot(r, c, &|| Ok(budget.report(progress)?))?;
        }
        Ok(())
    }

    /// The share of the variables whose signs are already those of an optimum.
    fn settled(&self) -> f64 {
        let (height, width) = (self.basic.len(), self.free.len());
        let rights = self.lines[..height].iter().map(|line| &line[width]);
        let settled = rights.chain(&self.lines[height][..width]).filter(|&x| *x >= IBig::ZERO);
        settled.count() as f64 / (height + width) as f64
    }

    fn primal_step(&self, bland: bool) -> Option<(usize, usize)> {
        let c = most_negative(&self.free, |c| &self.lines[self.basic.len()][c], bland)?;
        Some((self.leaving(c), c))
    }

    /// The line whose variable first falls to zero as that of column `c` rises.
    fn leaving(&self, c: usize) -> usize {
        let candidates = (0..self.basic.len()).filter(|&r| self.lines[r][c] > IBig::ZERO);
        least_ratio(candidates, &self.basic, |r| {
            (&self.lines[r][self.free.len()], &self.lines[r][c])
        })
    }

    fn dual_step(&self, objective: usize, bland: bool) -> Option<(usize, usize)> {
        let width = self.free.len();
        let r = most_negative(&self.basic, |r| &self.lines[r][width], bland)?;
        let candidates = (0..width).filter(|&c| self.lines[r][c] < IBig::ZERO);
        let ratio = |c: usize| (&self.lines[objective][c], &self.lines[r][c]);
        Some((r, least_ratio(candidates, &self.free, ratio)))
    }

    /// entryᵢⱼ ← (entryᵢⱼ · pivot − entryᵢc · entryᵣⱼ) / determinant, keeping the determinant positive.
    ///
    /// One pivot can take seconds, so every line asks `check` whether to go on.
    fn pivot(
        &mut self,
        r: usize,
        c: usize,
        check: &(dyn Fn() -> Result<(), Error> + Sync),
    ) -> Result<(), Error> {
        let mut pivot_line = std::mem::take(&mut self.lines[r]);
        let sign = pivot_line[c].sign();
        pivot_line.iter_mut().for_each(|entry| *entry *= sign);
        let pivot = std::mem::replace(&mut pivot_line[c], self.determinant.clone() * sign);
        let determinant = &self.determinant;
        let lines_per_task = ENTRIES_PER_TASK.div_ceil(pivot_line.len());
        self.lines.par_iter_mut().with_min_len(lines_per_task).try_for_each(|line| {
            check()?;
            // The pivot's own line is empty for now. With entryᵢc taken out, the formula serves for
            // column c as well.
            let Some(factor) = line.get_mut(c).map(std::mem::take) else { return Ok(()) };
            for (entry, above) in line.iter_mut().zip(&pivot_line) {
                *entry = (&*entry * &pivot - &factor * above) / determinant;
            }
            Ok::<(), Error>(())
        })?;
        self.lines[r] = pivot_line;
        self.determinant = pivot;
        std::mem::swap(&mut self.basic[r], &mut self.free[c]);
        Ok(())
    }

    /// The value of P is 1 / Σq.
    pub(super) fn value(&self) -> RBig {
        let total = &self.lines[self.basic.len()][self.free.len()];
        RBig::from_parts_signed(&self.determinant - &self.shift * total, total.clone())
    }

    /// The slacks' reduced costs.
    pub(super) fn row_weights(&self) -> Vec<IBig> {
        let mut weights = vec![IBig::ZERO; self.basic.len()];
        for (variable, cost) in self.free.iter().zip(&self.lines[self.basic.len()]) {
            if let Some(row) = variable.checked_sub(self.free.len()) {
                weights[row] = cost * &self.multipliers[row];
            }
        }
        weights
    }

    pub(super) fn column_weights(&self) -> Vec<IBig> {
        let mut weights = vec![IBig::ZERO; self.free.len()];
        for (&variable, line) in self.basic.iter().zip(&self.lines) {
            if let Some(weight) = weights.get_mut(variable) {
                *weight = line[self.free.len()].clone();
            }
        }
        weights
    }
}

/// The place of the most negative entry or, by Bland's rule, of the first variable with one.
fn most_negative<'a>(
    variables: &[usize],
    entry: impl Fn(usize) -> &'a IBig,
    bland: bool,
) -> Option<usize> {
    let negative = (0..variables.len()).filter(|&k| *entry(k) < IBig::ZERO);
    if bland { negative.min_by_key(|&k| variables[k]) } else { negative.min_by_key(|&k| entry(k)) }
}

/// The candidate with the least numerator / |denominator|; of equals, the first variable.
fn least_ratio<'a>(
    candidates: impl Iterator<Item = usize>,
    variables: &[usize],
    ratio: impl Fn(usize) -> (&'a IBig, &'a IBig),
) -> usize {
    let cross = |a: usize, b: usize| (ratio(a).0 * ratio(b).1).unsigned_abs();
    candidates
        .min_by(|&a, &b| cross(a, b).cmp(&cross(b, a)).then(variables[a].cmp(&variables[b])))
        .expect("with positive payoffs the program is feasible and bounded")
}
