//! The certificate: each seat's best response to the other's stored strategy.
//!
//! It works in double precision, with full recall and every legal bid, and shares nothing with the
//! solver but the compiled rules.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use base::{Budget, Progress, Stop};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::plan::{Hands, NodeId, Plan, ROOT, weight};
use super::strategy::Strategy;
use crate::rules::Compiled;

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

    /// The bounds of two plans, from what a best response wins against each.
    pub(super) fn of([opener, second]: [f64; 2]) -> Self {
        Self::new(1.0 - opener - ROUNDING, second + ROUNDING)
    }

    /// Whether these bounds prove `claim`. Another release may round the other way.
    pub(crate) fn bears_out(self, claim: Self) -> bool {
        claim.lower <= self.lower + 2.0 * ROUNDING && claim.upper >= self.upper - 2.0 * ROUNDING
    }
}

/// Recomputes both bounds from the stored strategies alone.
pub(crate) fn verify(strategy: &Strategy, budget: &Budget) -> Result<Certificate, Stop> {
    let [opener, second] =
        [0, 1].map(|seat| exposure(strategy.compiled(), seat, &strategy.plans[seat], budget));
    Ok(Certificate::of([opener?, second?]))
}

/// What a best response wins against the plan of `seat`.
pub(super) fn exposure(
    compiled: &Compiled,
    seat: usize,
    plan: &Plan,
    budget: &Budget,
) -> Result<f64, Stop> {
    let (response, deal) = (Response::new(compiled, 1 - seat, plan, *budget), compiled.deal(seat));
    let values = match seat {
        0 => response.replies(ROOT, &deal, vec![0.0; response.hands()]),
        _ => response.turn(Some(ROOT), None, &deal),
    };
    let chances = &compiled.seats[1 - seat].probabilities;
    let value = values.iter().zip(chances).map(|(value, p)| value * p).sum();
    response.stop.into_inner().map_or(Ok(value), Err)
}

/// The bids that a plan answers at `node`, where the last bid was `last`, in rising order.
///
/// It is `None` if the answers break the rules: each must be the only one to its bids, which must
/// be legal, and each of its raises must be legal on every bid that it merges.
pub(crate) fn answered(
    compiled: &Compiled,
    plan: &Plan,
    node: NodeId,
    last: Option<usize>,
) -> Option<Vec<usize>> {
    let follows = |last, bid| compiled.legal(last).binary_search(&bid).is_ok();
    let mut bids = Vec::new();
    for answer in plan.children(node) {
        for bid in plan.bids(answer) {
            let mut raises = plan.children(answer).map(|raise| plan.bid(raise));
            let is_legal = follows(last, bid) && raises.all(|raise| follows(Some(bid), raise));
            bids.push(is_legal.then_some(bid)?);
        }
    }
    bids.sort_unstable();
    bids.is_sorted_by(|a, b| a < b).then_some(bids)
}

/// One seat's best play against a plan. Its values are, for each of its hands, the part of the
/// plan's range that it beats.
pub(super) struct Response<'a> {
    compiled: &'a Compiled,
    seat: usize,
    plan: &'a Plan,
    budget: Budget<'a>,
    visited: AtomicUsize,
    stop: OnceLock<Stop>,
}

impl<'a> Response<'a> {
    pub fn new(compiled: &'a Compiled, seat: usize, plan: &'a Plan, budget: Budget<'a>) -> Self {
        Self { compiled, seat, plan, budget, visited: 0.into(), stop: OnceLock::new() }
    }

    fn hands(&self) -> usize {
        self.compiled.seats[self.seat].hands.len()
    }

    /// Raises each hand's value to that of a showdown on `position`, if that is more.
    fn offer_showdown(&self, position: usize, range: &Hands, bidder: bool, values: &mut [f64]) {
        let claim = &self.compiled.positions[position];
        let [mine, theirs] =
            [self.seat, 1 - self.seat].map(|seat| &self.compiled.seats[seat].matches[claim.tally]);
        // A count past the claim's is as good as the claim's.
        let capped = |held: u8| usize::from(held).min(claim.count);
        let mut spread = vec![0.0; claim.count + 1];
        for &(hand, weight) in range {
            spread[capped(theirs[hand])] += weight;
        }
        let worth = |held: usize| -> f64 {
            let (short, enough) = spread.split_at(claim.count - held);
            if bidder { enough.iter().sum() } else { short.iter().sum() }
        };
        let worths: Vec<f64> = (0..=claim.count).map(worth).collect();
        for (value, &held) in values.iter_mut().zip(mine) {
            let worth = worths[capped(held)];
            *value = if worth > *value { worth } else { *value };
        }
    }

    /// Offers each of `bids`, where `range` challenges it. Among the bids on one tally, the lowest
    /// count is true whenever any is.
    fn offer_bids(&self, bids: impl Iterator<Item = usize>, range: &Hands, values: &mut [f64]) {
        let claims = &self.compiled.positions;
        let mut lowest: Vec<Option<usize>> = vec![None; self.compiled.seats[0].matches.len()];
        for bid in bids {
            let low = &mut lowest[claims[bid].tally];
            if low.is_none_or(|low| claims[bid].count < claims[low].count) {
                *low = Some(bid);
            }
        }
        for bid in lowest.into_iter().flatten() {
            self.offer_showdown(bid, range, true, values);
        }
    }

    fn map_children<T: Default + Send>(
        &self,
        parent: NodeId,
        value: impl Fn(NodeId) -> T + Sync,
    ) -> Vec<T> {
        let plan = self.plan;
        if plan.span(parent) <= FORK_NODES {
            return plan.children(parent).map(value).collect();
        }
        let watched = |node: NodeId| {
            let span = plan.span(node);
            let small = if span <= FORK_NODES { span } else { 1 };
            let visited = self.visited.fetch_add(small, Relaxed) as f64;
            let fraction = ((1 - self.seat) as f64 + visited / plan.span(ROOT) as f64) / 2.0;
            if let Err(stop) = self.budget.report(Progress::new("verifying", fraction)) {
                self.stop.get_or_init(|| stop);
            }
            if self.stop.get().is_some() { T::default() } else { value(node) }
        };
        plan.children(parent).collect::<Vec<_>>().into_par_iter().map(watched).collect()
    }

    /// Adds the values of the plan's raises at `node`.
    fn replies(&self, node: NodeId, range: &Hands, mut values: Vec<f64>) -> Vec<f64> {
        let raised = |raise| {
            self.turn(Some(raise), Some(self.plan.bid(raise)), &self.plan.narrow(range, raise))
        };
        for reply in self.map_children(node, raised) {
            values.iter_mut().zip(reply).for_each(|(value, reply)| *value += reply);
        }
        values
    }

    /// The values of the best of `bids`, all of which the plan answers at `node`.
    pub fn bid(
        &self,
        node: Option<NodeId>,
        bids: impl Iterator<Item = usize>,
        range: &Hands,
    ) -> Vec<f64> {
        let mut values = vec![0.0; self.hands()];
        let Some(node) = node else {
            self.offer_bids(bids, range, &mut values);
            return values;
        };
        self.offer_bids(bids, &self.plan.challengers(range, node), &mut values);
        self.replies(node, range, values)
    }

    /// `[hand][action]`: the chance of winning by each legal bid and then by the challenge, where the
    /// plan has bid `last` and come to `node`.
    pub fn wins(&self, node: Option<NodeId>, last: Option<usize>, range: &Hands) -> Vec<Vec<f64>> {
        let (plan, none) = (self.plan, vec![0.0; self.hands()]);
        let met = |node| (plan.challengers(range, node), self.replies(node, range, none.clone()));
        let answers =
            node.into_iter().flat_map(|n| plan.children(n).zip(self.map_children(n, met)));
        let answers: Vec<_> = answers.collect();
        let column = |action: Option<usize>| {
            let mut values = none.clone();
            let makes = |node: NodeId| plan.bids(node).any(|bid| Some(bid) == action);
            let answer = answers.iter().find(|(node, _)| makes(*node)).map(|(_, answer)| answer);
            let doubters = answer.map_or(range, |(challengers, _)| challengers);
            let claim = action.or(last).expect("there is no challenge before the opening");
            self.offer_showdown(claim, doubters, action.is_some(), &mut values);
            let raised = answer.into_iter().flat_map(|(_, raised)| raised);
            values.iter_mut().zip(raised).for_each(|(value, raised)| *value += raised);
            values
        };
        let columns: Vec<_> = self.compiled.actions(last).map(column).collect();
        let all = weight(range);
        let row =
            |hand: usize| columns.iter().map(|column| (column[hand] / all).min(1.0)).collect();
        (0..self.hands()).map(row).collect()
    }

    /// The values of my best action, where the plan has bid `last` and come to `node`.
    pub fn turn(&self, node: Option<NodeId>, last: Option<usize>, range: &Hands) -> Vec<f64> {
        let mut values = vec![0.0; self.hands()];
        if range.is_empty() {
            return values;
        }
        let answered = node.map(|node| answered(self.compiled, self.plan, node, last));
        let Some(answered) = answered.unwrap_or(Some(Vec::new())) else {
            // A plan that breaks the rules forfeits.
            return vec![weight(range); self.hands()];
        };
        if let Some(last) = last {
            self.offer_showdown(last, range, false, &mut values);
        }
        let answer = |child| self.bid(Some(child), self.plan.bids(child), range);
        for bid in node.map_or_else(Vec::new, |node| self.map_children(node, answer)) {
            values.iter_mut().zip(bid).for_each(|(value, bid)| *value = value.max(bid));
        }
        let mut answered = answered.iter().peekable();
        let legal = self.compiled.legal(last).iter();
        let challenged = legal.filter(|bid| answered.next_if_eq(bid).is_none());
        self.offer_bids(challenged.copied(), range, &mut values);
        values
    }
}
