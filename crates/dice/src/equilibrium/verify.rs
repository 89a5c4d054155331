//! The certificate: each seat's best response to the other's stored strategy.
//!
//! It works in double precision, with full recall and every legal bid, and shares nothing with the
//! solver but the compiled rules.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use base::{Cancelled, Monitor, Progress};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::strategy::{CERTAIN, NodeId, ROOT, Strategy};

/// What each bound is widened by for rounding. A value is a sum of products of probabilities, and
/// no term passes through 10⁶ operations, each of which errs by at most 1.2e-16 of it.
const ROUNDING: f64 = 1.2e-10;

/// Subtrees with more nodes than this are shared among threads, and report progress.
const FORK_NODES: usize = 256;

/// Bounds on the opener's win probability, as two stored strategies prove them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Certificate {
    /// What the opener's strategy wins at least, against any opponent.
    pub lower: f64,
    /// What any opener wins at most, against the second seat's strategy.
    pub upper: f64,
    /// `upper − lower`.
    pub exploitability: f64,
}

impl Certificate {
    pub(crate) fn new(lower: f64, upper: f64) -> Self {
        let (lower, upper) = (lower.max(0.0), upper.min(1.0));
        Self { lower, upper, exploitability: upper - lower }
    }

    /// Whether these bounds prove `claim`. Another release may round the other way.
    pub(crate) fn bears_out(self, claim: Self) -> bool {
        claim.lower <= self.lower + 2.0 * ROUNDING && claim.upper >= self.upper - 2.0 * ROUNDING
    }
}

/// The opponent's hands that come to a history, with the chance of each being dealt and coming.
pub(crate) type Range = [(usize, f64)];

/// Recomputes both bounds from the stored strategies alone.
pub(crate) fn verify(strategy: &Strategy, monitor: &dyn Monitor) -> Result<Certificate, Cancelled> {
    let [opener, second] = [0, 1].map(|seat| {
        let response = Response::new(strategy, seat, monitor);
        let deal = strategy.deal(1 - seat);
        let values = match seat {
            0 => response.turn(ROOT, &deal),
            _ => response.after_bid(ROOT, &deal),
        };
        let chances = &strategy.compiled().seats[seat].probabilities;
        let value: f64 = values.iter().zip(chances).map(|(value, p)| value * p).sum();
        if response.cancelled.into_inner() { Err(Cancelled) } else { Ok(value) }
    });
    Ok(Certificate::new(1.0 - second? - ROUNDING, opener? + ROUNDING))
}

/// One seat's best play. Its values are, for each of its hands, the part of the range it beats.
pub(crate) struct Response<'a> {
    strategy: &'a Strategy,
    seat: usize,
    monitor: &'a dyn Monitor,
    visited: AtomicUsize,
    cancelled: AtomicBool,
}

impl<'a> Response<'a> {
    pub fn new(strategy: &'a Strategy, seat: usize, monitor: &'a dyn Monitor) -> Self {
        Self { strategy, seat, monitor, visited: 0.into(), cancelled: false.into() }
    }

    fn matches(&self, seat: usize, tally: usize) -> &'a [u8] {
        &self.strategy.compiled().seats[seat].matches[tally]
    }

    fn hands(&self) -> usize {
        self.strategy.compiled().seats[self.seat].hands.len()
    }

    /// The range's weight by its number of matches.
    fn spread(&self, range: &Range, tally: usize) -> Vec<f64> {
        let (matches, mut spread) = (self.matches(1 - self.seat, tally), Vec::with_capacity(8));
        for &(hand, weight) in range {
            let held = usize::from(matches[hand]);
            spread.resize(spread.len().max(held + 1), 0.0);
            spread[held] += weight;
        }
        spread
    }

    /// Folds `worth(my matches)` into each hand's value.
    fn fold(
        &self,
        values: &mut [f64],
        tally: usize,
        worth: impl Fn(usize) -> f64,
        combine: impl Fn(f64, f64) -> f64,
    ) {
        let matches = self.matches(self.seat, tally);
        let most = matches.iter().copied().max().unwrap_or(0);
        let worths: Vec<f64> = (0..=usize::from(most)).map(worth).collect();
        for (value, &held) in values.iter_mut().zip(matches) {
            *value = combine(*value, worths[usize::from(held)]);
        }
    }

    /// The values of a showdown on `position`, as its bidder or as its challenger.
    pub fn showdown(&self, position: usize, range: &Range, bidder: bool) -> Vec<f64> {
        let claim = &self.strategy.compiled().positions[position];
        let spread = self.spread(range, claim.tally);
        let worth = |mine: usize| {
            let (short, enough) =
                spread.split_at(claim.count.saturating_sub(mine).min(spread.len()));
            if bidder { enough.iter().sum() } else { short.iter().sum() }
        };
        let mut values = vec![0.0; self.hands()];
        self.fold(&mut values, claim.tally, worth, |_, worth| worth);
        values
    }

    fn map(
        &self,
        parent: NodeId,
        nodes: &[NodeId],
        value: impl Fn(NodeId) -> Vec<f64> + Sync,
    ) -> Vec<Vec<f64>> {
        if self.strategy.span(parent) <= FORK_NODES {
            return nodes.iter().map(|&node| value(node)).collect();
        }
        let watched = |&node: &NodeId| {
            let span = self.strategy.span(node);
            let small = if span <= FORK_NODES { span } else { 1 };
            let visited = self.visited.fetch_add(small, Relaxed) as f64;
            let fraction = (self.seat as f64 + visited / self.strategy.span(ROOT) as f64) / 2.0;
            if !self.monitor.proceed(Progress::new("verifying", fraction)) {
                self.cancelled.store(true, Relaxed);
            }
            if self.cancelled.load(Relaxed) { Vec::new() } else { value(node) }
        };
        nodes.par_iter().map(watched).collect()
    }

    /// The values once I have made the bid of `node`, and the opponent is to answer.
    pub fn after_bid(&self, node: NodeId, range: &Range) -> Vec<f64> {
        let replies: Vec<NodeId> = self.strategy.children(node).collect();
        let mut left = vec![CERTAIN; range.len()];
        for (hand, share) in replies.iter().flat_map(|&reply| self.strategy.shares(reply)) {
            if let Ok(at) = range.binary_search_by_key(&hand, |&(hand, _)| hand) {
                left[at] -= share;
            }
        }
        let part = |weight: f64, share: u32| weight * (f64::from(share) / f64::from(CERTAIN));
        let challengers: Vec<(usize, f64)> =
            range.iter().zip(left).map(|(&(hand, w), left)| (hand, part(w, left))).collect();
        let mut values = match self.strategy.position(node) {
            Some(position) => self.showdown(position, &challengers, true),
            None => vec![0.0; self.hands()],
        };
        let raised = |reply| self.turn(reply, &self.strategy.narrow(range, reply));
        for reply in self.map(node, &replies, raised) {
            values.iter_mut().zip(reply).for_each(|(value, reply)| *value += reply);
        }
        values
    }

    /// The values of my best action, where the opponent has made the bid of `node`.
    fn turn(&self, node: NodeId, range: &Range) -> Vec<f64> {
        if range.is_empty() {
            return Vec::new();
        }
        let (strategy, compiled) = (self.strategy, self.strategy.compiled());
        let position = strategy.position(node);
        let mut values = match position {
            Some(position) => self.showdown(position, range, false),
            None => vec![0.0; self.hands()],
        };
        let answered: Vec<NodeId> =
            strategy.children(node).filter(|&c| strategy.span(c) > 1).collect();
        for bid in self.map(node, &answered, |bid| self.after_bid(bid, range)) {
            values.iter_mut().zip(bid).for_each(|(value, bid)| *value = value.max(bid));
        }
        // Every other legal bid is challenged for sure. Among those on one tally, the lowest count
        // is true whenever any is.
        let mut lowest = vec![usize::MAX; compiled.seats[0].matches.len()];
        let mut answered = answered.iter().map(|&bid| strategy.position(bid)).peekable();
        for &raise in strategy.legal(position) {
            if answered.next_if_eq(&Some(raise)).is_none() {
                let claim = &compiled.positions[raise];
                lowest[claim.tally] = lowest[claim.tally].min(claim.count);
            }
        }
        for (tally, count) in lowest.into_iter().enumerate().filter(|&(_, c)| c != usize::MAX) {
            let spread = self.spread(range, tally);
            let worth = |mine: usize| spread.iter().skip(count.saturating_sub(mine)).sum();
            self.fold(&mut values, tally, worth, |best, bid| if bid > best { bid } else { best });
        }
        values
    }
}
