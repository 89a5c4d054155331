//! Many seeded rounds, in parallel, with the same results on any number of threads.

use std::ops::Range;

use base::{Budget, Monitor};
use rayon::prelude::*;
use serde::Serialize;

use crate::error::Result;
use crate::odds::Z_95;

/// The monitor hears of every this many rounds, besides what each round reports.
const REPORT_EVERY: u64 = 16;

/// Runs `play` on each round's number, with a budget that shows how many have ended. Rounds that are
/// `in_order` are played one at a time.
pub(super) fn each_round<T: Send>(
    rounds: Range<u64>,
    in_order: bool,
    monitor: &dyn Monitor,
    play: &(dyn Fn(u64, &Budget) -> Result<T> + Sync),
) -> Result<Vec<T>> {
    let count = rounds.end - rounds.start;
    let progress = Budget::new(monitor).steps("playing", count, REPORT_EVERY);
    let watched = |index: usize| {
        let played = play(rounds.start + index as u64, &progress.budget())?;
        progress.advance(1)?;
        Ok(played)
    };
    match in_order {
        true => (0..count as usize).map(watched).collect(),
        false => (0..count as usize).into_par_iter().map(watched).collect(),
    }
}

/// A mean over rounds, with its sampling error.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Rate {
    /// The mean.
    pub rate: f64,
    /// Its standard error.
    pub standard_error: f64,
    /// The low end of its 95% confidence interval.
    pub lower: f64,
    /// The high end.
    pub upper: f64,
}

impl Rate {
    /// A share of the rounds, with Wilson's interval, which holds up near 0 and 1.
    pub(super) fn share(hits: usize, rounds: usize) -> Self {
        let (rate, n) = (hits as f64 / rounds as f64, rounds as f64);
        let (variance, shrink) = (rate * (1.0 - rate) / n, Z_95 * Z_95 / n);
        let centre = (rate + shrink / 2.0) / (1.0 + shrink);
        let reach = Z_95 * (variance + shrink / (4.0 * n)).sqrt() / (1.0 + shrink);
        let (lower, upper) = ((centre - reach).clamp(0.0, rate), (centre + reach).clamp(rate, 1.0));
        Self { rate, standard_error: variance.sqrt(), lower, upper }
    }

    /// The mean of two or more samples, with the normal interval.
    pub(super) fn mean(samples: &[f64]) -> Self {
        let n = samples.len() as f64;
        let rate = samples.iter().sum::<f64>() / n;
        let squares: f64 = samples.iter().map(|sample| (sample - rate).powi(2)).sum();
        let standard_error = (squares / (n - 1.0) / n).sqrt();
        let reach = Z_95 * standard_error;
        Self { rate, standard_error, lower: rate - reach, upper: rate + reach }
    }
}
