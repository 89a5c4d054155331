//! Turns the defender's average strategy into a plan that the verifier can check.

use super::flat_game::FlatGame;
use super::seat_search::SeatSearch;
use super::tree::{Entry, Node, START};
use crate::strategy::{CERTAIN, HandLock, Plan, ROOT, probability};

/// A hand and its average reach.
type Range = [(u16, f64)];

/// One raise of one hand: the hand, the raise's position, and the hand's average reach after it.
type Raise = (u16, u16, f64);

struct Exporter<'a> {
    flat: &'a FlatGame,
    plan: Plan,
    cutoff: f64,
}

impl SeatSearch {
    /// The average strategy. Probabilities below `cutoff` are dropped, and the others scaled up.
    pub fn plan(&self, flat: &FlatGame, cutoff: f64) -> Plan {
        let mut deal: Vec<_> = (0..flat.hands[self.seat].count as u16).map(|h| (h, 0.0)).collect();
        for entry in [&self.tree.deal, &self.tree.root.entries][self.seat] {
            deal[usize::from(entry.hand)].1 = entry.average.into();
        }
        let mut exporter = Exporter { flat, plan: Plan::new(), cutoff };
        match self.seat {
            0 => exporter.raises(&self.tree.root, &deal),
            _ => exporter.answers(&self.tree.root, &deal),
        }
        exporter.plan.close(ROOT);
        exporter.plan
    }
}

impl Exporter<'_> {
    /// Adds the attacker's bids at `node`.
    fn answers(&mut self, node: &Node, range: &Range) {
        let answered =
            node.children.iter().filter(|child| !child.children.is_empty() || child.lock.is_some());
        let mut answers: Vec<(Vec<u16>, &Node)> =
            answered.map(|child| (self.flat.members(node, child.position), child)).collect();
        answers.retain(|(bids, _)| !bids.is_empty());
        answers.sort_unstable_by_key(|(bids, _)| bids.last().copied());
        for (bids, child) in answers {
            let answer = self.plan.open(bids.into_iter().map(usize::from));
            self.raises(child, range);
            self.plan.close(answer);
        }
    }

    /// Adds the defender's bids at `node`.
    fn raises(&mut self, node: &Node, range: &Range) {
        let mut shares = self.shares(node, range);
        shares.sort_unstable_by_key(|&((hand, position, _), _)| (position, hand));
        for bidders in shares.chunk_by(|a, b| a.0.1 == b.0.1) {
            let position = bidders[0].0.1;
            let raise = self.plan.open([position.into()]);
            let mut range = Vec::with_capacity(bidders.len());
            for &((hand, _, reach), share) in bidders {
                self.plan.add_share(hand.into(), share);
                range.push((hand, reach));
            }
            if let Ok(child) = node.find(position) {
                self.answers(&node.children[child], &range);
            }
            self.plan.close(raise);
        }
    }

    /// The raises of the hands in `range`, each with its share.
    fn shares(&self, node: &Node, range: &Range) -> Vec<(Raise, u32)> {
        let raise = |node: &Node, entry: &Entry| (entry.hand, node.position, entry.average.into());
        let options = node.children.iter();
        let mut all: Vec<Raise> =
            options.flat_map(|node| node.entries.iter().map(|e| raise(node, e))).collect();
        all.sort_by_key(|&(hand, _, _)| hand);
        let (free, mut shares) = (HandLock::default(), Vec::new());
        for &(hand, reach) in range {
            let raises = &all[all.partition_point(|raise| raise.0 < hand)..];
            let raises = &raises[..raises.partition_point(|raise| raise.0 == hand)];
            let rule = node
                .lock
                .as_ref()
                .and_then(|lock| lock.rules.get(usize::from(hand)))
                .unwrap_or(&free);
            if !rule.fixed.is_empty() {
                let fixed =
                    rule.fixed.iter().filter_map(|&(bid, share)| Some((bid? as u16, share)));
                shares.extend(
                    fixed.map(|(bid, share)| ((hand, bid, reach * probability(share)), share)),
                );
                continue;
            }
            let must_bid = node.position == START || !rule.allows(None);
            let allows = |bid: u16| rule.allows(Some(bid.into()));
            let counts = |weight: f64| weight > self.cutoff * reach;
            let challenge = reach - raises.iter().map(|raise| raise.2).sum::<f64>();
            let challenge = if !must_bid && counts(challenge) { challenge } else { 0.0 };
            let kept = || raises.iter().filter(|raise| counts(raise.2) && allows(raise.1));
            let raised: f64 = kept().map(|raise| raise.2).sum();
            // Rounding the running sum makes the shares add up exactly.
            let (mut sum, mut given) = (0.0, 0);
            for &raise in kept() {
                sum += raise.2;
                let through = (sum / (raised + challenge) * f64::from(CERTAIN)).round() as u32;
                shares.push((raise, through - std::mem::replace(&mut given, through)));
            }
            // A hand has no bid if it is never dealt, or nothing has been played.
            if must_bid && given == 0 {
                let lowest = self.flat.legal(node.position).iter().find(|&&bid| allows(bid));
                shares.extend(lowest.map(|&bid| ((hand, bid, 0.0), CERTAIN)));
            }
        }
        shares
    }
}
