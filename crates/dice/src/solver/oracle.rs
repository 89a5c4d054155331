//! The oracle: a best response over every hand and every legal bid, in single precision.
//!
//! It notes at each node, as candidates, the raises that it makes and the restricted game lacks. The attacker's
//! is exact. The defender's is an estimate, since the attacker has no answer yet to a new bid, and is taken to
//! follow the heuristic there. No bound depends on either: the verifier has a best response of its own.

use super::dense::{Best, LANES, look_up, vectorized};
use super::flat_game::{FlatGame, FlatHands};
use super::payoffs::FixedPayoffs;
use super::tree::{Candidate, Entry, Node, START, Tree, map_children};
use crate::strategy::{HandLock, Move};

/// Who responds to the other's last epoch, and what it notes.
#[derive(Clone, Copy)]
pub(crate) struct Query {
    pub seat: usize,
    /// The least gain for which a candidate is noted.
    pub threshold: f32,
    /// Whether the responder is the defender. The attacker knows that a bid which is not in the tree is
    /// challenged, while the defender expects the heuristic.
    pub defending: bool,
}

/// The responder's win probability.
pub(crate) fn respond(flat: &FlatGame, tree: &mut Tree, query: Query) -> f64 {
    let (mine, theirs) = (&flat.hands[query.seat], &flat.hands[1 - query.seat]);
    let (bins, width) = (theirs.most + 1, LANES.max(mine.most + 1));
    let oracle = Oracle { flat, query, mine, theirs, bins, width };
    let root = &mut tree.root;
    let mut values = vec![0.0; mine.chance.len()];
    if query.seat == 0 {
        values = oracle.act(root, START, &tree.deal).unwrap_or(values);
    } else if root.position == START {
        oracle.add_replies(root, &mut values);
    } else {
        values = oracle.bid(root, &oracle.histograms(&tree.deal));
    }
    values.iter().zip(&mine.chance).map(|(&value, &p)| f64::from(value) * f64::from(p)).sum()
}

/// A hand's counterfactual value at a node is the part of the opponent's reach that it beats from there.
struct Oracle<'a> {
    flat: &'a FlatGame,
    query: Query,
    mine: &'a FlatHands,
    theirs: &'a FlatHands,
    /// Bins in a histogram of the opponent's matches.
    bins: usize,
    /// Entries in a table over my matches.
    width: usize,
}

impl<'a> Oracle<'a> {
    fn reached(&self, node: &Node) -> bool {
        self.fixed(node).is_some() || node.entries.iter().any(|entry| entry.recent > 0.0)
    }

    /// What my bids here win against a fixed opponent.
    #[inline(always)]
    fn fixed<'n>(&self, node: &'n Node) -> Option<&'n FixedPayoffs> {
        node.fixed.as_deref().filter(|fixed| self.query.defending && fixed.weight > 0.0)
    }

    /// Adds `sign` times the entries' reach to a histogram of their matches.
    #[inline(always)]
    fn tally(&self, entries: &[Entry], tally: usize, sign: f32, histogram: &mut [f32]) {
        let matches = &self.theirs.matches[tally];
        for entry in entries {
            histogram[matches[usize::from(entry.hand)] as usize] += sign * entry.recent;
        }
    }

    /// For each number of matches of mine, the reach against which `count` is met, or is not.
    #[inline(always)]
    fn showdown(&self, histogram: &[f32], count: usize, met: bool, table: &mut [f32]) {
        if met {
            let mut sum = histogram.iter().skip(count + 1).sum();
            for (mine, slot) in table.iter_mut().enumerate() {
                sum += histogram.get(count.wrapping_sub(mine)).unwrap_or(&0.0);
                *slot = sum;
            }
        } else {
            let mut sum = histogram.iter().take(count.saturating_sub(self.width)).sum();
            for (mine, slot) in table.iter_mut().enumerate().rev() {
                sum += histogram.get(count.wrapping_sub(mine + 1)).unwrap_or(&0.0);
                *slot = sum;
            }
        }
    }

    /// Fills `table` for a challenge of `position`, and returns my matches to look up in it.
    #[inline(always)]
    fn challenge(&self, all: &[f32], position: u16, met: bool, table: &mut [f32]) -> &'a [u32] {
        let claim = self.flat.claim(position);
        self.showdown(&all[claim.tally * self.bins..][..self.bins], claim.count, met, table);
        &self.mine.matches[claim.tally]
    }

    /// Adds the value of each of the opponent's raises at `node`.
    #[inline(always)]
    fn add_replies(&self, node: &mut Node, values: &mut [f32]) {
        let act = |reply: &mut Node| self.act(reply, node.position, &node.entries);
        let replies = map_children(&mut node.children, node.size, act);
        for reply in replies.iter().flatten() {
            values.iter_mut().zip(reply).for_each(|(value, reply)| *value += reply);
        }
    }

    /// The values after my bid `node`, or `None` if the opponent always challenges it.
    fn answered_bid(&self, node: &mut Node, histograms: &[f32]) -> Option<Vec<f32>> {
        node.children.iter().any(|reply| self.reached(reply)).then(|| self.bid(node, histograms))
    }

    /// The values after my bid `node`.
    fn bid(&self, node: &mut Node, histograms: &[f32]) -> Vec<f32> {
        vectorized(
            #[inline(always)]
            || {
                let claim = self.flat.claim(node.position);
                let mut scratch = vec![0.0; self.bins + self.width];
                let (challengers, table) = scratch.split_at_mut(self.bins);
                challengers.copy_from_slice(&histograms[claim.tally * self.bins..][..self.bins]);
                for reply in &node.children {
                    self.tally(&reply.entries, claim.tally, -1.0, challengers);
                }
                self.showdown(challengers, claim.count, true, table);
                let mut values = vec![0.0; self.mine.chance.len()];
                look_up(table, &self.mine.matches[claim.tally], &mut values);
                self.add_replies(node, &mut values);
                values
            },
        )
    }

    /// For each tally, the entries' reach by their matches.
    fn histograms(&self, entries: &[Entry]) -> Vec<f32> {
        let mut histograms = vec![0.0; self.flat.tallies * self.bins];
        for (tally, histogram) in histograms.chunks_exact_mut(self.bins).enumerate() {
            self.tally(entries, tally, 1.0, histogram);
        }
        histograms
    }

    /// The values where it is my turn, or `None` if the opponent never comes here. `present` are
    /// my hands that the tree brings here, and `before` is my last bid.
    fn act(&self, node: &mut Node, before: u16, present: &[Entry]) -> Option<Vec<f32>> {
        if !self.reached(node) {
            return None;
        }
        let histograms = self.histograms(&node.entries);
        let fixed = self.fixed(node).and(node.fixed.clone());
        let answered = map_children(&mut node.children, node.size, |child| {
            let Some(fixed) = &fixed else { return self.answered_bid(child, &histograms) };
            let mut values = self.bid(child, &histograms);
            fixed.add(child.position, &mut values);
            Some(values)
        });
        let values = match node.lock.clone().filter(|lock| !lock.rules.is_empty()) {
            Some(lock) => self.choose_under_locks(node, &lock.rules, &histograms, &answered),
            None => vectorized(
                #[inline(always)]
                || self.choose(node, present, &histograms, &answered),
            ),
        };
        if self.query.defending && self.flat.merges.is_class(node.position) {
            let mut table = vec![0.0; self.width];
            node.merge_cost = self.flat.merge_cost(node, before, |bid| {
                let matches = self.challenge(&histograms, bid, false, &mut table);
                let gain = |hand: usize| (table[matches[hand] as usize] - values[hand]).max(0.0);
                present.iter().map(|entry| entry.average * gain(entry.hand.into())).sum()
            });
        }
        Some(values)
    }

    /// The values of a bid that is answered by the heuristic, where a raise is then challenged. Returns
    /// whether any hand would raise.
    #[inline(always)]
    fn heuristic_values(&self, position: u16, range: &[Entry], values: &mut [f32]) -> bool {
        let (flat, width) = (self.flat, self.width);
        let heuristic = flat.heuristic(1 - self.query.seat, position);
        if range.iter().all(|e| heuristic[usize::from(e.hand)].is_none() || e.recent == 0.0) {
            return false;
        }
        let mut scratch = vec![0.0; values.len() + flat.tallies * width];
        let (row, tables) = scratch.split_at_mut(values.len());
        for entry in range {
            let (hand, reach) = (usize::from(entry.hand), entry.recent);
            let claim = flat.claim(heuristic[hand].unwrap_or(position));
            let need = claim.count.saturating_sub(self.theirs.matches[claim.tally][hand] as usize);
            let raised = heuristic[hand].is_some();
            for (mine, slot) in tables[claim.tally * width..][..width].iter_mut().enumerate() {
                *slot += if (mine < need) == raised { reach } else { 0.0 };
            }
        }
        values.fill(0.0);
        for (table, matches) in tables.chunks_exact(width).zip(&self.mine.matches) {
            if table[0] + table[width - 1] > 0.0 {
                look_up(table, matches, row);
                values.iter_mut().zip(&*row).for_each(|(value, row)| *value += row);
            }
        }
        true
    }

    /// The most that the defender could gain here, in thresholds.
    #[inline(always)]
    fn most_gain(&self, node: &Node, present: &[Entry], histograms: &[f32]) -> f32 {
        let known = self.fixed(node).map_or(0.0, |fixed| fixed.weight);
        let theirs = known + histograms[..self.bins].iter().sum::<f32>();
        let mine: f32 = present.iter().map(|entry| entry.recent.max(entry.average)).sum();
        theirs * mine / self.query.threshold
    }

    /// Offers the defender's bids that are not in the tree, as answered by the heuristic or else challenged.
    #[inline(always)]
    fn offer_new_bids(&self, node: &Node, histograms: &[f32], best: &mut Best) {
        let mut scratch = vec![0.0; best.value.len() + self.width];
        let (values, table) = scratch.split_at_mut(best.value.len());
        for raises in self.flat.raises_by_tally(node.position) {
            for &bid in raises.iter().filter(|&&bid| node.find(bid).is_err()) {
                let answered = self.heuristic_values(bid, &node.entries, values);
                if !answered {
                    let matches = self.challenge(histograms, bid, true, table);
                    look_up(table, matches, values);
                }
                let has_payoffs = self.fixed(node).is_some_and(|fixed| fixed.add(bid, values));
                best.offer(values, bid);
                if !answered && !has_payoffs {
                    break;
                }
            }
        }
    }

    #[inline(always)]
    fn choose(
        &self,
        node: &mut Node,
        present: &[Entry],
        histograms: &[f32],
        answered: &[Option<Vec<f32>>],
    ) -> Vec<f32> {
        let (defending, merges) = (self.query.defending, &self.flat.merges);
        let hands = self.mine.chance.len();
        let mut scratch = vec![0.0; 2 * hands + self.width];
        // `had` is the value of the best action that each hand has in the tree.
        let (had, rest) = scratch.split_at_mut(hands);
        let (row, table) = rest.split_at_mut(hands);
        if node.position != START {
            let matches = self.challenge(histograms, node.position, false, table);
            look_up(table, matches, had);
        }

        let mut best = Best { value: had.to_vec(), position: vec![0; hands] };
        for (child, values) in node.children.iter().zip(answered) {
            if let Some(values) = values {
                best.offer(values, child.position);
            }
        }
        // Of the bids on one tally that are sure to be challenged, the lowest is best.
        let is_open = |bid| node.find(bid).map_or(!defending, |c| answered[c].is_none());
        let unanswered = |&&bid: &&u16| is_open(bid) && merges.node_of(node, bid) == bid;
        let lowest = self
            .flat
            .raises_by_tally(node.position)
            .iter()
            .filter_map(|l| l.iter().find(unanswered));
        let positions = node.children.iter().map(|child| &child.position);
        for &bid in positions.filter(|&&bid| merges.is_class(bid) && is_open(bid)).chain(lowest) {
            let matches = self.challenge(histograms, bid, true, table);
            look_up(table, matches, row);
            best.offer(row, bid);
        }
        let mut best_in_tree = None;
        if defending && self.most_gain(node, present, histograms) > node.bid_price() {
            best_in_tree = Some(best.clone());
            self.offer_new_bids(node, histograms, &mut best);
        }

        for (child, values) in node.children.iter_mut().zip(answered) {
            let matches = match values {
                Some(_) => &[],
                None => self.challenge(histograms, child.position, true, table),
            };
            for entry in &mut child.entries {
                let hand = usize::from(entry.hand);
                let value =
                    values.as_ref().map_or_else(|| table[matches[hand] as usize], |v| v[hand]);
                had[hand] = had[hand].max(value);
                entry.loss = (best.value[hand] - value) * self.mine.chance[hand];
            }
        }
        // A new bid may not gain enough to be added, so a hand also names its best among the tree's bids.
        if let Some(second) = &best_in_tree {
            self.note_candidates(&best, &second.value, &mut node.candidates);
        }
        self.note_candidates(best_in_tree.as_ref().unwrap_or(&best), had, &mut node.candidates);

        best.value
    }

    /// Chooses as [`Self::choose`] does, where each hand has its rule.
    fn choose_under_locks(
        &self,
        node: &mut Node,
        rules: &[HandLock],
        histograms: &[f32],
        answered: &[Option<Vec<f32>>],
    ) -> Vec<f32> {
        let (hands, mut table) = (self.mine.chance.len(), vec![0.0; self.width]);
        let mut option = |action: Move| {
            let position =
                action.map_or(node.position, |bid| self.flat.merges.node_of(node, bid as u16));
            let (child, mut values) = (action.and(node.find(position).ok()), vec![0.0; hands]);
            let is_new = self.query.defending && action.is_some() && child.is_none();
            if let Some(known) = child.and_then(|child| answered[child].as_ref()) {
                values.copy_from_slice(known);
            } else if !(is_new && self.heuristic_values(position, &node.entries, &mut values)) {
                let matches = self.challenge(histograms, position, action.is_some(), &mut table);
                look_up(&table, matches, &mut values);
            }
            (action, position, child, values)
        };
        let bids = self.flat.legal(node.position).iter().map(|&bid| Some(bid.into()));
        let options: Vec<_> =
            bids.chain((node.position != START).then_some(None)).map(&mut option).collect();

        let mut best = vec![0.0; hands];
        for (hand, rule) in rules.iter().enumerate() {
            best[hand] = rule.best_value(
                options.iter().map(|(action, .., values)| (*action, values[hand].into())),
            ) as f32;
            let (chance, mut had, mut candidates) = (self.mine.chance[hand], 0.0_f32, Vec::new());
            for (action, position, child, values) in
                options.iter().filter(|option| rule.fixed.is_empty() && rule.allows(option.0))
            {
                let entry =
                    child.and_then(|child| Some((child, node.children[child].entry(hand as u16)?)));
                if let Some((child, at)) = entry {
                    node.children[child].entries[at].loss = (best[hand] - values[hand]) * chance;
                }
                match entry.is_some() || action.is_none() {
                    true => had = had.max(values[hand]),
                    false => candidates.push((*position, values[hand])),
                }
            }
            let candidate = |(position, value): (u16, f32)| Candidate {
                hand: hand as u16,
                position,
                gain: (value - had) * chance,
            };
            candidates.sort_by(|a, b| b.1.total_cmp(&a.1));
            node.candidates.extend(
                candidates
                    .into_iter()
                    .take(2)
                    .map(candidate)
                    .filter(|candidate| candidate.gain > self.query.threshold),
            );
        }
        best
    }

    #[inline(always)]
    fn note_candidates(&self, best: &Best, had: &[f32], candidates: &mut Vec<Candidate>) {
        let rows = best.value.as_chunks::<LANES>().0.iter().zip(had.as_chunks::<LANES>().0);
        for (row, ((best_values, had), chance)) in
            rows.zip(self.mine.chance.as_chunks::<LANES>().0).enumerate()
        {
            let gains: [f32; LANES] =
                std::array::from_fn(|i| (best_values[i] - had[i]) * chance[i]);
            let mut lanes =
                (0..LANES).fold(0u32, |m, i| m | u32::from(gains[i] > self.query.threshold) << i);
            while lanes != 0 {
                let lane = lanes.trailing_zeros() as usize;
                let hand = row * LANES + lane;
                let position = best.position[hand] as u16;
                candidates.push(Candidate { hand: hand as u16, position, gain: gains[lane] });
                lanes &= lanes - 1;
            }
        }
    }
}
