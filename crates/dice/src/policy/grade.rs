//! How exploitable a player is.

use base::Budget;
use serde::Serialize;

use super::leaks::{Leak, leaks};
use super::{HeadsUp, Policy, Responder, Response};
use crate::error::Result;

/// What a player wins against a response that knows its policy.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Grade {
    /// What the player wins as the opener.
    pub lower: f64,
    /// What the response wins as the opener.
    pub upper: f64,
    /// `upper − lower`, or 0 if the response that was found is too weak to show any.
    pub exploitability: f64,
    /// Whether the response is the best. If not, the player is at least this exploitable.
    pub complete: bool,
    /// How often the player was asked about a history.
    pub histories: usize,
    /// The time that it took.
    pub seconds: f64,
    /// Where it loses, the costliest first.
    pub leaks: Vec<Leak>,
}

impl Grade {
    /// Grades a policy. If its `bounds` are known already, the search is only for its leaks.
    pub(crate) fn of(
        table: HeadsUp,
        policy: &dyn Policy,
        bounds: Option<[f64; 2]>,
        budget: &Budget,
    ) -> Result<Self> {
        let response = Response::run(table, policy, budget)?;
        let won = |seat: usize| response.responders[seat].value(&response.roots[seat]);
        let [lower, upper] = bounds.unwrap_or([1.0 - won(1), won(0)]);
        let exploitability = (upper - lower).max(0.0);
        Ok(Self {
            lower,
            upper,
            exploitability,
            complete: response.complete || bounds.is_some(),
            histories: response.responders.iter().map(Responder::questions).sum(),
            leaks: leaks(&response, exploitability),
            seconds: budget.elapsed(),
        })
    }
}
