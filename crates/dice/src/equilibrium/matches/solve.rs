//! Solves all the rounds of a match together, spending the time where it closes the bounds most.

use base::{Cancelled, Silent};
use rayon::prelude::*;
use serde::Serialize;

use super::{Ladder, MatchStrategy, MatchValues};
use crate::equilibrium::solver::{BASE_BYTES, Solver};
use crate::equilibrium::{Certificate, EquilibriumError, Pace, Stopped};

/// The rounds that promise at least this share of the best take their laps side by side.
const ABREAST: f64 = 0.6;

/// A match's strategies, with what they prove and how they were found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct MatchSolution {
    /// The bounds, as [`MatchStrategy::verify`] finds them.
    #[serde(flatten)]
    pub values: MatchValues,
    /// Iterations of all the searches, counting the runs that were resumed.
    pub iterations: u64,
    /// The time that this run took.
    pub seconds: f64,
    /// Why it stopped.
    pub stopped: Stopped,
    /// The strategies.
    #[serde(skip)]
    pub strategy: MatchStrategy,
}

/// Searches until a limit or the monitor stops it. There is a solver for each rung, and `keep` is
/// given those that have changed since it last ran.
pub(crate) fn run_match(
    ladder: Ladder,
    mut solvers: Vec<Solver>,
    mut pace: Pace,
    keep: &dyn Fn(&[&Solver]) -> Result<(), EquilibriumError>,
) -> Result<MatchSolution, EquilibriumError> {
    let mut kept = vec![None; solvers.len()];
    let mut keep_changed = |solvers: &[Solver]| {
        let changed = solvers.iter().zip(&mut kept).filter_map(|(solver, kept)| {
            let now = Some(solver.search.iterations());
            (std::mem::replace(kept, now) != now).then_some(solver)
        });
        keep(&changed.collect::<Vec<_>>())
    };
    let stopped = loop {
        let rounds: Vec<Certificate> = solvers.iter().map(Solver::certificate).collect();
        let proofs = ladder.prove(&rounds);
        let bounds = proofs[ladder.first()].bounds;
        let bounds = Certificate::new(bounds.lower, bounds.upper);
        if bounds.exploitability <= pace.limits.target {
            break Stopped::Target;
        }
        pace.checkpoint(|| keep_changed(&solvers))?;
        let weights = ladder.weights(&rounds, &proofs);
        if let Some(stopped) =
            pace.lap(bounds, |proceed| lap(&mut solvers, &weights, pace.limits.bytes, proceed))
        {
            break stopped;
        }
    };
    let seconds = pace.seconds();
    keep_changed(&solvers)?;
    let strategy = MatchStrategy {
        ladder,
        rounds: solvers.iter().map(|solver| solver.strategy().into()).collect(),
    };
    Ok(MatchSolution {
        values: strategy.proved(&Silent).expect("nothing cancels it"),
        iterations: solvers.iter().map(|solver| solver.search.iterations()).sum(),
        seconds,
        stopped,
        strategy,
    })
}

/// A lap of each round that promises most. Returns false if they had to stop short to keep within `bytes`.
///
/// A round's width falls about as a power of the work that it has had, so more work closes it in
/// proportion to the width over that work. Work is counted, not timed, so every run does the same.
fn lap(
    solvers: &mut [Solver],
    weights: &[f64],
    bytes: f64,
    proceed: &(dyn Fn() -> bool + Sync),
) -> Result<bool, Cancelled> {
    let promise = |(solver, weight): (&Solver, &f64)| {
        weight * solver.certificate().exploitability
            / (f64::from(solver.search.rounds() + 1) * solver.search.work())
    };
    let promises: Vec<f64> = solvers.iter().zip(weights).map(promise).collect();
    let enough = ABREAST * promises.iter().copied().fold(0.0, f64::max);
    let spare =
        bytes - BASE_BYTES - solvers.iter().map(|solver| solver.bytes() - BASE_BYTES).sum::<f64>();
    let chosen: Vec<_> =
        solvers.iter_mut().zip(promises).filter(|&(_, promise)| promise >= enough).collect();
    let each = spare / chosen.len() as f64;
    let laps = chosen
        .into_par_iter()
        .with_max_len(1)
        .map(|(solver, _)| solver.lap(solver.bytes() + each, proceed));
    laps.try_reduce(|| true, |one, other| Ok(one && other))
}
