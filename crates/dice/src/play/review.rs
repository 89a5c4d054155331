//! What each of a person's decisions cost.

use serde::Serialize;

use super::Session;
use crate::advice::Adviser;
use crate::{Action, Advice, AdviceOptions, Choice, Error, Hand, Model, Round};

/// A difference in win probability below this is rounding, and costs nothing.
const ROUNDING: f64 = 1e-6;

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
    /// How often the equilibrium does so, where it is the judge and has a mix for the hand.
    pub mix: Option<f64>,
    /// The action that wins most: the one that was taken, unless another wins more.
    pub best: Action,
    /// How much more that wins.
    pub cost: f64,
    /// The model behind these figures: `equilibrium` or `bayes`.
    pub figures: Model,
}

/// A finished round. Costs judge choices, not luck.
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
    pub fn review(&self, options: &AdviceOptions) -> Result<Review, Error> {
        let (game, view) = (self.game(), self.view());
        if view.showdown.is_none() {
            return Err(Error::RoundNotOver);
        }
        let model = if options.model == Model::Equilibrium { options.model } else { Model::Bayes };
        let adviser = Adviser::new(game, &AdviceOptions { model, ..options.clone() })?;
        let actions = view.bids.bids().iter().map(|&bid| Action::Bid(bid));
        let (mut round, mut decisions) = (Round::default(), Vec::new());
        for action in actions.chain([Action::Challenge]) {
            if game.turn(&round) == view.seat {
                decisions.extend(Decision::judge(adviser.advise(&round, &view.hand)?, action));
            }
            action.bid().map_or(Ok(()), |bid| game.bid(&mut round, bid))?;
        }
        decisions.sort_by(|a, b| b.cost.total_cmp(&a.cost));
        let total_cost = decisions.iter().fold(0.0, |sum, decision| sum + decision.cost);
        Ok(Review { round: view.round, hand: view.hand.clone(), decisions, total_cost })
    }
}

impl Decision {
    fn judge(advice: Advice, action: Action) -> Option<Self> {
        // A bid that was not worth a forecast is taken to be challenged.
        let win = |choice: &Choice| choice.win.unwrap_or(choice.probability);
        let taken = advice.options.iter().find(|choice| choice.action == action)?;
        let weighed = advice.options.iter().filter(|choice| choice.win.is_some());
        let best =
            weighed.fold(taken, |best, c| if win(c) > win(best) + ROUNDING { c } else { best });
        Some(Self {
            turn: advice.bids.bids().len() + 1,
            action,
            win: win(taken),
            mix: taken.mix,
            best: best.action,
            cost: win(best) - win(taken),
            figures: advice.guarantee.map_or(Model::Bayes, |guarantee| guarantee.figures),
            bids: advice.bids,
        })
    }
}
