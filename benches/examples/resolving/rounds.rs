//! A strategy's rounds against a rival, worked out for all hands at once.
//!
//! Every likely history is followed. A rare one is followed only now and then, and then counts for that much more.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Instant;

use dice::equilibrium::Analysis;
use dice::policy::{Error, Policy};
use dice::{Action, Game, Hand, Round};

/// A turn is poor if its mix wins this much less than its best action.
const POOR: f64 = 0.03;

/// Sums over the rounds, each weighted by its probability.
#[derive(Default)]
pub struct Totals {
    pub rounds: f64,
    pub won: f64,
    /// The strategy's turns that have figures.
    pub turns: f64,
    /// What their mixes give up against their best actions.
    pub given_up: f64,
    pub poor_turns: f64,
    /// The actions in their mixes.
    pub actions: f64,
    /// The time of the slowest answer.
    pub longest_seconds: f64,
}

pub struct Pairing<'a> {
    pub game: &'a Game,
    pub analyse: &'a dyn Fn(&Round) -> Result<Analysis, dice::Error>,
    pub rival: &'a dyn Policy,
    /// Histories that are less likely than this are sampled.
    pub rare: f64,
}

/// The hands of one seat, each with the probability that it is dealt and makes that seat's bids so far.
type Range = [(Hand, f64)];

fn weight(range: &Range) -> f64 {
    range.iter().map(|(_, weight)| weight).sum()
}

/// A number from 0 to 1 that looks random, and is the same for a history in every run.
fn draw(round: &Round) -> f64 {
    let mut hasher = DefaultHasher::new();
    round.bids().hash(&mut hasher);
    hasher.finish() as f64 / u64::MAX as f64
}

impl Pairing<'_> {
    /// The totals over both seats.
    pub fn play(&self) -> Result<Totals, Error> {
        let (deals, mut totals) = ([self.game.hands(0)?, self.game.hands(1)?], Totals::default());
        for seat in 0..2 {
            self.follow(seat, &Round::default(), [&deals[0], &deals[1]], 1.0, &mut totals)?;
        }
        Ok(totals)
    }

    /// Adds what follows `round`, which counts `scale` times, with the strategy in `seat`.
    fn follow(
        &self,
        seat: usize,
        round: &Round,
        ranges: [&Range; 2],
        scale: f64,
        totals: &mut Totals,
    ) -> Result<(), Error> {
        let chance = (scale * weight(ranges[0]) * weight(ranges[1]) / self.rare).min(1.0);
        if draw(round) >= chance {
            return Ok(());
        }
        let (scale, turn) = (scale / chance, self.game.turn(round));
        let mut taking = BTreeMap::<Action, Vec<(Hand, f64)>>::new();
        let started = Instant::now();
        let analysis = (turn == seat).then(|| (self.analyse)(round)).transpose()?;
        totals.longest_seconds = totals.longest_seconds.max(started.elapsed().as_secs_f64());
        for (hand, reach) in ranges[turn] {
            let mix = match &analysis {
                Some(analysis) => {
                    totals.add_turn(analysis, hand, scale * reach * weight(ranges[1 - turn]))
                }
                None => self.rival.mix(round, hand)?,
            };
            for (action, share) in mix {
                taking.entry(action).or_default().push((hand.clone(), reach * share));
            }
        }
        for (action, range) in &taking {
            let mut ranges = ranges;
            ranges[turn] = range;
            if let Some(bid) = action.bid() {
                let mut next = round.clone();
                self.game.bid(&mut next, bid)?;
                self.follow(seat, &next, ranges, scale, totals)?;
            } else {
                let (all, met) = (weight(ranges[0]) * weight(ranges[1]), self.met(round, ranges));
                totals.rounds += scale * all;
                totals.won += scale * if turn == seat { all - met } else { met };
            }
        }
        Ok(())
    }

    /// The weight of the deals in which the last bid is true.
    fn met(&self, round: &Round, ranges: [&Range; 2]) -> f64 {
        let [first, second] = ranges.map(|range| {
            Vec::from_iter(
                range
                    .iter()
                    .filter_map(|(hand, weight)| Some((self.game.matching(round, hand)?, *weight))),
            )
        });
        let count = round.last().map_or(0, |bid| bid.count());
        let enough = |held: usize| second.iter().filter(move |(other, _)| held + other >= count);
        first
            .iter()
            .flat_map(|&(held, weight)| enough(held).map(move |(_, other)| weight * other))
            .sum()
    }
}

impl Totals {
    /// Counts a turn of the strategy's that has this probability, and gives its mix.
    fn add_turn(&mut self, analysis: &Analysis, hand: &Hand, chance: f64) -> Vec<(Action, f64)> {
        let index = analysis.hands.partition_point(|other| other < hand);
        let shares =
            analysis.actions.iter().copied().zip(analysis.probabilities[index].iter().copied());
        let mix = Vec::from_iter(shares.filter(|(_, share)| *share > 0.0));
        if let (Some(values), Some(wins)) = (&analysis.values, &analysis.wins) {
            let given_up = values[index].iter().copied().fold(0.0, f64::max) - wins[index];
            self.turns += chance;
            self.given_up += chance * given_up;
            self.poor_turns += chance * f64::from(given_up > POOR);
            self.actions += chance * mix.len() as f64;
        }
        mix
    }
}
