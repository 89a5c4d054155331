//! A way of playing that fits on a beer mat.

use serde::Serialize;

use crate::odds::Tail;
use crate::opponents::Cup;
use crate::play::Luck;
use crate::round::Standing;
use crate::{Bid, Game};

const BOLDNESS: [f64; 3] = [0.05, 0.25, 0.5];
const CHALLENGE_BELOW: [f64; 4] = [0.15, 0.3, 0.45, 0.6];
const BLUFF: [f64; 3] = [0.0, 0.25, 0.5];

/// Three thresholds that make a whole strategy.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ThresholdPolicy {
    /// Bid the highest count that is safe at this risk, or else the lowest legal one.
    pub boldness: f64,
    /// Challenge a bid whose chance of being true is below this.
    pub challenge_below: f64,
    /// How often to bid another face, as if it were my best.
    pub bluff: f64,
}

impl ThresholdPolicy {
    /// The policies that are played against each other.
    pub(super) fn grid() -> Vec<Self> {
        let mut grid = Vec::new();
        for boldness in BOLDNESS {
            for challenge_below in CHALLENGE_BELOW {
                grid.extend(BLUFF.map(|bluff| Self { boldness, challenge_below, bluff }));
            }
        }
        grid
    }

    /// The bid to make with the one hand in `cup`, or `None` to challenge.
    pub(super) fn bid(
        &self,
        game: &Game,
        others: [&Tail; 2],
        cup: &Cup,
        last: Option<Standing>,
        luck: &mut Luck,
    ) -> Option<Bid> {
        let view = |standing: Standing| {
            let tally = game.tally(standing);
            (others[usize::from(tally.wild.is_some())], usize::from(cup.matches(tally)[0]))
        };
        if let Some(last) = last {
            let (others, held) = view(last);
            if others.reaches(last.bid.count(), held) < self.challenge_below {
                return None;
            }
        }
        // My best face is the one whose lowest raise leaves the most dice to spare.
        let spare = |&bid: &Bid| {
            let (others, held) = view(game.step(last, bid));
            (bid, held as f64 + others.mean - bid.count() as f64)
        };
        let lowest: Vec<Bid> = game.lowest_raises(last).collect();
        let (best, _) = lowest.iter().map(spare).max_by(|a, b| a.1.total_cmp(&b.1))?;
        let (others, held) = view(game.step(last, best));
        let count = (held + others.dependable(self.boldness)).clamp(best.count(), game.max_count());
        let draw = luck.draw();
        if draw < self.bluff {
            // The same count on another face that is counted the same way, so that it looks alike.
            let wild = |bid: Bid| game.tally(game.step(last, bid)).wild;
            let alike = |bid: &&Bid| **bid != best && wild(**bid) == wild(best);
            let decoys = || lowest.iter().filter(alike);
            if let Some(decoy) =
                decoys().nth((draw / self.bluff * decoys().count() as f64) as usize)
            {
                return Some(decoy.with_count(count.max(decoy.count())));
            }
        }
        Some(best.with_count(count))
    }
}
