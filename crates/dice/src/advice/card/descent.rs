//! Lowers the loss of one frame's chances, by exponentiated gradient with a new response at each step.
//!
//! A card's *loss* is what it loses to its best response, plus half of what it loses to
//! typical players. Where no response can be walked, only the second counts.

use base::Budget;

use super::moves::{ByMove, CardMove, Case};
use super::response::{Depth, Responder};
use super::seating::Seating;
use super::sparring::Sparring;
use super::turn::Frame;
use crate::error::Result;

/// What a loss to typical players counts, beside a loss to the best response.
const TYPICAL_WEIGHT: f64 = 0.5;
/// The rounds against typical players at each step, for two. Without a response there are more.
const ROUNDS: usize = 1000;
/// The work that a response is meant to take. The floor is moved to keep it so.
const WORK: f64 = 1e8;
const FIRST_FLOOR: f32 = 0.02;
const LOWEST_FLOOR: f32 = 1e-4;
/// The size of the first step. Later ones fall as the square root of their number.
const PACE: f64 = 5.0;
/// No chance falls below this, so that the response has an answer to every move.
const LEAST_CHANCE: f32 = 0.002;
/// A case that loses much less than this, because it is seldom read, takes smaller steps.
const SELDOM: f32 = 0.003;

/// One part of a loss, and its gradient: what each move in each case would make of it.
#[derive(Clone, Copy, Default)]
pub(super) struct Part {
    pub loss: f64,
    pub by_move: ByMove,
}

/// Some chances, and what they lose.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub chances: ByMove,
    pub to_response: Part,
    pub to_typical: Part,
}

/// A frame, with the descent of its chances so far.
pub(super) struct Descent<'a> {
    pub frame: Frame,
    samples: Vec<Sample>,
    seatings: &'a [Seating],
    responders: Vec<Responder<'a>>,
    floor: f32,
    chances: ByMove,
}

impl<'a> Descent<'a> {
    pub fn new(seatings: &'a [Seating], frame: Frame) -> Result<Self> {
        let responders =
            seatings.iter().filter_map(|seating| Responder::new(seating, frame).transpose());
        let (responders, chances) = (responders.collect::<Result<_>>()?, first_chances());
        Ok(Self { frame, samples: Vec::new(), seatings, responders, floor: FIRST_FLOOR, chances })
    }

    /// The later half of its steps.
    pub fn settled(&self) -> &[Sample] {
        &self.samples[self.samples.len() / 2..]
    }

    /// The mean of a figure over those. The steps swing about a good card, so their mean chances lose
    /// less than any one of them.
    pub fn mean(&self, figure: fn(&Sample) -> &ByMove) -> ByMove {
        let mut mean = ByMove::default();
        self.settled()
            .iter()
            .for_each(|sample| mean.add(figure(sample), 1.0 / self.settled().len() as f32));
        mean
    }

    /// What those mean chances lose.
    pub fn loss(&mut self, budget: &Budget) -> Result<f64> {
        let to_response =
            self.respond(&self.mean(|sample| &sample.chances), true, budget)?.unwrap_or_default();
        let to_typical: f64 = self.settled().iter().map(|sample| sample.to_typical.loss).sum();
        Ok(to_response.loss + to_typical / self.settled().len() as f64)
    }

    /// Takes a step. Unless it may raise its floor, it gives up on a response that is too large.
    pub fn step(&mut self, may_coarsen: bool, budget: &Budget) -> Result<bool> {
        let Some(to_response) = self.respond(&{ self.chances }, may_coarsen, budget)? else {
            return Ok(false);
        };
        budget.check()?;
        let to_typical = self.spar();
        self.samples.push(Sample { chances: self.chances, to_response, to_typical });
        let pace = (PACE / (1.0 + self.samples.len() as f64 / 10.0).sqrt()) as f32;
        let mut losses = to_response.by_move;
        losses.add(&to_typical.by_move, 1.0);
        for ((case, chances), losses) in
            Case::all().into_iter().zip(&mut self.chances.0).zip(losses.0)
        {
            // Dividing by the case's mean loss takes out how often the case is read.
            let mean: f32 = chances.iter().zip(losses).map(|(chance, loss)| chance * loss).sum();
            for chosen in case.moves().iter().map(|&chosen| chosen as usize) {
                let factor =
                    (pace * (mean - losses[chosen]) / (mean + SELDOM)).clamp(-pace, pace).exp();
                chances[chosen] = (chances[chosen] * factor).max(LEAST_CHANCE);
            }
            normalise(chances);
        }
        Ok(true)
    }

    /// What these chances lose to their best response. There is no result if that takes too much
    /// work, and the floor may not be raised.
    pub fn respond(
        &mut self,
        chances: &ByMove,
        may_coarsen: bool,
        budget: &Budget,
    ) -> Result<Option<Part>> {
        let (mut part, mut work) = (Part::default(), 0.0);
        for responder in &self.responders {
            let per_node = responder.work_per_node() as f64;
            let won = loop {
                // Above a floor of 1 the walk ends at the card's first raises, so it needs no limit.
                let most = if self.floor > 1.0 {
                    f64::INFINITY
                } else if may_coarsen {
                    8.0
                } else {
                    2.0
                };
                let most_nodes = (most * WORK / per_node) as usize;
                let depth = Depth { floor: self.floor, is_proof: false, most_nodes };
                match responder.respond(chances, depth, budget)? {
                    Some(won) => break won,
                    None if may_coarsen => self.floor *= 2.0,
                    None => return Ok(None),
                }
            };
            part.loss += won.chances.iter().sum::<f64>() / 2.0;
            part.by_move.add(&won.by_move, 0.5);
            work += won.nodes as f64 * per_node;
        }
        if work < WORK / 2.0 {
            self.floor = (0.7 * self.floor).max(LOWEST_FLOOR);
        } else if work > WORK && may_coarsen {
            self.floor *= 1.2;
        }
        Ok(Some(part))
    }

    /// What the present chances lose to typical players, with its weight.
    fn spar(&self) -> Part {
        let players = self.seatings[0].unseen.game.players();
        // With more players a round is longer, and the card loses only about one in so many. The weight
        // scales that back to about ½, for which the margin and the prices are set.
        let (weight, rounds) = match self.responders.is_empty() {
            false => (TYPICAL_WEIGHT, ROUNDS),
            true => (players as f64 / 2.0, 20 * ROUNDS / players),
        };
        let mut part = Part::default();
        for seating in self.seatings {
            let sparring = Sparring { seating, frame: self.frame, chances: &self.chances };
            let lost = sparring
                .play((seating.share() * rounds as f32) as usize, self.samples.len() as u64);
            part.loss += weight * f64::from(seating.share()) * lost.share;
            part.by_move.add(&lost.by_move, weight as f32 * seating.share());
        }
        part
    }
}

/// Chances that challenge more as the last bid needs more, and otherwise spread evenly.
fn first_chances() -> ByMove {
    let mut chances = ByMove::default();
    for (case, chances) in Case::all().into_iter().zip(&mut chances.0) {
        for &chosen in case.moves() {
            chances[chosen as usize] = match (chosen, case) {
                (CardMove::Challenge, Case::Reply { excess, is_poor, .. }) => {
                    (excess * (1 + usize::from(is_poor))) as f32
                }
                _ => 1.0,
            };
        }
        normalise(chances);
    }
    chances
}

fn normalise(chances: &mut [f32]) {
    let sum: f32 = chances.iter().sum();
    chances.iter_mut().for_each(|chance| *chance /= sum);
}
