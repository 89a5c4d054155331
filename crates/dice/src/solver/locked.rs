//! Keeps the restricted game to the locks.
//!
//! Each locked history has a node of its own. There, a barred action has a large negative payoff, and a fixed
//! mix has regrets too large for an epoch to move.

use std::sync::Arc;

use super::flat_game::FlatGame;
use super::payoffs::FixedPayoffs;
use super::tree::{Entry, Node, START, Tree};
use crate::strategy::{HandLock, Lock, probability};

/// The payoff for an action that is barred. No action is worth more than 1.
const BARRED_PAYOFF: f32 = -2.0;

/// The regrets of a fixed mix sum to this.
const FIXED_REGRET: f32 = 1e11;

impl FlatGame {
    /// Undoes whatever growing the tree has done against the locks.
    pub fn apply_locks(&self, tree: &mut Tree, defender: usize) {
        if let Some(lock) = &self.lock {
            self.pin(&mut tree.root, lock, defender == 0, &tree.deal);
            tree.root.recount(tree.deal.len());
        }
    }

    fn pin(&self, node: &mut Node, lock: &Arc<Lock>, defending: bool, present: &[Entry]) {
        node.lock = Some(Arc::clone(lock));
        lock.next.keys().for_each(|&bid| self.set_apart(node, bid as u16, defending));
        if !lock.rules.is_empty() {
            present.iter().for_each(|actor| {
                self.provide(node, actor.hand, &lock.rules[usize::from(actor.hand)], defending)
            });
            let members: Vec<_> =
                node.children.iter().map(|child| self.members(node, child.position)).collect();
            present.iter().for_each(|actor| {
                reweigh(node, &members, actor.hand, &lock.rules[usize::from(actor.hand)])
            });
            let payoffs = |allows: &dyn Fn(&HandLock) -> bool| {
                lock.rules
                    .iter()
                    .map(|rule| if allows(rule) { 0.0 } else { BARRED_PAYOFF })
                    .collect()
            };
            let bid = |(child, bids): (&Node, &Vec<u16>)| {
                (child.position, payoffs(&|rule| admits(rule, bids)))
            };
            let (bids, challenge) = (
                node.children.iter().zip(&members).map(bid).collect(),
                payoffs(&|rule| rule.allows(None)),
            );
            node.fixed = Some(Arc::new(FixedPayoffs { weight: 0.0, bids, challenge }));
        }
        for child in &mut node.children {
            if let Some(next) = lock.next.get(&child.position.into()) {
                self.pin(child, next, !defending, &node.entries);
            }
        }
    }

    /// Gives a hand the raises of its fixed mix, or else one raise if it must have one.
    fn provide(&self, node: &mut Node, hand: u16, rule: &HandLock, defending: bool) {
        let entry = Entry { hand, ..Entry::default() };
        for bid in rule.fixed.iter().filter_map(|part| part.0) {
            node.admit(bid as u16, entry);
        }
        let has = |&bid: &u16| {
            let child = node.find(self.merges.node_of(node, bid));
            child.is_ok_and(|child| node.children[child].entry(hand).is_some())
        };
        let allowed = || {
            self.legal(node.position).iter().copied().filter(|&bid| rule.allows(Some(bid.into())))
        };
        if must_bid(node, rule)
            && !allowed().any(|bid| has(&bid))
            && let Some(bid) = allowed().next()
        {
            let position = self.merges.node_of(node, bid);
            self.set_apart(node, position, defending);
            node.admit(position, entry);
        }
    }
}

fn must_bid(node: &Node, rule: &HandLock) -> bool {
    node.position == START || !rule.allows(None)
}

/// Whether a hand may make any of the bids that one node stands for.
fn admits(rule: &HandLock, bids: &[u16]) -> bool {
    bids.iter().any(|&bid| rule.allows(Some(bid.into())))
}

/// Sets a hand's policy and regrets to what its rule allows.
fn reweigh(node: &mut Node, members: &[Vec<u16>], hand: u16, rule: &HandLock) {
    let (must_bid, mut allowed) = (must_bid(node, rule), Vec::new());
    let fixed = |action| probability(rule.share(action)) as f32;
    for (child, bids) in node.children.iter_mut().zip(members) {
        let Some(at) = child.entry(hand) else { continue };
        let (entry, share) = (&mut child.entries[at], fixed(Some(child.position.into())));
        if !rule.fixed.is_empty() {
            (entry.policy, entry.regret) = (share, FIXED_REGRET * share);
            entry.challenge_regret = FIXED_REGRET * fixed(None);
            continue;
        }
        entry.challenge_regret *= f32::from(rule.allows(None));
        match admits(rule, bids) {
            true => allowed.push(entry),
            false => (entry.policy, entry.regret) = (0.0, 0.0),
        }
    }
    let (total, even) =
        (allowed.iter().map(|entry| entry.policy).sum::<f32>(), 1.0 / allowed.len() as f32);
    if must_bid || total > 1.0 {
        allowed
            .into_iter()
            .for_each(|entry| entry.policy = if total > 0.0 { entry.policy / total } else { even });
    }
}
