//! Splits a class of merged bids, once telling them apart gains more than a second subtree costs.

use super::flat_game::FlatGame;
use super::tree::{Entry, Node};
use super::tuning;

impl FlatGame {
    /// Splits the top off the first of the classes at `node` for which that pays, where the
    /// defender is taken to come with at least `least_reach`.
    pub fn split_if_it_pays(&self, node: &mut Node, least_reach: f32, threshold: f32) {
        let huge = if threshold < tuning::LATE { tuning::HUGE } else { u32::MAX };
        let pays = |class: &Node| {
            let (reach, price) =
                (node.total_reach(), tuning::SPLIT * threshold * class.size.min(huge) as f32);
            let cost_per_reach = class.merge_cost / reach.max(f32::MIN_POSITIVE);
            let presumed =
                tuning::PRESUMED * self.merges.risk(class.position) * class.total_reach();
            cost_per_reach.max(presumed) * reach.max(least_reach) > price
        };
        let due = |child: &Node| self.merges.is_class(child.position) && pays(child);
        if let Some(place) = node.children.iter().position(due) {
            self.split(node, place, huge);
        }
    }

    /// Gives a bid a node of its own, which starts as a copy of its class if it has one.
    pub fn set_apart(&self, node: &mut Node, bid: u16, defending: bool) {
        let Err(place) = node.find(bid) else { return };
        let mut own = Node::new(bid);
        if let Ok(class) = node.find(self.merges.node_of(node, bid)) {
            own = Node { position: bid, merge_cost: 0.0, ..node.children[class].clone() };
            own.entries.iter_mut().for_each(|entry| (entry.policy, entry.regret) = (0.0, 0.0));
        } else if defending {
            self.merges.seed(&mut own);
        }
        node.children.insert(place, own);
    }

    /// What the defender loses by merging a class of raises on `before`, given what a challenge of each
    /// bid would `gain`.
    ///
    /// If the top were split off, the attacker could move to a lower bid. So the defender is sure only of the
    /// least gain among the members. The top's own gain counts as far as the defender uses all its cheap
    /// raises, since only then does a lower bid cost the attacker anything. For example, if a challenge of the
    /// top `2x4` would gain 0.03 and one of `1x4` only 0.01, the cost is from 0.01 to 0.03.
    pub fn merge_cost(&self, class: &Node, before: u16, mut gain: impl FnMut(u16) -> f32) -> f32 {
        let top = self.merges.top(class.position);
        let most = gain(top);
        if most == 0.0 {
            return 0.0;
        }
        let lowest = self.raises_by_tally(before).iter().map(|raises| raises[0]);
        let safest =
            lowest.filter(|&bid| self.merges.covers(top, bid)).map(gain).fold(most, f32::min);
        safest.max(most * self.least_used_share(class))
    }

    /// Gives the top of a class a node of its own. In a class of more than `huge` sequences, so does each bid that is as risky.
    fn split(&self, node: &mut Node, place: usize, huge: u32) {
        let (merges, class) = (&self.merges, node.children[place].position);
        let mut members = self.members(node, class);
        members.retain(|&bid| merges.is_needed(node.position, bid));
        // Each part starts as a copy, and the attacker goes on with the first of them.
        let mut model = node.children.remove(place);
        let is_huge = model.size > huge;
        let (apart, lower): (Vec<_>, _) = members.into_iter().partition(|&bid| {
            bid == merges.top(class) || is_huge && merges.risk(bid) > 0.99 * merges.risk(class)
        });
        for position in merges.gather(lower).into_iter().chain(apart) {
            if let Err(at) = node.find(position) {
                node.children.insert(at, Node { position, merge_cost: 0.0, ..model.clone() });
                for entry in &mut model.entries {
                    *entry = Entry { policy: 0.0, regret: 0.0, ..*entry };
                }
            }
        }
    }

    /// The share of the defender's raises on a class that go to its least used cheap one.
    fn least_used_share(&self, class: &Node) -> f32 {
        let all: f32 = class.children.iter().map(Node::total_reach).sum();
        let cheap = self.legal(class.position).iter().filter(|&&b| self.merges.is_cheap(b));
        let used = |&bid: &u16| class.find(bid).map_or(0.0, |at| class.children[at].total_reach());
        cheap.map(used).fold(all, f32::min) / all.max(f32::MIN_POSITIVE)
    }
}
