//! Runs as much of a plan as its budget allows.
//!
//! Each case is first tried once, the cheapest first. That counts its memory, warms it up, and sets
//! aside the time for its repeats. Then the cases take turns to be timed, so that a machine whose
//! speed drifts treats them alike.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use base::{Monitor, Progress};
use cardgame::{Deck, Method, Value};
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::plan::{Case, Cause, Plan, Skipped, yardstick};
use crate::{App, Error, Result};

/// A quicker solve is repeated for this many seconds, and its mean is one timing.
const LEAST_TIMING: f64 = 0.005;

/// After this many seconds, a solver's progress foretells its end.
const FORETELLING: f64 = 0.1;

/// How many times longer `memo` takes on hands that are four times the size: it outgrows the caches.
const MEMO_FOURFOLD: f64 = 32.0;

pub(super) struct Measured {
    pub(super) case: Case,
    pub(super) value: f64,
    pub(super) peak_bytes: Option<u64>,
    pub(super) timings: Vec<f64>,
    /// The seconds that are set aside for one timing.
    pub(super) cost: f64,
}

pub(super) struct Ladder<'a> {
    plan: &'a Plan,
    app: &'a App<'a>,
    start: f64,
    /// One for each of the plan's thread counts.
    pools: Vec<ThreadPool>,
    /// With the memoised recursions, whether or not the plan names them.
    pub(super) measured: Vec<Measured>,
    pub(super) skipped: Vec<Skipped>,
}

impl<'a> Ladder<'a> {
    pub(super) fn climb(plan: &'a Plan, app: &'a App) -> Result<Self> {
        let pool = |&threads: &usize| {
            let refused = |cause| Error::failed(format!("cannot start {threads} threads: {cause}"));
            ThreadPoolBuilder::new().num_threads(threads).build().map_err(refused)
        };
        let pools = plan.thread_counts.iter().map(pool).collect::<Result<_>>()?;
        let start = app.host.clock.seconds();
        let mut ladder = Self { plan, app, start, pools, measured: vec![], skipped: vec![] };
        ladder.try_all()?;
        ladder.try_yardsticks()?;
        ladder.time_all()?;
        Ok(ladder)
    }

    pub(super) fn elapsed(&self) -> f64 {
        self.app.host.clock.seconds() - self.start
    }

    fn try_all(&mut self) -> Result<()> {
        let Plan { methods, decks, thread_counts, .. } = self.plan;
        // For each method and thread count: a guess at its next deck's seconds, and the decks left.
        let mut climbs = Vec::new();
        for &method in methods {
            climbs.extend(
                thread_counts.iter().map(|&threads| (0.0_f64, method, threads, &decks[..])),
            );
        }
        while let Some(climb) =
            climbs.iter_mut().filter(|climb| !climb.3.is_empty()).min_by(|a, b| a.0.total_cmp(&b.0))
        {
            let (guess, method, threads, left) = climb;
            let case = Case { method: *method, deck: left[0], threads: *threads };
            *left = &left[1..];
            match self.try_one(case)? {
                Ok(seconds) => {
                    let growth =
                        left.first().map_or(1.0, |next| next.n() as f64 / case.deck.n() as f64);
                    *guess = seconds * growth.powi(if is_linear(case.method) { 1 } else { 2 });
                }
                Err(skipped) => {
                    self.skipped.push(skipped);
                    let larger = std::mem::take(left).iter().map(|&deck| Case { deck, ..case });
                    let larger =
                        larger.map(|case| refusal(case).unwrap_or_else(|| self.too_slow(case)));
                    self.skipped.extend(larger.collect::<Vec<_>>());
                }
            }
        }
        Ok(())
    }

    /// Spends what is left on the memoised recursions that the speed-ups need.
    fn try_yardsticks(&mut self) -> Result<()> {
        let threads = self.plan.thread_counts[0];
        for method in [Method::NaiveMemo, Method::Memo] {
            for &deck in self.plan.decks.iter().filter(|_| !self.plan.methods.contains(&method)) {
                let mut cases = self.measured.iter().map(|measured| measured.case);
                let is_wanted =
                    cases.any(|case| (yardstick(case.method), case.deck) == (method, deck));
                if is_wanted && self.try_one(Case { method, deck, threads })?.is_err() {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Admits a case and returns the seconds of its trial, or says why not.
    fn try_one(&mut self, case: Case) -> Result<std::result::Result<f64, Skipped>> {
        if let Some(skipped) = refusal(case) {
            return Ok(Err(skipped));
        }
        let repeats = self.plan.repeats as f64;
        let set_aside = repeats * self.measured.iter().map(|measured| measured.cost).sum::<f64>();
        let allowed = (self.plan.budget - self.elapsed() - set_aside) / (repeats + 1.0);
        if allowed < LEAST_TIMING || self.forecast(case)? > allowed {
            return Ok(Err(self.too_slow(case)));
        }

        let (start, is_too_slow) = (self.elapsed(), AtomicBool::new(false));
        let monitor = |Progress { fraction, .. }: Progress| {
            let spent = self.elapsed() - start;
            let foretold =
                if spent > FORETELLING && fraction > 0.0 { spent / fraction } else { spent };
            is_too_slow.fetch_or(foretold > allowed, Relaxed);
            !is_too_slow.load(Relaxed) && self.proceed()
        };
        let mut solved = Err(cardgame::Error::Cancelled);
        let peak_bytes = self.app.host.memory.peak_during(&mut || {
            solved = self.pool(case).install(|| Value::solve(case.deck, case.method, &monitor));
        });
        let Value { value, seconds, .. } = match solved {
            Err(_) if is_too_slow.into_inner() => return Ok(Err(self.too_slow(case))),
            Err(cause) if cause.is_bad_input() => {
                return Ok(Err(Skipped::new(case, Cause::Limit, cause)));
            }
            solved => solved?,
        };
        let cost = seconds.max(LEAST_TIMING);
        self.measured.push(Measured { case, value, peak_bytes, timings: vec![], cost });
        Ok(Ok(seconds))
    }

    /// The seconds that `memo` would take, since it cannot be stopped once it has begun.
    fn forecast(&self, Case { method, deck, .. }: Case) -> Result<f64> {
        if method != Method::Memo {
            return Ok(0.0);
        }
        let quarter = Deck::new(deck.n() / 4, deck.m() / 4)?.with_hidden(deck.hidden())?;
        Ok(MEMO_FOURFOLD * Value::solve(quarter, method, &|_| self.proceed())?.seconds)
    }

    fn time_all(&mut self) -> Result<()> {
        for round in 0..self.plan.repeats {
            for index in 0..self.measured.len() {
                let Measured { case, cost, .. } = self.measured[index];
                // The machine may have slowed since the trials.
                if round == 0 || self.elapsed() + cost <= self.plan.budget {
                    let seconds = self.pool(case).install(|| time(case, &|_| self.proceed()))?;
                    self.measured[index].timings.push(seconds);
                }
            }
        }
        Ok(())
    }

    fn pool(&self, case: Case) -> &ThreadPool {
        &self.pools[self.plan.thread_counts.partition_point(|&threads| threads < case.threads)]
    }

    fn proceed(&self) -> bool {
        self.app.monitor.proceed(Progress::new("bench", self.elapsed() / self.plan.budget))
    }

    fn too_slow(&self, case: Case) -> Skipped {
        let (runs, budget) = (self.plan.repeats + 1, self.plan.budget);
        let reason = format!("{runs} runs of it would pass the budget of {budget} s");
        Skipped::new(case, Cause::Budget, reason)
    }
}

fn is_linear(method: Method) -> bool {
    method.is_naive() || matches!(method, Method::Band | Method::Taylor | Method::Auto)
}

/// Solvers check their limits before they start, so one that is stopped at once has done no more.
fn refusal(case: Case) -> Option<Skipped> {
    let cause = Value::solve(case.deck, case.method, &|_| false).err()?;
    cause.is_bad_input().then(|| Skipped::new(case, Cause::Limit, cause))
}

/// The solver's own seconds for one solve.
fn time(case: Case, monitor: &dyn Monitor) -> Result<f64> {
    let (mut seconds, mut solves) = (0.0, 0.0);
    while seconds < LEAST_TIMING {
        seconds += Value::solve(case.deck, case.method, monitor)?.seconds;
        solves += 1.0;
    }
    Ok(seconds / solves)
}
