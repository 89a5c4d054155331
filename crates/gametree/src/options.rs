//! How to solve.

use base::{BadSetting, Budget, Monitor};

use crate::Error;

/// The settings of [`Tree::solve_with`](crate::Tree::solve_with).
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// The solve ends when the bounds are at most this far apart, in the game's own payoffs.
    pub target: Option<f64>,
    /// Whether to go on to an equilibrium in fractions.
    pub exact: bool,
    /// After this many seconds, the best strategies so far are returned.
    pub time_limit: Option<f64>,
}

base::setters!(Options { target: impl Into<Option<f64>>, exact: bool, time_limit: impl Into<Option<f64>> });

impl Options {
    /// Without a target, it is this share of the payoffs' spread: the median distance of the leaves' other payoffs from their median one.
    pub const USUAL_TARGET: f64 = 1e-9;

    /// Refuses a setting that is out of range. A solve does so too, but a caller may ask before it reads a game.
    pub fn check(&self) -> Result<(), Error> {
        BadSetting::check("target", self.target, |target| target >= 0.0, "0 or more")?;
        BadSetting::check("time limit", self.time_limit, |limit| limit > 0.0, "seconds above 0")?;
        Ok(())
    }

    /// Checks the settings, and starts the clock.
    pub(crate) fn budget<'a>(&self, monitor: &'a dyn Monitor) -> Result<Budget<'a>, Error> {
        self.check().map(|()| Budget::new(monitor).time_limit(self.time_limit))
    }
}
