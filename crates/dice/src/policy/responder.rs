//! The tree of a response to any policy: the histories that the policy has been asked about, with the
//! responder's counterfactual values there.
//!
//! The responder bids only where the policy's answer is known, and may always challenge. So every value is
//! what a real strategy wins, and asking more can only raise it.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use base::Budget;

use super::Policy;
use super::heads_up::{HeadsUp, History, dot};
use crate::error::Result;

/// A raise with less than this share of a range is at first just challenged, to save room.
const RARE: f64 = 0.01;
/// Each time that a history is asked about again, raises this much rarer are kept.
const RARER: f64 = 30.0;
/// An answer of up to this many numbers is kept whole.
const SMALL_ANSWER: usize = 512;

/// A history at which the responder acts.
pub(crate) struct ResponderNode {
    pub history: History,
    /// The policy's range, and its sum.
    pub range: Vec<f64>,
    pub weight: f64,
    /// The bids whose answer is known, in rising order.
    pub bids: Vec<PolicyNode>,
}

/// A history at which the policy acts, with the counterfactual value of each of the responder's hands.
pub(crate) struct PolicyNode {
    pub history: History,
    pub challengers: Vec<f64>,
    /// The raises that are kept, in rising order.
    pub replies: Vec<ResponderNode>,
    /// The part of the range that makes the other raises. The responder just challenges those.
    pub pruned: f64,
    /// The values from the challengers, and from challenging the raises that are not kept.
    pub terminal_values: Vec<f64>,
    pub values: Vec<f64>,
    /// The share of the range for which a raise will be kept, the next time that it is asked.
    floor: f64,
}

/// Where the round starts.
pub(crate) enum Root {
    Opening(ResponderNode),
    Second(PolicyNode),
}

/// Builds the response from one seat, by asking the policy.
pub(crate) struct Responder<'a> {
    pub table: HeadsUp<'a>,
    pub seat: usize,
    policy: &'a dyn Policy,
    questions: AtomicUsize,
    /// The vectors that are kept, each with a number for every hand.
    vectors: AtomicUsize,
}

impl ResponderNode {
    fn new(history: History, range: Vec<f64>) -> Self {
        Self { history, weight: range.iter().sum(), range, bids: Vec::new() }
    }

    /// The place of a bid among the known ones, or the place where it would go.
    pub fn find(&self, position: usize) -> Result<usize, usize> {
        self.bids.binary_search_by_key(&Some(position), |answer| answer.history.last)
    }

    pub fn add(&mut self, answers: Vec<PolicyNode>) {
        self.bids.extend(answers);
        self.bids.sort_by_key(|answer| answer.history.last);
    }
}

impl<'a> Responder<'a> {
    pub fn new(table: HeadsUp<'a>, seat: usize, policy: &'a dyn Policy) -> Self {
        Self { table, seat, policy, questions: 0.into(), vectors: 0.into() }
    }

    pub fn questions(&self) -> usize {
        self.questions.load(Relaxed)
    }

    /// Roughly the memory that its answers take.
    pub fn bytes(&self) -> usize {
        let hands = self.table.deal(0).len().max(self.table.deal(1).len());
        self.vectors.load(Relaxed) * (hands * size_of::<f64>() + size_of::<PolicyNode>())
    }

    pub fn zeros(&self) -> Vec<f64> {
        vec![0.0; self.table.deal(self.seat).len()]
    }

    /// Asks the one question without which there is no response: how the policy opens, or how it
    /// answers the lowest opening.
    pub fn start(&self, budget: &Budget) -> Result<Root> {
        let range = self.table.deal(1 - self.seat);
        if self.seat == 1 {
            return Ok(Root::Second(self.ask_about(History::default(), range, budget)?));
        }
        let mut opening = ResponderNode::new(History::default(), range.to_vec());
        opening.add(vec![self.ask_about_bid(&opening, self.table.compiled.openings[0], budget)?]);
        Ok(Root::Opening(opening))
    }

    /// Asks how the policy answers a bid at `turn`.
    pub fn ask_about_bid(
        &self,
        turn: &ResponderNode,
        position: usize,
        budget: &Budget,
    ) -> Result<PolicyNode> {
        self.ask_about(self.table.after(&turn.history, position), &turn.range, budget)
    }

    fn ask_about(&self, history: History, range: &[f64], budget: &Budget) -> Result<PolicyNode> {
        let [challengers, terminal_values, values] = Default::default();
        let replies = Vec::new();
        let mut answer = PolicyNode {
            history,
            challengers,
            replies,
            pruned: 0.0,
            terminal_values,
            values,
            floor: RARE,
        };
        self.vectors.fetch_add(3, Relaxed);
        self.expand(&mut answer, range, budget)?;
        Ok(answer)
    }

    /// Asks the policy about this history, and keeps more of its raises than before.
    pub fn expand(&self, answer: &mut PolicyNode, range: &[f64], budget: &Budget) -> Result<()> {
        let split = self.table.ask(self.policy, &answer.history, range, budget)?;
        self.questions.fetch_add(1, Relaxed);
        let is_small = split.raises.len() * range.len() <= SMALL_ANSWER;
        let least = if is_small { 0.0 } else { answer.floor * range.iter().sum::<f64>() };
        (answer.terminal_values, answer.pruned, answer.floor) =
            (self.zeros(), 0.0, answer.floor / RARER);
        self.table.add_showdown(
            &answer.history,
            self.seat,
            &split.challengers,
            &mut answer.terminal_values,
        );
        answer.challengers = split.challengers;
        for (position, range) in split.raises {
            let known =
                answer.replies.binary_search_by_key(&Some(position), |turn| turn.history.last);
            let Err(place) = known else { continue };
            let reply = ResponderNode::new(self.table.after(&answer.history, position), range);
            if reply.weight >= least {
                answer.replies.insert(place, reply);
                self.vectors.fetch_add(1, Relaxed);
            } else {
                answer.pruned += reply.weight;
                self.table.add_showdown(
                    &reply.history,
                    self.seat,
                    &reply.range,
                    &mut answer.terminal_values,
                );
            }
        }
        self.update(answer);
        Ok(())
    }

    /// Sets a node's values from those of the nodes below it.
    pub fn update(&self, answer: &mut PolicyNode) {
        answer.values.clone_from(&answer.terminal_values);
        for reply in &answer.replies {
            answer.values.iter_mut().zip(self.values(reply)).for_each(|(sum, won)| *sum += won);
        }
    }

    /// A node's values if the responder challenges every raise there.
    pub fn values_if_challenging(&self, answer: &PolicyNode) -> Vec<f64> {
        let mut values = answer.terminal_values.clone();
        for reply in &answer.replies {
            self.table.add_showdown(&reply.history, self.seat, &reply.range, &mut values);
        }
        values
    }

    pub fn challenge(&self, turn: &ResponderNode) -> Vec<f64> {
        let mut values = self.zeros();
        self.table.add_showdown(&turn.history, self.seat, &turn.range, &mut values);
        values
    }

    /// The values of each hand's best known action.
    pub fn values(&self, turn: &ResponderNode) -> Vec<f64> {
        let mut values = self.challenge(turn);
        for answer in &turn.bids {
            values.iter_mut().zip(&answer.values).for_each(|(best, &won)| *best = won.max(*best));
        }
        values
    }

    /// Each hand's best known action: a place among the known bids, or `None` to challenge.
    pub fn choices(&self, turn: &ResponderNode) -> Vec<Option<usize>> {
        let choice = |(hand, doubt): (usize, f64)| {
            let mut best = (None, if turn.history.last.is_some() { doubt } else { f64::MIN });
            for (at, answer) in turn.bids.iter().enumerate() {
                if answer.values[hand] > best.1 {
                    best = (Some(at), answer.values[hand]);
                }
            }
            best.0
        };
        self.challenge(turn).into_iter().enumerate().map(choice).collect()
    }

    /// The response's win probability.
    pub fn value(&self, root: &Root) -> f64 {
        let values = match root {
            Root::Opening(turn) => &self.values(turn),
            Root::Second(answer) => &answer.values,
        };
        dot(values, self.table.deal(self.seat)).clamp(0.0, 1.0)
    }
}
