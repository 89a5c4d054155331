//! From the two searches' trees to one stored strategy.

use super::super::strategy::{CERTAIN, ROOT, Strategy};
use super::board::{Board, START};
use super::tree::{Entry, Node, Tree};

/// Probabilities below this share of the exploitability are dropped, and the others scaled up.
const DUST: f64 = 1e-3;

/// So are those below this, which is the rounding of the averages.
const ROUNDING: f64 = 5e-7;

/// A hand and its average reach.
type Range = [(u16, f64)];

/// One raise of one hand: the hand, the raise's position, and the hand's average reach after it.
type Raise = (u16, u16, f64);

struct Exporter<'a> {
    strategy: &'a mut Strategy,
    dust: f64,
    /// The opening of a hand that has none, because it is never dealt or nothing has been played.
    fallback: u16,
}

/// Fills an empty strategy: each seat's bids come from the tree in which it defends.
pub(crate) fn export(board: &Board, trees: [&Tree; 2], gap: f64, strategy: &mut Strategy) {
    let ranges = board.cups.each_ref().map(|cup| -> Vec<(u16, f64)> {
        (0..cup.hands).map(|hand| (hand as u16, cup.chance[hand].into())).collect()
    });
    let dust = (DUST * gap).max(ROUNDING);
    let mut exporter = Exporter { strategy, dust, fallback: board.ladders(START)[0][0] };
    exporter.children(trees.map(|tree| &tree.root.children[..]), 0, true, [&ranges[0], &ranges[1]]);
    strategy.close_node(ROOT);
}

impl Exporter<'_> {
    /// Adds the bids of `seat` after one history. `options` are that history's children in each tree.
    fn children(&mut self, options: [&[Node]; 2], seat: usize, opening: bool, ranges: [&Range; 2]) {
        let mut shares = self.shares(options[seat], ranges[seat], opening);
        shares.sort_unstable_by_key(|&((hand, position, _), _)| (position, hand));
        // The other seat's strategy must answer the bids that this one never makes, too.
        let answered = if ranges[1 - seat].is_empty() { &[] } else { options[1 - seat] };
        let own = shares.iter().map(|&((_, position, _), _)| position);
        let mut positions: Vec<u16> = own.chain(answered.iter().map(|n| n.position)).collect();
        positions.sort_unstable();
        positions.dedup();

        let mut shares = shares.into_iter().peekable();
        for position in positions {
            let node = self.strategy.open_node(position.into());
            let mut range = Vec::new();
            while let Some(((hand, _, reach), share)) = shares.next_if(|(r, _)| r.1 == position) {
                self.strategy.add_share(hand, share);
                range.push((hand, reach));
            }
            let next = options.map(|nodes| {
                let found = nodes.binary_search_by_key(&position, |node| node.position);
                found.map_or(&[][..], |at| &nodes[at].children)
            });
            let mut ranges = ranges;
            ranges[seat] = &range;
            self.children(next, 1 - seat, false, ranges);
            self.strategy.close_node(node);
        }
    }

    /// The raises of the hands in `range`, each with its share.
    fn shares(&self, options: &[Node], range: &Range, opening: bool) -> Vec<(Raise, u32)> {
        let raise = |node: &Node, entry: &Entry| (entry.hand, node.position, entry.average.into());
        let mut all: Vec<Raise> =
            options.iter().flat_map(|node| node.entries.iter().map(|e| raise(node, e))).collect();
        all.sort_unstable_by_key(|&(hand, position, _)| (hand, position));
        let mut shares = Vec::new();
        for &(hand, reach) in range {
            let raises = &all[all.partition_point(|raise| raise.0 < hand)..];
            let raises = &raises[..raises.partition_point(|raise| raise.0 == hand)];
            let counts = |weight: f64| weight > self.dust * reach;
            let challenge = reach - raises.iter().map(|raise| raise.2).sum::<f64>();
            let challenge = if !opening && counts(challenge) { challenge } else { 0.0 };
            let kept = || raises.iter().filter(|raise| counts(raise.2));
            let raised: f64 = kept().map(|raise| raise.2).sum();
            // Rounding the running sum makes the shares add up exactly.
            let (mut sum, mut given) = (0.0, 0);
            for &raise in kept() {
                sum += raise.2;
                let through = (sum / (raised + challenge) * f64::from(CERTAIN)).round() as u32;
                shares.push((raise, through - std::mem::replace(&mut given, through)));
            }
            if opening && given == 0 {
                shares.push(((hand, self.fallback, 0.0), CERTAIN));
            }
        }
        shares
    }
}
