//! An abstraction of the attacker's bids: classes of bids that the defender answers alike.
//!
//! A bid *covers* another if every raise on it is a raise on the other too. The defender can then answer both
//! as it answers the first, provided that it does not count on a challenge. Its range is the same after each,
//! so one subtree serves them all. Unlike the usual action abstraction, this limits only the defender: the
//! attacker may still make every bid, so the bounds hold in the full game.
//!
//! Every node starts with its cheap bids in as few classes as cover them. The *top* of a class is the bid that
//! covers the rest.

use fixedbitset::FixedBitSet;

use super::tree::{Node, START};
use super::tuning;

pub(crate) struct Merges {
    /// The positions of the rules. A class's position is its top's plus this.
    positions: u16,
    /// For each position, and last for the start: the raises on it.
    raises: Vec<FixedBitSet>,
    /// Each position's chance of being true, before either cup is seen.
    truths: Vec<f32>,
    /// For each position, the highest that covers it and is true in the same deals. Mostly that is itself.
    equivalents: Vec<u16>,
    /// For each position, and last for the start: the classes that a node begins with.
    seeds: Vec<Vec<u16>>,
}

impl Merges {
    /// `legal` has the raises on each position and then the openings, and `truths` each position's
    /// chance of being true. `are_alike` says whether two positions are true in the same deals.
    pub fn new(
        legal: &[Vec<u16>],
        truths: impl Iterator<Item = f32>,
        are_alike: impl Fn(u16, u16) -> bool,
    ) -> Self {
        let truths = Vec::from_iter(truths);
        let set = |raises: &Vec<u16>| raises.iter().map(|&raise| usize::from(raise)).collect();
        let (positions, raises) = (truths.len() as u16, legal.iter().map(set).collect());
        let mut merges =
            Self { positions, raises, truths, equivalents: Vec::new(), seeds: Vec::new() };
        let equivalent = |bid: u16| {
            let mut raises = legal[usize::from(bid)].iter().copied();
            raises.rfind(|&top| are_alike(bid, top) && merges.covers(top, bid)).unwrap_or(bid)
        };
        merges.equivalents = (0..positions).map(equivalent).collect();
        let seeds = |(raises, last): (&Vec<u16>, u16)| {
            let cheap = raises
                .iter()
                .copied()
                .filter(|&raise| merges.is_cheap(raise) && merges.is_needed(last, raise));
            merges.gather(cheap.collect()).into_iter().filter(|&p| merges.is_class(p)).collect()
        };
        merges.seeds = legal.iter().zip((0..positions).chain([START])).map(seeds).collect();
        merges
    }

    pub fn is_cheap(&self, bid: u16) -> bool {
        self.truths[usize::from(bid)] >= tuning::CHEAP
    }

    /// The chance that a bid, or the top of a class, is false, before either cup is seen.
    pub fn risk(&self, position: u16) -> f32 {
        1.0 - self.truths[usize::from(self.top(position))]
    }

    pub fn class(&self, top: u16) -> u16 {
        top + self.positions
    }

    pub fn is_class(&self, position: u16) -> bool {
        position >= self.positions && position != START
    }

    /// The highest bid of a class. Any other position is its own.
    pub fn top(&self, position: u16) -> u16 {
        if self.is_class(position) { position - self.positions } else { position }
    }

    /// Where a position is in a table that has the rules' positions and then the start.
    pub fn row(&self, position: u16) -> usize {
        self.top(position).min(self.positions).into()
    }

    pub fn covers(&self, top: u16, bid: u16) -> bool {
        let [top, bid] = [top, bid].map(|position| &self.raises[usize::from(position)]);
        !top.is_clear() && top.is_subset(bid)
    }

    /// The raise on `last` that makes `bid` needless, or else `bid` itself. It is true in the same deals, and
    /// leaves the opponent no more room, so it is at least as good for either seat.
    pub fn equivalent(&self, last: u16, bid: u16) -> u16 {
        let top = self.equivalents[usize::from(bid)];
        if top != bid && self.raises[self.row(last)].contains(top.into()) { top } else { bid }
    }

    /// Whether `bid` is a raise on `last` that no [equivalent](Self::equivalent) makes needless.
    pub fn is_needed(&self, last: u16, bid: u16) -> bool {
        self.equivalent(last, bid) == bid
    }

    /// The position of the child of `node` that stands for the attacker's `bid`: itself if it has a node, or
    /// else its class or its equivalent.
    pub fn node_of(&self, node: &Node, bid: u16) -> u16 {
        let children = node.children.iter().map(|child| child.position);
        let mut classes = children.skip_while(|&position| !self.is_class(position));
        let equivalent = self.equivalent(node.position, bid);
        let class = classes.find(|&class| self.covers(self.top(class), equivalent));
        let shared = class.filter(|_| node.find(equivalent).is_err()).unwrap_or(equivalent);
        if shared == bid || node.find(bid).is_ok() { bid } else { shared }
    }

    /// The fewest classes and single bids that cover `bids`, which are in rising order.
    pub fn gather(&self, mut bids: Vec<u16>) -> Vec<u16> {
        let mut gathered = Vec::new();
        while let Some(top) = bids.pop() {
            let before = bids.len();
            bids.retain(|&bid| !self.covers(top, bid));
            gathered.push(if bids.len() < before { self.class(top) } else { top });
        }
        gathered
    }

    /// Gives a new node, at which the attacker acts, its classes.
    pub fn seed(&self, node: &mut Node) {
        for &class in &self.seeds[self.row(node.position)] {
            node.child(class);
        }
    }
}
