//! The tables at which one card is played, as the opening moves round.

use std::sync::Arc;

use crate::error::Result;
use crate::odds::Unseen;
use crate::rules::{Compiled, Game};

/// A table, and the seats at it from which the other cups look the same.
pub(super) struct Seating {
    pub unseen: Unseen,
    pub seats: Vec<usize>,
    /// The game as arrays, if it is for two and small enough for a best response.
    pub compiled: Option<Arc<Compiled>>,
}

impl Seating {
    /// Where the opener of `game` sits as each player opens in turn. Equal cups make one table.
    pub fn all(game: &Game) -> Result<Vec<Self>> {
        let mut seatings: Vec<Self> = Vec::new();
        for seat in 0..game.players() {
            let table = game.opened_by((game.players() - seat) % game.players())?;
            match seatings.iter_mut().find(|known| known.unseen.game == table) {
                Some(known) => known.seats.push(seat),
                None => {
                    let (unseen, compiled) = (Unseen::new(&table), table.compile().ok());
                    seatings.push(Self { unseen, seats: vec![seat], compiled });
                }
            }
        }
        Ok(seatings)
    }

    /// The share of all rounds that the card plays at this table.
    pub fn share(&self) -> f32 {
        self.seats.len() as f32 / self.unseen.game.players() as f32
    }
}
