//! The restricted game: for each history, the hands that may make its last bid.
//!
//! An information set is a history and a hand. Its actions are the challenge, and the raises whose nodes list
//! that hand. Most hands ever need only a few raises, so this is far smaller than a row of hands for each bid.

use std::sync::Arc;

use rayon::prelude::*;

use super::payoffs::FixedPayoffs;
use super::tuning;
use crate::strategy::Lock;

/// The position before any bid.
pub(crate) const START: u16 = u16::MAX;

/// Subtrees with more sequences than this are worth sharing among threads.
const FORK_SIZE: u32 = 4_000;

/// A sequence: one hand's option to make one bid after one history.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Entry {
    pub hand: u16,
    /// Epochs since this bid was last played.
    pub idle: u16,
    pub regret: f32,
    /// The regret for challenging in its place. The hand's other raises repeat it.
    pub challenge_regret: f32,
    /// The probability of this bid in the current strategy, given the hand and the history.
    pub policy: f32,
    /// The reach: the probability of holding the hand and making all its bids so far, averaged over the last epoch.
    pub recent: f32,
    /// For the defender, the same over all epochs, later ones weighing more. It is the average strategy of CFR.
    /// For the attacker, it is the last finished epoch's alone.
    pub average: f32,
    /// The average with the defender's weights, for both seats. It says which lines the other search is given.
    pub long_average: f32,
    /// What this bid gives up against the hand's best action, in the latest best response.
    pub loss: f32,
}

/// A raise that a best response would make, and that its hand does not have yet.
#[derive(Clone, Copy)]
pub(crate) struct Candidate {
    pub hand: u16,
    pub position: u16,
    /// The win probability that it adds to the best action that the hand has.
    pub gain: f32,
}

/// A history of bids.
#[derive(Clone, Default)]
pub(crate) struct Node {
    pub position: u16,
    /// Nodes in this subtree.
    pub nodes: u32,
    /// Raises and challenges in this subtree.
    pub size: u32,
    /// The hands that may make the last bid, in rising order. They all are in the entries of the
    /// node two bids up, where their seat last bid.
    pub entries: Vec<Entry>,
    /// In rising order of position.
    pub children: Vec<Node>,
    /// For the seat to act here.
    pub candidates: Vec<Candidate>,
    /// For a class: what it costs the defender, by this epoch's best response. It is not saved.
    pub merge_cost: f32,
    /// The fixed payoffs of the seat to act, and its lock. Both are set afresh for each epoch.
    pub fixed: Option<Arc<FixedPayoffs>>,
    pub lock: Option<Arc<Lock>>,
}

impl Node {
    pub fn new(position: u16) -> Self {
        Self { position, ..Self::default() }
    }

    /// The place of a bid among the children, or the place where it would go.
    pub fn find(&self, position: u16) -> Result<usize, usize> {
        self.children.binary_search_by_key(&position, |child| child.position)
    }

    /// The place of a hand among the entries.
    pub fn entry(&self, hand: u16) -> Option<usize> {
        self.entries.binary_search_by_key(&hand, |entry| entry.hand).ok()
    }

    /// The node of a bid, which is added if it is missing.
    pub fn child(&mut self, position: u16) -> &mut Self {
        let child = self.find(position).unwrap_or_else(|place| {
            self.children.reserve_exact(1);
            self.children.insert(place, Self::new(position));
            place
        });
        &mut self.children[child]
    }

    /// Lets a hand make a bid here, or returns the entry by which it already may.
    pub fn admit(&mut self, position: u16, entry: Entry) -> Option<&mut Entry> {
        let entries = &mut self.child(position).entries;
        let place = match entries.binary_search_by_key(&entry.hand, |entry| entry.hand) {
            Ok(known) => return Some(&mut entries[known]),
            Err(place) => place,
        };
        if entries.len() == entries.capacity() {
            entries.reserve_exact(2 + entries.len() / 4);
        }
        entries.insert(place, entry);
        None
    }

    /// The last bidder's average reach, summed over its hands.
    pub fn total_reach(&self) -> f32 {
        self.entries.iter().map(|entry| entry.average).sum()
    }

    /// Whether no hand makes any bid of this subtree.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty() && self.children.iter().all(Self::is_empty)
    }

    /// What a new bid of the defender must gain here, in thresholds. It grows with the attacking hands, since
    /// each of them then needs an answer.
    pub fn bid_price(&self) -> f32 {
        tuning::BID_PRICE * (self.entries.len() as f32 + tuning::BID_OVERHEAD)
    }

    /// Sets the subtree's totals from its children's, given how many hands can act here.
    pub fn count(&mut self, actors: usize) {
        let own = (self.entries.len() + actors) as u32;
        self.size = own + self.children.iter().map(|child| child.size).sum::<u32>();
        self.nodes = 1 + self.children.iter().map(|child| child.nodes).sum::<u32>();
    }

    /// Sets the totals throughout the subtree.
    pub fn recount(&mut self, actors: usize) {
        self.children.iter_mut().for_each(|child| child.recount(self.entries.len()));
        self.count(actors);
    }
}

/// Maps a node's children in order, on several threads where `size` makes that pay.
pub(crate) fn map_children<T: Send>(
    children: &mut [Node],
    size: u32,
    map: impl Fn(&mut Node) -> T + Sync + Send,
) -> Vec<T> {
    if size > FORK_SIZE {
        children.par_iter_mut().with_max_len(1).map(map).collect()
    } else {
        children.iter_mut().map(map).collect()
    }
}

pub(crate) struct Tree {
    /// The opener's deal.
    pub deal: Vec<Entry>,
    /// The history at which the search starts. Its entries are the second seat's deal.
    pub root: Node,
}
