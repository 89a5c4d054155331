//! How a cup is counted at a showdown, and how likely each hand is.

use statrs::function::factorial::ln_factorial;

use crate::hand::STRAIGHT_DICE;
use crate::round::Standing;
use crate::rules::Straight;
use crate::{Game, Hand, Round};

/// A way of counting a cup: a face, and the other face that is wild for it, if any.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Tally {
    pub face: usize,
    pub wild: Option<usize>,
}

impl Game {
    /// What `hand` counts towards the round's last bid, with wilds and bonuses.
    pub fn matching(&self, round: &Round, hand: &Hand) -> Option<usize> {
        Some(self.matches(self.tally(round.standing()?), hand))
    }

    pub(crate) fn tally(&self, standing: Standing) -> Tally {
        let face = standing.bid.face();
        let in_force = !standing.wilds_ended && !standing.bid.is_zhai();
        Tally { face, wild: self.wild_face().filter(|&wild| in_force && wild != face) }
    }

    pub(crate) fn matches(&self, tally: Tally, hand: &Hand) -> usize {
        if self.rules().straight == Straight::Nothing && hand.is_straight() {
            return 0;
        }
        let natural = hand.count(tally.face);
        let wild = tally.wild.map_or(0, |wild| hand.count(wild));
        let full = self.rules().baozi && natural + wild == hand.dice().len();
        let identical = natural == 0 || wild == 0;
        natural + wild + usize::from(full) + usize::from(full && identical)
    }

    /// The chance of being dealt `hand`: n! / (n₁! ⋯ n_s! · sⁿ), given that 顺子 may be rolled again.
    pub(crate) fn hand_probability(&self, hand: &Hand) -> f64 {
        let dice = hand.dice().len();
        let repeats: f64 = hand.runs().map(|run| ln_factorial(run as u64)).sum();
        let rolls = dice as f64 * (self.sides() as f64).ln();
        let probability = (ln_factorial(dice as u64) - repeats - rolls).exp();
        if self.rules().straight != Straight::Reroll || dice != STRAIGHT_DICE {
            return probability;
        }
        let sides = self.sides() as f64;
        let straight: f64 = (0..dice).map(|taken| (sides - taken as f64) / sides).product();
        if hand.is_straight() { 0.0 } else { probability / (1.0 - straight) }
    }
}
