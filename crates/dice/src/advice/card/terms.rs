//! What a card's sentences state, apart from any language.

use serde::Serialize;

use super::moves::{CardCell, Case, Sixths};
use super::turn::Frame;
use crate::rules::{Bid, Game, Straight};

/// The facts behind a card's sentences, for putting them into another language.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CardTerms {
    /// The bid that it opens with and makes over any lower one, with any hand.
    pub fixed_bid: Option<Bid>,
    /// The same, after a 斋 bid or once nothing is wild.
    pub plain_fixed_bid: Option<Bid>,
    /// The move that opens, where there is no fixed bid.
    pub opening: CardCell,
    /// Whether a raise may lower the count. A fixed bid never does so.
    pub counts_fall: bool,
    /// The face that is wild as the round starts.
    pub wild_face: Option<usize>,
    /// Whether that face may be bid.
    pub has_bids_on_wilds: bool,
    /// Whether a bid may end the wilds for the rest of the round.
    pub wilds_can_end: bool,
    /// Whether bids may be 斋.
    pub has_zhai: bool,
    /// Whether a cup counts more with 豹子.
    pub has_baozi: bool,
    /// Whether my cup may be a straight that counts nothing.
    pub has_void_straights: bool,
    /// What is added to the need of a bid that wilds do not help.
    pub shift: usize,
    /// The most that a good raise needs.
    pub good_need: usize,
}

impl CardTerms {
    pub(super) fn new(game: &Game, frame: Frame, sixths: &Sixths) -> Self {
        let rules = game.rules();
        Self {
            fixed_bid: frame.fixed_bid(game, false),
            plain_fixed_bid: frame.fixed_bid(game, true),
            opening: CardCell(sixths.of(Case::Opening).collect()),
            counts_fall: game.lets_counts_fall(),
            wild_face: game.wild_face(),
            has_bids_on_wilds: game.kinds().any(|kind| Some(kind.face()) == game.wild_face()),
            wilds_can_end: game.can_end_wilds_for_good(),
            has_zhai: rules.has_zhai(),
            has_baozi: rules.baozi,
            has_void_straights: rules.straight == Straight::Nothing && game.cups()[0] == 5,
            shift: frame.shift,
            good_need: frame.first_need,
        }
    }
}
