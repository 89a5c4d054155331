//! A primal-dual interior-point method: Mehrotra's predictor and corrector, and Gondzio's centring.
//!
//! With K the bordered payoffs, X = (x, −lower) and Y = (y, −upper), an equilibrium solves
//!
//! ```text
//! K·Y + (s, 0) = (0, 1)      x∘s = 0      x, s ≥ 0
//! Kᵀ·X − (t, 0) = (0, 1)     y∘t = 0      y, t ≥ 0
//! ```
//!
//! where s and t say how much each strategy loses. Newton steps shrink the products evenly to zero.

use super::normal::{Check, Normal};
use crate::Error;
use crate::kernels::{Columns, add_multiple, dot};

/// Steps stop this share of the way to the boundary.
const STEP_SHARE: f64 = 0.995;

/// Centring corrections pull each product to within this factor of the target.
const CENTRED: f64 = 10.0;

/// A centring correction aims to lengthen the step by this much, and is kept for a tenth of it.
const STEP_GAIN: f64 = 0.25;

/// One centring correction is tried for so many rows, since a factorisation's cost outgrows theirs.
const ROWS_PER_CORRECTION: usize = 150;
const MOST_CORRECTIONS: usize = 3;

/// A point, or a step from one. `x` and `y` end with the negated bounds.
#[derive(Clone)]
pub(super) struct Point {
    pub(super) x: Vec<f64>,
    pub(super) y: Vec<f64>,
    s: Vec<f64>,
    t: Vec<f64>,
}

impl Point {
    /// x∘s, then y∘t.
    fn products(&self) -> Vec<f64> {
        let pairs = self.x.iter().zip(&self.s).chain(self.y.iter().zip(&self.t));
        pairs.map(|(weight, loss)| weight * loss).collect()
    }

    /// upper − lower.
    pub(super) fn gap(&self) -> f64 {
        self.products().iter().sum()
    }

    /// How far (x, t) and (y, s) can each go along `step` and stay positive, up to 1.
    fn reach(&self, step: &Self, share: f64) -> [f64; 2] {
        let fall = |values: &[f64], changes: &[f64], count: usize| {
            let rates = values[..count].iter().zip(changes).map(|(value, change)| -change / value);
            rates.fold(share, f64::max)
        };
        let (m, n) = (self.s.len(), self.t.len());
        [
            share / fall(&self.x, &step.x, m).max(fall(&self.t, &step.t, n)),
            share / fall(&self.y, &step.y, n).max(fall(&self.s, &step.s, m)),
        ]
    }

    fn moved(&self, step: &Self, [first, second]: [f64; 2]) -> Self {
        let mut point = self.clone();
        add_multiple(&mut point.x, first, &step.x);
        add_multiple(&mut point.t, first, &step.t);
        add_multiple(&mut point.y, second, &step.y);
        add_multiple(&mut point.s, second, &step.s);
        point
    }
}

pub(super) struct Interior {
    matrix: Columns,
    normal: Normal,
    pub(super) point: Point,
}

impl Interior {
    /// Starts from uniform strategies, with bounds slack enough to centre them.
    pub(super) fn new(matrix: Columns) -> Self {
        let (m, n) = (matrix.height - 1, matrix.width() - 1);
        let uniform = |count| [vec![1.0 / count as f64; count], vec![0.0]].concat();
        let (mut x, mut y) = (uniform(m), uniform(n));
        let (mut s, mut t) = (matrix.times(&y), matrix.transposed_times(&x));
        s.truncate(m);
        t.truncate(n);
        let range = |values: &[f64]| {
            values.iter().fold((f64::MAX, f64::MIN), |(low, high), &v| (low.min(v), high.max(v)))
        };
        let ((worst_row, upper), (lower, worst_column)) = (range(&s), range(&t));
        let slack = ((upper - worst_row).max(worst_column - lower) / 4.0).max(1.0 / (m + n) as f64);
        (x[m], y[n]) = (slack - lower, -upper - slack);
        s.iter_mut().for_each(|payoff| *payoff = -y[n] - *payoff);
        t.iter_mut().for_each(|payoff| *payoff += x[m]);
        Self { normal: Normal::new(m + 1), matrix, point: Point { x, y, s, t } }
    }

    /// Takes one step, and returns the places of the strategies that each player seems to play.
    pub(super) fn step(&mut self, check: Check) -> Result<[Vec<usize>; 2], Error> {
        let point = &self.point;
        let (m, n) = (point.s.len(), point.t.len());
        let mut weights: Vec<f64> = point.y.iter().zip(&point.t).map(|(y, t)| y / t).collect();
        // Any weight on the border gives the same step; this one keeps the matrix well conditioned.
        weights.push(weights.iter().sum::<f64>() / m as f64);
        let extra: Vec<f64> = point.s.iter().zip(&point.x).map(|(s, x)| s / x).collect();
        self.normal.factorise(&self.matrix, &weights, &extra, check)?;
        let newton = Newton::new(self, weights);

        let products = point.products();
        let mut changes: Vec<f64> = products.iter().map(|product| -product).collect();
        let predictor = newton.step(&changes);
        let gap: f64 = products.iter().sum();
        let shrink = point.moved(&predictor, point.reach(&predictor, 1.0)).gap() / gap;
        let target = shrink.clamp(0.0, 1.0).powi(3) * gap / (m + n) as f64;
        for (change, second_order) in changes.iter_mut().zip(predictor.products()) {
            *change += target - second_order;
        }
        let mut step = newton.step(&changes);
        let mut reach = point.reach(&step, STEP_SHARE);

        for _ in 0..(m / ROWS_PER_CORRECTION).min(MOST_CORRECTIONS) {
            let aim = point.moved(&step, reach.map(|length| (length + STEP_GAIN).min(1.0)));
            for (change, product) in changes.iter_mut().zip(aim.products()) {
                let pull = product.clamp(target / CENTRED, target * CENTRED) - product;
                *change += pull.max(-target * CENTRED);
            }
            let centred = newton.step(&changes);
            let further = point.reach(&centred, STEP_SHARE);
            if further[0] + further[1] < reach[0] + reach[1] + STEP_GAIN / 10.0 {
                break;
            }
            (step, reach) = (centred, further);
        }

        // Of a strategy's weight and its loss, the one that the predictor shrinks more is bound for
        // zero. Unlike comparing the two, this does not depend on their scales.
        let played = |weights: &[f64], changes: &[f64], count: usize| {
            (0..count).filter(|&k| changes[k] > -0.5 * weights[k]).collect()
        };
        let played = [played(&point.x, &predictor.x, m), played(&point.y, &predictor.y, n)];
        self.point = point.moved(&step, reach);
        Ok(played)
    }
}

/// The Newton equations at one point, reduced to (K·W·Kᵀ + E)·dX = r + λ·k.
///
/// W = y/t, E = s/x, k is K's border column, and λ, the change in −upper, keeps Σx at 1.
struct Newton<'a> {
    at: &'a Interior,
    weights: Vec<f64>,
    /// What rounding has left over in K·Y + (s, 0) = (0, 1), and in Kᵀ·X − (t, 0) = (0, 1).
    residuals: [Vec<f64>; 2],
    /// The solution for k alone.
    border: Vec<f64>,
}

impl<'a> Newton<'a> {
    fn new(at: &'a Interior, weights: Vec<f64>) -> Self {
        let Point { x, y, s, t } = &at.point;
        let mut residuals = [at.matrix.times(y), at.matrix.transposed_times(x)].map(shortfall);
        add_multiple(&mut residuals[0], -1.0, s);
        add_multiple(&mut residuals[1], 1.0, t);
        let border = at.normal.solve([vec![1.0; s.len()], vec![0.0]].concat());
        Self { at, weights, residuals, border }
    }

    /// The step that changes the products x∘s and y∘t by `changes`, to first order.
    fn step(&self, changes: &[f64]) -> Point {
        let Interior { matrix, normal, point } = self.at;
        let (m, n) = (point.s.len(), point.t.len());
        let (first, second) = changes.split_at(m);
        let [primal, dual] = &self.residuals;

        let mut known: Vec<f64> = self.weights.iter().zip(dual).map(|(w, r)| w * r).collect();
        (0..n).for_each(|j| known[j] += second[j] / point.t[j]);
        let mut right = matrix.times(&known);
        add_multiple(&mut right, -1.0, primal);
        (0..m).for_each(|i| right[i] += first[i] / point.x[i]);
        let mut x = normal.solve(right);
        let total = |values: &[f64]| values[..m].iter().sum::<f64>();
        let lambda = (dual[n] - total(&x)) / total(&self.border);
        add_multiple(&mut x, lambda, &self.border);

        let mut t = matrix.transposed_times(&x);
        add_multiple(&mut t, -1.0, dual);
        t.truncate(n);
        let y = (0..n).map(|j| (second[j] - point.y[j] * t[j]) / point.t[j]).chain([lambda]);
        let s = (0..m).map(|i| (first[i] - point.s[i] * x[i]) / point.x[i]);
        Point { y: y.collect(), s: s.collect(), x, t }
    }
}

/// (0, …, 0, 1) − product.
fn shortfall(mut product: Vec<f64>) -> Vec<f64> {
    product.iter_mut().for_each(|entry| *entry = -*entry);
    *product.last_mut().expect("the border is never empty") += 1.0;
    product
}

/// Moves X and Y the least distance to where K·Y = (0, 1) and Kᵀ·X = (0, 1): each player makes the
/// other indifferent. On the right supports that is the equilibrium, to the last digits.
pub(super) fn equalise(
    matrix: &Columns,
    x: &mut [f64],
    y: &mut [f64],
    check: Check,
) -> Result<(), Error> {
    /// The normal equations lose digits, and each round of refinement wins some back.
    const ROUNDS: usize = 5;
    let columns = matrix.entries.chunks(matrix.height);
    let weights: Vec<f64> = columns.map(|column| 1.0 / dot(column, column)).collect();
    let weighted = |values: Vec<f64>| -> Vec<f64> {
        values.iter().zip(&weights).map(|(value, weight)| value * weight).collect()
    };
    let mut normal = Normal::new(matrix.height);
    normal.factorise(matrix, &weights, &[], check)?;
    for _ in 0..ROUNDS {
        let multipliers = normal.solve(shortfall(matrix.times(y)));
        add_multiple(y, 1.0, &weighted(matrix.transposed_times(&multipliers)));
        let right = matrix.times(&weighted(shortfall(matrix.transposed_times(x))));
        add_multiple(x, 1.0, &normal.solve(right));
    }
    Ok(())
}
