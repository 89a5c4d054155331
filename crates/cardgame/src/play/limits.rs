//! The largest decks and runs. Each is checked before the work starts.

use super::Error;
use crate::Deck;

/// The most cards in a hand or face down, for one kind of work.
#[derive(Clone, Copy)]
pub(super) struct Limit {
    work: &'static str,
    cards: usize,
}

/// A best response takes time in proportion to N·M·(N + M).
pub(super) const COMPARE: Limit = Limit { work: "a comparison", cards: 200 };

/// Without best responses, it takes time in proportion to N·M.
pub(super) const MATCH_UPS: Limit = Limit { work: "a comparison by size", cards: 2000 };

/// A game takes time in proportion to N + M, and its exact rate to N·M.
pub(super) const SIMULATE: Limit = Limit { work: "play with real cards", cards: 2000 };

/// A session keeps a whole best response, for its review.
pub(super) const SESSION: Limit = Limit { work: "a game at the table", cards: 50 };

impl Limit {
    pub(super) fn check(self, deck: Deck) -> Result<(), Error> {
        let cards = deck.n().max(deck.m()).max(deck.hidden());
        if cards > self.cards {
            return Err(Error::TooManyCards { work: self.work, cards, limit: self.cards });
        }
        Ok(())
    }
}
