//! One seat's strategy, as a tree of the histories in which some hand of it bids.

/// The share that stands for a probability of 1. Whole numbers make each mix sum to exactly 1.
pub(crate) const CERTAIN: u32 = 1 << 30;

/// A node's place in depth-first order.
pub(crate) type NodeId = usize;

/// The history at which a plan starts.
pub(crate) const ROOT: NodeId = 0;

/// A seat's hands at one history, in rising order. Each has its reach: the probability that it is dealt and
/// makes that seat's bids so far.
pub(crate) type Range = [(usize, f64)];

/// The total reach of a range.
pub(crate) fn weight(range: &Range) -> f64 {
    range.iter().fold(0.0, |sum, (_, weight)| sum + weight)
}

/// A share as a probability.
pub(crate) fn probability(share: u32) -> f64 {
    f64::from(share) / f64::from(CERTAIN)
}

#[derive(Clone, Copy)]
struct Node {
    /// Nodes in its subtree, itself included.
    span: u32,
    /// Where its bids start.
    first_bid: u32,
    /// Where its hands and shares start.
    first_hand: u32,
}

/// An answer for every hand after every legal history.
///
/// The node of one of its own bids lists the hands that make it. The node of an opponent's bid lists
/// none, and may *merge* several bids, which are then all answered alike. A hand challenges with
/// whatever probability the tree does not give to a raise.
#[derive(Clone)]
pub(crate) struct Plan {
    nodes: Vec<Node>,
    /// For each node, in rising order, the positions that it stands for.
    bids: Vec<u16>,
    /// For each node, in rising order, the hands that make its bid.
    hands: Vec<u16>,
    /// The probability that each does so, out of [`CERTAIN`].
    shares: Vec<u32>,
}

impl Plan {
    /// A tree with only its root. Nodes are added depth first: opened, given shares, then closed.
    pub fn new() -> Self {
        let nodes = vec![Node { span: 1, first_bid: 0, first_hand: 0 }];
        Self { nodes, bids: Vec::new(), hands: Vec::new(), shares: Vec::new() }
    }

    pub fn open(&mut self, bids: impl IntoIterator<Item = usize>) -> NodeId {
        let (first_bid, first_hand) = (self.bids.len() as u32, self.hands.len() as u32);
        self.bids.extend(bids.into_iter().map(|bid| bid as u16));
        self.nodes.push(Node { span: 1, first_bid, first_hand });
        self.nodes.len() - 1
    }

    pub fn add_share(&mut self, hand: usize, share: u32) {
        self.hands.push(hand as u16);
        self.shares.push(share);
    }

    /// Ends a node's subtree, and drops the node if no hand bids in it.
    pub fn close(&mut self, node: NodeId) {
        let span = self.nodes.len() - node;
        self.nodes[node].span = span as u32;
        if span == 1 && node != ROOT && self.entries(node).is_empty() {
            self.bids.truncate(self.nodes[node].first_bid as usize);
            self.nodes.pop();
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.nodes[..]) + 2 * self.bids.len() + 6 * self.hands.len()
    }

    pub fn span(&self, node: NodeId) -> usize {
        self.nodes[node].span as usize
    }

    pub fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        let inside = move |child: NodeId| (child < node + self.span(node)).then_some(child);
        std::iter::successors(inside(node + 1), move |&child| inside(child + self.span(child)))
    }

    /// The positions that a node stands for.
    pub fn bids(&self, node: NodeId) -> impl DoubleEndedIterator<Item = usize> + ExactSizeIterator {
        let end = self.nodes.get(node + 1).map_or(self.bids.len(), |next| next.first_bid as usize);
        self.bids[self.nodes[node].first_bid as usize..end].iter().map(|&bid| bid.into())
    }

    /// The highest of them, at any node but the root.
    pub fn bid(&self, node: NodeId) -> usize {
        self.bids(node).next_back().expect("only the root has no bid")
    }

    pub fn child(&self, node: NodeId, position: usize) -> Option<NodeId> {
        self.children(node).find(|&child| self.bids(child).any(|bid| bid == position))
    }

    fn entries(&self, node: NodeId) -> std::ops::Range<usize> {
        let next = self.nodes.get(node + 1);
        let end = next.map_or(self.hands.len(), |next| next.first_hand as usize);
        self.nodes[node].first_hand as usize..end
    }

    /// The hands that make this node's bid, each with its share.
    pub fn shares(&self, node: NodeId) -> impl ExactSizeIterator<Item = (usize, u32)> {
        self.entries(node).map(|entry| (self.hands[entry].into(), self.shares[entry]))
    }

    /// The probability that `hand` makes this node's bid.
    pub fn probability(&self, node: NodeId, hand: usize) -> f64 {
        let entries = self.entries(node);
        let found = self.hands[entries.clone()].binary_search(&(hand as u16));
        found.map_or(0.0, |at| probability(self.shares[entries.start + at]))
    }

    /// The part of a range that makes this node's bid.
    pub fn narrow(&self, range: &Range, node: NodeId) -> Vec<(usize, f64)> {
        let narrowed = self.shares(node).filter_map(|(hand, share)| {
            let at = range.binary_search_by_key(&hand, |&(hand, _)| hand).ok()?;
            Some((hand, range[at].1 * probability(share)))
        });
        narrowed.collect()
    }

    /// The part of a range that challenges at this node.
    pub fn challengers(&self, range: &Range, node: NodeId) -> Vec<(usize, f64)> {
        let mut left = vec![CERTAIN; range.len()];
        for (hand, share) in self.children(node).flat_map(|raise| self.shares(raise)) {
            if let Ok(at) = range.binary_search_by_key(&hand, |&(hand, _)| hand) {
                left[at] = left[at].saturating_sub(share);
            }
        }
        range.iter().zip(left).map(|(&(hand, w), left)| (hand, w * probability(left))).collect()
    }
}
