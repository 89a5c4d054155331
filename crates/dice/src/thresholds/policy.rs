//! A way of playing that fits on a beer mat.

use serde::Serialize;

use crate::advice::EVEN_RISK;
use crate::odds::Tail;
use crate::play::Luck;
use crate::round::Standing;
use crate::{Bid, Game, Hand};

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
    pub(super) fn grid() -> Vec<Self> {
        let mut grid = Vec::new();
        for boldness in BOLDNESS {
            for challenge_below in CHALLENGE_BELOW {
                grid.extend(BLUFF.map(|bluff| Self { boldness, challenge_below, bluff }));
            }
        }
        grid
    }

    /// The bid to make, or `None` to challenge.
    pub(super) fn bid(&self, outlook: &Outlook, luck: &mut Luck) -> Option<Bid> {
        let best = outlook.best.as_ref()?;
        let has_safe_raise = best.others.reaches(best.lowest.count(), best.held) >= EVEN_RISK;
        if outlook.truth < self.challenge_below && !has_safe_raise {
            return None;
        }
        let count = best.held + best.others.dependable(self.boldness);
        let draw = luck.draw();
        let decoy = (draw < self.bluff).then(|| draw / self.bluff * best.decoys.len() as f64);
        let lowest =
            decoy.and_then(|index| best.decoys.get(index as usize)).unwrap_or(&best.lowest);
        Some(lowest.with_count(count.max(lowest.count())))
    }
}

/// What one player sees at one point of a round, whatever their policy.
pub(super) struct Outlook<'g> {
    /// The chance that the last bid is true.
    truth: f64,
    best: Option<BestFace<'g>>,
}

/// The face whose lowest raise leaves the most dice to spare.
struct BestFace<'g> {
    lowest: Bid,
    held: usize,
    others: &'g Tail,
    /// The lowest raise on each other face that is counted the same way, and so looks alike.
    decoys: Vec<Bid>,
}

impl<'g> Outlook<'g> {
    pub fn new(game: &'g Game, seat: usize, hand: &Hand, last: Option<Standing>) -> Self {
        let tally = |bid: Bid| game.tally(game.step(last, bid));
        let face = |lowest: Bid| BestFace {
            lowest,
            held: game.matches(tally(lowest), hand),
            others: game.others(seat, tally(lowest).wild.is_some()),
            decoys: Vec::new(),
        };
        let spare =
            |face: &BestFace| face.held as f64 + face.others.mean - face.lowest.count() as f64;
        let best = game.lowest_raises(last).map(face).max_by(|a, b| spare(a).total_cmp(&spare(b)));
        let best = best.map(|best| {
            let alike =
                |&bid: &Bid| bid != best.lowest && tally(bid).wild == tally(best.lowest).wild;
            BestFace { decoys: game.lowest_raises(last).filter(alike).collect(), ..best }
        });
        Self { truth: last.map_or(1.0, |last| game.truth(seat, hand, last)), best }
    }
}
