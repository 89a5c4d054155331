//! A solve from start to finish.

use base::Monitor;
use serde::{Deserialize, Serialize};

use super::error::{EquilibriumError, Error};
use super::options::{Limits, Options};
use super::pace::Pace;
use super::solver::Solver;
use super::strategy::Strategy;
use super::verify::Certificate;
use crate::rules::Game;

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

/// Stores a checkpoint.
pub(crate) type Keeper<'a> = &'a dyn Fn(&Solver, &Strategy) -> Result<(), EquilibriumError>;

/// Searches until a limit or the monitor stops it.
pub(crate) fn run(
    mut solver: Solver,
    mut pace: Pace,
    keeper: Option<Keeper>,
) -> Result<Solution, EquilibriumError> {
    let earlier = solver.history.last().map_or(0.0, |mark| mark.seconds);
    let stopped = loop {
        if let Some(stopped) = lap(&mut solver, &pace, earlier) {
            break stopped;
        }
        pace.checkpoint(|| keeper.map_or(Ok(()), |keep| keep(&solver, &solver.strategy())))?;
    };
    let solution = Solution::of(&solver, pace.seconds(), stopped);
    keeper.map_or(Ok(()), |keep| keep(&solver, &solution.strategy))?;
    Ok(solution)
}

/// Marks the bounds, and works until they are next measured, or returns why it has stopped. Earlier
/// runs took so many seconds.
fn lap(solver: &mut Solver, pace: &Pace, earlier: f64) -> Option<Stopped> {
    let bounds @ Certificate { lower, upper, exploitability } = solver.certificate();
    solver.history.push(Mark { seconds: earlier + pace.seconds(), lower, upper });
    if exploitability <= pace.limits.target {
        return Some(Stopped::Target);
    }
    pace.lap(bounds, |proceed| solver.lap(pace.limits.bytes, proceed))
}

impl Solution {
    fn of(solver: &Solver, seconds: f64, stopped: Stopped) -> Self {
        let (strategy, certificate, locked) =
            (solver.strategy(), solver.certificate(), solver.locks.is_some());
        Self {
            value: certificate.lower.midpoint(certificate.upper),
            certificate,
            locked,
            unlocked: locked.then(|| strategy.certificate()),
            iterations: solver.search.iterations(),
            seconds,
            stopped,
            history: solver.history.clone(),
            strategy,
        }
    }
}

/// A solve that is taken a lap at a time, for a caller with no thread to spare. It has no files, and
/// only the time within its laps counts.
pub struct Solving {
    solver: Solver,
    limits: Limits,
    seconds: f64,
}

impl Solving {
    /// Checks the game and the options. It does not know the machine's memory, so they should say.
    pub fn new(game: &Game, options: &Options) -> Result<Self, Error> {
        let limits = options.limits(None)?;
        Ok(Self { solver: Solver::new(game, None, &limits)?, limits, seconds: 0.0 })
    }

    /// Gives the solution once it has stopped.
    pub fn lap(&mut self, monitor: &dyn Monitor) -> Option<Solution> {
        let pace = Pace::new(self.limits, monitor).after(self.seconds);
        let stopped = lap(&mut self.solver, &pace, 0.0);
        self.seconds = pace.seconds();
        Some(Solution::of(&self.solver, self.seconds, stopped?))
    }
}
