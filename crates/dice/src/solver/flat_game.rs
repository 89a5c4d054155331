//! The rules and the hands as flat arrays, which is all that the solver knows of the game.
//!
//! A *position* is the index of a bid together with the state of the rules after it. A *tally* is one way of
//! counting dice, such as fours with wild ones.

use std::sync::Arc;

use super::dense::LANES;
use super::gadget::Gadget;
use super::merge::Merges;
use super::tree::{Entry, Node, START, Tree};
use super::tuning;
use crate::rules::Compiled;
use crate::strategy::{Lock, Locks};

/// One seat's hands.
#[derive(Clone)]
pub(crate) struct FlatHands {
    pub count: usize,
    /// Each hand's probability, padded with zeros.
    pub chance: Vec<f32>,
    /// `[tally][hand]`, padded with zeros.
    pub matches: Vec<Vec<u32>>,
    /// The most dice that one hand can count.
    pub most: usize,
}

impl FlatHands {
    /// The chance of each number of matches.
    fn spread(&self, tally: usize) -> Vec<f32> {
        let mut spread = vec![0.0; self.most + 1];
        for (&held, chance) in self.matches[tally].iter().zip(&self.chance) {
            spread[held as usize] += chance;
        }
        spread
    }
}

/// The chance of each number of matches in both cups together.
fn totals(hands: &[FlatHands; 2], tally: usize) -> Vec<f32> {
    let [first, second] = hands.each_ref().map(|dealt| dealt.spread(tally));
    let mut totals = vec![0.0; first.len() + second.len()];
    for (held, chance) in first.iter().enumerate() {
        totals[held..].iter_mut().zip(&second).for_each(|(total, other)| *total += chance * other);
    }
    totals
}

/// What a bid claims.
#[derive(Clone, Copy)]
pub(crate) struct Claim {
    pub count: usize,
    pub tally: usize,
}

/// A whole round, or a subgame. Besides the rules' positions, it has one for each [class](super::merge) of bids.
#[derive(Clone)]
pub(crate) struct FlatGame {
    pub hands: [FlatHands; 2],
    pub tallies: usize,
    /// The last bid at the root. The seat to act there is called 0.
    pub root: u16,
    /// In a subgame, this sets the other seat's range.
    pub gadget: Option<Gadget>,
    pub lock: Option<Arc<Lock>>,
    pub merges: Arc<Merges>,
    claims: Arc<[Claim]>,
    /// For each position, and last for the start: the raises, in rising order.
    legal: Arc<[Vec<u16>]>,
    /// The same for each tally, lowest count first, and without those that an [equivalent](Merges::equivalent) makes needless.
    raises_by_tally: Arc<[Vec<Vec<u16>>]>,
    heuristic: [Arc<[Vec<Option<u16>>]>; 2],
}

impl FlatGame {
    pub fn new(compiled: &Compiled, locks: Option<&Locks>) -> Self {
        let hands = [0, 1].map(|seat| {
            let seat = &compiled.seats[seat];
            let padded = seat.hands.len().next_multiple_of(LANES);
            let mut chance: Vec<f32> = seat.probabilities.iter().map(|&p| p as f32).collect();
            chance.resize(padded, 0.0);
            let pad = |row: &Vec<u8>| {
                row.iter().map(|&m| u32::from(m)).chain(std::iter::repeat(0)).take(padded).collect()
            };
            let most = seat.matches.iter().flatten().copied().max().unwrap_or(0).into();
            let matches = seat.matches.iter().map(pad).collect();
            FlatHands { count: seat.hands.len(), chance, matches, most }
        });
        let claims: Arc<[Claim]> =
            compiled.positions.iter().map(|p| Claim { count: p.count, tally: p.tally }).collect();
        let tallies = hands[0].matches.len();
        let short = |raises: &Vec<usize>| raises.iter().map(|&raise| raise as u16).collect();
        let legal: Arc<[Vec<u16>]> =
            compiled.raises.iter().chain([&compiled.openings]).map(short).collect();
        let totals = Vec::from_iter((0..tallies).map(|tally| totals(&hands, tally)));
        let are_alike = |low: u16, high: u16| {
            let [low, high] = [low, high].map(|position| claims[usize::from(position)]);
            let mut between = totals[low.tally].iter().take(high.count).skip(low.count);
            low.tally == high.tally
                && low.count < high.count
                && between.all(|&chance| chance == 0.0)
        };
        let truths = claims.iter().map(|claim| totals[claim.tally].iter().skip(claim.count).sum());
        let merges = Arc::new(Merges::new(&legal, truths, are_alike));
        let group = |(raises, last): (&Vec<u16>, u16)| {
            let mut groups = vec![Vec::new(); tallies];
            for &raise in raises.iter().filter(|&&raise| merges.is_needed(last, raise)) {
                groups[claims[usize::from(raise)].tally].push(raise);
            }
            groups.retain(|raises| !raises.is_empty());
            for raises in &mut groups {
                raises.sort_by_key(|&raise| claims[usize::from(raise)].count);
            }
            groups
        };
        let raises_by_tally =
            legal.iter().zip((0..claims.len() as u16).chain([START])).map(group).collect();
        let (root, gadget, lock, heuristic) =
            (START, None, locks.map(|locks| Arc::clone(&locks.root)), Default::default());
        let mut flat = Self {
            hands,
            tallies,
            root,
            gadget,
            lock,
            merges,
            claims,
            legal,
            raises_by_tally,
            heuristic,
        };
        flat.heuristic = [0, 1].map(|seat| flat.find_heuristic(seat));
        flat
    }

    /// The subgame in which `seat` is to answer `last` with this `range`.
    pub fn subgame(&self, seat: usize, last: usize, range: &[f64], gadget: Gadget) -> Self {
        let mut flat = Self { root: last as u16, ..self.clone() };
        flat.hands.rotate_left(seat);
        flat.heuristic.rotate_left(seat);
        let [mine, theirs] = &mut flat.hands;
        mine.chance.iter_mut().zip(range).for_each(|(chance, &new)| *chance = new as f32);
        theirs
            .chance
            .iter_mut()
            .zip(gadget.growth_weights())
            .for_each(|(chance, new)| *chance = new as f32);
        Self { gadget: Some(gadget), ..flat }
    }

    /// The heuristic reply of each hand to each position: the raise that is likeliest to be true, unless the last bid is
    /// likelier to be false.
    fn find_heuristic(&self, seat: usize) -> Arc<[Vec<Option<u16>>]> {
        let (mine, theirs) = (&self.hands[seat], &self.hands[1 - seat]);
        // `[tally][need]`: the chance that the other cup has at least `need`.
        let tails = |tally| -> Vec<f32> {
            let spread = theirs.spread(tally);
            (0..=spread.len()).map(|need| spread[need..].iter().sum()).collect()
        };
        let at_least: Vec<_> = (0..self.tallies).map(tails).collect();
        let truth = |position: u16, hand: usize| {
            let Claim { count, tally } = self.claim(position);
            let need = count.saturating_sub(mine.matches[tally][hand] as usize);
            at_least[tally][need.min(theirs.most + 1)]
        };
        let reply = |position: u16, hand: usize| {
            let raises = self.raises_by_tally(position).iter().map(|l| (l[0], truth(l[0], hand)));
            let (raise, chance) = raises.max_by(|a, b| a.1.total_cmp(&b.1))?;
            let believed = match truth(position, hand) {
                blind if theirs.most == 1 => 1.0 - (1.0 - blind) / (1.0 + tuning::TRUST * blind),
                blind => blind,
            };
            (chance > 1.0 - believed).then_some(raise)
        };
        let heuristic = |position| (0..mine.count).map(|hand| reply(position, hand)).collect();
        (0..self.claims.len() as u16).map(heuristic).collect()
    }

    /// Each hand's reply to a bid by the heuristic: a raise, or `None` to challenge.
    pub fn heuristic(&self, seat: usize, position: u16) -> &[Option<u16>] {
        &self.heuristic[seat][usize::from(position)]
    }

    /// What a bid claims. A class is given a count of 0, so the search never counts on challenging one.
    pub fn claim(&self, position: u16) -> Claim {
        let claim = self.claims[self.merges.row(position)];
        if self.merges.is_class(position) { Claim { count: 0, ..claim } } else { claim }
    }

    pub fn legal(&self, position: u16) -> &[u16] {
        &self.legal[self.merges.row(position)]
    }

    /// The deal alone, with no bids.
    pub fn dealt(&self) -> Tree {
        let entry = |(&chance, hand)| Entry {
            hand,
            policy: 1.0,
            recent: chance,
            average: chance,
            ..Entry::default()
        };
        let [deal, entries] = self.hands.each_ref().map(|hands| {
            hands.chance.iter().zip(0..).filter(|(chance, _)| **chance > 0.0).map(entry).collect()
        });
        Tree { deal, root: Node { entries, ..Node::new(self.root) } }
    }

    /// The first restricted game: every hand opens with the lowest bid, and is challenged. In a subgame,
    /// every hand challenges.
    pub fn initial_tree(&self, defender: usize) -> Tree {
        let mut tree = self.dealt();
        let (root, hands) = (&mut tree.root, tree.deal.len());
        if defender == 1 {
            self.merges.seed(root);
        }
        if root.position == START {
            let opening = root.child(self.merges.node_of(root, self.raises_by_tally(START)[0][0]));
            opening.entries.clone_from(&tree.deal);
            if defender == 0 {
                self.merges.seed(opening);
            }
        }
        root.recount(hands);
        tree
    }

    pub fn raises_by_tally(&self, position: u16) -> &[Vec<u16>] {
        &self.raises_by_tally[self.merges.row(position)]
    }

    /// The attacker's bids at `node` that the node of position `child` stands for.
    pub fn members(&self, node: &Node, child: u16) -> Vec<u16> {
        let (merges, legal) = (&self.merges, self.legal(node.position).iter().copied());
        let is_near = |&bid: &u16| {
            merges.is_class(child) || bid == child || merges.equivalent(node.position, bid) == child
        };
        legal.filter(is_near).filter(|&bid| merges.node_of(node, bid) == child).collect()
    }
}
