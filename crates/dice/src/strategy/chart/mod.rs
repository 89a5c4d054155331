//! A summary of a strategy that a person can learn.

mod census;
mod openings;

use std::collections::HashMap;

use base::{Budget, Monitor};
use serde::Serialize;

use self::census::Census;
pub use self::census::{Bluffing, ChallengeRow, ChallengeTable};
use self::openings::Openings;
pub use self::openings::{CriticalOpening, Opening, OpeningFace, OpeningHabit, OpeningRow};
use super::{Certificate, Strategy};
use crate::error::Result;
use crate::odds::Unseen;
use crate::rules::Hand;

/// What to open, when to challenge and how often to bluff.
///
/// Its shares are sums over every deal and every line of the two seats' play against each other,
/// not samples. It is a summary: the guarantee belongs to the strategy, not to the chart.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Chart {
    /// The strategy's bounds on the opener's win probability.
    #[serde(flatten)]
    pub bounds: Certificate,
    /// The openings over all hands, the commonest first.
    pub openings: Vec<Opening>,
    /// The openings by what the opener's best face counts.
    pub opening_rows: Vec<OpeningRow>,
    /// The hand that was asked about.
    pub hand: Option<Hand>,
    /// Its openings, the commonest first.
    pub hand_openings: Vec<Opening>,
    /// How the openings compare with the critical bid.
    pub critical: CriticalOpening,
    /// A table for each way of counting, and for each size of cup.
    pub challenges: Vec<ChallengeTable>,
    /// The opening, then each later bid of a round.
    pub bluffs: Vec<Bluffing>,
    /// `lengths[n]` is the share of rounds that end after `n` bids. The challenge is one more turn.
    pub lengths: Vec<f64>,
    /// The same, among the rounds that the strategy opens with the critical bid.
    pub critical_lengths: Vec<f64>,
}

impl Strategy {
    /// Its chart, with the openings of `hand` if that is given.
    pub fn chart(&self, hand: Option<&Hand>, monitor: &dyn Monitor) -> Result<Chart> {
        hand.map_or(Ok(()), |hand| self.game().check_hand(0, hand))?;
        let budget = &Budget::new(monitor);
        let unseen = Unseen::new(self.game());
        let census = Census::take(self, &unseen, |_, _| true, budget)?;
        let mut critical = HashMap::new();
        for (index, _) in self.compiled().deal(0) {
            let hand = &self.compiled().seats[0].hands[index];
            critical.extend(unseen.critical_bid(0, hand).map(|bid| (hand, bid)));
        }
        let direct =
            Census::take(self, &unseen, |hand, bid| critical.get(hand) == Some(&bid), budget)?;
        let openings = Openings::new(self);
        Ok(Chart {
            bounds: self.bounds(),
            openings: openings.of(|_| true),
            opening_rows: openings.rows(),
            hand: hand.cloned(),
            hand_openings: openings.of(|held| Some(held) == hand),
            critical: openings.critical(&critical),
            challenges: census.challenges(),
            bluffs: census.bluffs(),
            lengths: census.lengths(),
            critical_lengths: direct.lengths(),
        })
    }
}
