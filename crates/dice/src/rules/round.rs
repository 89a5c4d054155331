//! The bids of one round.

use std::fmt;

use serde::{Serialize, Serializer};

use super::{Action, Bid};

/// All that the rules remember of a round: its last bid, whether the wilds have ended, and sometimes whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct BidState {
    pub bid: Bid,
    pub wilds_ended: bool,
    /// The seat to act, where its raises depend on that. Otherwise it is 0.
    pub turn: u8,
}

/// A legal sequence of bids whose cups have not been lifted, with any 劈 and 反劈 on the last.
/// The default is a round not yet opened.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Round {
    bids: Vec<Bid>,
    /// The index of the bid that ended the wilds.
    wilds_ended_at: Option<usize>,
    /// The `turn` of the state after each bid. It is empty if they are all 0.
    turns: Vec<u8>,
    /// The seat that said 劈, and how often the stake has been doubled.
    pub(super) doubling: Option<(u8, u8)>,
}

impl Round {
    /// The bids so far, the opening first.
    pub fn bids(&self) -> &[Bid] {
        &self.bids
    }

    /// The bid to raise or challenge.
    pub fn last(&self) -> Option<Bid> {
        self.bids.last().copied()
    }

    /// What the round is now played for: 1, doubled by each 劈 and 反劈.
    pub fn stake(&self) -> usize {
        1 << self.doubling.map_or(0, |(_, times)| times)
    }

    /// This point of the round, as a message names it: "at the opening", or "after `3x4`".
    pub fn when(&self) -> String {
        self.last().map_or("at the opening".into(), |_| format!("after `{self}`"))
    }

    /// The state of the round after its first `bids` bids.
    pub(crate) fn state_after(&self, bids: usize) -> Option<BidState> {
        let wilds_ended = self.wilds_ended_at.is_some_and(|index| index < bids);
        let last = bids.checked_sub(1)?;
        Some(BidState {
            bid: self.bids[last],
            wilds_ended,
            turn: self.turns.get(last).copied().unwrap_or(0),
        })
    }

    pub(crate) fn state(&self) -> Option<BidState> {
        self.state_after(self.bids.len())
    }

    /// The seat that said 劈.
    pub fn doubler(&self) -> Option<usize> {
        self.doubling.map(|(seat, _)| seat.into())
    }

    /// The same bids, without any doubling.
    pub(crate) fn undoubled(&self) -> Self {
        Self { doubling: None, ..self.clone() }
    }

    pub(crate) fn without_last(&self) -> Self {
        let bids = self.bids.len().saturating_sub(1);
        let wilds_ended_at = self.wilds_ended_at.filter(|&index| index < bids);
        let turns = self.turns.iter().copied().take(bids).collect();
        Self { bids: self.bids[..bids].to_vec(), wilds_ended_at, turns, doubling: None }
    }

    pub(crate) fn push(&mut self, state: BidState) {
        if state.wilds_ended {
            self.wilds_ended_at.get_or_insert(self.bids.len());
        }
        if state.turn > 0 || !self.turns.is_empty() {
            self.turns.push(state.turn);
        }
        self.bids.push(state.bid);
    }
}

impl fmt::Display for Round {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let doublings = (0..self.stake().ilog2())
            .map(|time| if time == 0 { Action::Pi } else { Action::Fanpi });
        f.pad(&base::words::joined(
            self.bids.iter().map(|&bid| Action::Bid(bid)).chain(doublings),
            " ",
        ))
    }
}

impl Serialize for Round {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.bids.serialize(serializer)
    }
}
