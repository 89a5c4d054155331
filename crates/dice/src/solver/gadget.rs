//! The re-solving gadget, which sets the opponent's range in a subgame.
//!
//! Safe re-solving (Burch, Johanson and Bowling 2014) keeps each opponent hand from winning more than a *cap*,
//! which is what it won against the old strategy. The usual gadget lets the hand opt out for that amount. Here
//! the caps are constraints with Lagrange multipliers instead. Each hand has the weight that a typical person
//! would give it, plus a multiplier that rises while the hand wins more than its cap and falls otherwise. So
//! the seat to act does its best against people, among the strategies that keep to every cap.

use super::tree::Entry;

/// How far an iteration moves a hand's multiplier, for each unit that it wins past its cap.
const STEP: f32 = 0.02;

/// The most multiplier that one hand gets, where the prior weights sum to 1.
const MOST: f32 = 1.0;

#[derive(Clone)]
pub(crate) struct Gadget {
    prior: Vec<f32>,
    caps: Vec<f32>,
}

impl Gadget {
    pub fn new(prior: &[f64], caps: impl Iterator<Item = f64>) -> Self {
        let prior = prior.iter().map(|&weight| weight as f32).collect();
        Self { prior, caps: caps.map(|cap| cap as f32).collect() }
    }

    /// The weight of each hand's gains when the tree grows. Each gets some, since its multiplier may rise.
    pub fn growth_weights(&self) -> impl Iterator<Item = f64> {
        let even = 1.0 / self.prior.len() as f32;
        self.prior
            .iter()
            .map(move |&weight| if weight > 0.0 { f64::from(weight + even) } else { 0.0 })
    }

    /// Starts an epoch of so many `iterations`.
    pub fn open(&self, deal: &[Entry], iterations: u32) -> GadgetState<'_> {
        let deal = deal.iter().map(|&entry| Entry { recent: 0.0, ..entry }).collect();
        GadgetState { gadget: self, deal, range: vec![0.0; self.prior.len()], iterations }
    }

    /// The constant term of the Lagrangian over the last epoch: Σ multiplier · (1 − cap).
    pub fn offset(&self, deal: &[Entry]) -> f64 {
        let offset = |entry: &Entry| {
            let hand = usize::from(entry.hand);
            f64::from((entry.recent - self.prior[hand]) * (1.0 - self.caps[hand]))
        };
        deal.iter().map(offset).sum()
    }
}

/// A gadget in the course of an epoch.
pub(crate) struct GadgetState<'a> {
    gadget: &'a Gadget,
    /// Each hand's entry keeps its multiplier as its regret.
    pub deal: Vec<Entry>,
    range: Vec<f32>,
    iterations: u32,
}

impl GadgetState<'_> {
    /// Each hand's weight in the next iteration.
    pub fn range(&mut self) -> &[f32] {
        for entry in &mut self.deal {
            let hand = usize::from(entry.hand);
            self.range[hand] = self.gadget.prior[hand] + entry.regret;
            entry.recent += self.range[hand] / self.iterations as f32;
        }
        &self.range
    }

    /// Takes in what each entry of the deal has just won.
    pub fn learn(&mut self, wins: &[f32]) {
        for (entry, won) in self.deal.iter_mut().zip(wins) {
            let excess = won - self.gadget.caps[usize::from(entry.hand)];
            entry.regret = (entry.regret + STEP * excess).clamp(0.0, MOST);
        }
    }
}
