//! Solves all the rounds of a match together, spending the time where it closes the bounds most.

use base::{Budget, Stop};
use rayon::prelude::*;
use serde::Serialize;

use super::graph::MatchGraph;
use super::{MatchStrategy, MatchValues};
use crate::error::{Error, Result};
use crate::rules::Game;
use crate::solver::{BASE_BYTES, Limits, Solver, Stopped, fixed_bytes};
use crate::strategy::Certificate;

/// The rounds whose priority is at least this share of the highest are worked on together.
const IN_PARALLEL: f64 = 0.6;

/// A match's strategies, with what they prove and how they were found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct MatchSolution {
    /// The bounds, as [`MatchStrategy::audit`] finds them.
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
    graph: MatchGraph,
    /// One for each stage.
    solvers: Vec<Solver>,
}

impl MatchSolver {
    /// The table of each round of the match that starts with `game`, the fewest dice first. A match
    /// whose solvers would not fit the budget's memory is refused at once.
    pub fn tables(game: &Game, budget: &Budget) -> Result<Vec<Game>> {
        Ok(Self::graph(game, budget)?.games().cloned().collect())
    }

    fn graph(game: &Game, budget: &Budget) -> Result<MatchGraph> {
        let graph = MatchGraph::new(game)?;
        let mut bytes = BASE_BYTES + graph.proof_bytes();
        for game in graph.games() {
            bytes += fixed_bytes(game) - BASE_BYTES;
            budget.fit(bytes)?;
        }
        Ok(graph)
    }

    /// Has `solver` start or take up the solve of each of those rounds.
    pub fn new<E: From<Error> + Send>(
        game: &Game,
        budget: &Budget,
        solver: impl Fn(&Game) -> Result<Solver, E> + Sync,
    ) -> Result<Self, E> {
        let graph = Self::graph(game, budget)?;
        let games: Vec<&Game> = graph.games().collect();
        let progress = budget.for_set_up().steps("setting up", games.len() as u64, 1);
        let solvers = games.into_par_iter().map(|game| {
            progress.advance(1).map_err(Error::from)?;
            solver(game)
        });
        Ok(Self { solvers: solvers.collect::<Result<_, E>>()?, graph })
    }

    /// The solver of each round, the fewest dice first.
    pub fn rounds(&self) -> &[Solver] {
        &self.solvers
    }

    /// Works until the match's bounds are next measured. Once a limit has stopped it, it says which.
    pub fn step(&mut self, limits: &Limits) -> Option<Stopped> {
        let rounds: Vec<Certificate> = self.solvers.iter().map(Solver::bounds).collect();
        let proofs = self.graph.prove(&rounds);
        // The target is for the strategies. The bounds on the value lie within what they secure.
        let [opener, other] = proofs[self.graph.first()].bounds.secured;
        let bounds = Certificate::new(opener, 1.0 - other);
        if bounds.exploitability <= limits.target {
            return Some(Stopped::Target);
        }
        let weights = self.graph.weights(&rounds, &proofs);
        self.advance_to_evaluation(&weights, &limits.budget_at(bounds)).err().map(Stopped::from)
    }

    /// What it has found, now that it has `stopped` after so many `seconds`.
    pub fn solution(&self, stopped: Stopped, seconds: f64) -> MatchSolution {
        let rounds = self.solvers.iter().map(|solver| solver.strategy().into()).collect();
        let strategy = MatchStrategy { graph: self.graph.clone(), rounds };
        MatchSolution {
            values: strategy.values(&Budget::unlimited()).expect("nothing stops it"),
            iterations: self.solvers.iter().map(Solver::iterations).sum(),
            seconds,
            stopped,
            strategy,
        }
    }

    /// Advances the rounds with the highest priority.
    ///
    /// A round's gap falls about as a power of the work that it has had, so its priority is its weight times
    /// its gap, over that work. Work is counted, not timed, so every run does the same.
    fn advance_to_evaluation(&mut self, weights: &[f64], budget: &Budget) -> Result<(), Stop> {
        let priority = |(solver, weight): (&Solver, &f64)| {
            weight * solver.bounds().exploitability
                / (f64::from(solver.search.epochs() + 1) * solver.search.work())
        };
        let priorities: Vec<f64> = self.solvers.iter().zip(weights).map(priority).collect();
        let enough = IN_PARALLEL * priorities.iter().copied().fold(0.0, f64::max);
        let searches: f64 = self.solvers.iter().map(|solver| solver.bytes() - BASE_BYTES).sum();
        let spare = budget.bytes() - BASE_BYTES - self.graph.proof_bytes() - searches;
        let chosen: Vec<_> = self
            .solvers
            .iter_mut()
            .zip(priorities)
            .filter(|&(_, priority)| priority >= enough)
            .collect();
        let each = spare / chosen.len() as f64;
        let advance = |(solver, _): (&mut Solver, f64)| {
            solver.advance_to_evaluation(&budget.memory_limit(solver.bytes() + each))
        };
        chosen.into_par_iter().with_max_len(1).try_for_each(advance)
    }
}
