//! Solves all the rounds of a match together, spending the time where it closes the bounds most.

use base::{Budget, Stop};
use rayon::prelude::*;
use serde::Serialize;

use super::{Ladder, MatchStrategy, MatchValues};
use crate::equilibrium::solver::{BASE_BYTES, Solver, fixed_bytes};
use crate::equilibrium::{Certificate, Error, Limits, Stopped};
use crate::rules::Game;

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

/// A solver for each round that a match can come to.
pub struct MatchSolver {
    ladder: Ladder,
    /// One for each rung.
    solvers: Vec<Solver>,
}

impl MatchSolver {
    /// The rungs of the match that starts with `game`, if their solvers fit the budget's memory.
    pub(crate) fn ladder(game: &Game, budget: &Budget) -> Result<Ladder, Error> {
        let ladder = Ladder::new(game)?;
        let mut bytes = BASE_BYTES + ladder.proof_bytes();
        for game in ladder.games() {
            bytes += fixed_bytes(game) - BASE_BYTES;
            budget.fit(bytes)?;
        }
        Ok(ladder)
    }

    /// Has `solver` make or load the solver of each rung.
    pub(crate) fn start<E: From<Stop> + Send>(
        ladder: Ladder,
        budget: &Budget,
        solver: impl Fn(&Game) -> Result<Solver, E> + Sync,
    ) -> Result<Self, E> {
        let games: Vec<&Game> = ladder.games().collect();
        let progress = budget.for_set_up().steps("setting up", games.len() as u64, 1);
        let solvers = games.into_par_iter().map(|game| {
            progress.advance(1)?;
            solver(game)
        });
        Ok(Self { solvers: solvers.collect::<Result<_, E>>()?, ladder })
    }

    /// The solver of each round, the fewest dice first.
    pub fn rounds(&self) -> &[Solver] {
        &self.solvers
    }

    /// Works until the match's bounds are next measured. Once a limit has stopped it, it says which.
    pub fn step(&mut self, limits: &Limits) -> Option<Stopped> {
        let rounds: Vec<Certificate> = self.solvers.iter().map(Solver::certificate).collect();
        let proofs = self.ladder.prove(&rounds);
        let bounds = proofs[self.ladder.first()].bounds;
        let bounds = Certificate::new(bounds.lower, bounds.upper);
        if bounds.exploitability <= limits.target {
            return Some(Stopped::Target);
        }
        let weights = self.ladder.weights(&rounds, &proofs);
        self.lap(&weights, &limits.budget_at(bounds)).err().map(Stopped::from)
    }

    /// What it has found, now that it has `stopped` after so many `seconds`.
    pub fn solution(&self, stopped: Stopped, seconds: f64) -> MatchSolution {
        let rounds = self.solvers.iter().map(|solver| solver.strategy().into()).collect();
        let strategy = MatchStrategy { ladder: self.ladder.clone(), rounds };
        MatchSolution {
            values: strategy.proved(&Budget::unlimited()).expect("nothing stops it"),
            iterations: self.solvers.iter().map(Solver::iterations).sum(),
            seconds,
            stopped,
            strategy,
        }
    }

    /// A lap of each round that promises most.
    ///
    /// A round's width falls about as a power of the work that it has had, so more work closes it in
    /// proportion to the width over that work. Work is counted, not timed, so every run does the same.
    fn lap(&mut self, weights: &[f64], budget: &Budget) -> Result<(), Stop> {
        let promise = |(solver, weight): (&Solver, &f64)| {
            weight * solver.certificate().exploitability
                / (f64::from(solver.search.rounds() + 1) * solver.search.work())
        };
        let promises: Vec<f64> = self.solvers.iter().zip(weights).map(promise).collect();
        let enough = ABREAST * promises.iter().copied().fold(0.0, f64::max);
        let searches: f64 = self.solvers.iter().map(|solver| solver.bytes() - BASE_BYTES).sum();
        let spare = budget.bytes() - BASE_BYTES - self.ladder.proof_bytes() - searches;
        let chosen: Vec<_> = self
            .solvers
            .iter_mut()
            .zip(promises)
            .filter(|&(_, promise)| promise >= enough)
            .collect();
        let each = spare / chosen.len() as f64;
        let lap = |(solver, _): (&mut Solver, f64)| {
            solver.lap(&budget.memory_limit(solver.bytes() + each))
        };
        chosen.into_par_iter().with_max_len(1).try_for_each(lap)
    }
}
