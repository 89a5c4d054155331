//! A simplex tableau in floating point.
//!
//! With the payoffs scaled and shifted to P, whose value is positive, the game is the program
//! max Σq subject to Pq ≤ 1, q ≥ 0.

use rayon::prelude::*;

use crate::kernels::{add_multiple, dot, vectorised};
use crate::search::Strategies;
use crate::sum::Sum;
use crate::{Error, Game};

const ENTRIES_PER_TASK: usize = 1 << 16;

/// Line r says: `basic[r] = right[r] − Σ entry[r][c] · free[c]`, and ends with `right` and its perturbation. The
/// costs and their perturbation are the last two lines. Variable `width + i` is row i's slack.
pub(super) struct Tableau<'a> {
    game: &'a Game,
    /// P = A · factor + shift.
    factor: f64,
    shift: f64,
    pub(super) height: usize,
    pub(super) width: usize,
    pub(super) lines: Vec<Vec<f64>>,
    basic: Vec<usize>,
    free: Vec<usize>,
}

impl<'a> Tableau<'a> {
    pub(super) fn new(game: &'a Game, factor: f64, shift: f64) -> Self {
        let (height, width) = game.shape();
        let line = |i| game.row(i).iter().map(|a| a * factor + shift).chain([1.0, 0.0]).collect();
        let mut lines: Vec<Vec<f64>> = (0..height).map(line).collect();
        lines.extend([vec![-1.0; width + 2], vec![0.0; width + 2]]);
        let (basic, free) = ((width..width + height).collect(), (0..width).collect());
        Self { game, factor, shift, height, width, lines, basic, free }
    }

    /// Pivots in what the guess plays, by complete pivoting weighted with its probabilities.
    pub(super) fn enter(
        &mut self,
        [x, y]: &Strategies,
        least: f64,
        check: &dyn Fn() -> Result<(), Error>,
    ) -> Result<(), Error> {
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
    /// by its largest payoff, so that the perturbation's multiplier μ measures the harm of clamping it to zero.
    pub(super) fn perturb(&mut self) {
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

    pub(super) fn pivot(&mut self, r: usize, c: usize) {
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
    pub(super) fn values(&self) -> [Vec<f64>; 2] {
        let mut values = [(); 2].map(|()| vec![0.0; self.width + self.height]);
        for (line, &variable) in self.lines.iter().zip(&self.basic) {
            values[0][variable] = line[self.width];
        }
        for (&cost, &variable) in self.lines[self.height].iter().zip(&self.free) {
            values[1][variable] = cost;
        }
        values
    }

    pub(super) fn is_optimal(&self) -> bool {
        self.values().iter().flatten().all(|&value| value >= 0.0)
    }

    pub(super) fn strategies(&self) -> Strategies {
        let [primal, dual] = self.values();
        [dual[self.width..].to_vec(), primal[..self.width].to_vec()]
    }

    /// Weight 1 on each row and column of the basis.
    pub(super) fn basis(&self) -> Strategies {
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
    pub(super) fn refine(&mut self, times: usize) {
        let (height, width) = (self.height, self.width);
        for _ in 0..times {
            let [primal, dual] = self.values();
            // Pᵀx − t − 1 for each column, then Pq + s − 1 for each row.
            let mut sums = vec![Sum::default(); width + height];
            for (variable, sum) in sums.iter_mut().enumerate() {
                sum.add(-1.0, 1.0);
                sum.add(if variable < width { -dual[variable] } else { primal[variable] }, 1.0);
            }
            // Dispatch turns `mul_add` from a function call into one instruction.
            vectorised(
                #[inline(always)]
                || {
                    let (columns, rows) = sums.split_at_mut(width);
                    for (i, &weight) in
                        dual[width..].iter().enumerate().filter(|(_, weight)| **weight != 0.0)
                    {
                        for (sum, payoff) in columns.iter_mut().zip(self.game.row(i)) {
                            sum.add(payoff * self.factor, weight);
                            sum.add(self.shift, weight);
                        }
                    }
                    for (j, &weight) in
                        primal[..width].iter().enumerate().filter(|(_, weight)| **weight != 0.0)
                    {
                        for (sum, payoffs) in rows.iter_mut().zip(self.game.cells().chunks(width)) {
                            sum.add(payoffs[j] * self.factor, weight);
                            sum.add(self.shift, weight);
                        }
                    }
                },
            );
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
