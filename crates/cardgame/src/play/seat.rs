//! Cards and seats.

use serde::{Deserialize, Serialize};
use strum::Display;

use crate::Deck;

/// A card. A deck's cards are numbered from 1.
pub type Card = usize;

/// One of the two players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Seat {
    /// Moves first, and holds the deck's `n` cards.
    #[default]
    First,
    /// Holds the deck's `m` cards.
    Second,
}

impl Seat {
    /// The opponent.
    #[must_use]
    pub fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }

    /// How many cards this seat is dealt.
    pub(super) fn dealt(self, deck: Deck) -> usize {
        [deck.n(), deck.m()][self as usize]
    }
}
