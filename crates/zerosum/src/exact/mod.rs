//! Exact solutions: find the strategies in play with floats, then prove them with fractions.
//!
//! If both players play as many, each player's mix is the solution of one linear system. Otherwise, or if
//! that fails, the subgame of those strategies is solved by pivoting. Any row or column outside it that does better
//! joins it, and it is solved again; when there is none, the answer holds for the whole game.

mod effort;
mod lifting;
mod tableau;

use base::Budget;
use dashu_base::{Approximation, Gcd, Sign};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use rayon::prelude::*;

use crate::tolerance::NEGLIGIBLE_PROBABILITY;
use crate::{Error, Method, Progress, Solution};
pub(crate) use effort::Effort;
use lifting::Equation;
use tableau::{Payoff, Tableau};

/// A game with at most this many payoffs is solved whole, without a floating-point start.
pub(crate) const SMALL: usize = 16;

/// With fewer strategies played than this, pivoting is as fast as lifting.
const WORTH_LIFTING: usize = 8;

/// How many payoffs are checked between two looks at the monitor.
const PAYOFFS_PER_REPORT: usize = 1 << 16;

/// An equilibrium in fractions, checked against every row and column.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ExactSolution {
    /// The row player's payoff.
    pub value: RBig,
    /// The probability of each row.
    pub row: Vec<RBig>,
    /// The probability of each column.
    pub column: Vec<RBig>,
}

impl ExactSolution {
    /// The same in floating point, with the value rounded down and up for bounds.
    pub(crate) fn rounded(&self, seconds: f64) -> Solution {
        let (value, lower, upper) = match self.value.to_f64() {
            Approximation::Exact(value) => (value, value, value),
            Approximation::Inexact(value, Sign::Positive) => (value, value.next_down(), value),
            Approximation::Inexact(value, Sign::Negative) => (value, value, value.next_up()),
        };
        let spelt = |strategy: &[RBig]| Some(strategy.iter().map(RBig::to_string).collect());
        Solution {
            value,
            lower,
            upper,
            tight: true,
            timed_out: false,
            row: self.row.iter().map(nearest).collect(),
            column: self.column.iter().map(nearest).collect(),
            method: Method::Exact,
            seconds,
            exact: Some(self.value.to_string()),
            exact_row: spelt(&self.row),
            exact_column: spelt(&self.column),
            analysis: None,
        }
    }
}

pub(crate) fn nearest(fraction: &RBig) -> f64 {
    fraction.to_f64().value()
}

/// Solves a game exactly, starting from a guess at both strategies.
pub(crate) fn solve(
    payoff: Payoff,
    (row_guess, column_guess): (&[f64], &[f64]),
    effort: Effort,
    budget: &Budget,
) -> Result<ExactSolution, Error> {
    let (mut rows, mut columns) = (likeliest(row_guess), likeliest(column_guess));
    let mut start = (rows.len(), columns.len());
    let opposite = |j, i| -payoff(i, j);
    let mut lifted = None;
    if rows.len() == columns.len()
        && rows.len() >= WORTH_LIFTING
        && let Some((column, value)) = equalising(payoff, &rows, &columns, effort, budget)?
    {
        lifted = equalising(&opposite, &columns, &rows, effort, budget)?
            .map(|(row, _)| (row, column, value));
    }
    loop {
        let (row, column, value) = match lifted.take() {
            Some(lifted) => lifted,
            None => {
                let mut tableau = Tableau::new(&rows, &columns, payoff, effort, budget)?;
                tableau.optimise(start, budget)?;
                (
                    Mix::new(&rows, tableau.row_weights()),
                    Mix::new(&columns, tableau.column_weights()),
                    tableau.value(),
                )
            }
        };
        let better_rows = column.beaten_by(payoff, row_guess.len(), &value, budget)?;
        let better_columns = row.beaten_by(&opposite, column_guess.len(), &-&value, budget)?;
        if better_rows.is_empty() && better_columns.is_empty() {
            let (row, column) = (row.spread(row_guess.len()), column.spread(column_guess.len()));
            return Ok(ExactSolution { value, row, column });
        }
        start = (row.weights.len(), column.weights.len());
        row.extend(&mut rows, better_rows);
        column.extend(&mut columns, better_columns);
    }
}

/// The mix of `columns` against which all of `rows` earn the same, and what they earn, if there is just one.
fn equalising(
    payoff: Payoff,
    rows: &[usize],
    columns: &[usize],
    effort: Effort,
    budget: &Budget,
) -> Result<Option<(Mix, RBig)>, Error> {
    // The last unknown is what the rows earn.
    let sum = Vec::from_iter(columns.iter().map(|_| IBig::ONE).chain([IBig::ZERO]));
    let mut equations = vec![Equation::new(&sum, IBig::ONE)];
    let mut bits = 0.0;
    for &i in rows {
        budget.report(Progress::new("exact solution", 0.0))?;
        let payoffs = Vec::from_iter(columns.iter().map(|&j| payoff(i, j)).chain([RBig::NEG_ONE]));
        let lcm = |lcm: UBig, payoff: &RBig| {
            payoff.denominator() / (&lcm).gcd(payoff.denominator()) * lcm
        };
        let multiplier = payoffs.iter().fold(UBig::ONE, lcm);
        let whole =
            payoffs.iter().map(|payoff| payoff.numerator() * (&multiplier / payoff.denominator()));
        let equation = Equation::new(&Vec::from_iter(whole), IBig::ZERO);
        bits += equation.bits;
        effort.allow_lifting(rows.len() + 1, bits / equations.len() as f64)?;
        equations.push(equation);
    }
    let Some((mut weights, denominator)) = lifting::solve(equations, budget)? else {
        return Ok(None);
    };
    let value = RBig::from_parts(weights.pop().expect("it is the last unknown"), denominator);
    Ok(weights
        .iter()
        .all(|weight| *weight >= IBig::ZERO)
        .then(|| (Mix::new(columns, weights), value)))
}

/// The least and the most probability of each of `columns`, over all optima of the subgame with these `rows`.
/// A `guess` says that the first so many of each are played.
pub(crate) fn column_ranges(
    payoff: Payoff,
    [rows, columns]: [&[usize]; 2],
    guess: (usize, usize),
    budget: &Budget,
) -> Result<Vec<[RBig; 2]>, Error> {
    let mut tableau = Tableau::new(rows, columns, payoff, Effort::Requested, budget)?;
    tableau.optimise(guess, budget)?;
    tableau.column_ranges(budget)
}

/// The strategies that a guess plays, the most probable first.
fn likeliest(guess: &[f64]) -> Vec<usize> {
    let mut played: Vec<_> =
        (0..guess.len()).filter(|&k| guess[k] > NEGLIGIBLE_PROBABILITY).collect();
    played.sort_by(|&a, &b| guess[b].total_cmp(&guess[a]));
    played
}

/// A mixed strategy as whole-number weights, which spares a gcd at every step.
struct Mix {
    weights: Vec<(usize, RBig)>,
    total: RBig,
}

impl Mix {
    fn new(strategies: &[usize], weights: Vec<IBig>) -> Self {
        let total = RBig::from(weights.iter().sum::<IBig>());
        let weights = strategies.iter().copied().zip(weights.into_iter().map(RBig::from));
        Self { weights: weights.filter(|(_, weight)| !weight.is_zero()).collect(), total }
    }

    /// The replies that earn more than `value`, the best first. `payoff` takes the reply first.
    fn beaten_by(
        &self,
        payoff: Payoff,
        replies: usize,
        value: &RBig,
        budget: &Budget,
    ) -> Result<Vec<usize>, Error> {
        let bar = value * &self.total;
        let excess = |reply: usize| {
            let terms = self.weights.iter().map(|(own, weight)| payoff(reply, *own) * weight);
            let earned = terms.fold(RBig::ZERO, |sum, term| sum + term);
            (earned > bar).then_some((reply, earned))
        };
        let mut better = Vec::new();
        let batch = PAYOFFS_PER_REPORT.div_ceil(self.weights.len());
        for first in (0..replies).step_by(batch) {
            budget.report(Progress::new("exact check", first as f64 / replies as f64))?;
            let batch = first..replies.min(first + batch);
            better.par_extend(batch.into_par_iter().with_min_len(SMALL).filter_map(excess));
        }
        better.sort_by(|a, b| b.1.cmp(&a.1));
        Ok(better.into_iter().map(|(reply, _)| reply).collect())
    }

    /// Puts the played strategies first, where the next solve starts, and at most doubles the list.
    fn extend(&self, strategies: &mut Vec<usize>, better: Vec<usize>) {
        strategies.sort_by_key(|k| self.weights.iter().all(|(played, _)| played != k));
        let room = strategies.len().max(SMALL);
        strategies.extend(better.into_iter().take(room));
    }

    fn spread(&self, length: usize) -> Vec<RBig> {
        let mut probabilities = vec![RBig::ZERO; length];
        for (index, weight) in &self.weights {
            probabilities[*index] = weight / &self.total;
        }
        probabilities
    }
}
