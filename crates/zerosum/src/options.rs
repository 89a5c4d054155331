//! How to solve.

use std::str::FromStr;

use base::{Budget, Monitor};
use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use crate::Error;

/// A way to find the strategies. If it cannot prove tight bounds, the others are tried after it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[derive(Display, VariantArray)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Method {
    /// The fastest for the game's shape. A solution never names it.
    #[default]
    Auto,
    /// A saddle point, or the formula for two rows or two columns.
    ClosedForm,
    /// One linear program, through `good_lp` and `microlp`.
    Lp,
    /// Simplex pivots on a subgame that grows, for games in which few strategies are played.
    Simplex,
    /// An interior-point method for dense matrices.
    Dense,
    /// Exact fractions.
    Exact,
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        base::words::choose(name, Self::VARIANTS).ok_or_else(|| Error::UnknownName {
            what: "method",
            name: name.to_owned(),
            choices: "auto, closed-form, lp, simplex, dense and exact",
        })
    }
}

/// The settings of [`Game::solve_with`](crate::Game::solve_with).
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// The method to try first.
    pub method: Method,
    /// Whether to end in exact arithmetic, whichever method starts. [`Method::Exact`] implies it.
    pub exact: bool,
    /// Whether to give the solution an [`Analysis`](crate::Analysis) of all the optima.
    pub analyse: bool,
    /// After this many seconds, the best bounds so far are returned.
    pub time_limit: Option<f64>,
}

base::setters!(Options { method: Method, exact: bool, analyse: bool, time_limit: impl Into<Option<f64>> });

impl Options {
    /// Checks the time limit, and starts the clock.
    pub(crate) fn budget<'a>(&self, monitor: &'a dyn Monitor) -> Result<Budget<'a>, Error> {
        match self.time_limit {
            Some(limit) if limit.is_nan() || limit <= 0.0 => Err(Error::BadTimeLimit(limit)),
            limit => Ok(Budget::new(monitor).time_limit(limit)),
        }
    }
}
