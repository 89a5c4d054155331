//! Simplex pivots from a near solution to a vertex, for games whose last digits the normal equations
//! cannot reach: those square the condition number, and near-duplicate strategies make it large.
//!
//! With the payoffs scaled and shifted to P, whose value is about 1, the game is the program
//! max Σq subject to Pq ≤ 1, q ≥ 0. A guessed basis may be neither primal nor dual feasible, so this
//! is the parametric self-dual method: both sides are perturbed by μ, which is then walked to zero.

use rayon::prelude::*;

use super::kernels::{add_multiple, dot, vectorised};
use super::normal::Check;
use crate::scale::Scale;
use crate::search::{Search, Strategies};
use crate::sum::Sum;
use crate::tolerance::{DEPENDENT_GUESS, EXHAUSTED_GAP, SMALLEST_PIVOT};
use crate::{Error, Game, Method, Progress};

/// The tableau gathers rounding, and is built afresh this many times at most.
const ROUNDS: usize = 4;

/// A round ends after this many pivots for each strategy of the player with fewer.
const PIVOTS_PER_STRATEGY: usize = 3;
const LEAST_PIVOTS: usize = 100;

/// The vertex is checked whenever μ has fallen by this factor.
const FALL_PER_CHECK: f64 = 30.0;

const REFINEMENTS: usize = 3;
const ENTRIES_PER_TASK: usize = 1 << 16;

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
        tableau.refine();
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
                tableau.refine();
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

/// Line r says: basicᵣ = rightᵣ − Σ entryᵣc · freec, and ends with `right` and its perturbation. The
/// costs and their perturbation are the last two lines. Variable `width + i` is row i's slack.
struct Tableau<'a> {
    game: &'a Game,
    /// P = A · factor + shift.
    factor: f64,
    shift: f64,
    height: usize,
    width: usize,
    lines: Vec<Vec<f64>>,
    basic: Vec<usize>,
    free: Vec<usize>,
}

impl<'a> Tableau<'a> {
    fn new(game: &'a Game, factor: f64, shift: f64) -> Self {
        let (height, width) = game.shape();
        let line = |i| game.row(i).iter().map(|a| a * factor + shift).chain([1.0, 0.0]).collect();
        let mut lines: Vec<Vec<f64>> = (0..height).map(line).collect();
        lines.extend([vec![-1.0; width + 2], vec![0.0; width + 2]]);
        let (basic, free) = ((width..width + height).collect(), (0..width).collect());
        Self { game, factor, shift, height, width, lines, basic, free }
    }

    /// Pivots in what the guess plays, by complete pivoting weighted with its probabilities.
    fn enter(&mut self, [x, y]: &Strategies, least: f64, check: Check) -> Result<(), Error> {
        let played = |weights: &[f64]| (0..weights.len()).filter(|&k| weights[k] > 0.0).collect();
        let (mut rows, mut columns): (Vec<usize>, Vec<usize>) = (played(x), played(y));
        loop {
            check()?;
            let mut best = (0.0, 0, 0);
            for &r in &rows {
                for &c in &columns {
                    let size = self.lines[r][c].abs();
                    if size * x[r] * y[c] > best.0 && size > least {
                        best = (size * x[r] * y[c], r, c);
                    }
                }
            }
            let (size, r, c) = best;
            if size == 0.0 {
                return Ok(());
            }
            self.pivot(r, c);
            rows.retain(|&row| row != r);
            columns.retain(|&column| column != c);
        }
    }

    /// Gives each variable a perturbation of its own, which breaks ties. A probability's is divided
    /// by its largest payoff, so that μ measures the harm of clamping it to zero.
    fn perturb(&mut self) {
        let (height, width) = (self.height, self.width);
        let payoffs = self.game.payoffs();
        let size = |variable: usize, line: Option<ndarray::ArrayView1<f64>>| {
            let largest = line.into_iter().flatten().map(|a| (a * self.factor + self.shift).abs());
            (1.0 + (variable as f64 * std::f64::consts::SQRT_2).fract())
                / largest.fold(1.0, f64::max)
        };
        for (r, &variable) in self.basic.iter().enumerate() {
            let column = (variable < width).then(|| payoffs.column(variable));
            self.lines[r][width + 1] = size(variable, column);
        }
        for (c, &variable) in self.free.iter().enumerate() {
            let row = variable.checked_sub(width).map(|i| payoffs.row(i));
            self.lines[height + 1][c] = size(variable, row);
        }
    }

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

    fn pivot(&mut self, r: usize, c: usize) {
        let mut pivot_line = std::mem::take(&mut self.lines[r]);
        let pivot = std::mem::replace(&mut pivot_line[c], 1.0);
        pivot_line.iter_mut().for_each(|entry| *entry /= pivot);
        let lines_per_task = ENTRIES_PER_TASK.div_ceil(self.width);
        self.lines.par_iter_mut().with_min_len(lines_per_task).for_each(|line| {
            if let Some(factor) = line.get_mut(c).map(std::mem::take) {
                vectorised(
                    #[inline(always)]
                    || add_multiple(line, -factor, &pivot_line),
                );
            }
        });
        self.lines[r] = pivot_line;
        std::mem::swap(&mut self.basic[r], &mut self.free[c]);
    }

    /// Every variable's primal value, and its reduced cost.
    fn values(&self) -> [Vec<f64>; 2] {
        let mut values = [(); 2].map(|()| vec![0.0; self.width + self.height]);
        for (line, &variable) in self.lines.iter().zip(&self.basic) {
            values[0][variable] = line[self.width];
        }
        for (&cost, &variable) in self.lines[self.height].iter().zip(&self.free) {
            values[1][variable] = cost;
        }
        values
    }

    fn is_optimal(&self) -> bool {
        self.values().iter().flatten().all(|&value| value >= 0.0)
    }

    fn strategies(&self) -> Strategies {
        let [primal, dual] = self.values();
        [dual[self.width..].to_vec(), primal[..self.width].to_vec()]
    }

    /// Weight 1 on each row and column of the basis.
    fn basis(&self) -> Strategies {
        let mut weights = [vec![1.0; self.height], vec![0.0; self.width]];
        for &variable in &self.basic {
            match variable.checked_sub(self.width) {
                Some(row) => weights[0][row] = 0.0,
                None => weights[1][variable] = 1.0,
            }
        }
        weights
    }

    /// Corrects the right sides and the costs by their residuals in the original payoffs, taken in
    /// twice the precision. The tableau serves as the approximate inverse.
    fn refine(&mut self) {
        let (height, width) = (self.height, self.width);
        for _ in 0..REFINEMENTS {
            let [primal, dual] = self.values();
            // Pᵀx − t − 1 for each column, then Pq + s − 1 for each row.
            let mut sums = vec![Sum::default(); width + height];
            for (variable, sum) in sums.iter_mut().enumerate() {
                sum.add(-1.0, 1.0);
                sum.add(if variable < width { -dual[variable] } else { primal[variable] }, 1.0);
            }
            for (i, slack) in (width..width + height).enumerate() {
                for (j, payoff) in self.game.row(i).iter().enumerate() {
                    for (place, weight) in [(j, dual[slack]), (slack, primal[j])] {
                        if weight != 0.0 {
                            sums[place].add(payoff * self.factor, weight);
                            sums[place].add(self.shift, weight);
                        }
                    }
                }
            }
            let of_column =
                |variable: usize| if variable < width { sums[variable].total() } else { 0.0 };
            let of_row =
                |variable: usize| if variable < width { 0.0 } else { sums[variable].total() };
            let free_rows: Vec<f64> = self.free.iter().map(|&variable| of_row(variable)).collect();
            let (lines, costs) = self.lines.split_at_mut(height);
            for (cost, &variable) in costs[0].iter_mut().zip(&self.free) {
                *cost += of_column(variable);
            }
            for (line, &variable) in lines.iter_mut().zip(&self.basic) {
                line[width] -= of_row(variable) + dot(&line[..width], &free_rows);
                add_multiple(&mut costs[0][..width], -of_column(variable), line);
            }
        }
    }
}
