//! A piece of advice.

use serde::Serialize;

use super::{Choice, Guarantee, Model};
use crate::policy::{self, Mix};
use crate::rules::{Action, Hand, Random, Round};

/// What to do, and why.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Advice {
    /// The best action against the opponents as the model sees them. For the equilibrium, it is the
    /// likeliest of the mix.
    pub action: Action,
    /// Its reason, as a line of English.
    pub reason: String,
    /// The model that chose it.
    pub model: Model,
    /// Whom the options' `win` is against, if they have one.
    pub opponent: Option<Opponent>,
    /// My hand.
    pub hand: Hand,
    /// The bids so far.
    pub bids: Round,
    /// The risk that I took.
    pub risk: f64,
    /// The opponents' mean risk appetite.
    pub table_risk: f64,
    /// Every legal action, the best first.
    pub options: Vec<Choice>,
    /// What `bayes` or the equilibrium makes of each other cup, in the order of play after me.
    pub beliefs: Vec<Belief>,
    /// What the equilibrium proves of this advice.
    pub guarantee: Option<Guarantee>,
}

/// The opponent that a win probability assumes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Opponent {
    /// One who plays the other seat's side of the equilibrium.
    Equilibrium,
    /// One with the habits of a typical stranger.
    Typical,
    /// Those with the habits of the options' `opponents`.
    Named,
}

/// What one opponent is thought to hold.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Belief {
    /// Their seat, from 0.
    pub seat: usize,
    /// What their cup is expected to count towards each face, from the ones up, with the wilds
    /// that are in force.
    pub expected: Vec<f64>,
}

impl Advice {
    /// One action, drawn from the mix if there is one. The same seed draws the same.
    pub fn draw(&self, seed: u64) -> Action {
        policy::draw(self.mix(), Random::new(seed, 0).draw()).unwrap_or(self.action)
    }

    pub(crate) fn mix(&self) -> Mix {
        let mix: Mix =
            self.options.iter().filter_map(|choice| Some((choice.action, choice.mix?))).collect();
        if mix.is_empty() { vec![(self.action, 1.0)] } else { mix }
    }
}
