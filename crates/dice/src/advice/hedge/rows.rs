//! Sums over a row of all the hands of a cup, which is padded to whole vectors.

use std::array::from_fn;
use std::iter::zip;

use crate::equilibrium::solver::board::LANES;
use crate::equilibrium::solver::dense::{look_up, vectorized};

/// A weight for each number that a cup may count.
pub type Spread = [f32; LANES];

/// For each number, the spread of one hand that counts so many.
static UNITS: [Spread; LANES] = {
    let (mut units, mut held) = ([[0.0; LANES]; LANES], 0);
    while held < LANES {
        units[held][held] = 1.0;
        held += 1;
    }
    units
};

pub const ME: usize = 0;
pub const THEM: usize = 1;

/// A bid, and what each hand of either side counts towards it.
#[derive(Clone, Copy)]
pub struct Claim<'a> {
    pub count: usize,
    pub held: [&'a [u32]; 2],
}

impl Claim<'_> {
    /// The weights of one side's hands, by what they count.
    pub fn spread(&self, side: usize, weights: &[f32]) -> Spread {
        let [a, b, c, d] = vectorized(
            #[inline(always)]
            || {
                // Four sums abreast, so that none waits for the last.
                let mut sums = [Spread::default(); 4];
                for (held, weights) in
                    zip(self.held[side].as_chunks::<4>().0, weights.as_chunks::<4>().0)
                {
                    for (sum, (&held, weight)) in zip(&mut sums, zip(held, weights)) {
                        let unit = &UNITS[held as usize % LANES];
                        *sum = from_fn(|lane| sum[lane] + unit[lane] * weight);
                    }
                }
                sums
            },
        );
        from_fn(|held| (a[held] + b[held]) + (c[held] + d[held]))
    }

    /// By what one side counts: the part of the other's `spread` with which the bid is true.
    #[inline(always)]
    pub fn upheld(&self, spread: &Spread) -> Spread {
        let mut at_least = [0.0; LANES + 1];
        for held in (0..LANES).rev() {
            at_least[held] = at_least[held + 1] + spread[held];
        }
        from_fn(|held| at_least[self.count.saturating_sub(held).min(LANES)])
    }

    #[inline(always)]
    pub fn refuted(&self, spread: &Spread) -> Spread {
        let (all, upheld) = (total(spread), self.upheld(spread));
        from_fn(|held| all - upheld[held])
    }

    /// Gives each hand of one side the entry of `table` for what it counts.
    #[inline(always)]
    pub fn fill(&self, side: usize, table: &Spread, row: &mut [f32]) {
        look_up(table, self.held[side], row);
    }

    pub fn row(&self, side: usize, table: &Spread) -> Vec<f32> {
        let mut row = vec![0.0; self.held[side].len()];
        self.fill(side, table, &mut row);
        row
    }
}

#[inline(always)]
pub fn total([a, b, c, d, e, f, g, h]: &Spread) -> f32 {
    ((a + e) + (b + f)) + ((c + g) + (d + h))
}

pub fn sum(row: &[f32]) -> f32 {
    let lanes = row.as_chunks::<LANES>().0.iter();
    total(&lanes.fold([0.0; LANES], |sums, lanes| from_fn(|i| sums[i] + lanes[i])))
}

/// The rows need not be padded. The sums are kept apart, so that vectors reorder none of them.
pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<LANES>(), b.as_chunks::<LANES>());
    let sums = zip(a, b).fold([0.0; LANES], |sums, (a, b)| from_fn(|i| sums[i] + a[i] * b[i]));
    sums.into_iter().chain(zip(a_rest, b_rest).map(|(a, b)| a * b)).sum()
}

/// The products of `weights` with `chances`, which need not be padded.
pub fn product(weights: &[f32], chances: &[f32]) -> Vec<f32> {
    let mut row = vec![0.0; weights.len()];
    zip(&mut row, zip(weights, chances)).for_each(|(out, (weight, chance))| *out = weight * chance);
    row
}

#[inline(always)]
pub fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline(always)]
pub fn raise_to(best: &mut [f32], values: &[f32]) {
    zip(best, values).for_each(|(best, &value)| *best = larger(value, *best));
}

/// Moves `old` a `step` of the way to `new`.
#[inline(always)]
pub fn approach(old: &mut [f32], new: &[f32], step: f32) {
    zip(old, new).for_each(|(old, new)| *old += step * (new - *old));
}

/// Turns scores, as `[action][hand]`, into shares in proportion to about their exponentials.
pub fn soften(scores: &mut [Vec<f32>]) {
    let (mut best, mut totals) = (scores[0].clone(), vec![0.0; scores[0].len()]);
    scores.iter().for_each(|scores| raise_to(&mut best, scores));
    for scores in &mut *scores {
        for (score, (best, total)) in zip(scores, zip(&best, &mut totals)) {
            // (1 − x/16)¹⁶ runs on vectors, and is cut off before it is too small for them.
            let base = 1.0 - (best - *score) / 16.0;
            let base = if base > 0.1 { base } else { 0.0 };
            *score = (0..4).fold(base, |power, _| power * power);
            *total += *score;
        }
    }
    scores
        .iter_mut()
        .for_each(|shares| zip(shares, &totals).for_each(|(share, total)| *share /= total));
}
