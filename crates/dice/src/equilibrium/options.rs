//! When a solve stops.

use base::{Budget, GIB, Monitor, Progress};

use super::error::EquilibriumError;
use super::verify::Certificate;
use crate::rules::Game;

/// The target of a solve that is given neither a target nor a time limit: for a round, and for a match.
const USUAL_TARGETS: (f64, f64) = (1e-3, 2e-3);

/// Such a solve also stops after this many seconds, and so does a quick solve.
const USUAL_SECONDS: f64 = 60.0;

/// The lowest target. The search is in single precision, which cannot be relied on for less.
const LOWEST_TARGET: f64 = 1e-6;

/// The share of the machine's available memory that work may take unless it is told otherwise.
const SAFE_SHARE: f64 = 0.6;

/// The settings of a solve. It stops at the first limit that it meets.
///
/// With neither a target nor a time limit, it stops at 0.001 (for a match, 0.002) or after a minute.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// The exploitability to reach, from 1e-6 up.
    pub target: Option<f64>,
    /// In seconds.
    pub time_limit: Option<f64>,
    /// In GiB: by default 60% of what is available.
    pub memory_limit: Option<f64>,
}

/// The options of a solve that has started, checked and with their defaults.
#[derive(Clone, Copy)]
pub struct Limits<'a> {
    /// The width of the bounds at which to stop.
    pub target: f64,
    /// The time and the memory that it has.
    pub budget: Budget<'a>,
}

impl Options {
    /// The quick solve, which is good enough to play: 0.001 with up to four dice on the table, and
    /// 0.01 with more. It stops after a minute in any case.
    pub fn quick(game: &Game) -> Self {
        let few = game.cups().iter().sum::<usize>() <= 4;
        Self::default().target(if few { 1e-3 } else { 1e-2 }).time_limit(USUAL_SECONDS)
    }

    /// Sets the exploitability to reach.
    #[must_use]
    pub fn target(self, target: f64) -> Self {
        Self { target: Some(target), ..self }
    }

    /// Sets the time limit.
    #[must_use]
    pub fn time_limit(self, seconds: f64) -> Self {
        Self { time_limit: Some(seconds), ..self }
    }

    /// Sets the memory limit.
    #[must_use]
    pub fn memory_limit(self, gibibytes: f64) -> Self {
        Self { memory_limit: Some(gibibytes), ..self }
    }

    /// Checks them, and starts the clock of a round's solve.
    pub fn start<'a>(&self, monitor: &'a dyn Monitor) -> Result<Limits<'a>, EquilibriumError> {
        self.limits(USUAL_TARGETS.0, monitor)
    }

    /// The same for a match's solve.
    pub fn start_match<'a>(
        &self,
        monitor: &'a dyn Monitor,
    ) -> Result<Limits<'a>, EquilibriumError> {
        self.limits(USUAL_TARGETS.1, monitor)
    }

    fn limits<'a>(
        &self,
        usual: f64,
        monitor: &'a dyn Monitor,
    ) -> Result<Limits<'a>, EquilibriumError> {
        let reachable = |target| (LOWEST_TARGET..=1.0).contains(&target);
        let target = check("target", self.target, reachable, "from 1e-6 to 1, such as 0.001")?;
        let (target, seconds) = match (target, self.time_limit) {
            (None, None) => (usual, Some(USUAL_SECONDS)),
            (target, seconds) => (target.unwrap_or(LOWEST_TARGET), seconds),
        };
        Ok(Limits { target, budget: budget(seconds, self.memory_limit, monitor)? })
    }
}

impl<'a> Limits<'a> {
    /// The budget of work that has proved these bounds so far, which it shows.
    pub(super) fn budget_at(&self, bounds: Certificate) -> Budget<'a> {
        // The bounds close about as fast as time passes.
        let closed = self.target / bounds.exploitability.max(self.target);
        self.budget
            .showing(Progress::new("solving", closed).with_bounds(bounds.lower, bounds.upper))
    }
}

/// Checks a time limit in seconds and a memory limit in GiB, and starts the clock.
pub fn budget(
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    monitor: &dyn Monitor,
) -> Result<Budget<'_>, EquilibriumError> {
    let seconds = check("time limit", time_limit, |limit| limit > 0.0, "seconds above 0")?;
    let memory = check("memory limit", memory_limit, |limit| limit > 0.0, "GiB above 0")?;
    let safe = || base::available_memory().map_or(2.0 * GIB, |bytes| SAFE_SHARE * bytes as f64);
    let bytes = memory.map_or_else(safe, |gibibytes| gibibytes * GIB);
    Ok(Budget::new(monitor).time_limit(seconds).memory_limit(bytes))
}

/// Refuses a setting that is given and is not `valid`.
pub(super) fn check(
    name: &'static str,
    found: Option<f64>,
    valid: fn(f64) -> bool,
    allowed: &'static str,
) -> Result<Option<f64>, EquilibriumError> {
    match found {
        Some(found) if !valid(found) => Err(EquilibriumError::Setting { name, found, allowed }),
        _ => Ok(found),
    }
}
