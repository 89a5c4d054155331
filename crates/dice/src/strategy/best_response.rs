//! The verifier: an exact best response to a stored plan.
//!
//! It is the usual recursion over the public tree, with a vector of counterfactual values for the
//! responder's hands. The game has too many histories to visit, but a plan challenges every bid that it does
//! not list, so only the plan's own nodes need a visit. It works in double precision, with perfect recall and
//! every legal bid.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use base::{Budget, Progress, Stop};
use rayon::prelude::*;

use super::plan::{NodeId, Plan, ROOT, Range, weight};
use crate::policy::dot;
use crate::rules::Compiled;

/// Subtrees with more nodes than this are shared among threads, and report progress.
const FORK_NODES: usize = 256;

/// The probability that a best response wins against the plan of `seat`.
pub(crate) fn best_response_value(
    compiled: &Compiled,
    seat: usize,
    plan: &Plan,
    budget: &Budget,
) -> Result<f64, Stop> {
    Ok(dot(&root_values(compiled, seat, plan, budget)?, &compiled.seats[1 - seat].probabilities))
}

/// The same for each hand that the responder may be dealt.
pub(super) fn root_values(
    compiled: &Compiled,
    seat: usize,
    plan: &Plan,
    budget: &Budget,
) -> Result<Vec<f64>, Stop> {
    let (response, deal) =
        (BestResponse::new(compiled, 1 - seat, plan, *budget), compiled.deal(seat));
    let values = match seat {
        0 => response.opening(&deal),
        _ => response.turn(Some(ROOT), None, &deal),
    };
    response.stop.into_inner().map_or(Ok(values), Err)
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

/// One seat's best response to a plan. The counterfactual value of each of its hands is the part of the
/// plan's range that the hand beats.
pub(super) struct BestResponse<'a> {
    compiled: &'a Compiled,
    seat: usize,
    plan: &'a Plan,
    budget: Budget<'a>,
    visited: AtomicUsize,
    stop: OnceLock<Stop>,
}

impl<'a> BestResponse<'a> {
    pub fn new(compiled: &'a Compiled, seat: usize, plan: &'a Plan, budget: Budget<'a>) -> Self {
        Self { compiled, seat, plan, budget, visited: 0.into(), stop: OnceLock::new() }
    }

    fn hands(&self) -> usize {
        self.compiled.seats[self.seat].hands.len()
    }

    /// Raises each hand's value to that of a showdown on `position`, if that is more.
    fn offer_showdown(&self, position: usize, range: &Range, bidder: bool, values: &mut [f64]) {
        let claim = &self.compiled.positions[position];
        let [mine, theirs] =
            [self.seat, 1 - self.seat].map(|seat| &self.compiled.seats[seat].matches[claim.tally]);
        // A count past the claim's is as good as the claim's.
        let capped = |held: u8| usize::from(held).min(claim.count);
        let mut spread = vec![0.0; claim.count + 1];
        for &(hand, weight) in range {
            spread[capped(theirs[hand])] += weight;
        }
        let won = |held: usize| -> f64 {
            let (short, enough) = spread.split_at(claim.count - held);
            if bidder { enough.iter().sum() } else { short.iter().sum() }
        };
        let by_held: Vec<f64> = (0..=claim.count).map(won).collect();
        for (value, &held) in values.iter_mut().zip(mine) {
            let won = by_held[capped(held)];
            *value = if won > *value { won } else { *value };
        }
    }

    /// Does the same for each of `bids`, all of which `range` challenges. Among the bids that count the same
    /// dice, only the lowest needs trying, since it is true whenever another is.
    fn offer_bids(&self, bids: impl Iterator<Item = usize>, range: &Range, values: &mut [f64]) {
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
    fn replies(&self, node: NodeId, range: &Range, mut values: Vec<f64>) -> Vec<f64> {
        let raised = |raise| {
            self.turn(Some(raise), Some(self.plan.bid(raise)), &self.plan.narrow(range, raise))
        };
        for reply in self.map_children(node, raised) {
            values.iter_mut().zip(reply).for_each(|(value, reply)| *value += reply);
        }
        values
    }

    /// The values against the opener's plan. A hand that does not open loses, and an illegal opening forfeits.
    pub fn opening(&self, range: &Range) -> Vec<f64> {
        let is_legal = |node| self.compiled.openings.binary_search(&self.plan.bid(node)).is_ok();
        match self.plan.children(ROOT).all(is_legal) {
            true => self.replies(
                ROOT,
                range,
                vec![weight(&self.plan.challengers(range, ROOT)); self.hands()],
            ),
            false => vec![weight(range); self.hands()],
        }
    }

    /// The values of the best of `bids`, all of which the plan answers at `node`.
    pub fn bid(
        &self,
        node: Option<NodeId>,
        bids: impl Iterator<Item = usize>,
        range: &Range,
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
    pub fn wins(&self, node: Option<NodeId>, last: Option<usize>, range: &Range) -> Vec<Vec<f64>> {
        let (plan, none) = (self.plan, vec![0.0; self.hands()]);
        let met = |node| (plan.challengers(range, node), self.replies(node, range, none.clone()));
        let answers =
            node.into_iter().flat_map(|n| plan.children(n).zip(self.map_children(n, met)));
        let answers: Vec<_> = answers.collect();
        let column = |action: Option<usize>| {
            let mut values = none.clone();
            let makes = |node: NodeId| plan.bids(node).any(|bid| Some(bid) == action);
            let answer = answers.iter().find(|(node, _)| makes(*node)).map(|(_, answer)| answer);
            let met_by = answer.map_or(range, |(challengers, _)| challengers);
            let claim = action.or(last).expect("there is no challenge before the opening");
            self.offer_showdown(claim, met_by, action.is_some(), &mut values);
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

    /// The values of the responder's best action, where the plan has bid `last` and come to `node`.
    pub fn turn(&self, node: Option<NodeId>, last: Option<usize>, range: &Range) -> Vec<f64> {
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
