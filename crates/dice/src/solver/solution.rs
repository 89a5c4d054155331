//! The result of a solve.

use base::Stop;
use serde::{Deserialize, Serialize};

use crate::strategy::{Certificate, Strategy};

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
pub struct BoundsSample {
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
    /// The bounds, as [`Strategy::audit`] finds them. If it is `locked`, they are of the locked game.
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
    pub history: Vec<BoundsSample>,
    /// The strategies.
    #[serde(skip)]
    pub strategy: Strategy,
}
