//! Every bid that the table knows, for a front end to offer.

use serde::Serialize;

use super::grid;
use crate::rules::{Bid, Error, Game, Hand, Round};

/// One bid of the count-by-face grid.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Square {
    /// The bid.
    pub bid: Bid,
    /// The chance that it is true, from my own dice alone.
    pub probability: f64,
    /// Whether it may be made next.
    pub legal: bool,
}

/// Every bid, face by face, as the player with that seat and hand sees it, or else blind.
pub(crate) fn board(
    game: &Game,
    round: &Round,
    mine: Option<(usize, &Hand)>,
) -> Result<Vec<Square>, Error> {
    game.check_round(round)?;
    if let Some((seat, hand)) = mine {
        game.check_hand(seat, hand)?;
    }
    let mut squares = Vec::new();
    for column in grid(game, round, mine) {
        for (count, &probability) in column.at_least.iter().enumerate().skip(1) {
            let bid = Bid::new(count, column.face).with_zhai(column.zhai);
            let legal = game.legal(round.standing(), bid).is_ok();
            squares.push(Square { bid, probability, legal });
        }
    }
    Ok(squares)
}

#[cfg(test)]
mod tests {
    use crate::{Game, Rules};

    #[test]
    fn the_legal_squares_are_the_raises() {
        for preset in Rules::PRESETS {
            let game = Game::new(Rules::preset(preset).unwrap(), &[5, 5], 6).unwrap();
            let round = game.parse_round("3x4").unwrap();
            let board = game.board(&round, None).unwrap();
            let mut legal: Vec<_> = board.iter().filter(|s| s.legal).map(|s| s.bid).collect();
            let mut raises = game.raises(&round);
            legal.sort();
            raises.sort();
            assert_eq!(legal, raises, "{preset}");
        }
    }
}
