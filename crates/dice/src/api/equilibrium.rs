//! Solving, and what can be asked of a strategy.

use std::path::Path;
use std::sync::Arc;

use base::{Budget, Monitor};

use crate::equilibrium::solver::compile;
use crate::equilibrium::{self, Analysis, Certificate, Chart, EquilibriumError, Options, Overview};
use crate::equilibrium::{Locks, Policy, Solution, Solver, Strategy};
use crate::{Action, Error, Game, Hand, Round, store};

/// Solves a game of two players.
///
/// Whatever stops it, the monitor included, the result is a valid strategy with true bounds. It is
/// the same for any number of threads, unless time or the monitor stops it.
pub fn solve(game: &Game, options: &Options, monitor: &dyn Monitor) -> Result<Solution, Error> {
    let limits = options.start(monitor)?;
    Ok(Solver::new(game, None, &limits.budget)?.run(&limits))
}

impl Locks {
    /// Reads a lock file.
    pub fn from_toml(text: &str, game: &Game) -> Result<Self, Error> {
        Ok(store::parse_locks(text, game, &*compile(game)?)?)
    }
}

impl Solver {
    /// The memory that a solve takes for each byte of its state, roughly and at the least.
    pub const BYTES_PER_STATE_BYTE: f64 = 3.0;

    /// Starts a solve. A game that does not fit the budget's memory is refused at once.
    pub fn new(game: &Game, locks: Option<Locks>, budget: &Budget) -> Result<Self, Error> {
        Ok(Self::start(game, locks, budget)?)
    }

    /// All that it needs to go on, but for its best [strategy](Solver::strategy).
    pub fn state(&self) -> Vec<u8> {
        store::state_bytes(self)
    }

    /// Takes up a solve from a file of its [state](Solver::state).
    pub fn load_state(path: &Path) -> Result<Self, Error> {
        Ok(store::load_state(path)?)
    }

    /// Keeps each seat's side of `strategy`, where that proves more than its own.
    pub fn keep_best_of(&mut self, strategy: &Strategy, budget: &Budget) -> Result<(), Error> {
        strategy.check_game(self.game())?;
        Ok(self.consider(|_, seat| Arc::clone(&strategy.plans[seat]), budget)?)
    }
}

impl Strategy {
    /// Reads a file that [`Strategy::save`] wrote. [`Strategy::audit`] checks the bounds it claims.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(store::load_strategy(path.as_ref())?)
    }

    /// Writes it to a file, whole or not at all.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        Ok(base::files::write(path.as_ref(), &self.to_bytes())?)
    }

    /// Reads the content of a strategy file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let faulty = |fault| EquilibriumError::File { name: "the data".into(), fault };
        Ok(store::parse_strategy(bytes).map_err(faulty)?)
    }

    /// The content of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        store::strategy_bytes(self)
    }

    /// Refuses a game other than its own, naming the difference.
    pub fn check_game(&self, game: &Game) -> Result<(), Error> {
        Ok(self.suits(game)?)
    }

    /// Recomputes both bounds from the stored strategies alone.
    pub fn verify(&self, monitor: &dyn Monitor) -> Result<Certificate, Error> {
        Ok(equilibrium::verify(self, &Budget::new(monitor))?)
    }

    /// Its [certificate](Strategy::certificate), or an error if its file claimed more than that.
    pub fn audit(&self, monitor: &dyn Monitor) -> Result<Certificate, Error> {
        let (claimed, proved) = (self.claim, self.proved(&Budget::new(monitor))?);
        if !proved.bears_out(claimed) {
            return Err(EquilibriumError::Overclaim { claimed, proved }.into());
        }
        Ok(proved)
    }

    /// The mix of the seat to act when it holds `hand`.
    ///
    /// It is `None` where the strategy would not have made that seat's bids with this hand.
    pub fn mix(&self, round: &Round, hand: &Hand) -> Result<Option<Vec<(Action, f64)>>, Error> {
        Ok(self.mix_of(round, hand)?)
    }

    /// Every hand's mix after `round`. A hand that would not have come here challenges.
    pub fn policy(&self, round: &Round) -> Result<Policy, Error> {
        Ok(self.policy_after(round)?)
    }

    /// Every hand's mix after `round`, with what each action wins.
    ///
    /// It searches all that can follow, which at the opening is half the work of a verification.
    pub fn analyse(&self, round: &Round) -> Result<Analysis, Error> {
        Ok(self.analysis_after(round)?)
    }

    /// [`Strategy::analyse`], summed up.
    pub fn overview(&self, round: &Round) -> Result<Overview, Error> {
        Ok(Overview::of(self, self.analysis_after(round)?))
    }

    /// Every hand's mix after `round`, as the equilibrium model plays it: with the rest of the round
    /// solved afresh wherever the bids have left this strategy's path.
    ///
    /// A player who always draws from it keeps the bounds, to within [`equilibrium::TOLERANCE`]. A
    /// hand that would not have come here takes its best action.
    pub fn resolved_policy(&self, round: &Round) -> Result<Policy, Error> {
        Ok(self.resolved_policy_after(round)?)
    }

    /// [`Strategy::overview`] of the [resolved policy](Strategy::resolved_policy). Its actions
    /// always have values, which are against the other seat's side of the same equilibrium.
    pub fn resolved_overview(&self, round: &Round) -> Result<Overview, Error> {
        Ok(Overview::of(self, self.resolved_analysis_after(round)?))
    }

    /// Its chart, with the openings of `hand` if that is given.
    pub fn chart(&self, hand: Option<&Hand>, monitor: &dyn Monitor) -> Result<Chart, Error> {
        hand.map_or(Ok(()), |hand| self.game().check_hand(0, hand))?;
        Ok(Chart::of(self, hand, &Budget::new(monitor))?)
    }
}
