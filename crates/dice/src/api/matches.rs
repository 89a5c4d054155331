//! Solving a match, and what can be asked of its strategies.

use std::path::Path;
use std::sync::Arc;

use base::{Monitor, System};
use rayon::prelude::*;

use crate::equilibrium::{
    EquilibriumError, Ladder, MatchSolution, MatchStrategy, MatchValues, Options, Strategy,
};
use crate::store::{self, MatchFolder, Start};
use crate::{Error, Game};

impl Game {
    /// Solves the match of two players that starts with this round.
    ///
    /// The target is for the match's bounds. Without one or a time limit, it is 0.002.
    /// [`Options::out`] names a folder.
    pub fn solve_match(
        &self,
        options: &Options,
        monitor: &dyn Monitor,
    ) -> Result<MatchSolution, Error> {
        Ok(store::solve_match(
            &System,
            Start::Afresh(self),
            options,
            System::available_memory(),
            monitor,
        )?)
    }
}

impl MatchSolution {
    /// Goes on with the solve that wrote the folder `path`, and writes there again unless `options`
    /// says where.
    pub fn resume(path: &Path, options: &Options, monitor: &dyn Monitor) -> Result<Self, Error> {
        Ok(store::solve_match(
            &System,
            Start::Resume(path, None),
            options,
            System::available_memory(),
            monitor,
        )?)
    }
}

impl MatchStrategy {
    /// The match that starts with `game`, from a strategy for each of its rounds, in any order.
    pub fn new(game: &Game, rounds: &[Arc<Strategy>]) -> Result<Self, Error> {
        let ladder = Ladder::new(game)?;
        let round = |game: &Game| {
            let missing = || EquilibriumError::NoRound { dice: [game.cups()[0], game.cups()[1]] };
            rounds.iter().find(|round| round.suits(game).is_ok()).cloned().ok_or_else(missing)
        };
        Ok(Self { rounds: ladder.games().map(round).collect::<Result<_, _>>()?, ladder })
    }

    /// Reads the folder that [`Game::solve_match`] wrote.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(MatchFolder::open(&System, path.as_ref())?.load(&System)?)
    }

    /// Proves the bounds from the stored strategies alone. It refuses a file that claims more.
    pub fn verify(&self, monitor: &dyn Monitor) -> Result<MatchValues, Error> {
        self.rounds().par_iter().try_for_each(|round| round.audit(monitor).map(drop))?;
        Ok(self.proved(monitor)?)
    }
}
