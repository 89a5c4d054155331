//! Exact counts of rolls, from which every figure of the odds is rounded once.

use dashu_int::UBig;
use dashu_ratio::{RBig, Relaxed};

use crate::rules::{Game, Hand, STRAIGHT_DICE, Straight};

/// A probability, as so many equally likely rolls out of all.
pub(super) struct Share {
    pub rolls: UBig,
    pub all: UBig,
}

impl Share {
    pub fn float(&self) -> f64 {
        Relaxed::from_parts(self.rolls.clone().into(), self.all.clone()).to_f64().value()
    }

    pub fn fraction(&self) -> String {
        RBig::from_parts(self.rolls.clone().into(), self.all.clone()).to_string()
    }
}

/// How many rolls of some cups give each number of matching dice.
pub(super) struct Rolls(pub Vec<UBig>);

impl Rolls {
    /// The rolls of `cups` together, for a face with or without the help of a wild one.
    pub fn of(game: &Game, cups: impl Iterator<Item = usize>, wild: bool) -> Self {
        let rules = game.rules();
        let special = |&dice: &usize| {
            rules.baozi || (dice == STRAIGHT_DICE && rules.straight != Straight::Ordinary)
        };
        let (special, plain): (Vec<usize>, Vec<usize>) = cups.partition(special);
        let hits = 1 + usize::from(wild);
        let pooled = Self::binomial(plain.iter().sum(), hits, game.sides() - hits);
        special.into_iter().fold(pooled, |sum, dice| sum.plus(&Self::cup(game, dice, hits)))
    }

    /// C(n, k) · hitsᵏ · missesⁿ⁻ᵏ, from the top down, so that `misses` may be 0.
    fn binomial(dice: usize, hits: usize, misses: usize) -> Self {
        let mut rolls = vec![UBig::ZERO; dice + 1];
        rolls[dice] = UBig::from(hits).pow(dice);
        for k in (0..dice).rev() {
            rolls[k] = &rolls[k + 1] * ((k + 1) * misses) / ((dice - k) * hits);
        }
        Self(rolls)
    }

    fn cup(game: &Game, dice: usize, hits: usize) -> Self {
        let misses = game.sides() - hits;
        let Self(mut rolls) = Self::binomial(dice, hits, misses);
        if dice == STRAIGHT_DICE && game.rules().straight != Straight::Ordinary {
            for k in 0..=hits {
                // The places of the k matching dice, their different faces, and those of the rest.
                let places = falling(dice, k) / falling(k, k);
                let straights = places * falling(hits, k) * falling(misses, dice - k);
                rolls[k] -= &straights;
                if game.rules().straight == Straight::Nothing {
                    rolls[0] += straights;
                }
            }
        }
        if game.rules().baozi {
            // Of the cups that match throughout, one for each matching face is identical dice.
            let full = std::mem::take(&mut rolls[dice]);
            rolls.extend([full - hits, hits.into()]);
        }
        Self(rolls)
    }

    fn plus(&self, other: &Self) -> Self {
        let mut sum = vec![UBig::ZERO; self.0.len() + other.0.len() - 1];
        for (i, these) in self.0.iter().enumerate() {
            for (total, those) in sum[i..].iter_mut().zip(&other.0) {
                *total += these * those;
            }
        }
        Self(sum)
    }

    /// P(X = k), for each k.
    pub fn exactly(&self) -> Vec<Share> {
        let all: UBig = self.0.iter().sum();
        self.0.iter().map(|rolls| Share { rolls: rolls.clone(), all: all.clone() }).collect()
    }

    /// P(X ≤ k), for each k.
    pub fn at_most(&self) -> Vec<Share> {
        let mut shares = self.exactly();
        let mut sum = UBig::ZERO;
        for share in &mut shares {
            sum += &share.rolls;
            share.rolls = sum.clone();
        }
        shares
    }

    /// The share of the rolls whose number of matching dice passes `test`.
    pub fn share(&self, test: impl Fn(usize) -> bool) -> Share {
        let passing = self.0.iter().enumerate().filter(|&(k, _)| test(k));
        Share { rolls: passing.map(|(_, rolls)| rolls).sum(), all: self.0.iter().sum() }
    }
}

/// The chance of being dealt `hand`: a multinomial, among the rolls that may stand.
pub(super) fn hand_share(game: &Game, hand: &Hand) -> Share {
    let dice = hand.dice().len();
    let rolls = hand.runs().fold(falling(dice, dice), |orders, run| orders / falling(run, run));
    let mut all = UBig::from(game.sides()).pow(dice);
    if dice == STRAIGHT_DICE && game.rules().straight == Straight::Reroll {
        all -= falling(game.sides(), dice);
    }
    Share { rolls, all }
}

/// n (n − 1) ⋯ (n − k + 1), which is 0 for k > n.
fn falling(n: usize, k: usize) -> UBig {
    (0..k).map(|taken| UBig::from(n.saturating_sub(taken))).product()
}
