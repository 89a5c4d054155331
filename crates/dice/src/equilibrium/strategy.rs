//! Both seats' strategies, as one tree of the histories in which some hand bids.

use std::fmt;
use std::ops::Range;
use std::sync::OnceLock;

use base::{Cancelled, Monitor, Silent};

use super::error::EquilibriumError;
use super::verify::{Certificate, verify};
use crate::rules::{Compiled, Game};

/// The share that stands for a probability of 1. Whole numbers make each mix sum to exactly 1.
pub(crate) const CERTAIN: u32 = 1 << 30;

/// A node's place in depth-first order.
pub(crate) type NodeId = usize;

/// The empty history.
pub(crate) const ROOT: NodeId = 0;

#[derive(Clone, Copy)]
struct Node {
    position: u16,
    /// Nodes in its subtree, itself included.
    span: u32,
    /// Where its hands and shares start.
    first: u32,
}

/// A strategy for each of the two seats, with an answer for every hand after every legal history.
///
/// A hand challenges with whatever probability the tree does not give to a raise.
#[derive(Clone)]
pub struct Strategy {
    game: Game,
    compiled: Compiled,
    /// The bounds in its file's header. Anyone can write those, so they are never shown as proved.
    pub(crate) claim: Certificate,
    proof: OnceLock<Certificate>,
    nodes: Vec<Node>,
    /// For each node, in rising order, the hands that make its bid.
    hands: Vec<u16>,
    /// The probability that each does so, out of [`CERTAIN`].
    shares: Vec<u32>,
}

impl fmt::Debug for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Strategy");
        fields.field("game", &self.game).field("certificate", &self.proof.get());
        fields.finish_non_exhaustive()
    }
}

impl Strategy {
    /// The game that it plays.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The bounds that it proves. For one that was read from a file, the first call computes them,
    /// as [`Strategy::verify`] does.
    pub fn certificate(&self) -> Certificate {
        self.proved(&Silent).expect("nothing cancels it")
    }

    pub(crate) fn proved(&self, monitor: &dyn Monitor) -> Result<Certificate, Cancelled> {
        // No lock is held meanwhile: a thread that waits in the verifier may take up another caller.
        let found = self.proof.get().map_or_else(|| verify(self, monitor), |&known| Ok(known))?;
        Ok(*self.proof.get_or_init(|| found))
    }

    /// Refuses a game other than its own, naming the difference.
    pub(crate) fn suits(&self, game: &Game) -> Result<(), EquilibriumError> {
        if game.players() != 2 {
            return Err(EquilibriumError::NotTwoPlayers { players: game.players() });
        }
        same_game("the strategy", &self.game, game)
    }

    /// A tree with only its root. Nodes are added depth first: opened, given shares, then closed.
    pub(crate) fn new(game: Game, compiled: Compiled) -> Self {
        let nodes = vec![Node { position: 0, span: 1, first: 0 }];
        let (claim, proof) = (Certificate::new(0.0, 1.0), OnceLock::new());
        Self { game, compiled, claim, proof, nodes, hands: Vec::new(), shares: Vec::new() }
    }

    pub(crate) fn open_node(&mut self, position: usize) -> NodeId {
        self.nodes.push(Node {
            position: position as u16,
            span: 1,
            first: self.hands.len() as u32,
        });
        self.nodes.len() - 1
    }

    pub(crate) fn add_share(&mut self, hand: u16, share: u32) {
        self.hands.push(hand);
        self.shares.push(share);
    }

    /// Ends a node's subtree, and drops it if it says nothing.
    pub(crate) fn close_node(&mut self, node: NodeId) {
        let span = self.nodes.len() - node;
        self.nodes[node].span = span as u32;
        if span == 1 && node != ROOT && self.entries(node).is_empty() {
            self.nodes.pop();
        }
    }

    pub(crate) fn compiled(&self) -> &Compiled {
        &self.compiled
    }

    pub(crate) fn legal(&self, from: Option<usize>) -> &[usize] {
        self.compiled.legal(from)
    }

    pub(crate) fn position(&self, node: NodeId) -> Option<usize> {
        (node != ROOT).then(|| self.nodes[node].position.into())
    }

    pub(crate) fn span(&self, node: NodeId) -> usize {
        self.nodes[node].span as usize
    }

    pub(crate) fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        let inside = move |child: NodeId| (child < node + self.span(node)).then_some(child);
        std::iter::successors(inside(node + 1), move |&child| inside(child + self.span(child)))
    }

    pub(crate) fn child(&self, node: NodeId, position: usize) -> Option<NodeId> {
        self.children(node).find(|&child| self.position(child) == Some(position))
    }

    fn entries(&self, node: NodeId) -> Range<usize> {
        let end = self.nodes.get(node + 1).map_or(self.hands.len(), |next| next.first as usize);
        self.nodes[node].first as usize..end
    }

    /// The hands that make this node's bid, each with its share.
    pub(crate) fn shares(&self, node: NodeId) -> impl ExactSizeIterator<Item = (usize, u32)> {
        self.entries(node).map(|entry| (self.hands[entry].into(), self.shares[entry]))
    }

    /// The probability that `hand` makes this node's bid.
    pub(crate) fn probability(&self, node: NodeId, hand: usize) -> f64 {
        let entries = self.entries(node);
        let found = self.hands[entries.clone()].binary_search(&(hand as u16));
        found.map_or(0.0, |at| f64::from(self.shares[entries.start + at]) / f64::from(CERTAIN))
    }

    /// The hands that `seat` can be dealt, with their chances.
    pub(crate) fn deal(&self, seat: usize) -> Vec<(usize, f64)> {
        let chances = self.compiled.seats[seat].probabilities.iter().copied();
        chances.enumerate().filter(|&(_, chance)| chance > 0.0).collect()
    }

    /// The part of a range that makes this node's bid.
    pub(crate) fn narrow(&self, range: &[(usize, f64)], node: NodeId) -> Vec<(usize, f64)> {
        let narrowed = self.shares(node).filter_map(|(hand, share)| {
            let at = range.binary_search_by_key(&hand, |&(hand, _)| hand).ok()?;
            Some((hand, range[at].1 * (f64::from(share) / f64::from(CERTAIN))))
        });
        narrowed.collect()
    }
}

/// Refuses `stored`, which came from `name`, unless it is the game that is `wanted`.
pub(crate) fn same_game(name: &str, stored: &Game, wanted: &Game) -> Result<(), EquilibriumError> {
    let cups = |game: &Game| base::words::joined(game.cups(), ",");
    let rules =
        |game: &Game| game.rules().name().map_or("house".into(), |name| format!("`{name}`"));
    let difference = if stored.cups() != wanted.cups() {
        format!("it has dice {}, not {}", cups(stored), cups(wanted))
    } else if stored.sides() != wanted.sides() {
        format!("its dice have {} sides, not {}", stored.sides(), wanted.sides())
    } else if stored.rules() == wanted.rules() {
        return Ok(());
    } else if rules(stored) != rules(wanted) {
        format!("it has {} rules, not {} rules", rules(stored), rules(wanted))
    } else {
        "its rules have other switches".into()
    };
    Err(EquilibriumError::OtherGame { name: name.into(), difference })
}
