//! When a solve stops.

use base::{BadSetting, Budget, Monitor, Progress};

use crate::error::Result;
use crate::rules::Game;
use crate::strategy::Certificate;

/// The target of a solve that is given neither a target nor a time limit: for a round, and for a match.
const USUAL_TARGETS: (f64, f64) = (1e-3, 2e-3);

/// Such a solve also stops after this many seconds, and so does a quick solve.
const USUAL_SECONDS: f64 = 60.0;

/// The lowest target. The search is in single precision, which cannot be relied on for less.
const LOWEST_TARGET: f64 = 1e-6;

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

base::setters!(Options { target: f64, time_limit: f64, memory_limit: f64 });

impl Options {
    /// The quick solve, which is good enough to play: 0.001 with up to four dice on the table, and
    /// 0.01 with more. It stops after a minute in any case.
    pub fn quick(game: &Game) -> Self {
        let few = game.cups().iter().sum::<usize>() <= 4;
        Self::default().target(if few { 1e-3 } else { 1e-2 }).time_limit(USUAL_SECONDS)
    }

    /// Checks them, and starts the clock of a round's solve.
    pub fn start<'a>(&self, monitor: &'a dyn Monitor) -> Result<Limits<'a>> {
        self.limits(USUAL_TARGETS.0, monitor)
    }

    /// The same for a match's solve.
    pub fn start_match<'a>(&self, monitor: &'a dyn Monitor) -> Result<Limits<'a>> {
        self.limits(USUAL_TARGETS.1, monitor)
    }

    fn limits<'a>(&self, usual: f64, monitor: &'a dyn Monitor) -> Result<Limits<'a>> {
        let reachable = |target| (LOWEST_TARGET..=1.0).contains(&target);
        let target =
            BadSetting::check("target", self.target, reachable, "from 1e-6 to 1, such as 0.001")?;
        let (target, seconds) = match (target, self.time_limit) {
            (None, None) => (usual, Some(USUAL_SECONDS)),
            (target, seconds) => (target.unwrap_or(LOWEST_TARGET), seconds),
        };
        Ok(Limits { target, budget: Budget::within(seconds, self.memory_limit, monitor)? })
    }
}

impl<'a> Limits<'a> {
    /// The budget of work that has proved these bounds so far, which it shows.
    pub(crate) fn budget_at(&self, bounds: Certificate) -> Budget<'a> {
        // The bounds close about as fast as time passes.
        let closed = self.target / bounds.exploitability.max(self.target);
        self.budget
            .showing(Progress::new("solving", closed).with_bounds(bounds.lower, bounds.upper))
    }
}
