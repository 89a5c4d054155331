//! The grid of every bid, which the page draws.

use std::collections::HashSet;

use dice::{Bid, Game, Odds};
use serde::Serialize;

#[derive(Serialize)]
pub struct Square {
    bid: Bid,
    /// The chance that it is true, from my own dice alone.
    probability: f64,
    /// Whether it may be made next.
    legal: bool,
}

/// Every bid, face by face.
pub fn board(game: &Game, odds: &Odds) -> Vec<Square> {
    let (raises, mut squares): (HashSet<Bid>, _) =
        (game.raises(&odds.bids).into_iter().collect(), Vec::new());
    for column in &odds.grid {
        for (count, &probability) in column.at_least.iter().enumerate().skip(1) {
            let bid = Bid::new(count, column.face).with_zhai(column.zhai);
            squares.push(Square { bid, probability, legal: raises.contains(&bid) });
        }
    }
    squares
}
