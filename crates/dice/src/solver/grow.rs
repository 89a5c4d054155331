//! Changes the restricted game between epochs.
//!
//! It updates the average strategies, adds each raise whose best-response gain exceeds the threshold, and
//! removes raises that have gone unplayed.

use super::flat_game::FlatGame;
use super::tree::{Candidate, Entry, Node, START, Tree, map_children};
use super::tuning;

/// The `idle` of an entry from when it is added until its hand has been followed down.
const FRESH: u16 = u16::MAX;

/// If a cut leaves less than this share of a hand's average, what is left is not scaled up.
const SLIVER: f32 = 1e-3;

pub(crate) struct Grower<'a> {
    pub flat: &'a FlatGame,
    pub defender: usize,
    /// The least gain for which a raise is added.
    pub threshold: f32,
    /// Whether the defender has just looked for new raises, and so weighed the classes.
    pub defender_looked: bool,
    /// The share of the last epoch in the defender's average.
    pub share: f32,
}

/// How one hand comes to a node.
#[derive(Clone, Copy)]
struct Arrival {
    hand: u16,
    /// Whether its seat's bids up to here all stay in the tree.
    kept: bool,
    /// Whether it comes here for the first time.
    fresh: bool,
    /// The probability that it makes those bids.
    reach: f32,
    /// What those bids give up against the best response.
    loss: f32,
    /// Its average reach, before any cut.
    average: f32,
    /// The factor by which cuts above have raised its average reach.
    scale: f32,
}

/// What happens to one arrival at the node in hand.
#[derive(Clone, Copy, Default)]
struct Change {
    /// The average reach of its raises that are cut.
    cut: f32,
    challenge_regret: f32,
    has_new_raise: bool,
}

/// The hands to act at a node.
struct Actors<'a> {
    seat: usize,
    arrivals: &'a [Arrival],
    /// For each hand: one more than its place among the arrivals, or 0.
    places: Vec<u16>,
    changes: Vec<Change>,
}

impl Actors<'_> {
    fn place(&self, hand: u16) -> usize {
        usize::from(self.places[usize::from(hand)]).wrapping_sub(1)
    }
}

impl Grower<'_> {
    pub fn run(&self, tree: &mut Tree) {
        let dealt = |&Entry { hand, average, .. }: &Entry| Arrival {
            hand,
            kept: true,
            fresh: false,
            reach: 1.0,
            loss: 0.0,
            average,
            scale: 1.0,
        };
        for entry in &mut tree.root.entries {
            entry.average += self.share_of(1) * (entry.recent - entry.average);
        }
        let openers: Vec<Arrival> = tree.deal.iter().map(dealt).collect();
        let others: Vec<Arrival> = tree.root.entries.iter().map(dealt).collect();
        self.update(&mut tree.root, 0, &openers, &others);
    }

    /// The attacker stands in for a best response, so only its last epoch counts.
    fn share_of(&self, seat: usize) -> f32 {
        if seat == self.defender { self.share } else { 1.0 }
    }

    fn update(&self, node: &mut Node, seat: usize, arrivals: &[Arrival], bidders: &[Arrival]) {
        let kept = arrivals.iter().filter(|arrival| arrival.kept).count();
        let candidates = std::mem::take(&mut node.candidates);
        if seat == self.defender && node.children.is_empty() && candidates.is_empty() {
            return node.count(kept);
        }
        let mut places = vec![0; self.flat.hands[seat].count];
        for (arrival, place) in arrivals.iter().zip(1..) {
            places[usize::from(arrival.hand)] = place;
        }
        let changes = vec![Change::default(); arrivals.len()];
        let mut actors = Actors { seat, arrivals, places, changes };

        let is_unused = |entry: &Entry| {
            let negligible = tuning::NEGLIGIBLE * self.threshold;
            f32::from(entry.idle) >= tuning::IDLE_EPOCHS
                && (seat != self.defender || entry.average < negligible)
        };
        for entry in node.children.iter_mut().flat_map(|child| &mut child.entries) {
            let played = entry.recent > 0.0 || entry.policy > 0.0;
            entry.idle = if played { 0 } else { (entry.idle + 1).min(FRESH - 1) };
            entry.long_average += self.share * (entry.recent - entry.long_average);
            entry.average += self.share_of(seat) * (entry.recent - entry.average);
            let place = actors.place(entry.hand);
            let change = &mut actors.changes[place];
            change.challenge_regret = entry.challenge_regret;
            change.cut += if is_unused(entry) { entry.average } else { 0.0 };
        }
        if seat != self.defender && node.size == 0 {
            self.flat.merges.seed(node);
        }
        self.add_candidates(node, &mut actors, &candidates);
        if seat != self.defender && node.position != START {
            self.add_heuristic_raises(node, &actors);
        }

        map_children(&mut node.children, node.size, |child| {
            let mut arrivals = Vec::with_capacity(child.entries.len());
            child.entries.retain_mut(|entry| {
                let fresh = entry.idle == FRESH;
                let arrival = self.follow(entry, &actors, !fresh && is_unused(entry));
                arrivals.push(arrival);
                arrival.kept
            });
            self.update(child, 1 - seat, bidders, &arrivals);
        });
        let stays =
            |child: &Node| self.flat.merges.is_class(child.position) || child.lock.is_some();
        node.children.retain(|child| !child.is_empty() || stays(child));
        if self.defender_looked {
            self.flat.split_if_it_pays(node, 0.0, self.threshold);
        } else {
            // The next best response may not visit every class, so the old costs are cleared.
            node.children.iter_mut().for_each(|child| child.merge_cost = 0.0);
        }
        node.count(kept);
    }

    /// Adds the candidates that gain enough. For a bid that is new to the defender, the gains of all its hands
    /// must also cover the bid's price.
    fn add_candidates(&self, node: &mut Node, actors: &mut Actors, candidates: &[Candidate]) {
        let (defending, threshold) = (actors.seat == self.defender, self.threshold);
        let weight = if defending { tuning::OFF_PATH_WEIGHT } else { 1.0 };
        let weighed =
            |candidate: &Candidate| match actors.arrivals.get(actors.place(candidate.hand)) {
                Some(actor) if actor.kept => {
                    (candidate.gain * actor.reach).max((candidate.gain - actor.loss) * weight)
                }
                _ => 0.0,
            };
        let gains: Vec<(&Candidate, f32)> = candidates
            .iter()
            .map(|candidate| (candidate, weighed(candidate)))
            .filter(|&(_, w)| w > 0.0)
            .collect();
        let mut demands: Vec<(u16, f32)> = Vec::new();
        if defending {
            for &(candidate, gain) in gains.iter().filter(|(w, _)| node.find(w.position).is_err()) {
                match demands.iter_mut().find(|(position, _)| *position == candidate.position) {
                    Some((_, demand)) => *demand += gain,
                    None => demands.push((candidate.position, gain)),
                }
            }
            demands.retain(|&(_, demand)| demand < threshold * node.bid_price());
        }
        for (candidate, gain) in gains {
            if gain > threshold && demands.iter().all(|&(unmet, _)| unmet != candidate.position) {
                let place = actors.place(candidate.hand);
                let change = &mut actors.changes[place];
                // A hand that is new here has no regrets yet, so it starts by playing its first candidate.
                let first = actors.arrivals[place].fresh
                    && !std::mem::replace(&mut change.has_new_raise, true);
                let (policy, challenge_regret) = (f32::from(first), change.challenge_regret);
                let entry = Entry {
                    hand: candidate.hand,
                    idle: FRESH,
                    policy,
                    challenge_regret,
                    ..Entry::default()
                };
                node.admit(candidate.position, entry);
            }
        }
    }

    /// Gives the attacker's hands that are new here their heuristic raise. If they challenged instead, the
    /// defender would learn to exploit that with low bids, which have the largest subtrees.
    fn add_heuristic_raises(&self, node: &mut Node, actors: &Actors) {
        let (heuristic, new) = (self.flat.heuristic(actors.seat, node.position), node.size == 0);
        for (arrival, change) in actors.arrivals.iter().zip(&actors.changes) {
            if arrival.kept
                && (new || arrival.fresh)
                && !change.has_new_raise
                && let Some(position) = heuristic[usize::from(arrival.hand)]
            {
                let entry =
                    Entry { hand: arrival.hand, idle: FRESH, policy: 1.0, ..Entry::default() };
                node.admit(self.flat.merges.node_of(node, position), entry);
            }
        }
    }

    /// Takes an entry's hand one bid down.
    fn follow(&self, entry: &mut Entry, actors: &Actors, is_unused: bool) -> Arrival {
        let place = actors.place(entry.hand);
        let actor = &actors.arrivals[place];
        // What is cut is shared among the hand's other actions, in proportion.
        let left = actor.average - actors.changes[place].cut;
        let refill = if left > SLIVER * actor.average { actor.average / left } else { 1.0 };
        let chance = self.flat.hands[actors.seat].chance[usize::from(entry.hand)];
        let arrival = Arrival {
            hand: entry.hand,
            kept: actor.kept && !is_unused,
            fresh: entry.idle == FRESH,
            reach: entry.recent.max(entry.average) / chance,
            loss: actor.loss + std::mem::take(&mut entry.loss),
            average: entry.average,
            scale: actor.scale * refill,
        };
        entry.average *= arrival.scale;
        entry.idle = if arrival.fresh { 0 } else { entry.idle };
        arrival
    }
}
