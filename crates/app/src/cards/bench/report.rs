//! What a benchmark's timings come to.

use std::collections::BTreeMap;

use cardgame::Method;
use serde::Serialize;

use super::ladder::{Ladder, Measured};
use super::plan::{Case, Plan, Skipped, yardstick};

/// Values of one deck that differ by more than this do not agree.
pub const AGREEMENT: f64 = 1e-11;

/// Growth is fitted to so many of the largest decks, since fixed costs flatten it on small ones.
const FITTED_DECKS: usize = 3;

/// An exponent is given only if each two neighbouring decks give one this near to it, by their median
/// timings and by their fastest, and the time grows by this factor in all.
const SLOPE_SLACK: f64 = 0.3;
const LEAST_GROWTH: f64 = 4.0;

#[derive(Serialize)]
pub struct Report {
    pub hidden: usize,
    /// By method, in the order given, then by deck and by threads.
    pub runs: Vec<Run>,
    /// The exponent of time in n, on the fewest threads, for each method whose timings support one.
    pub growth: BTreeMap<&'static str, f64>,
    pub skipped: Vec<Skipped>,
    /// The largest difference between two methods on one deck, unless no two met.
    pub disagreement: Option<f64>,
    /// Whether that is small, and each method's value is the same on any threads.
    pub agree: bool,
    pub budget: f64,
    pub seconds: f64,
    pub version: &'static str,
    pub processor: String,
    pub compiler: &'static str,
}

#[derive(Serialize)]
pub struct Run {
    pub method: Method,
    pub n: usize,
    pub m: usize,
    pub threads: usize,
    /// The median of `repeats` timings.
    pub seconds: f64,
    pub repeats: usize,
    /// The slowest timing less the fastest, as a share of the median.
    pub spread: f64,
    pub fastest: f64,
    pub slowest: f64,
    /// n·m over the seconds, however few of those states the method needs.
    pub states_per_second: f64,
    pub peak_bytes: Option<u64>,
    pub value: f64,
    /// Over the memoised recursion, where that ran.
    pub speed_up: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub baseline_seconds: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub baseline_speed_up: Option<f64>,
}

impl Report {
    pub(super) fn new(plan: &Plan, ladder: Ladder) -> Self {
        let seconds = ladder.elapsed();
        let Ladder { measured, mut skipped, .. } = ladder;
        let place = |method| plan.methods.iter().position(|&named| named == method);
        let mut runs: Vec<Run> = measured.iter().map(Run::new).collect();
        runs.sort_by_key(|run| (place(run.method), run.n, run.threads));
        skipped.sort_by_key(|case| (place(case.method), case.n, case.threads));
        let (disagreement, agree) = agreement(&runs);

        let mut memoised = BTreeMap::new();
        for run in runs.iter().filter(|run| run.method == yardstick(run.method)) {
            memoised.entry((run.method.name(), run.n)).or_insert(run.seconds);
        }
        runs.retain(|run| place(run.method).is_some());
        for run in &mut runs {
            let theirs = memoised.get(&(yardstick(run.method).name(), run.n));
            run.speed_up = theirs.map(|seconds| seconds / run.seconds);
        }
        let methods = runs.chunk_by(|a, b| a.method == b.method);
        let growth = methods.filter_map(|own| Some((own[0].method.name(), growth(own)?))).collect();
        let (hidden, budget, version) =
            (plan.decks[0].hidden(), plan.budget, env!("CARGO_PKG_VERSION"));
        let (processor, compiler) = (base::processor(), env!("BLUFF_COMPILER"));
        Self {
            hidden,
            runs,
            growth,
            skipped,
            disagreement,
            agree,
            budget,
            seconds,
            version,
            processor,
            compiler,
        }
    }
}

impl Run {
    fn new(measured: &Measured) -> Self {
        let &Measured { case: Case { method, deck, threads }, value, peak_bytes, .. } = measured;
        let mut timings = measured.timings.clone();
        timings.sort_by(f64::total_cmp);
        let (n, m, repeats) = (deck.n(), deck.m(), timings.len());
        let seconds = timings[(repeats - 1) / 2].midpoint(timings[repeats / 2]);
        Self {
            method,
            n,
            m,
            threads,
            seconds,
            repeats,
            spread: (timings[repeats - 1] - timings[0]) / seconds,
            fastest: timings[0],
            slowest: timings[repeats - 1],
            states_per_second: n as f64 * m as f64 / seconds,
            peak_bytes,
            value,
            speed_up: None,
            baseline_seconds: None,
            baseline_speed_up: None,
        }
    }
}

fn agreement(runs: &[Run]) -> (Option<f64>, bool) {
    let (mut widest, mut agree) = (None::<f64>, true);
    for (index, a) in runs.iter().enumerate() {
        let is_same_game = |b: &&Run| (a.n, a.method.is_naive()) == (b.n, b.method.is_naive());
        for b in runs[..index].iter().filter(is_same_game) {
            let difference = (a.value - b.value).abs();
            if a.method == b.method {
                agree &= difference == 0.0;
            } else {
                agree &= difference <= AGREEMENT;
                widest = Some(widest.unwrap_or(0.0).max(difference));
            }
        }
    }
    (widest, agree)
}

/// The least-squares slope of ln seconds in ln n, for one method's runs, if it is well supported.
fn growth(runs: &[Run]) -> Option<f64> {
    let fewest = runs.iter().map(|run| run.threads).min()?;
    let largest = runs.iter().rev().filter(|run| run.threads == fewest).take(FITTED_DECKS);
    let largest = Vec::from_iter(largest);
    let points: Vec<_> =
        largest.iter().map(|run| ((run.n as f64).ln(), run.seconds.ln())).collect();
    let middle = points.iter().map(|(x, _)| x).sum::<f64>() / points.len() as f64;
    let rise: f64 = points.iter().map(|(x, y)| (x - middle) * y).sum();
    let width: f64 = points.iter().map(|(x, _)| (x - middle).powi(2)).sum();
    let fits = |two: &[&Run]| {
        let slope = |larger: f64, smaller: f64| {
            (larger / smaller).ln() / (two[0].n as f64 / two[1].n as f64).ln()
        };
        let slopes = [slope(two[0].seconds, two[1].seconds), slope(two[0].fastest, two[1].fastest)];
        slopes.iter().all(|slope| (slope - rise / width).abs() <= SLOPE_SLACK)
    };
    let grows = largest[0].seconds >= LEAST_GROWTH * largest.get(FITTED_DECKS - 1)?.seconds;
    // Time that grows as a logarithm would pass for a small power.
    let is_power = rise / width >= 0.5;
    (grows && is_power && largest.windows(2).all(fits)).then(|| rise / width)
}

#[cfg(test)]
mod tests {
    use cardgame::Deck;

    use super::*;

    fn run(method: Method, n: usize, threads: usize, value: f64, timings: &[f64]) -> Run {
        let case = Case { method, deck: Deck::new(n, n).unwrap(), threads };
        Run::new(&Measured { case, value, peak_bytes: None, timings: timings.into(), cost: 0.0 })
    }

    #[test]
    fn timings_come_to_their_median_and_spread() {
        let odd = run(Method::Lp, 10, 1, 0.5, &[9.0, 1.0, 2.0]);
        assert_eq!((odd.seconds, odd.spread, odd.states_per_second), (2.0, 4.0, 50.0));
        assert_eq!(run(Method::Lp, 10, 1, 0.5, &[9.0, 1.0, 2.0, 3.0]).seconds, 2.5);
    }

    #[test]
    fn growth_is_that_of_the_largest_decks_on_the_fewest_threads() {
        let runs = [(1, 1, 5.0), (10, 1, 1.0), (100, 1, 1e3), (100, 2, 1.0), (1000, 1, 1e6)]
            .map(|(n, threads, seconds)| run(Method::Lp, n, threads, 0.5, &[seconds]));
        assert!((growth(&runs).unwrap() - 3.0).abs() < 1e-12);
        assert_eq!(growth(&runs[2..]), None);
    }

    #[test]
    fn fixed_costs_and_wide_spreads_support_no_exponent() {
        let growth_of = |timings: [&[f64]; 3]| {
            growth(&[0, 1, 2].map(|k| run(Method::Memo, [30, 100, 300][k], 1, 0.5, timings[k])))
        };
        assert!(growth_of([&[0.9], &[10.0], &[90.0]]).is_some());
        assert_eq!(growth_of([&[6.0], &[15.0], &[95.0]]), None);
        assert_eq!(growth_of([&[5.0], &[5.1], &[5.2]]), None);
        assert_eq!(growth_of([&[0.9], &[5.0, 10.0, 11.0], &[90.0]]), None);
    }

    #[test]
    fn only_values_of_one_game_are_compared_and_threads_may_change_no_bit() {
        let beside_sweep = |method, n, value| {
            agreement(&[run(Method::Sweep, 9, 1, 0.5, &[1.0]), run(method, n, 2, value, &[1.0])])
        };
        assert_eq!(beside_sweep(Method::Band, 9, 0.75), (Some(0.25), false));
        assert!(beside_sweep(Method::Band, 9, 0.5 + 1e-13).1);
        assert_eq!(beside_sweep(Method::Sweep, 9, 0.5 + 1e-13), (None, false));
        assert_eq!(beside_sweep(Method::Band, 8, 0.75), (None, true));
        assert_eq!(beside_sweep(Method::Naive, 9, 0.75), (None, true));
    }
}
