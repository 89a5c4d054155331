//! One legal action with its figures, and the ways in which the models order such actions.

use serde::Serialize;

use super::Reason;
use crate::odds::{EVEN_RISK, TIE};
use crate::rules::{Action, Bid};

/// In the models that compare chances, risk p takes (p − ½) times this off a challenge's.
const RISK_LEAN: f64 = 0.5;

/// One legal action, with the figures behind it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Choice {
    /// The action.
    pub action: Action,
    /// The chance that it is right: that a bid is true, or that a challenged bid is false.
    pub probability: f64,
    /// The chance that the next player challenges this bid, where the model estimates it.
    pub challenged: Option<f64>,
    /// The chance that I do not lose the round, where the model estimates it.
    pub win: Option<f64>,
    /// How often to take it, by `bayes`, or by the equilibrium where it has a mix for my hand.
    pub mix: Option<f64>,
    /// At a table with [calls](crate::Game::has_calls): the dice or drinks that I expect to pay for it.
    pub pays: Option<f64>,
    /// The same, less my share of what the table pays beyond the usual one. The calls rank by it.
    pub cost: Option<f64>,
    /// The reason.
    pub why: Reason,
}

impl Choice {
    pub(super) fn new(action: Action, probability: f64, why: Reason) -> Self {
        Self {
            action,
            probability,
            challenged: None,
            win: None,
            mix: None,
            pays: None,
            cost: None,
            why,
        }
    }

    /// Its cost. Without calls that is the chance of losing, and without a forecast a bid is taken to be
    /// challenged.
    pub(crate) fn expected_cost(&self) -> f64 {
        self.cost.unwrap_or(1.0 - self.win.unwrap_or(self.probability))
    }
}

/// What a risk takes off the chance of a challenge, in the models that compare chances.
pub(super) fn lean(risk: f64) -> f64 {
    RISK_LEAN * (risk - EVEN_RISK)
}

/// An action's chance, less the `lean` if it is a challenge.
pub(super) fn leaning(action: Action, chance: f64, lean: f64) -> f64 {
    if action == Action::Challenge { chance - lean } else { chance }
}

/// The choice of `bid`, which is true with this `chance`, and is `challenged` that often.
pub(super) fn raise(bid: Bid, chance: f64, challenged: f64) -> Choice {
    let why = if chance < 0.5 {
        Reason::Bluff { bid, chance, challenged }
    } else {
        Reason::Sound { bid, chance, challenged }
    };
    Choice { challenged: Some(challenged), ..Choice::new(Action::Bid(bid), chance, why) }
}

/// The choice of challenging `bid`, which is false with this `chance`.
pub(super) fn challenge(bid: Bid, chance: f64, forced: bool) -> Choice {
    let why = if forced { Reason::NoRaiseLeft { bid } } else { Reason::Doubt { bid, chance } };
    Choice::new(Action::Challenge, chance, why)
}

/// Puts the highest score first, and keeps the order of those that differ only by rounding.
pub(super) fn sort_by_score(choices: &mut [Choice], score: impl Fn(&Choice) -> f64) {
    choices.sort_by_cached_key(|choice| (-score(choice) / TIE).round() as i64);
}
