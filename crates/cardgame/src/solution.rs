//! The value of every state, and what to do in it, for players to look up.

use base::Monitor;

use crate::grid::Grid;
use crate::naive::Naive;
use crate::stage::{ClosedForm, Mix};
use crate::{Deck, Error};

/// A recursion solved for every state that a deck leads to, with either player to move.
///
/// For a deck of N and M cards, those are the (n, m) up to (N, M) and those up to (M, N).
#[derive(Clone, Debug)]
pub struct Solution {
    deck: Deck,
    values: Grid<f64>,
    bluffs: bool,
}

impl Solution {
    /// Perfect play.
    pub fn equilibrium(deck: Deck, monitor: &dyn Monitor) -> Result<Self, Error> {
        Ok(Self { deck, values: Grid::solve(&ClosedForm, deck, monitor)?, bluffs: true })
    }

    /// The recursion without bluffs: the mover asks or guesses, and the opponent believes.
    pub fn naive(deck: Deck, monitor: &dyn Monitor) -> Result<Self, Error> {
        Ok(Self { deck, values: Grid::solve(&Naive, deck, monitor)?, bluffs: false })
    }

    /// The deck that was solved.
    pub fn deck(&self) -> Deck {
        self.deck
    }

    /// The win probability of a mover with `n` unrevealed cards, against `m`.
    ///
    /// # Panics
    /// If the deck does not lead to that state.
    #[inline]
    pub fn value(&self, n: usize, m: usize) -> f64 {
        *self.values.get(self.deck.at(n, m))
    }

    /// What a mover with `n` unrevealed cards does, and how an opponent with `m` replies.
    ///
    /// Where `n` or `m` is 0 the mover guesses, and the opponent would believe.
    ///
    /// # Panics
    /// If the deck does not lead to that state.
    #[inline]
    pub fn mix(&self, n: usize, m: usize) -> Mix {
        let state = self.deck.at(n, m);
        if state.is_final() {
            return Mix::honest().guessing();
        }
        let (&a, &b) = self.values.successors(state);
        if self.bluffs { ClosedForm::solve(state, a, b).1 } else { Naive::solve(state, a).1 }
    }
}
