//! The grid of every bid, which the page draws, and how dice count towards the last.

use std::collections::HashSet;

use dice::{Bid, Game, Odds, Round};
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

#[derive(Serialize)]
pub struct Counting {
    /// The faces that count towards the last bid.
    counted_faces: Vec<usize>,
    /// The face that is no longer wild, if there is one.
    lost_wild: Option<usize>,
}

impl Counting {
    pub fn new(game: &Game, round: &Round) -> Self {
        Self { counted_faces: game.counted_faces(round), lost_wild: game.lost_wild(round) }
    }
}
