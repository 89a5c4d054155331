//! What a request for advice may set.

use std::sync::Arc;

use base::words::{choose, shown};
use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr, VariantArray};

use super::Error;
use crate::equilibrium::Strategy;
use crate::opponents::Habits;

/// A way of choosing an action.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[derive(Display, IntoStaticStr, VariantArray)]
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

impl Model {
    /// Every model, the default first.
    pub const ALL: &'static [Self] = Self::VARIANTS;

    /// Its name, as users type it.
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub(crate) fn named(name: &str) -> Result<Self, Error> {
        choose(name, Self::ALL).ok_or_else(|| Error::UnknownModel { name: shown(name) })
    }

    /// The model in a player's name, such as `bayes` or `bayes:Ann`, if it has one.
    pub fn of_player(name: &str) -> Option<Self> {
        Self::named(name.split(':').next()?).ok()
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
    pub strategy: Option<Arc<Strategy>>,
    /// The dice that I began the match with, up to which calza wins them back. Unless given, it is 5.
    pub full_cup: Option<usize>,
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
