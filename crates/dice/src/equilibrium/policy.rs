//! What a strategy does after a history, and what each action would win there.

use std::sync::Arc;

use base::Budget;
use serde::Serialize;

use super::resolve::Stage;
use super::strategy::Strategy;
use super::track::Track;
use crate::policy::{self, Mix};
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

/// Every legal action, and the probabilities as `[hand][action]`.
type Table = (Vec<Action>, Vec<Vec<f64>>);

impl Strategy {
    /// Where `round` leads in the plan of the seat to act, and in the other's.
    fn tracks(&self, round: &Round) -> Result<[Track; 2], Error> {
        let mut tracks = [0, 1].map(|seat| self.track(seat));
        for &bid in round.bids() {
            let [mine, theirs] = tracks;
            let position = self.compiled().after(mine.last, bid).ok_or(Error::ForeignRound)?;
            tracks = [theirs.after(position), mine.after(position)];
        }
        Ok(tracks)
    }

    /// The bid at a position, or else the challenge.
    pub(crate) fn action(&self, raise: Option<usize>) -> Action {
        raise.map_or(Action::Challenge, |raise| Action::Bid(self.compiled().positions[raise].bid))
    }

    fn mix_at(&self, track: &Track, hand: usize) -> Mix {
        track.mix(hand).into_iter().map(|(raise, p)| (self.action(raise), p)).collect()
    }

    fn stored_table(&self, track: &Track) -> Table {
        let hands = 0..self.hands(track.seat).len();
        self.table(track.last, hands.map(|hand| self.mix_at(track, hand)))
    }

    pub(crate) fn resolved_mix(&self, stage: &Stage, hand: usize) -> Mix {
        stage.mixes.0[hand].mix.iter().map(|&(raise, p)| (self.action(raise), p)).collect()
    }

    fn resolved_table(&self, stage: &Stage) -> Table {
        let hands = 0..self.hands(stage.seat).len();
        self.table(stage.theirs.last, hands.map(|hand| self.resolved_mix(stage, hand)))
    }

    fn table(&self, last: Option<usize>, mixes: impl Iterator<Item = Mix>) -> Table {
        let actions: Vec<Action> =
            self.compiled().actions(last).map(|raise| self.action(raise)).collect();
        let row = |mix: Mix| {
            let mut mix = mix.into_iter().peekable();
            let mut take =
                |action| mix.next_if(|&(next, _)| next == action).map_or(0.0, |(_, p)| p);
            actions.iter().map(|&action| take(action)).collect()
        };
        let rows = mixes.map(row).collect();
        (actions, rows)
    }

    fn hands(&self, seat: usize) -> &[Hand] {
        &self.compiled().seats[seat].hands
    }

    /// A hand's place among those of its seat.
    pub(crate) fn index(&self, seat: usize, hand: &Hand) -> Result<usize, Error> {
        self.hands(seat).binary_search(hand).map_err(|_| Error::ForeignRound)
    }

    /// The mix of the seat to act when it holds `hand`.
    pub(crate) fn mix_of(
        &self,
        round: &Round,
        hand: &Hand,
    ) -> Result<Option<Vec<(Action, f64)>>, Error> {
        let [mine, _] = self.tracks(round)?;
        let held = mine.range.iter().find(|&&(index, _)| self.hands(mine.seat)[index] == *hand);
        Ok(held.map(|&(index, _)| self.mix_at(&mine, index)))
    }

    /// Every hand's mix after `round`. A hand that would not have come here challenges.
    pub(crate) fn policy_after(&self, round: &Round) -> Result<Policy, Error> {
        let [mine, _] = self.tracks(round)?;
        Ok(self.policy_of(mine.seat, self.stored_table(&mine)))
    }

    /// The same with re-solving. A hand that would not have come here takes its best action.
    pub(crate) fn resolved_policy_after(&self, round: &Round) -> Result<Policy, Error> {
        let stage = self.stage(round)?;
        Ok(self.policy_of(stage.seat, self.resolved_table(&stage)))
    }

    fn policy_of(&self, seat: usize, (actions, rows): Table) -> Policy {
        let taken: Vec<usize> =
            (0..actions.len()).filter(|&action| rows.iter().any(|row| row[action] > 0.0)).collect();
        Policy {
            hands: self.hands(seat).to_vec(),
            actions: taken.iter().map(|&action| actions[action]).collect(),
            probabilities: rows.iter().map(|row| taken.iter().map(|&a| row[a]).collect()).collect(),
        }
    }

    /// Every hand's mix after `round` with re-solving, and what each action wins.
    pub(crate) fn resolved_analysis_after(&self, round: &Round) -> Result<Analysis, Error> {
        let stage = self.stage(round)?;
        let (actions, probabilities) = self.resolved_table(&stage);
        Ok(Analysis {
            seat: stage.seat,
            hands: self.hands(stage.seat).to_vec(),
            reach: stage.mixes.0.iter().map(|play| play.reach).collect(),
            opponent_reach: self.tracks(round)?[1].weight(),
            actions,
            probabilities,
            values: Some(stage.wins.clone()),
        })
    }

    /// Every hand's mix after `round`, with what each action wins.
    pub(crate) fn analysis_after(&self, round: &Round) -> Result<Analysis, Error> {
        let [mine, theirs] = self.tracks(round)?;
        let (seat, (actions, probabilities)) = (mine.seat, self.stored_table(&mine));
        let mut reach = vec![0.0; probabilities.len()];
        for &(hand, weight) in &mine.range {
            reach[hand] = weight / self.compiled().seats[seat].probabilities[hand];
        }
        let opponent_reach = theirs.weight();
        let values = (opponent_reach > 0.0).then(|| theirs.wins(self.compiled()));
        let hands = self.hands(seat).to_vec();
        Ok(Analysis { seat, hands, reach, opponent_reach, actions, probabilities, values })
    }
}

/// A strategy, played as it is stored.
pub(crate) struct AsStored(pub Arc<Strategy>);

impl policy::Policy for AsStored {
    fn mix(&self, round: &Round, hand: &Hand) -> Result<Mix, policy::Error> {
        Ok(self.mixes(round, std::slice::from_ref(hand), &Budget::unlimited())?.remove(0))
    }

    fn mixes(&self, round: &Round, hands: &[Hand], _: &Budget) -> Result<Vec<Mix>, policy::Error> {
        let [mine, _] = self.0.tracks(round)?;
        let mix = |hand| Ok(self.0.mix_at(&mine, self.0.index(mine.seat, hand)?));
        hands.iter().map(mix).collect()
    }
}
