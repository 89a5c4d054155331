//! Simplex pivots from a near solution to a vertex, for games whose last digits the normal equations
//! cannot reach: those square the condition number, and near-duplicate strategies make it large.
//!
//! A guessed basis may be neither primal nor dual feasible, so this is the parametric self-dual method:
//! both sides are perturbed by μ, which is then walked to zero.

use super::tableau::Tableau;
use crate::scale::Scale;
use crate::search::{Search, Strategies};
use crate::tolerance::{DEPENDENT_GUESS, EXHAUSTED_GAP, SMALLEST_PIVOT};
use crate::{Error, Method, Progress};

/// The tableau gathers rounding, and is built afresh this many times at most.
const ROUNDS: usize = 4;

/// A round ends after this many pivots for each strategy of the player with fewer.
const PIVOTS_PER_STRATEGY: usize = 3;
const LEAST_PIVOTS: usize = 100;

/// The vertex is checked whenever μ has fallen by this factor.
const FALL_PER_CHECK: f64 = 30.0;

const REFINEMENTS: usize = 3;

/// Pivots from the guessed row and column strategies, until the search is content.
///
/// Says whether the optimal vertex was reached, past which floating point has nothing to offer.
pub(crate) fn solve(search: &mut Search, scale: Scale, guess: Strategies) -> Result<bool, Error> {
    let (game, budget) = (search.game, search.budget);
    let (lower, upper) = search.bounds();
    let unit = scale.unit().max(upper - lower);
    // A power of two scales without rounding.
    let factor = (-unit.log2().round()).exp2();
    let shift = 1.0 - lower.midpoint(upper) * factor;
    let (mut guess, mut least_pivot) = (guess, DEPENDENT_GUESS);
    for round in 0..ROUNDS {
        let check = || Ok(budget.report(Progress::new("pivoting", round as f64 / ROUNDS as f64))?);
        let mut tableau = Tableau::new(game, factor, shift);
        tableau.enter(&guess, least_pivot, &check)?;
        tableau.refine(REFINEMENTS);
        tableau.perturb();
        let mut checked_at = f64::INFINITY;
        let most_pivots =
            (PIVOTS_PER_STRATEGY * tableau.height.min(tableau.width)).max(LEAST_PIVOTS);
        for pivots in 0..=most_pivots {
            check()?;
            let next = tableau.next_pivot().filter(|_| pivots < most_pivots);
            let mu = next.map_or(0.0, |(mu, ..)| mu);
            if mu * FALL_PER_CHECK < checked_at {
                checked_at = mu;
                tableau.refine(REFINEMENTS);
                let [row, column] = tableau.strategies();
                let is_optimal = pivots == 0 && round > 0 && tableau.is_optimal();
                if search.offer(Method::Dense, row, column) || is_optimal {
                    return Ok(true);
                }
                if next.is_some() {
                    continue;
                }
            }
            let Some((_, r, c)) = next else { break };
            tableau.pivot(r, c);
        }
        (guess, least_pivot) = (tableau.basis(), 0.0);
    }
    Ok(false)
}

impl Tableau<'_> {
    /// The μ below which this basis stops being optimal, and the pivot that carries on from there.
    fn next_pivot(&self) -> Option<(f64, usize, usize)> {
        let (height, width, lines) = (self.height, self.width, &self.lines);
        let right = |r: usize| (lines[r][width], lines[r][width + 1]);
        let cost = |c: usize| (lines[height][c], lines[height + 1][c]);
        let first_to_vanish = |count: usize, pair: &dyn Fn(usize) -> (f64, f64)| {
            let falling = (0..count).filter(|&k| pair(k).1 > 0.0);
            let zeros = falling.map(|k| (-pair(k).0 / pair(k).1, k));
            zeros.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((0.0, 0))
        };
        let ((row_mu, r), (column_mu, c)) =
            (first_to_vanish(height, &right), first_to_vanish(width, &cost));
        let mu = Some(row_mu.max(column_mu)).filter(|&mu| mu > EXHAUSTED_GAP)?;
        let least_ratio = |count,
                           pair: &dyn Fn(usize) -> (f64, f64),
                           entry: &dyn Fn(usize) -> f64| {
            let slack = |k| (pair(k).0 + mu * pair(k).1).max(mu * pair(k).1.abs() * SMALLEST_PIVOT);
            let usable =
                (0..count).filter(|&k| entry(k) > SMALLEST_PIVOT * pair(k).1.abs().min(1.0));
            usable.min_by(|&a, &b| (slack(a) / entry(a)).total_cmp(&(slack(b) / entry(b))))
        };
        if row_mu >= column_mu {
            Some((mu, r, least_ratio(width, &cost, &|c| -lines[r][c])?))
        } else {
            Some((mu, least_ratio(height, &right, &|r| lines[r][c])?, c))
        }
    }
}
