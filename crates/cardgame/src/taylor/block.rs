//! A block of turns, over which each cell's edge is one polynomial, and the fitting of those polynomials.
//!
//! The polynomials' variable t runs from −1 at the block's first turn to 1 at its last. Nothing here proves anything.

use std::f64::consts::PI;
use std::sync::LazyLock;

pub(super) const DEGREE: usize = 12;

/// A block adds one card for every so many, with one hidden card. With K hidden, the edges change K
/// times as fast, so it is K times as short.
const CARDS_PER_NEW_CARD: usize = 4;

/// The Picard iteration gains about a digit each time.
const MOST_ITERATIONS: usize = 40;

/// What two turns add to the edge of each of `N` cells.
pub(super) trait Step<const N: usize> {
    /// The increments from these `edges`, where the hands hold `total` cards before the two are added.
    fn increments(&self, total: f64, edges: &[f64; N]) -> [f64; N];
}

/// So many steps of two turns, from a `first` total of cards.
#[derive(Clone, Copy)]
pub(super) struct Block {
    pub first: usize,
    pub steps: usize,
}

impl Block {
    /// The blocks that follow each other from a `first` total.
    pub fn from(first: usize, hidden: usize) -> impl Iterator<Item = Self> {
        let at =
            move |first: usize| Self { first, steps: first / (2 * CARDS_PER_NEW_CARD * hidden) };
        std::iter::successors(Some(at(first)), move |block| Some(at(block.last())))
    }

    /// Roughly how many blocks lead from one total to another.
    pub fn count(first: usize, last: usize, hidden: usize) -> f64 {
        (last as f64 / first as f64).ln().max(0.0)
            / (1.0 / (CARDS_PER_NEW_CARD * hidden) as f64).ln_1p()
    }

    pub fn last(self) -> usize {
        self.first + 2 * self.steps
    }

    /// How far one step moves t.
    pub fn stride(self) -> f64 {
        2.0 / self.steps as f64
    }

    /// The t of a total within the block.
    pub fn place(self, total: usize) -> f64 {
        (total - self.first) as f64 / self.steps as f64 - 1.0
    }

    pub fn total_at(self, t: f64) -> f64 {
        self.first as f64 + self.steps as f64 * (t + 1.0)
    }
}

/// Chebyshev's nodes in (−1, 1).
pub(super) fn nodes(count: usize) -> impl Iterator<Item = f64> {
    (0..count).map(move |k| (PI * (k as f64 + 0.5) / count as f64).cos())
}

/// For each node, the coefficients of t to tᴰ in a polynomial whose slope is 1 there, and 0 at the other nodes.
static INTEGRALS: LazyLock<Vec<(f64, [f64; DEGREE])>> = LazyLock::new(|| {
    let integral = |node: f64| {
        let mut slope = [0.0; DEGREE];
        slope[0] = 1.0;
        for other in nodes(DEGREE).filter(|&other| other != node) {
            let lower = |power: usize| power.checked_sub(1).map_or(0.0, |below| slope[below]);
            slope =
                std::array::from_fn(|power| (lower(power) - other * slope[power]) / (node - other));
        }
        (node, std::array::from_fn(|power| slope[power] / (power + 1) as f64))
    };
    nodes(DEGREE).map(integral).collect()
});

/// A polynomial for each of `N` cells, as `[power][cell]`.
#[derive(Clone)]
pub(super) struct Polynomials<const N: usize>(pub [[f64; N]; DEGREE + 1]);

impl<const N: usize> Polynomials<N> {
    pub fn constant(edges: [f64; N]) -> Self {
        let mut coefficients = [[0.0; N]; DEGREE + 1];
        coefficients[0] = edges;
        Self(coefficients)
    }

    /// Each P(t), and each (P(t + h) − P(t))/h, in which nothing cancels however small h is.
    #[inline(always)]
    pub fn at(&self, t: f64, h: f64) -> [[f64; N]; 2] {
        let (mut values, mut slopes) = ([0.0; N], [0.0; N]);
        for cell in 0..N {
            let (mut value, mut slope) = (self.0[DEGREE][cell], 0.0);
            for power in (0..DEGREE).rev() {
                (slope, value) = (slope * (t + h) + value, value * t + self.0[power][cell]);
            }
            (values[cell], slopes[cell]) = (value, slope);
        }
        [values, slopes]
    }

    /// The most that each can differ from its constant term within the block.
    #[inline(always)]
    pub fn swings(&self) -> [f64; N] {
        std::array::from_fn(|cell| self.0[1..].iter().map(|powers| powers[cell].abs()).sum())
    }

    /// By how much each one's slope at t falls short of what the step adds.
    #[inline(always)]
    pub fn defects(&self, block: Block, step: &impl Step<N>, t: f64) -> [f64; N] {
        let [values, slopes] = self.at(t, block.stride());
        let (mut defects, steps) =
            (step.increments(block.total_at(t), &values), block.steps as f64);
        for cell in 0..N {
            defects[cell] = defects[cell] * (steps / 2.0) - slopes[cell];
        }
        defects
    }

    /// Starts the next block at these edges. Its shape is at first that of the last, to scale.
    pub fn restart(&mut self, edges: &[f64; N]) {
        let [before, _] = self.at(-1.0, 0.0);
        for cell in 0..N {
            let scale = if before[cell] == 0.0 {
                0.0
            } else {
                (edges[cell] / before[cell]).clamp(0.0, 1.0)
            };
            self.0[1..].iter_mut().for_each(|powers| powers[cell] *= scale);
        }
        self.start_at(edges);
    }

    #[inline(always)]
    fn start_at(&mut self, edges: &[f64; N]) {
        self.0[0] = *edges;
        for power in 1..=DEGREE {
            let sign = if power % 2 == 0 { -1.0 } else { 1.0 };
            for cell in 0..N {
                self.0[0][cell] += sign * self.0[power][cell];
            }
        }
    }

    /// Picard iteration, until the slopes exceed the steps by `surplus`, to within `tolerance` at every node.
    #[inline(always)]
    pub fn fit(
        &mut self,
        block: Block,
        step: &impl Step<N>,
        start: &[f64; N],
        [surplus, tolerance]: [&[f64; N]; 2],
    ) {
        for _ in 0..MOST_ITERATIONS {
            let (mut defects, mut is_close) = ([[0.0; N]; DEGREE], true);
            for (defects, (node, _)) in defects.iter_mut().zip(&*INTEGRALS) {
                // A difference from here is very nearly the slope at the node.
                *defects = self.defects(block, step, node - block.stride() / 2.0);
                for cell in 0..N {
                    defects[cell] += surplus[cell];
                    is_close &= defects[cell].abs() <= tolerance[cell];
                }
            }
            if is_close {
                return;
            }
            for power in 0..DEGREE {
                let weights: [f64; DEGREE] = std::array::from_fn(|node| INTEGRALS[node].1[power]);
                for (cell, coefficient) in self.0[power + 1].iter_mut().enumerate() {
                    *coefficient += (0..DEGREE)
                        .fold(0.0, |sum, node| sum + weights[node] * defects[node][cell]);
                }
            }
            self.start_at(start);
        }
    }
}
