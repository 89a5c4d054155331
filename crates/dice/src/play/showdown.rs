//! The end of a round.

use serde::Serialize;

use crate::{Action, Bid, Error, Game, Hand, Round};

/// The cups, lifted. Seats count from 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Showdown {
    /// The bid that was challenged.
    pub bid: Bid,
    /// Who made it.
    pub bidder: usize,
    /// Who challenged it.
    pub challenger: usize,
    /// Each seat's hand.
    pub hands: Vec<Hand>,
    /// What each counts towards the bid, with wilds and bonuses.
    pub matches: Vec<usize>,
    /// Their sum.
    pub total: usize,
    /// The bidder if the bid was true, and otherwise the challenger.
    pub winner: usize,
    /// The other of the two.
    pub loser: usize,
}

impl Game {
    /// Makes the move of the player whose turn it is. A challenge lifts the cups.
    pub(crate) fn apply(
        &self,
        round: &mut Round,
        hands: &[Hand],
        action: Action,
    ) -> Result<Option<Showdown>, Error> {
        if let Action::Bid(bid) = action {
            return self.bid(round, bid).map(|()| None);
        }
        let last = round.standing().ok_or(Error::NothingToChallenge)?;
        let challenger = self.turn(round);
        let bidder = (round.bids().len() - 1) % self.players();
        let matches: Vec<usize> = hands.iter().map(|h| self.matches(self.tally(last), h)).collect();
        let total = matches.iter().sum();
        let (winner, loser) =
            if total >= last.bid.count() { (bidder, challenger) } else { (challenger, bidder) };
        let (bid, hands) = (last.bid, hands.to_vec());
        Ok(Some(Showdown { bid, bidder, challenger, hands, matches, total, winner, loser }))
    }
}
