//! Copies what a seat has learnt as the attacker to the search in which it is the defender.
//!
//! A defender judges a new bid by one step of the heuristic, so it misses those whose value lies in what
//! follows. But the same seat attacks in the other search, where it has had such bids and played them out.

use super::flat_game::FlatGame;
use super::seat_search::{SeatSearch, defender_looks, threshold};
use super::tree::{Entry, Node};
use super::tuning;

/// Hands in rising order, and whether each has just been brought here.
type Hands = [(u16, bool)];

struct Transfer<'a> {
    flat: &'a FlatGame,
    defender: usize,
    threshold: f32,
    /// The reach from which a hand's line is copied.
    least_reach: f32,
}

/// Copies the lines with a high reach from one search to the other, in the epochs in which defenders look for raises.
pub(crate) fn transfer(flat: &FlatGame, from: &SeatSearch, into: &mut SeatSearch) {
    let epoch = into.counters.epochs;
    if !defender_looks(epoch) {
        return;
    }
    let (threshold, hands) =
        (threshold(epoch), flat.hands[0].count.max(flat.hands[1].count) as f32);
    let fewer = (tuning::TRANSFER_HANDS / hands).max(1.0);
    let least_reach = tuning::TRANSFER * fewer * fewer.sqrt() * threshold;
    let transfer = Transfer { flat, defender: into.seat, threshold, least_reach };
    let tree = &mut into.tree;
    let dealt = |deal: &[Entry]| deal.iter().map(|entry| (entry.hand, false)).collect::<Vec<_>>();
    let hands = [dealt(&tree.deal), dealt(&tree.root.entries)];
    transfer.copy(&from.tree.root, &mut tree.root, 0, [&hands[0], &hands[1]], [1.0; 2]);
    tree.root.recount(tree.deal.len());
    flat.apply_locks(tree, into.seat);
}

impl Transfer<'_> {
    /// Copies the bids of `seat` at one history. For each seat, `hands` are those that come here in
    /// the new tree, and `reaches` is the chance of coming here in the old.
    fn copy(
        &self,
        from: &Node,
        into: &mut Node,
        seat: usize,
        hands: [&Hands; 2],
        reaches: [f32; 2],
    ) {
        let (flat, theirs, least) = (self.flat, reaches[1 - seat], self.least_reach);
        let (defending, is_new) = (seat == self.defender, into.size == 0);
        // Each hand that already has a raise here has a regret for challenging.
        let mut challenge_regrets = vec![None; flat.hands[seat].count];
        for entry in into.children.iter().flat_map(|child| &child.entries) {
            challenge_regrets[usize::from(entry.hand)] = Some(entry.challenge_regret);
        }
        if is_new && !defending {
            flat.merges.seed(into);
        } else if !defending && into.position != flat.root && into.total_reach() < theirs {
            // The defender avoids a line that leads to a costly class, and the cost then looks small. So it is
            // weighed as if the defender came here as often as its seat does in the other search.
            flat.split_if_it_pays(into, theirs, self.threshold);
        }
        // A bid that the old defender avoids may be the new attacker's favourite. What deterred it there is
        // then the answer that the new defender needs, so the opponent's reach is the greater of the two.
        let theirs = if defending { theirs.max(into.total_reach()) } else { theirs };
        for child in &from.children {
            let total_reach: f32 = child.entries.iter().map(|entry| entry.long_average).sum();
            let bid = flat.merges.top(child.position);
            let attacked = into.find(bid).ok().filter(|_| !defending);
            if total_reach.max(attacked.map_or(0.0, |at| into.children[at].total_reach())) * theirs
                < least
                || flat.legal(into.position).binary_search(&bid).is_err()
            {
                continue;
            }

            let position = if defending { bid } else { flat.merges.node_of(into, bid) };
            let mut added = Vec::new();
            for entry in child.entries.iter().filter(|entry| entry.long_average * theirs > least) {
                let &Entry { hand, policy, regret, challenge_regret, .. } = entry;
                let Ok(at) = hands[seat].binary_search_by_key(&hand, |actor| actor.0) else {
                    continue;
                };
                // A hand that is new here keeps the strategy that it had. Any other only gains the action. That
                // includes one which has just come here by another bid of the same class.
                let copy = match challenge_regrets[usize::from(hand)] {
                    None if is_new || hands[seat][at].1 => {
                        Entry { hand, policy, regret, challenge_regret, ..Entry::default() }
                    }
                    known => {
                        Entry { hand, challenge_regret: known.unwrap_or(0.0), ..Entry::default() }
                    }
                };
                match into.admit(position, copy) {
                    Some(known) => known.idle = 0,
                    None => added.push(hand),
                }
            }
            let Ok(at) = into.find(position) else { continue };
            let next = &mut into.children[at];
            let bidder = |entry: &Entry| (entry.hand, added.binary_search(&entry.hand).is_ok());
            let bidders: Vec<_> = next.entries.iter().map(bidder).collect();
            let (mut hands, mut reaches) = (hands, reaches);
            (hands[seat], reaches[seat]) = (&bidders, total_reach);
            self.copy(child, next, 1 - seat, hands, reaches);
        }
    }
}
