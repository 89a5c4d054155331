//! The accounts that make re-solving safe.
//!
//! The guarantee is a sum, over the opponent's hands, of the most that each can win. So it stands
//! whatever I play, as long as no hand can win more than it could before. Every figure here is a
//! part of my range, weighed by the chance of its being dealt and coming.

use std::sync::Arc;

use base::Silent;

use super::super::plan::{Hands, Plan};
use super::super::track::Track;
use super::super::verify::Response;
use crate::rules::Compiled;

/// The most that re-solving takes off a seat's guaranteed win probability.
pub const TOLERANCE: f64 = 0.002;

/// My play after some bids, and the room that is left to change it.
#[derive(Clone)]
pub(super) struct Ledger {
    seat: usize,
    last: Option<usize>,
    /// The plans that I follow, each with a part of my range.
    parts: Vec<Track>,
    /// For each of the opponent's hands, the most that it wins from here.
    pub worth: Vec<f64>,
    /// And what more it may be let win, since it gave that up in coming here.
    gifts: Vec<f64>,
    /// This history's part of the tolerance, less what has been spent.
    credit: f64,
}

fn total(parts: &[Track], hands: usize, values: impl Fn(&Track) -> Vec<f64>) -> Vec<f64> {
    let add = |sum: Vec<f64>, part| sum.iter().zip(values(part)).map(|(a, b)| a + b).collect();
    parts.iter().fold(vec![0.0; hands], add)
}

impl Ledger {
    pub fn new(compiled: &Compiled, seat: usize, track: Track) -> Self {
        let none = vec![0.0; compiled.seats[1 - seat].hands.len()];
        let (worth, gifts) = (none.clone(), none);
        let mut ledger =
            Self { seat, last: None, parts: vec![track], worth, gifts, credit: TOLERANCE };
        if seat == 1 {
            ledger.worth = ledger.worth_on_their_turn(compiled);
        }
        ledger
    }

    fn worth_on_their_turn(&self, compiled: &Compiled) -> Vec<f64> {
        total(&self.parts, self.gifts.len(), |Track { plan, node, range }| {
            Response::new(compiled, 1 - self.seat, plan, &Silent).turn(*node, self.last, range)
        })
    }

    fn worth_on_my_turn(&self, compiled: &Compiled, parts: &[Track]) -> Vec<f64> {
        total(parts, self.gifts.len(), |Track { plan, node, range }| {
            let response = Response::new(compiled, 1 - self.seat, plan, &Silent);
            response.bid(*node, self.last.into_iter(), range)
        })
    }

    pub fn weight(&self) -> f64 {
        self.parts.iter().map(Track::weight).sum()
    }

    pub fn reach(&self, hand: usize) -> f64 {
        self.parts.iter().map(|part| part.reach(hand)).sum()
    }

    /// On my turn, a hand's actions with their probabilities: raises, and `None` to challenge.
    pub fn mix(&self, hand: usize) -> impl Iterator<Item = (Option<usize>, f64)> {
        let reach = self.reach(hand);
        self.parts.iter().filter(move |part| part.reach(hand) > 0.0).flat_map(move |part| {
            let raises = part.raises_with(hand).map(|(raise, p)| (Some(raise), p));
            let share = part.reach(hand) / reach;
            raises
                .chain([(None, part.challenges(hand))])
                .map(move |(action, p)| (action, share * p))
        })
    }

    /// The accounts after the opponent's bid. What it gives up by that bid is a gift.
    pub fn hear(&self, compiled: &Compiled, position: usize) -> Self {
        let parts: Vec<Track> = self.parts.iter().map(|part| part.hear(position)).collect();
        let mut next = Self { last: Some(position), parts, ..self.clone() };
        next.worth = next.worth_on_my_turn(compiled, &next.parts);
        for ((gift, before), now) in next.gifts.iter_mut().zip(&self.worth).zip(&next.worth) {
            *gift += (before - now).max(0.0);
        }
        next
    }

    /// The accounts after my bid. The opponent meets all my raises, so they share the room: half
    /// of it evenly, and half by how often each is made.
    pub fn bid(&self, compiled: &Compiled, position: usize) -> Self {
        let after = |raise| self.parts.iter().map(move |part| part.bid(raise));
        let weight = |raise| after(raise).map(|part| part.weight()).sum::<f64>();
        let mut raises: Vec<usize> = self.parts.iter().flat_map(Track::raises).collect();
        raises.sort_unstable();
        raises.dedup();
        let raised: f64 = raises.iter().map(|&raise| weight(raise)).sum();
        let even = 1.0 / raises.len().max(1) as f64;
        let share = even.midpoint(weight(position) / raised.max(f64::MIN_POSITIVE));
        let mut next = Self {
            last: Some(position),
            parts: after(position).filter(|part| !part.range.is_empty()).collect(),
            gifts: self.gifts.iter().map(|gift| share * gift).collect(),
            credit: share * self.credit,
            worth: Vec::new(),
            seat: self.seat,
        };
        next.worth = next.worth_on_their_turn(compiled);
        next
    }

    /// Turns half of the credit into gifts, and returns how much that is.
    pub fn borrow(&mut self) -> f64 {
        self.credit /= 2.0;
        self.gifts.iter_mut().for_each(|gift| *gift += self.credit);
        self.credit
    }

    /// What may be written off now, for hands that leave the plan.
    pub fn spare(&self) -> f64 {
        self.credit / 2.0
    }

    pub fn write_off(&mut self, weight: f64) {
        self.credit -= weight;
    }

    /// The most that each of the opponent's hands may be let win.
    pub fn limits(&self) -> impl Iterator<Item = f64> {
        self.worth.iter().zip(&self.gifts).map(|(worth, gift)| worth + gift)
    }

    /// Weighs a new plan for the rest of the round, played with a `range` that includes mine.
    pub fn weigh(&self, compiled: &Compiled, plan: Plan, range: &Hands) -> Offer {
        let track = Track::new(Arc::new(plan), range.to_vec());
        let worth = self.worth_on_my_turn(compiled, std::slice::from_ref(&track));
        let bearable = |&(hand, _): &(usize, f64)| {
            let (rise, gift) = (worth[hand] - self.worth[hand], self.gifts[hand]);
            if rise > gift { gift / rise } else { 1.0 }
        };
        let share = compiled.deal(1 - self.seat).iter().map(bearable).fold(1.0, f64::min);
        Offer { track, worth, share }
    }

    /// Plays the new plan as often as is safe, and the old ones otherwise. A best response to the
    /// blend wins no more than the blend of the best responses.
    pub fn accept(&mut self, Offer { mut track, worth, share }: Offer) {
        let scale = |track: &mut Track, by: f64| track.range.iter_mut().for_each(|(_, w)| *w *= by);
        self.parts.iter_mut().for_each(|part| scale(part, 1.0 - share));
        scale(&mut track, share);
        self.parts.push(track);
        self.parts.retain(|part| part.weight() > 0.0);
        for ((old, gift), new) in self.worth.iter_mut().zip(&mut self.gifts).zip(worth) {
            let rise = share * (new - *old);
            (*old, *gift) = (*old + rise, (*gift - rise).max(0.0));
        }
    }
}

/// A new plan, as the ledger finds it.
pub(super) struct Offer {
    track: Track,
    /// What each of the opponent's hands wins against it.
    pub worth: Vec<f64>,
    /// How often it can be played, with no hand let past its limit.
    pub share: f64,
}
