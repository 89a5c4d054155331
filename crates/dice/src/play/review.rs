//! What each of a person's decisions cost.

use serde::Serialize;

use super::Session;
use crate::advice::{Advice, AdviceOptions, Choice, Model, Opponent, Reason};
use crate::error::{Result, RulesError};
use crate::rules::{Action, Hand, Round};

/// A difference in win probability below this is rounding, and costs nothing.
const ROUNDING: f64 = 1e-6;

/// An action with this share of the equilibrium's mix is one that it really plays, and no trace of its search.
const PLAYED: f64 = 0.05;

/// One of the person's turns, judged on what they knew.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Decision {
    /// The turn of the round, counted from 1 over all the players.
    pub turn: usize,
    /// The bids before it.
    pub bids: Round,
    /// What the person did.
    pub action: Action,
    /// Its win probability. With three players or more, it is the chance of not losing.
    pub win: f64,
    /// How often the judge does so, where it has a mix for the hand.
    pub mix: Option<f64>,
    /// The action that wins most: the one that was taken, unless another wins more by over the `tolerance`.
    pub best: Action,
    /// How much more that wins. At a table with calls, it is the difference in their [costs](crate::Choice::cost).
    pub cost: f64,
    /// The error of an equilibrium's figures at this turn. An action that falls short of the best by no more costs nothing.
    pub tolerance: f64,
    /// The model behind these figures: `equilibrium` or `bayes`.
    pub figures: Model,
    /// The opponent that they assume.
    pub opponent: Option<Opponent>,
    /// What spoke for the action that was taken.
    pub why: Reason,
    /// And for the best.
    pub why_best: Reason,
}

/// A finished round. The costs judge the choices, not the luck of the dice.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Review {
    /// The number of the round, from 1.
    pub round: u64,
    /// The person's hand.
    pub hand: Hand,
    /// Their turns, the costliest first.
    pub decisions: Vec<Decision>,
    /// The sum of the costs.
    pub total_cost: f64,
}

impl Session {
    /// Judges the round that has just ended: by the equilibrium if that is the model of `options`,
    /// and otherwise by `bayes`, since the other models have no win probabilities.
    pub fn review(&self, options: &AdviceOptions) -> Result<Review> {
        let (game, view) = (self.game(), self.view());
        if view.showdown.is_none() {
            return Err(RulesError::RoundNotOver.into());
        }
        let model = if options.model == Model::Equilibrium { options.model } else { Model::Bayes };
        let adviser = game.adviser(&options.clone().model(model))?;
        let mut decisions = Vec::new();
        for (round, action) in &self.decisions {
            decisions.extend(Decision::judge(
                adviser.advise_at(self.table.info_set(round, view.seat))?,
                *action,
            ));
        }
        decisions.sort_by(|a, b| b.cost.total_cmp(&a.cost));
        let total_cost = decisions.iter().fold(0.0, |sum, decision| sum + decision.cost);
        Ok(Review { round: view.round, hand: view.hand.clone(), decisions, total_cost })
    }
}

impl Decision {
    fn judge(advice: Advice, action: Action) -> Option<Self> {
        let taken = advice.options.iter().find(|choice| choice.action == action)?;
        let weighed = advice.options.iter().filter(|choice| choice.win.is_some());
        let best = weighed.fold(taken, |best, c| {
            if c.expected_cost() < best.expected_cost() - ROUNDING { c } else { best }
        });
        let shortfall = |choice: &Choice| choice.expected_cost() - best.expected_cost();
        // In an exact equilibrium, every action that it plays wins alike. So their spread is the solve's error here.
        // Nor is anyone charged for a rarer action that the advice might have told them to take.
        let is_played = |choice: &&Choice| {
            choice.mix >= Some(PLAYED) || choice.action == action && choice.mix > Some(0.0)
        };
        let played = advice.options.iter().filter(is_played);
        let solved =
            advice.guarantee.as_ref().filter(|guarantee| guarantee.figures == Model::Equilibrium);
        let tolerance = solved.map_or(0.0, |solved| {
            played.map(shortfall).fold(solved.bounds.exploitability, f64::max)
        });
        let best = if shortfall(taken) <= tolerance { taken } else { best };
        Some(Self {
            turn: advice.bids.bids().len() + advice.bids.stake().ilog2() as usize + 1,
            action,
            win: taken.win.unwrap_or(taken.probability),
            mix: taken.mix,
            best: best.action,
            cost: taken.expected_cost() - best.expected_cost(),
            tolerance,
            figures: advice.guarantee.map_or(Model::Bayes, |guarantee| guarantee.figures),
            opponent: advice.opponent,
            why: taken.why,
            why_best: best.why,
            bids: advice.bids,
        })
    }
}
