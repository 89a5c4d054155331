//! A card as JSON, for a cache. It holds the card's numbers alone, since its words and its proof follow from them.

use serde::{Deserialize, Serialize};

use crate::advice::{Card, Frame, Sixths};
use crate::error::{FormatError, Result};
use crate::rules::Game;

/// Raise it when the numbers change their meaning, or the search finds better ones.
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct StoredCard {
    version: u32,
    /// The [`Game::strategy_name`] of its table.
    table: String,
    frame: Frame,
    sixths: Sixths,
}

impl Card {
    /// Its numbers, which [`Card::from_json`] of this release reads.
    pub fn to_json(&self) -> String {
        let (table, &Self { frame, sixths, .. }) = (self.game().strategy_name(), self);
        serde_json::to_string(&StoredCard { version: VERSION, table, frame, sixths })
            .expect("it is plain data")
    }

    /// Reads the card of the player in `seat` of `game`, and refuses any other.
    pub fn from_json(json: &[u8], game: &Game, seat: usize) -> Result<Self> {
        let table = game.card_table(seat)?;
        let is_wanted = |stored: &StoredCard| {
            stored.version == VERSION && stored.table == table.strategy_name()
        };
        let stored = serde_json::from_slice(json).ok().filter(is_wanted);
        let card = stored.and_then(|stored| Self::checked(table, stored.frame, stored.sixths));
        Ok(card.ok_or(FormatError::Malformed("it is not this release's card for this table"))?)
    }
}
