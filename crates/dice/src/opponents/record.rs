//! One finished round, as learning needs it.

use sha2::{Digest, Sha256};

use crate::rules::{Action, Game, Hand, Round};

/// Who sat where, what was bid, and the cups that were seen. The seat after the last bid
/// challenged it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Record {
    pub game: Game,
    /// By seat. It is empty for a seat that the log never names.
    pub names: Vec<String>,
    pub hands: Vec<Option<Hand>>,
    pub round: Round,
}

/// Names are the same whatever their case.
pub(crate) fn same_name(a: &str, b: &str) -> bool {
    a.chars().flat_map(char::to_lowercase).eq(b.chars().flat_map(char::to_lowercase))
}

impl Record {
    /// Every turn: its place in the round, its seat and its action.
    pub fn turns(&self) -> impl Iterator<Item = (usize, usize, Action)> {
        let bids = self.round.bids().iter().map(|&bid| Action::Bid(bid));
        let actions = bids.chain([Action::Challenge]).enumerate();
        actions.map(|(place, action)| (place, place % self.names.len(), action))
    }

    /// The seat in which this player took at least one turn.
    pub fn seat_of(&self, name: &str) -> Option<usize> {
        self.speakers().iter().position(|speaker| same_name(speaker, name))
    }

    /// Those who took a turn.
    pub fn speakers(&self) -> &[String] {
        &self.names[..self.names.len().min(self.round.bids().len() + 1)]
    }

    /// A digest of what was said and seen, however the log spelt it.
    pub fn fingerprint(&self) -> String {
        let mut digest = Sha256::new_with_prefix(self.round.to_string());
        for (name, hand) in self.speakers().iter().zip(&self.hands) {
            let hand = hand.as_ref().map(Hand::to_string).unwrap_or_default();
            digest.update(format!("\n{}\n{hand}", name.to_lowercase()));
        }
        digest.finalize()[..8].iter().map(|byte| format!("{byte:02x}")).collect()
    }
}
