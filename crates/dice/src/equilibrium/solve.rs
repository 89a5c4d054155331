//! A solve from start to finish.

use base::Stop;
use serde::{Deserialize, Serialize};

use super::options::Limits;
use super::solver::Solver;
use super::strategy::Strategy;
use super::verify::Certificate;

/// Why a solve stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Stopped {
    /// The exploitability is at most the target.
    Target,
    /// The time ran out.
    Time,
    /// Going on would pass the memory limit.
    Memory,
    /// The monitor said to stop.
    Interrupt,
}

impl From<Stop> for Stopped {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Cancelled => Self::Interrupt,
            Stop::Time => Self::Time,
            Stop::Memory { .. } => Self::Memory,
        }
    }
}

/// The bounds that a solve had proved at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Mark {
    /// Since the start, counting the runs that were resumed.
    pub seconds: f64,
    /// The lower bound.
    pub lower: f64,
    /// The upper bound.
    pub upper: f64,
}

/// A strategy for each seat, with what they prove and how they were found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Solution {
    /// The opener's win probability: the middle of the bounds.
    pub value: f64,
    /// The bounds, as [`Strategy::verify`] finds them. If it is `locked`, they are of the locked game.
    #[serde(flatten)]
    pub certificate: Certificate,
    /// Whether the bounds hold only against opponents who keep to the locks.
    pub locked: bool,
    /// If so, the bounds that hold against anyone.
    pub unlocked: Option<Certificate>,
    /// Iterations of both seats' searches, counting the runs that were resumed.
    pub iterations: u64,
    /// The time that this run took.
    pub seconds: f64,
    /// Why it stopped.
    pub stopped: Stopped,
    /// The bounds over time.
    pub history: Vec<Mark>,
    /// The strategies.
    #[serde(skip)]
    pub strategy: Strategy,
}

impl Solver {
    /// Works until the bounds are next measured. Once a limit has stopped it, it says which.
    ///
    /// Between steps, a caller may store its [state](Solver::state) or do other work.
    pub fn step(&mut self, limits: &Limits) -> Option<Stopped> {
        let bounds @ Certificate { lower, upper, exploitability } = self.certificate();
        self.history.push(Mark {
            seconds: self.earlier_seconds + limits.budget.elapsed(),
            lower,
            upper,
        });
        if exploitability <= limits.target {
            return Some(Stopped::Target);
        }
        self.lap(&limits.budget_at(bounds)).err().map(Stopped::from)
    }

    /// What it has found, now that it has `stopped` after so many `seconds`.
    pub fn solution(&self, stopped: Stopped, seconds: f64) -> Solution {
        let (strategy, certificate, locked) =
            (self.strategy(), self.certificate(), self.locks.is_some());
        Solution {
            value: certificate.lower.midpoint(certificate.upper),
            certificate,
            locked,
            unlocked: locked.then(|| strategy.certificate()),
            iterations: self.iterations(),
            seconds,
            stopped,
            history: self.history.clone(),
            strategy,
        }
    }

    /// Takes steps until a limit stops it.
    pub(crate) fn run(mut self, limits: &Limits) -> Solution {
        loop {
            if let Some(stopped) = self.step(limits) {
                return self.solution(stopped, limits.budget.elapsed());
            }
        }
    }
}
