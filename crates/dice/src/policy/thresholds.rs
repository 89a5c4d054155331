//! A simple policy of three thresholds: how high to bid, when to challenge, and how often to bluff.

use serde::Serialize;

use super::{Error, Mix, Policy};
use crate::odds::{EVEN_RISK, Unseen};
use crate::rules::{Action, Bid, Hand, Round};

const BOLDNESS: [f64; 3] = [0.05, 0.25, 0.5];
const CHALLENGE_BELOW: [f64; 5] = [0.02, 0.1, 0.25, 0.4, 0.6];
const BLUFF: [f64; 3] = [0.0, 0.25, 0.5];

/// Three thresholds that make a whole strategy.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ThresholdPolicy {
    /// Bid the highest count that is safe at this risk, or else the lowest legal one.
    pub boldness: f64,
    /// Challenge a bid whose chance of being true is below this, unless my lowest raise on my
    /// best face is probably true.
    pub challenge_below: f64,
    /// How often to bid another face, as if it were my best.
    pub bluff: f64,
}

impl ThresholdPolicy {
    /// The policies that are played against each other.
    pub(crate) fn grid() -> Vec<Self> {
        let mut grid = Vec::new();
        for boldness in BOLDNESS {
            for challenge_below in CHALLENGE_BELOW {
                grid.extend(BLUFF.map(|bluff| Self { boldness, challenge_below, bluff }));
            }
        }
        grid
    }
}

/// Those thresholds, at one table.
pub(crate) struct Thresholds<'a>(pub ThresholdPolicy, pub &'a Unseen);

impl Policy for Thresholds<'_> {
    fn mix(&self, round: &Round, hand: &Hand) -> Result<Mix, Error> {
        let Self(ThresholdPolicy { boldness, challenge_below, bluff }, unseen) = *self;
        let (game, last) = (&unseen.game, round.state());
        let seat = game.turn(round);
        let tally = |bid: Bid| game.tally(game.step(last, bid));

        // The best face is the one whose lowest raise leaves the most dice to spare.
        let faces = game.lowest_raises(last).map(|lowest| {
            let tally = tally(lowest);
            let (held, others) =
                (game.matches(tally, hand), unseen.others(seat, tally.wild.is_some()));
            (held as f64 + others.mean - lowest.count() as f64, lowest, held, others)
        });
        let Some((_, best, held, others)) = faces.max_by(|a, b| a.0.total_cmp(&b.0)) else {
            return Ok(vec![(Action::Challenge, 1.0)]);
        };
        let doubtful = |last| unseen.truth(seat, hand, last) < challenge_below;
        if others.reaches(best.count(), held) < EVEN_RISK && last.is_some_and(doubtful) {
            return Ok(vec![(Action::Challenge, 1.0)]);
        }

        let count = held + others.dependable(boldness);
        let raise = |lowest: Bid| Action::Bid(lowest.with_count(count.max(lowest.count())));
        let mut mix = Vec::with_capacity(game.sides());
        if bluff > 0.0 {
            // A decoy is another face that is counted the same way, and so looks alike.
            let alike = |&bid: &Bid| bid != best && tally(bid).wild == tally(best).wild;
            mix.extend(game.lowest_raises(last).filter(alike).map(|bid| (raise(bid), bluff)));
        }
        let decoys = mix.len() as f64;
        mix.iter_mut().for_each(|decoy| decoy.1 /= decoys);
        mix.push((raise(best), if mix.is_empty() { 1.0 } else { 1.0 - bluff }));
        Ok(mix)
    }
}
