//! The floating-point tails that the models look up at every turn.

use std::fmt;
use std::sync::{Arc, OnceLock};

use super::exact::{Rolls, Share};
use crate::round::Standing;
use crate::{Game, Hand};

/// Probabilities closer than this are equal but for rounding.
pub(crate) const TIE: f64 = 1e-12;

/// P(X ≥ k) for a number X of matching dice.
#[derive(Clone, Debug)]
pub(crate) struct Tail {
    at_least: Vec<f64>,
    /// The expected X.
    pub mean: f64,
}

impl Tail {
    /// The tail of the sum of independent counts with these pmfs.
    pub fn of_sum(pmfs: impl Iterator<Item = Vec<f64>>) -> Self {
        let mut at_least = pmfs.fold(vec![1.0], |sum, pmf| {
            let mut next = vec![0.0; sum.len() + pmf.len() - 1];
            for (shift, chance) in pmf.iter().enumerate() {
                next[shift..].iter_mut().zip(&sum).for_each(|(total, p)| *total += chance * p);
            }
            next
        });
        // Summing from the top keeps the small tails accurate.
        for k in (1..at_least.len()).rev() {
            at_least[k - 1] += at_least[k];
        }
        let total = at_least[0];
        at_least.iter_mut().for_each(|chance| *chance /= total);
        Self { mean: at_least[1..].iter().sum(), at_least }
    }

    /// The chance that X and `held` more dice make at least `count`.
    pub fn reaches(&self, count: usize, held: usize) -> f64 {
        self.at_least.get(count.saturating_sub(held)).copied().unwrap_or(0.0)
    }

    /// How many entries of the cdf are at most `risk`: the most that X can be counted on for.
    pub fn dependable(&self, risk: f64) -> usize {
        // cdf[k] = 1 − P(X ≥ k + 1), and the last entry is 1.
        let within = self.at_least[1..].partition_point(|&chance| 1.0 - chance <= risk + TIE);
        within + usize::from(risk >= 1.0)
    }
}

/// Each seat's view of the other cups, without wilds and with them, computed when first needed.
#[derive(Clone)]
pub(crate) struct Tails(Arc<[[OnceLock<Tail>; 2]]>);

impl Tails {
    pub fn new(players: usize) -> Self {
        Self((0..players).map(|_| Default::default()).collect())
    }
}

/// The cache follows from the rest of a game, so it never tells two games apart.
impl PartialEq for Tails {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Tails {}

impl fmt::Debug for Tails {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

impl Game {
    /// What the cups other than that of `seat` hold of a face, before any bid is taken as a sign.
    pub(crate) fn others(&self, seat: usize, wild: bool) -> &Tail {
        // Seats with equal cups see the same, so they share the first one's entry.
        let first = self.cups().iter().position(|&dice| dice == self.cups()[seat]).unwrap_or(seat);
        self.tails.0[first][usize::from(wild)].get_or_init(|| self.tail_without(Some(seat), wild))
    }

    pub(crate) fn tail_without(&self, seat: Option<usize>, wild: bool) -> Tail {
        Tail::of_sum(self.cups_without(seat).map(|dice| {
            Rolls::of(self, [dice].into_iter(), wild).exactly().iter().map(Share::float).collect()
        }))
    }

    pub(super) fn cups_without(&self, seat: Option<usize>) -> impl Iterator<Item = usize> {
        let others = self.cups().iter().enumerate().filter(move |&(other, _)| Some(other) != seat);
        others.map(|(_, &dice)| dice)
    }

    /// The chance that a standing bid is true, to the player in `seat` who holds `hand`.
    pub(crate) fn truth(&self, seat: usize, hand: &Hand, standing: Standing) -> f64 {
        let tally = self.tally(standing);
        let held = self.matches(tally, hand);
        self.others(seat, tally.wild.is_some()).reaches(standing.bid.count(), held)
    }
}
