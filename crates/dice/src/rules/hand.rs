//! The dice under one cup.

use std::fmt;

use base::words::joined;
use serde::{Serialize, Serializer};

use super::{Rules, Straight};

/// The only size of cup that can be 顺子.
pub(crate) const STRAIGHT_DICE: usize = 5;

/// The dice under one cup. It is spelt `12336`, with commas once a face has two digits.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Hand {
    dice: Vec<u8>,
}

impl Hand {
    pub(crate) fn new(mut dice: Vec<u8>) -> Self {
        dice.sort_unstable();
        Self { dice }
    }

    /// The faces, in rising order.
    pub fn dice(&self) -> &[u8] {
        &self.dice
    }

    /// How many dice show `face` itself.
    pub fn count(&self, face: usize) -> usize {
        let below = self.dice.partition_point(|&die| usize::from(die) < face);
        self.dice.partition_point(|&die| usize::from(die) <= face) - below
    }

    /// Whether this is 顺子: five dice that all differ.
    pub(crate) fn is_straight(&self) -> bool {
        self.dice.len() == STRAIGHT_DICE && self.dice.windows(2).all(|pair| pair[0] != pair[1])
    }

    /// The length of each run of equal dice.
    pub(crate) fn runs(&self) -> impl Iterator<Item = usize> {
        self.dice.chunk_by(|a, b| a == b).map(<[u8]>::len)
    }

    /// The chance of being dealt it: n! / (n₁! ⋯ n_s! · sⁿ), given that 顺子 may be rolled again.
    pub(crate) fn probability(&self, rules: &Rules, sides: usize) -> f64 {
        let (dice, sides) = (self.dice.len(), sides as f64);
        // In logarithms, since a large cup's factorials overflow.
        let repeats = self.runs().flat_map(|run| 1..=run);
        let factors = (1..).zip(repeats).map(|(n, repeat)| f64::from(n) / (repeat as f64 * sides));
        let probability = factors.map(f64::ln).sum::<f64>().exp();
        if rules.straight != Straight::Reroll || dice != STRAIGHT_DICE {
            return probability;
        }
        let straight: f64 = (0..dice).map(|taken| (sides - taken as f64) / sides).product();
        if self.is_straight() { 0.0 } else { probability / (1.0 - straight) }
    }

    /// How many different hands a cup can hold, C(dice + sides − 1, dice), as a float so that it
    /// cannot overflow.
    pub(crate) fn kinds(dice: usize, sides: usize) -> f64 {
        (1..sides).fold(1.0, |kinds, k| kinds * (dice + k) as f64 / k as f64).round()
    }

    /// Every hand of a cup, in lexicographic order.
    pub(crate) fn all(dice: usize, sides: usize) -> Vec<Self> {
        let mut faces = vec![1_u8; dice];
        let mut hands = vec![Self { dice: faces.clone() }];
        while let Some(place) = faces.iter().rposition(|&face| usize::from(face) < sides) {
            let next = faces[place] + 1;
            faces[place..].fill(next);
            hands.push(Self { dice: faces.clone() });
        }
        hands
    }
}

impl fmt::Display for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let separator = if self.dice.iter().any(|&face| face > 9) { "," } else { "" };
        f.pad(&joined(&self.dice, separator))
    }
}

impl Serialize for Hand {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
