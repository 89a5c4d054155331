//! What a request for advice may set.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::equilibrium::Strategy;
use crate::error::shown;
use crate::{Error, Habits};

/// The risk at which a player is neither bold nor timid.
pub(crate) const EVEN_RISK: f64 = 0.5;

/// A way of choosing an action.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Model {
    /// Infers each cup from its owner's bids, and weighs what a raise will meet.
    #[default]
    Bayes,
    /// Bids what I hold plus what the other cups can be counted on for, or else challenges.
    Threshold,
    /// Takes the likelier of the last bid being false and my best raise being true.
    Odds,
    /// Plays the mix of a solved strategy, which has a proven guarantee. It is for two players.
    Equilibrium,
}

impl Model {
    /// Every model, the default first.
    pub const ALL: &'static [Self] = &[Self::Bayes, Self::Threshold, Self::Odds, Self::Equilibrium];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Bayes => "bayes",
            Self::Threshold => "threshold",
            Self::Odds => "odds",
            Self::Equilibrium => "equilibrium",
        }
    }

    /// The model in a player's name, such as `bayes` or `bayes:Ann`, if it has one.
    pub fn of_player(name: &str) -> Option<Self> {
        name.split(':').next()?.parse().ok()
    }
}

impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Model {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let named = |model: &Self| model.name().eq_ignore_ascii_case(name.trim());
        Self::ALL
            .iter()
            .copied()
            .find(named)
            .ok_or_else(|| Error::UnknownModel { name: shown(name) })
    }
}

/// How to advise.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct AdviceOptions {
    /// The model.
    pub model: Model,
    /// From 0 to 1; higher is bolder. Unless given, it is ½, adjusted to the opponents' risk.
    pub risk: Option<f64>,
    /// The other players, in the order that they play after me, or one for them all. Unless
    /// given, they are typical and rational. [`crate::Profiles::opponents`] reads their names.
    pub opponents: Vec<Habits>,
    /// What the equilibrium model plays. Unless given, it is the quick solve, which may take a
    /// while the first time: [`crate::equilibrium::quick`] runs that with a monitor.
    pub strategy: Option<Arc<Strategy>>,
}

impl AdviceOptions {
    /// The equilibrium model, with this strategy.
    pub fn equilibrium(strategy: impl Into<Arc<Strategy>>) -> Self {
        Self { model: Model::Equilibrium, strategy: Some(strategy.into()), ..Self::default() }
    }
}

/// Refuses a risk that is not a probability.
pub(crate) fn checked_risk(risk: f64) -> Result<f64, Error> {
    if (0.0..=1.0).contains(&risk) { Ok(risk) } else { Err(Error::Risk { risk }) }
}
