//! A response to any policy: the histories that it has been asked about, and what they are worth.
//!
//! The responder bids only where the policy's answer is known, and may always challenge. So every
//! value is what a real strategy wins, and more questions can only raise it.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use base::Budget;

use super::duel::{Duel, Line, dot};
use super::{Error, Policy};

/// A raise with less than this share of a range is at first just challenged, to save room.
const RARE: f64 = 0.01;
/// Each time that a history is asked about again, raises this much rarer are kept.
const RARER: f64 = 30.0;
/// An answer of up to this many numbers is kept whole.
const SMALL_ANSWER: usize = 512;

/// The responder's turn.
pub(crate) struct Spot {
    pub line: Line,
    /// The policy's.
    pub range: Vec<f64>,
    pub weight: f64,
    /// The bids whose answer is known, in rising order.
    pub probes: Vec<Probe>,
}

/// The policy's turn. Its values are, for each of the responder's hands, the range that it beats.
pub(crate) struct Probe {
    pub line: Line,
    pub challengers: Vec<f64>,
    /// The raises that are kept, in rising order.
    pub replies: Vec<Spot>,
    /// The weight of the others.
    pub unheard: f64,
    /// The values from the challengers, and from challenging the raises that are not kept.
    pub settled: Vec<f64>,
    pub values: Vec<f64>,
    /// The share of the range for which a raise will be kept, the next time that it is asked.
    floor: f64,
}

/// Where the round starts.
pub(crate) enum Root {
    Opening(Spot),
    Second(Probe),
}

/// A policy under questioning, from one seat.
pub(crate) struct Responder<'a> {
    pub duel: Duel<'a>,
    pub seat: usize,
    policy: &'a dyn Policy,
    questions: AtomicUsize,
    /// The vectors that are kept, each with a number for every hand.
    vectors: AtomicUsize,
}

impl Spot {
    fn new(line: Line, range: Vec<f64>) -> Self {
        Self { line, weight: range.iter().sum(), range, probes: Vec::new() }
    }

    /// The place of a bid among the probes, or the place where it would go.
    pub fn find(&self, position: usize) -> Result<usize, usize> {
        self.probes.binary_search_by_key(&Some(position), |probe| probe.line.last)
    }

    pub fn add(&mut self, probes: Vec<Probe>) {
        self.probes.extend(probes);
        self.probes.sort_by_key(|probe| probe.line.last);
    }
}

impl<'a> Responder<'a> {
    pub fn new(duel: Duel<'a>, seat: usize, policy: &'a dyn Policy) -> Self {
        Self { duel, seat, policy, questions: 0.into(), vectors: 0.into() }
    }

    pub fn questions(&self) -> usize {
        self.questions.load(Relaxed)
    }

    /// Roughly the memory that its answers take.
    pub fn bytes(&self) -> usize {
        let hands = self.duel.deal(0).len().max(self.duel.deal(1).len());
        self.vectors.load(Relaxed) * (hands * size_of::<f64>() + size_of::<Probe>())
    }

    pub fn zeros(&self) -> Vec<f64> {
        vec![0.0; self.duel.deal(self.seat).len()]
    }

    /// Asks the one question without which there is no response: how the policy opens, or how it
    /// answers the lowest opening.
    pub fn start(&self, budget: &Budget) -> Result<Root, Error> {
        let range = self.duel.deal(1 - self.seat);
        if self.seat == 1 {
            return Ok(Root::Second(self.first_question(Line::default(), range, budget)?));
        }
        let mut opening = Spot::new(Line::default(), range.to_vec());
        opening.add(vec![self.probe(&opening, self.duel.compiled.openings[0], budget)?]);
        Ok(Root::Opening(opening))
    }

    /// Asks for the answer to a bid at `spot`.
    pub fn probe(&self, spot: &Spot, position: usize, budget: &Budget) -> Result<Probe, Error> {
        self.first_question(self.duel.after(&spot.line, position), &spot.range, budget)
    }

    fn first_question(&self, line: Line, range: &[f64], budget: &Budget) -> Result<Probe, Error> {
        let [challengers, settled, values] = Default::default();
        let replies = Vec::new();
        let mut probe =
            Probe { line, challengers, replies, unheard: 0.0, settled, values, floor: RARE };
        self.vectors.fetch_add(3, Relaxed);
        self.listen(&mut probe, range, budget)?;
        Ok(probe)
    }

    /// Asks about a probe's history, and keeps more of the raises than before.
    pub fn listen(&self, probe: &mut Probe, range: &[f64], budget: &Budget) -> Result<(), Error> {
        let answer = self.duel.ask(self.policy, &probe.line, range, budget)?;
        self.questions.fetch_add(1, Relaxed);
        let is_small = answer.raises.len() * range.len() <= SMALL_ANSWER;
        let least = if is_small { 0.0 } else { probe.floor * range.iter().sum::<f64>() };
        (probe.settled, probe.unheard, probe.floor) = (self.zeros(), 0.0, probe.floor / RARER);
        self.duel.add_showdown(&probe.line, self.seat, &answer.challengers, &mut probe.settled);
        probe.challengers = answer.challengers;
        for (position, range) in answer.raises {
            let known = probe.replies.binary_search_by_key(&Some(position), |spot| spot.line.last);
            let Err(place) = known else { continue };
            let reply = Spot::new(self.duel.after(&probe.line, position), range);
            if reply.weight >= least {
                probe.replies.insert(place, reply);
                self.vectors.fetch_add(1, Relaxed);
            } else {
                probe.unheard += reply.weight;
                self.duel.add_showdown(&reply.line, self.seat, &reply.range, &mut probe.settled);
            }
        }
        self.update(probe);
        Ok(())
    }

    /// Sets a probe's values from those of the probes below it.
    pub fn update(&self, probe: &mut Probe) {
        probe.values.clone_from(&probe.settled);
        for reply in &probe.replies {
            probe.values.iter_mut().zip(self.values(reply)).for_each(|(sum, won)| *sum += won);
        }
    }

    /// A probe's values if every reply is challenged.
    pub fn blunt(&self, probe: &Probe) -> Vec<f64> {
        let mut values = probe.settled.clone();
        for reply in &probe.replies {
            self.duel.add_showdown(&reply.line, self.seat, &reply.range, &mut values);
        }
        values
    }

    pub fn challenge(&self, spot: &Spot) -> Vec<f64> {
        let mut values = self.zeros();
        self.duel.add_showdown(&spot.line, self.seat, &spot.range, &mut values);
        values
    }

    /// The values of each hand's best known action.
    pub fn values(&self, spot: &Spot) -> Vec<f64> {
        let mut values = self.challenge(spot);
        for probe in &spot.probes {
            values.iter_mut().zip(&probe.values).for_each(|(best, &won)| *best = won.max(*best));
        }
        values
    }

    /// Each hand's best known action: a place among the probes, or `None` to challenge.
    pub fn choices(&self, spot: &Spot) -> Vec<Option<usize>> {
        let choice = |(hand, doubt): (usize, f64)| {
            let mut best = (None, if spot.line.last.is_some() { doubt } else { f64::MIN });
            for (at, probe) in spot.probes.iter().enumerate() {
                if probe.values[hand] > best.1 {
                    best = (Some(at), probe.values[hand]);
                }
            }
            best.0
        };
        self.challenge(spot).into_iter().enumerate().map(choice).collect()
    }

    /// The response's win probability.
    pub fn value(&self, root: &Root) -> f64 {
        let values = match root {
            Root::Opening(spot) => &self.values(spot),
            Root::Second(probe) => &probe.values,
        };
        dot(values, self.duel.deal(self.seat)).clamp(0.0, 1.0)
    }
}
