//! One seat's plan, followed along a history.

use std::sync::Arc;

use base::Budget;

use super::best_response::BestResponse;
use super::plan::{NodeId, Plan, ROOT, weight};
use crate::rules::Compiled;

/// The node that some bids lead to in one seat's plan, and that seat's range there.
#[derive(Clone)]
pub(crate) struct Cursor {
    pub plan: Arc<Plan>,
    /// Whose plan it is.
    pub seat: usize,
    /// The seat to act.
    pub turn: usize,
    pub last: Option<usize>,
    /// The history's node, if the plan goes so far.
    pub node: Option<NodeId>,
    pub range: Vec<(usize, f64)>,
}

impl Cursor {
    /// The start of a plan.
    pub fn new(plan: Arc<Plan>, seat: usize, range: Vec<(usize, f64)>) -> Self {
        Self { plan, seat, turn: 0, last: None, node: Some(ROOT), range }
    }

    /// The same for a plan of the rest of a round, in which `turn` is to answer `last`.
    pub fn starting_at(self, turn: usize, last: usize) -> Self {
        Self { turn, last: Some(last), ..self }
    }

    pub fn weight(&self) -> f64 {
        weight(&self.range)
    }

    /// The chance that `hand` is dealt and comes here.
    pub fn reach(&self, hand: usize) -> f64 {
        let found = self.range.binary_search_by_key(&hand, |&(hand, _)| hand);
        found.map_or(0.0, |at| self.range[at].1)
    }

    /// The cursor after the seat to act has made a bid.
    pub fn after(&self, position: usize) -> Self {
        let node = self.node.and_then(|node| self.plan.child(node, position));
        let range = match self.turn == self.seat {
            true => node.map_or_else(Vec::new, |node| self.plan.narrow(&self.range, node)),
            false => self.range.clone(),
        };
        let (plan, turn) = (Arc::clone(&self.plan), 1 - self.turn);
        Self { plan, seat: self.seat, turn, last: Some(position), node, range }
    }

    /// On its own turn, the part of its range that challenges, with a plan that does nothing else.
    pub fn challenging(&self) -> Self {
        let challengers = |node| self.plan.challengers(&self.range, node);
        let range = self.node.map_or_else(|| self.range.clone(), challengers);
        Self { plan: Arc::clone(&self.plan), node: None, range, ..*self }
    }

    fn options(&self) -> impl Iterator<Item = NodeId> {
        self.node.into_iter().flat_map(|node| self.plan.children(node))
    }

    /// On its own turn, the bids that some hand makes.
    pub fn raises(&self) -> impl Iterator<Item = usize> {
        self.options().map(|raise| self.plan.bid(raise))
    }

    /// On its own turn, one hand's actions with their probabilities: raises, and `None` to challenge.
    pub fn mix(&self, hand: usize) -> Vec<(Option<usize>, f64)> {
        let each = |raise| (Some(self.plan.bid(raise)), self.plan.probability(raise, hand));
        let mut mix: Vec<_> = self.options().map(each).collect();
        // The shares are dyadic, so the sum is exact.
        mix.push((None, 1.0 - mix.iter().map(|(_, probability)| probability).sum::<f64>()));
        mix.retain(|&(_, probability)| probability > 0.0);
        mix
    }

    /// On its own turn, the chance that it challenges.
    pub fn challenges(&self) -> f64 {
        self.node.map_or(1.0, |_| self.challenging().weight() / self.weight())
    }

    /// The counterfactual value of each of the opponent's hands, under a best response.
    pub fn counterfactual_values(&self, compiled: &Compiled) -> Vec<f64> {
        let response = self.response(compiled);
        match self.turn == self.seat {
            true if self.last.is_none() => response.opening(&self.range),
            true => response.bid(self.node, self.last.into_iter(), &self.range),
            false => response.turn(self.node, self.last, &self.range),
        }
    }

    /// On the opponent's turn, `[hand][action]`: its chance of winning, with best play afterwards.
    pub fn wins(&self, compiled: &Compiled) -> Vec<Vec<f64>> {
        self.response(compiled).wins(self.node, self.last, &self.range)
    }

    fn response<'a>(&'a self, compiled: &'a Compiled) -> BestResponse<'a> {
        BestResponse::new(compiled, 1 - self.seat, &self.plan, Budget::unlimited())
    }
}
