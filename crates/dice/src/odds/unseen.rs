//! What each seat can count on in the cups that it cannot see.

use std::sync::OnceLock;

use super::exact::{Rolls, Share};
use super::{EVEN_RISK, TIE, Tail};
use crate::rules::{Bid, BidState, Game, Hand, Round};

/// A game with each seat's view of the other cups, without wilds and with them. Each view is
/// computed when it is first needed.
pub(crate) struct Unseen {
    pub game: Game,
    tails: Vec<[OnceLock<Tail>; 2]>,
}

impl Unseen {
    pub fn new(game: &Game) -> Self {
        Self { game: game.clone(), tails: vec![Default::default(); game.players()] }
    }

    /// What the cups other than that of `seat` hold of a face, before any bid is taken as a sign.
    pub fn others(&self, seat: usize, wild: bool) -> &Tail {
        // Seats with equal cups see the same, so they share the first one's entry.
        let cups = self.game.cups();
        let first = cups.iter().position(|&dice| dice == cups[seat]).unwrap_or(seat);
        self.tails[first][usize::from(wild)]
            .get_or_init(|| tail_without(&self.game, Some(seat), wild))
    }

    /// The chance that the last bid of `state` is true, to the player in `seat` who holds `hand`.
    pub fn truth(&self, seat: usize, hand: &Hand, state: BidState) -> f64 {
        let tally = self.game.tally(state);
        let held = self.game.matches(tally, hand);
        self.others(seat, tally.wild.is_some()).reaches(state.bid.count(), held)
    }

    /// The highest opening that is probably true and leaves no raise that is.
    pub fn critical_bid(&self, seat: usize, hand: &Hand) -> Option<Bid> {
        let game = &self.game;
        let likely = |state| self.truth(seat, hand, state) >= EVEN_RISK - TIE;
        game.raises(&Round::default()).into_iter().rev().find(|&bid| {
            let state = game.step(None, bid);
            let mut raises = game.lowest_raises(Some(state));
            likely(state) && !raises.any(|raise| likely(game.step(Some(state), raise)))
        })
    }
}

/// What all the cups but that of `seat` hold of a face.
pub(crate) fn tail_without(game: &Game, seat: Option<usize>, wild: bool) -> Tail {
    Tail::of_sum(cups_without(game, seat).map(|dice| cup_pmf(game, dice, wild)))
}

/// What one cup holds of a face.
pub(crate) fn cup_pmf(game: &Game, dice: usize, wild: bool) -> Vec<f64> {
    Rolls::of(game, [dice].into_iter(), wild).exactly().iter().map(Share::float).collect()
}

pub(super) fn cups_without(game: &Game, seat: Option<usize>) -> impl Iterator<Item = usize> {
    let others = game.cups().iter().enumerate().filter(move |&(other, _)| Some(other) != seat);
    others.map(|(_, &dice)| dice)
}
