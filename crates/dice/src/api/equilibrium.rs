//! Solving, and what can be asked of a strategy.

use std::path::{Path, PathBuf};

use base::{Monitor, Silent, System};

use crate::equilibrium::{self, Analysis, Certificate, Chart, EquilibriumError, Options, Overview};
use crate::equilibrium::{Policy, Solution, Strategy};
use crate::store::{self, Start};
use crate::{Action, AdviceOptions, Error, Game, Hand, Round};

/// Solves a game of two players.
///
/// Whatever stops it, the monitor included, the result is a valid strategy with true bounds. It is
/// the same for any number of threads, unless time or the monitor stops it.
pub fn solve(game: &Game, options: &Options, monitor: &dyn Monitor) -> Result<Solution, Error> {
    Ok(store::solve(&System, Start::Afresh(game), options, System::available_memory(), monitor)?)
}

/// Goes on with the solve that wrote `path`, and writes there again unless `options` says where.
///
/// With a `game`, a file of any other game is refused.
pub fn resume(
    path: &Path,
    game: Option<&Game>,
    options: &Options,
    monitor: &dyn Monitor,
) -> Result<Solution, Error> {
    let start = Start::Resume(path, game);
    Ok(store::solve(&System, start, options, System::available_memory(), monitor)?)
}

/// Where the quick solve of a game is kept: under `BLUFF_CACHE` if that is set, or else in the
/// user's cache folder.
pub fn cache_file(game: &Game) -> Option<PathBuf> {
    store::cache_file(&System, game)
}

/// A strategy that is good enough to play: from the user's cache, or else solved now with
/// [`Options::quick`], and cached.
pub fn quick(game: &Game, monitor: &dyn Monitor) -> Result<Strategy, Error> {
    Ok(store::quick(&System, game, System::available_memory(), monitor, |_, _| ())?)
}

/// Tries `make`, and again with the quick solve if all that it lacked was a strategy.
pub(super) fn or_quick<T>(
    game: &Game,
    options: &AdviceOptions,
    make: impl Fn(AdviceOptions) -> Result<T, Error>,
) -> Result<T, Error> {
    match make(options.clone()) {
        Err(Error::NoStrategy) => {
            make(AdviceOptions { strategy: Some(quick(game, &Silent)?.into()), ..options.clone() })
        }
        made => made,
    }
}

impl Strategy {
    /// Reads a file that [`Strategy::save`] wrote. [`Strategy::audit`] checks the bounds it claims.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(store::load_strategy(&System, path.as_ref())?)
    }

    /// Writes it to a file, whole or not at all.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        Ok(store::save_strategy(&System, path.as_ref(), self)?)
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
        Ok(equilibrium::verify(self, monitor)?)
    }

    /// Its [certificate](Strategy::certificate), or an error if its file claimed more than that.
    pub fn audit(&self, monitor: &dyn Monitor) -> Result<Certificate, Error> {
        let (claimed, proved) = (self.claim, self.proved(monitor)?);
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
        Ok(Chart::of(self, hand, monitor)?)
    }
}
