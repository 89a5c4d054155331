//! What the defender wins from a known player, on top of what it wins from the attacker.
//!
//! That player never learns, so each of the defender's bids has a fixed *prize*: what the bid wins
//! if every reply is then challenged, less what a challenge would have won. The prizes of the bids
//! that a strategy makes sum to its whole gain over always challenging.

use std::sync::Arc;

use base::Budget;

use super::board::Board;
use super::defence::{Defence, threshold};
use super::tree::Node;
use super::tuning::TUNING;
use crate::policy::Error;
use crate::policy::inquiry::MOST_BYTES;
use crate::policy::response::{Probe, Responder, Root, Spot};

/// What a bid is taken to win, at least, until the player has been asked about it.
const UNASKED: f64 = 0.4;
/// In round r, the player is asked about the histories whose chance is over this divided by r.
const ASKED: f64 = 0.03;
/// What it is taken to be worth to tell one of the player's bids from the rest of its class.
const TELLING: f32 = 0.05;

/// The prizes at one node, each for every hand.
pub(crate) struct Lure {
    /// The known player's reach, in the attacker's units.
    pub weight: f32,
    /// In rising order of position.
    pub bids: Vec<(u16, Vec<f32>)>,
    /// It is empty unless some hand may not challenge.
    pub challenge: Vec<f32>,
}

impl Lure {
    pub fn prizes(&self, position: u16) -> &[f32] {
        let found = self.bids.binary_search_by_key(&position, |&(position, _)| position);
        found.map_or(&[], |at| &self.bids[at].1)
    }

    /// Adds the prizes of a bid to its values, and says whether it has any.
    pub fn add(&self, position: u16, values: &mut [f32]) -> bool {
        let prizes = self.prizes(position);
        values.iter_mut().zip(prizes).for_each(|(value, prize)| *value += prize);
        !prizes.is_empty()
    }
}

impl Defence {
    /// Sets the prizes for the next round, in which the player weighs `weight` times the attacker.
    /// Returns the average strategy's gain from the player, as far as that is known.
    pub fn bait(
        &mut self,
        board: &Board,
        responder: &Responder,
        root: &mut Root,
        weight: f64,
        budget: &Budget,
    ) -> Result<f64, Error> {
        let round = self.clock.rounds + 1;
        let baiter = Baiter {
            board,
            responder,
            budget,
            weight,
            threshold: threshold(round),
            asked: ASKED / f64::from(round),
        };
        let tree = &mut self.tree;
        let gain = match root {
            Root::Opening(spot) => baiter.act(&mut tree.root, vec![spot], 1.0),
            Root::Second(probe) => baiter.bid(&mut tree.root, vec![probe], 1.0),
        };
        tree.root.recount(tree.deal.len());
        gain
    }
}

/// Walks the search's tree and the player's together. A node stands for several of the player's
/// histories where it is in a class. `mass` is the chance of the defender's own bids.
struct Baiter<'a> {
    board: &'a Board,
    responder: &'a Responder<'a>,
    budget: &'a Budget<'a>,
    weight: f64,
    threshold: f32,
    asked: f64,
}

fn mass(node: &Node) -> f64 {
    node.entries.iter().map(|entry| f64::from(entry.average.max(entry.recent))).sum()
}

fn position(last: Option<usize>) -> u16 {
    last.expect("it is a bid") as u16
}

impl Baiter<'_> {
    /// The player's turn.
    fn bid(&self, node: &mut Node, probes: Vec<&mut Probe>, mass: f64) -> Result<f64, Error> {
        let replies: Vec<&mut Spot> =
            probes.into_iter().flat_map(|probe| &mut probe.replies).collect();
        for reply in &replies {
            let bid = position(reply.line.last);
            let class = node.find(self.board.merges.heard(node, bid));
            let size = class.map_or(0, |at| node.children[at].size) as f32 + TUNING.bid_overhead;
            let stake = (self.weight * reply.weight * (mass + f64::from(TUNING.prospect))) as f32;
            if TELLING * stake > TUNING.split * self.threshold * size {
                self.board.set_apart(node, bid, false);
            }
        }
        let mut spots: Vec<Vec<&mut Spot>> = node.children.iter().map(|_| Vec::new()).collect();
        for reply in replies {
            if let Ok(at) = node.find(self.board.merges.heard(node, position(reply.line.last))) {
                spots[at].push(reply);
            }
        }
        node.children.iter_mut().zip(spots).map(|(child, spots)| self.act(child, spots, mass)).sum()
    }

    /// The defender's turn.
    fn act(&self, node: &mut Node, mut spots: Vec<&mut Spot>, mass: f64) -> Result<f64, Error> {
        if node.lure.take().is_none() && spots.is_empty() {
            return Ok(0.0);
        }
        spots.iter_mut().try_for_each(|spot| self.ask(node, spot, mass))?;
        let lure = self.lure(node, &spots);
        let gained = |child: &Node| {
            let prizes = lure.prizes(child.position);
            let each = child
                .entries
                .iter()
                .filter_map(|entry| Some(entry.average * prizes.get(usize::from(entry.hand))?));
            f64::from(each.sum::<f32>()) / self.weight
        };
        let mut gain: f64 = node.children.iter().map(gained).sum();
        node.lure = (!spots.is_empty()).then(|| Arc::new(lure));

        let mut probes: Vec<Vec<&mut Probe>> = node.children.iter().map(|_| Vec::new()).collect();
        for probe in spots.into_iter().flat_map(|spot| &mut spot.probes) {
            if let Ok(at) = node.find(position(probe.line.last)) {
                probes[at].push(probe);
            }
        }
        for (child, probes) in node.children.iter_mut().zip(probes) {
            gain += self.bid(child, probes, self::mass(child))?;
        }
        Ok(gain)
    }

    /// Asks about the bids that the defender often makes at `spot`, or might.
    fn ask(&self, node: &Node, spot: &mut Spot, mass: f64) -> Result<(), Error> {
        let made = node.children.iter().map(|child| (child.position, self::mass(child)));
        let ladders = self.board.ladders(node.position);
        for (bid, mass) in
            made.chain(ladders.iter().map(|ladder| (ladder[0], mass / ladders.len() as f64)))
        {
            if mass * spot.weight < self.asked || self.responder.bytes() > MOST_BYTES / 2 {
                continue;
            }
            match spot.find(bid.into()) {
                Ok(at) if mass * spot.probes[at].unheard > self.asked => {
                    self.responder.listen(&mut spot.probes[at], &spot.range, self.budget)?
                }
                Ok(_) => {}
                Err(_) => spot.add(vec![self.responder.probe(spot, bid.into(), self.budget)?]),
            }
        }
        Ok(())
    }

    fn lure(&self, node: &Node, spots: &[&mut Spot]) -> Lure {
        let legal = self.board.legal(node.position).iter().copied();
        let is_known = |&bid: &u16| {
            node.find(bid).is_ok() || spots.iter().any(|spot| spot.find(bid.into()).is_ok())
        };
        let hands = self.responder.zeros().len();
        let mut bids: Vec<(u16, Vec<f32>)> =
            legal.filter(is_known).map(|bid| (bid, vec![0.0; hands])).collect();
        for spot in spots {
            let challenge = self.responder.challenge(spot);
            for (bid, prizes) in &mut bids {
                let mut add = |values: &mut dyn Iterator<Item = f64>| {
                    let gains = values
                        .zip(&challenge)
                        .map(|(value, challenge)| self.weight * (value - challenge));
                    prizes.iter_mut().zip(gains).for_each(|(prize, gain)| *prize += gain as f32);
                };
                match spot.find((*bid).into()).map(|at| &spot.probes[at]) {
                    Ok(probe) if node.find(*bid).is_ok() => {
                        add(&mut self.responder.blunt(probe).into_iter())
                    }
                    // The tree has nothing after a new bid, so its prize takes in what can follow.
                    Ok(probe) => add(&mut probe.values.iter().copied()),
                    Err(_) => add(&mut challenge
                        .iter()
                        .map(|won| (UNASKED * spot.weight).min(spot.weight - won))),
                }
            }
        }
        let weight = self.weight * spots.iter().map(|spot| spot.weight).sum::<f64>();
        Lure { weight: weight as f32, bids, challenge: Vec::new() }
    }
}
