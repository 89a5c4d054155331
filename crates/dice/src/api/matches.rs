//! Solving a match, and what can be asked of its strategies.

use std::sync::Arc;

use base::{Budget, Monitor, Stop};
use rayon::prelude::*;

use crate::equilibrium::{
    EquilibriumError, Ladder, MatchSolution, MatchSolver, MatchStrategy, MatchValues, Options,
    Solver, Strategy,
};
use crate::{Error, Game};

impl Game {
    /// Solves the match of two players that starts with this round. The target is for the match's bounds.
    pub fn solve_match(
        &self,
        options: &Options,
        monitor: &dyn Monitor,
    ) -> Result<MatchSolution, Error> {
        let limits = options.start_match(monitor)?;
        let mut solver =
            MatchSolver::new(self, &limits.budget, |game| Solver::new(game, None, &limits.budget))?;
        loop {
            if let Some(stopped) = solver.step(&limits) {
                return Ok(solver.solution(stopped, limits.budget.elapsed()));
            }
        }
    }
}

impl MatchSolver {
    /// The table of each round of the match that starts with `game`, the fewest dice first. A match
    /// whose solvers would not fit the budget's memory is refused at once.
    pub fn tables(game: &Game, budget: &Budget) -> Result<Vec<Game>, Error> {
        Ok(Self::ladder(game, budget)?.games().cloned().collect())
    }

    /// Has `solver` start or take up the solve of each of those rounds.
    pub fn new<E: From<Error> + From<Stop> + Send>(
        game: &Game,
        budget: &Budget,
        solver: impl Fn(&Game) -> Result<Solver, E> + Sync,
    ) -> Result<Self, E> {
        Self::start(Self::ladder(game, budget).map_err(Error::from)?, budget, solver)
    }
}

impl MatchStrategy {
    /// The match that starts with `game`, from a strategy for each of its rounds, in any order.
    pub fn new(game: &Game, rounds: &[Arc<Strategy>]) -> Result<Self, Error> {
        let ladder = Ladder::new(game)?;
        let round = |game: &Game| {
            let missing = || EquilibriumError::NoRound { dice: [game.cups()[0], game.cups()[1]] };
            let fits = |round: &&Arc<Strategy>| {
                round.game().cups() == game.cups() && round.suits(game).is_ok()
            };
            rounds.iter().find(fits).cloned().ok_or_else(missing)
        };
        Ok(Self { rounds: ladder.games().map(round).collect::<Result<_, _>>()?, ladder })
    }

    /// Proves the bounds from the stored strategies alone. It refuses a file that claims more.
    pub fn verify(&self, monitor: &dyn Monitor) -> Result<MatchValues, Error> {
        self.rounds().par_iter().try_for_each(|round| round.audit(monitor).map(drop))?;
        Ok(self.proved(&Budget::new(monitor))?)
    }
}
