//! One seat's plan, followed along a history.

use std::sync::Arc;

use super::plan::{NodeId, Plan, ROOT, weight};

/// Where some bids lead in a plan, and which hands they leave.
#[derive(Clone)]
pub(crate) struct Track {
    pub plan: Arc<Plan>,
    /// The history's node, if the plan goes so far.
    pub node: Option<NodeId>,
    pub range: Vec<(usize, f64)>,
}

impl Track {
    pub fn new(plan: Arc<Plan>, range: Vec<(usize, f64)>) -> Self {
        Self { plan, node: Some(ROOT), range }
    }

    pub fn weight(&self) -> f64 {
        weight(&self.range)
    }

    /// The chance that `hand` is dealt and comes here.
    pub fn reach(&self, hand: usize) -> f64 {
        let found = self.range.binary_search_by_key(&hand, |&(hand, _)| hand);
        found.map_or(0.0, |at| self.range[at].1)
    }

    pub fn child(&self, position: usize) -> Option<NodeId> {
        self.plan.child(self.node?, position)
    }

    /// The track after its own seat has made a bid.
    pub fn bid(&self, position: usize) -> Self {
        let node = self.child(position);
        let range = node.map_or_else(Vec::new, |node| self.plan.narrow(&self.range, node));
        Self { plan: Arc::clone(&self.plan), node, range }
    }

    /// The track after the opponent has made a bid.
    pub fn hear(&self, position: usize) -> Self {
        Self { node: self.child(position), ..self.clone() }
    }

    fn options(&self) -> impl Iterator<Item = NodeId> {
        self.node.into_iter().flat_map(|node| self.plan.children(node))
    }

    /// On its own turn, the bids that some hand makes.
    pub fn raises(&self) -> impl Iterator<Item = usize> {
        self.options().map(|raise| self.plan.bid(raise))
    }

    /// On its own turn, the bids of one hand with their probabilities. It challenges otherwise.
    pub fn raises_with(&self, hand: usize) -> impl Iterator<Item = (usize, f64)> {
        let each = move |raise| (self.plan.bid(raise), self.plan.probability(raise, hand));
        self.options().map(each).filter(|&(_, probability)| probability > 0.0)
    }

    /// The probability that `hand` challenges. The shares are dyadic, so the sum is exact.
    pub fn challenges(&self, hand: usize) -> f64 {
        1.0 - self.raises_with(hand).map(|(_, probability)| probability).sum::<f64>()
    }
}
