//! The recursion without bluffs: N\[n]\[m] = max(g, (1 − g)(1 − N\[m−1]\[n])).

use crate::stage::{Mix, Rule, guess, or_guess};
use crate::{Deck, Error};

/// Play in which nobody bluffs, and so everybody believes.
pub(crate) struct Naive;

impl Naive {
    #[inline]
    pub(crate) fn solve(state: Deck, a: f64) -> (f64, Mix) {
        or_guess(state, (1.0 - guess::<f64>(state)) * (1.0 - a), Mix::honest())
    }
}

impl Rule for Naive {
    type Value = f64;
    const NAME: &'static str = "naive";
    const GRAIN: usize = 4096;

    fn last(&self, state: Deck) -> f64 {
        guess(state)
    }

    #[inline]
    fn step(&self, state: Deck, a: &f64, _: &f64) -> Result<f64, Error> {
        Ok(Self::solve(state, *a).0)
    }
}
