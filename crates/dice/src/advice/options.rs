//! What a request for advice may set.

use std::str::FromStr;

use base::words::{choose, joined, shown};
use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use crate::error::{Error, PlayError, Result};
use crate::opponents::Habits;
use crate::resolve::Resolver;

/// A way of choosing an action.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[derive(Display, VariantArray)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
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

impl FromStr for Model {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let unknown =
            || PlayError::UnknownModel { name: shown(name), known: joined(Self::VARIANTS, ", ") };
        Ok(choose(name, Self::VARIANTS).ok_or_else(unknown)?)
    }
}

impl Model {
    /// The model in a player's name, such as `bayes` or `bayes:Ann`, if it has one.
    pub fn of_player(name: &str) -> Option<Self> {
        name.split(':').next()?.parse().ok()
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
    /// What the equilibrium model plays. Without it, that model is [`crate::Error::NoStrategy`].
    pub strategy: Option<Resolver>,
}

base::setters!(AdviceOptions { model: Model, risk: f64, opponents: Vec<Habits> });

impl AdviceOptions {
    /// The equilibrium model, with this strategy.
    pub fn equilibrium(strategy: impl Into<Resolver>) -> Self {
        Self { model: Model::Equilibrium, strategy: Some(strategy.into()), ..Self::default() }
    }
}

/// Refuses a risk that is not a probability.
pub(super) fn checked_risk(risk: f64) -> Result<f64> {
    if (0.0..=1.0).contains(&risk) { Ok(risk) } else { Err(PlayError::Risk { risk }.into()) }
}
