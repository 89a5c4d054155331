//! What a strategy does after a history, and what each action would win there.

use base::Silent;
use serde::Serialize;

use super::strategy::Strategy;
use super::track::Track;
use super::verify::Response;
use crate::rules::{Action, Error, Hand, Round};

/// Every hand's mix of actions after one history.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Policy {
    /// The hands of the seat to act, in rising order.
    pub hands: Vec<Hand>,
    /// The actions that some hand takes.
    pub actions: Vec<Action>,
    /// `[hand][action]`. Each row sums to 1.
    pub probabilities: Vec<Vec<f64>>,
}

/// A history in full: who comes to it, what they do, and what each legal action would win.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Analysis {
    /// The seat to act; 0 opens.
    pub seat: usize,
    /// Its hands, in rising order.
    pub hands: Vec<Hand>,
    /// For each hand, the probability that the strategy makes this seat's bids so far. Where that
    /// is 0 the history rules the hand out, and the guarantee does not cover it.
    pub reach: Vec<f64>,
    /// The probability that the other seat's strategy makes its bids so far.
    pub opponent_reach: f64,
    /// Every legal action: the bids, then the challenge.
    pub actions: Vec<Action>,
    /// `[hand][action]`. Each row sums to 1.
    pub probabilities: Vec<Vec<f64>>,
    /// `[hand][action]`: the win probability against the other seat's strategy, playing best
    /// afterwards. There is none where that strategy never makes these bids.
    pub values: Option<Vec<Vec<f64>>>,
}

/// Where a history leads.
struct Place {
    seat: usize,
    position: Option<usize>,
    tracks: [Track; 2],
}

impl Strategy {
    fn place(&self, round: &Round) -> Result<Place, Error> {
        let mut place = Place { seat: 0, position: None, tracks: [0, 1].map(|s| self.track(s)) };
        for &bid in round.bids() {
            let position = self.compiled().after(place.position, bid).ok_or(Error::ForeignRound)?;
            let Place { seat, tracks, .. } = &mut place;
            tracks[*seat] = tracks[*seat].bid(position);
            tracks[1 - *seat] = tracks[1 - *seat].hear(position);
            (place.seat, place.position) = (1 - place.seat, Some(position));
        }
        Ok(place)
    }

    fn bid(&self, position: usize) -> Action {
        Action::Bid(self.compiled().positions[position].bid)
    }

    fn mix_at(&self, place: &Place, hand: usize) -> Vec<(Action, f64)> {
        let track = &place.tracks[place.seat];
        let raises = track.raises_with(hand).map(|(raise, p)| (self.bid(raise), p));
        raises.chain([(Action::Challenge, track.challenges(hand))]).filter(|a| a.1 > 0.0).collect()
    }

    /// `[hand][action]`, for every legal action.
    fn table(&self, place: &Place) -> (Vec<Action>, Vec<Vec<f64>>) {
        let bids = self.compiled().legal(place.position).iter().map(|&raise| self.bid(raise));
        let actions: Vec<Action> = bids.chain(place.position.map(|_| Action::Challenge)).collect();
        let row = |hand| {
            let mut mix = self.mix_at(place, hand).into_iter().peekable();
            let mut take =
                |action| mix.next_if(|&(next, _)| next == action).map_or(0.0, |(_, p)| p);
            actions.iter().map(|&action| take(action)).collect()
        };
        let rows = (0..self.hands(place.seat).len()).map(row).collect();
        (actions, rows)
    }

    fn hands(&self, seat: usize) -> &[Hand] {
        &self.compiled().seats[seat].hands
    }

    /// The mix of the seat to act when it holds `hand`.
    pub(crate) fn mix_of(
        &self,
        round: &Round,
        hand: &Hand,
    ) -> Result<Option<Vec<(Action, f64)>>, Error> {
        let place = self.place(round)?;
        let hands = self.hands(place.seat);
        let held = place.tracks[place.seat].range.iter().find(|&&(index, _)| hands[index] == *hand);
        Ok(held.map(|&(index, _)| self.mix_at(&place, index)))
    }

    /// Every hand's mix after `round`. A hand that would not have come here challenges.
    pub(crate) fn policy_after(&self, round: &Round) -> Result<Policy, Error> {
        let place = self.place(round)?;
        let (actions, rows) = self.table(&place);
        let taken: Vec<usize> =
            (0..actions.len()).filter(|&action| rows.iter().any(|row| row[action] > 0.0)).collect();
        Ok(Policy {
            hands: self.hands(place.seat).to_vec(),
            actions: taken.iter().map(|&action| actions[action]).collect(),
            probabilities: rows.iter().map(|row| taken.iter().map(|&a| row[a]).collect()).collect(),
        })
    }

    /// Every hand's mix after `round`, with what each action wins.
    pub(crate) fn analysis_after(&self, round: &Round) -> Result<Analysis, Error> {
        let place = self.place(round)?;
        let (seat, theirs) = (place.seat, &place.tracks[1 - place.seat]);
        let range = &theirs.range;
        let (actions, probabilities) = self.table(&place);
        let mut reach = vec![0.0; probabilities.len()];
        for &(hand, weight) in &place.tracks[seat].range {
            reach[hand] = weight / self.compiled().seats[seat].probabilities[hand];
        }
        let opponent_reach = theirs.weight();
        let values = (opponent_reach > 0.0).then(|| {
            let response = Response::new(self.compiled(), seat, &theirs.plan, &Silent);
            let bids = self
                .compiled()
                .legal(place.position)
                .iter()
                .map(|&raise| response.bid(theirs.child(raise), [raise].into_iter(), range));
            let challenge = place.position.map(|last| response.challenge(last, range));
            let columns: Vec<Vec<f64>> = bids.chain(challenge).collect();
            let row =
                |hand: usize| columns.iter().map(move |c| (c[hand] / opponent_reach).min(1.0));
            (0..reach.len()).map(|hand| row(hand).collect()).collect()
        });
        let hands = self.hands(seat).to_vec();
        Ok(Analysis { seat, hands, reach, opponent_reach, actions, probabilities, values })
    }
}
