//! The mix of `bayes` at a table of two: good against the opponent's habits, and hard to beat for a
//! rival who knows it. `docs/methods/dice-models.md` explains the design.

mod field;
pub(super) mod rows;
mod skirmish;

use std::iter::zip;

pub(super) use self::field::Field;
use self::skirmish::Skirmish;
use super::bayes::Bayes;
use crate::policy::Mix;
use crate::rules::{Action, Bid, Round};

/// The chance with which any hand is taken to make any bid, since advice may be ignored.
const STRAY: f32 = 1e-3;
/// A share below this is dropped, so that a mix can be read.
const DUST: f32 = 0.02;

/// Every hand's mix after one history.
pub(super) struct Hedge {
    /// The chance that I hold each hand, to someone who knows my mixes.
    range: Vec<f32>,
    /// Each action with each hand's share.
    shares: Vec<(Action, Vec<f32>)>,
}

impl Hedge {
    pub fn new(bayes: &Bayes, field: &Field, round: &Round) -> Self {
        let earlier = round.without_last();
        let range = match earlier.last() {
            Some(mine) => bayes.hedge(field, &earlier.without_last()).range_after(mine),
            None => field.deal(bayes.game().turn(round)).to_vec(),
        };
        let mut shares = Skirmish::new(bayes, field, round, &range).solve();
        for hand in 0..range.len() {
            let most = shares.iter().fold(0.0, |most: f32, (_, shares)| most.max(shares[hand]));
            let kept = |share: f32| if share >= DUST.min(most) { share } else { 0.0 };
            let total: f32 = shares.iter().map(|(_, shares)| kept(shares[hand])).sum();
            shares.iter_mut().for_each(|(_, shares)| shares[hand] = kept(shares[hand]) / total);
        }
        shares.retain(|(_, shares)| shares.iter().any(|&share| share > 0.0));
        Self { range, shares }
    }

    fn range_after(&self, bid: Bid) -> Vec<f32> {
        let mut range: Vec<f32> = self.range.iter().map(|weight| weight * STRAY).collect();
        if let Some((_, shares)) = self.shares.iter().find(|part| part.0 == Action::Bid(bid)) {
            zip(&mut range, zip(&self.range, shares))
                .for_each(|(sum, (w, share))| *sum += w * share);
        }
        let total: f32 = range.iter().sum();
        range.into_iter().map(|weight| weight / total).collect()
    }

    /// The mix of the hand at this place in its cup.
    pub fn mix(&self, hand: usize) -> Mix {
        let parts = self.shares.iter().map(|(action, shares)| (*action, f64::from(shares[hand])));
        let mut mix: Mix = parts.filter(|part| part.1 > 0.0).collect();
        let total: f64 = mix.iter().map(|part| part.1).sum();
        mix.iter_mut().for_each(|part| part.1 /= total);
        mix
    }
}
