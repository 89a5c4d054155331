//! The safety margins of re-solving.
//!
//! A seat's guarantee is 1 minus the opponent's best-response value, which is a weighted sum of the
//! counterfactual values of the opponent's hands. So the guarantee holds for any new plan under which none of
//! those values rises. A value may rise by what the opponent gave up in coming here, which Brown and Sandholm
//! call a *gift*, and by a share of the [`TOLERANCE`].

use crate::rules::Compiled;
use crate::strategy::{Cursor, Move};

/// The most that re-solving takes off a seat's guaranteed win probability.
pub(crate) const TOLERANCE: f64 = 0.002;

/// My play after some bids, and how far it may still be changed.
pub(super) struct Margins {
    /// The plans that I follow, each with a part of my range.
    parts: Vec<Cursor>,
    /// The counterfactual value of each of the opponent's hands.
    pub values: Vec<f64>,
    /// How far each of those may rise.
    gifts: Vec<f64>,
    /// This history's part of the tolerance, less what has been spent.
    slack: f64,
}

/// For each of the opponent's `hands`, the sum of its counterfactual values against these parts.
fn values(compiled: &Compiled, parts: &[Cursor], hands: usize) -> Vec<f64> {
    let mut total = vec![0.0; hands];
    for part in parts {
        total
            .iter_mut()
            .zip(part.counterfactual_values(compiled))
            .for_each(|(total, value)| *total += value);
    }
    total
}

impl Margins {
    /// The margins before any bid, where the opponent's hands have these `values` against my plan.
    pub fn new(cursor: Cursor, values: Vec<f64>) -> Self {
        Self { parts: vec![cursor], gifts: vec![0.0; values.len()], values, slack: TOLERANCE }
    }

    pub fn weight(&self) -> f64 {
        self.parts.iter().map(Cursor::weight).sum()
    }

    pub fn reach(&self, hand: usize) -> f64 {
        self.parts.iter().map(|part| part.reach(hand)).sum()
    }

    /// On my turn, a hand's actions with their probabilities: raises, and `None` to challenge.
    pub fn mix(&self, hand: usize) -> impl Iterator<Item = (Move, f64)> {
        let reach = self.reach(hand);
        self.parts.iter().filter(move |part| part.reach(hand) > 0.0).flat_map(move |part| {
            let share = part.reach(hand) / reach;
            part.mix(hand).into_iter().map(move |(action, p)| (action, share * p))
        })
    }

    /// The margins after the opponent's bid. What it gives up by that bid is a gift.
    pub fn after_theirs(&self, compiled: &Compiled, position: usize) -> Self {
        let parts: Vec<Cursor> = self.parts.iter().map(|part| part.after(position)).collect();
        let values = values(compiled, &parts, self.gifts.len());
        let given = self.values.iter().zip(&values).map(|(before, now)| (before - now).max(0.0));
        let gifts = self.gifts.iter().zip(given).map(|(gift, given)| gift + given).collect();
        Self { parts, values, gifts, slack: self.slack }
    }

    /// The margins after my bid. A value sums over all my raises, so they share the gifts and the slack: half
    /// evenly, and half by how often each raise is made.
    pub fn after_mine(&self, compiled: &Compiled, position: usize) -> Self {
        let after = |raise| self.parts.iter().map(move |part| part.after(raise));
        let weight = |raise| after(raise).map(|part| part.weight()).sum::<f64>();
        let mut raises: Vec<usize> = self.parts.iter().flat_map(Cursor::raises).collect();
        raises.sort_unstable();
        raises.dedup();
        let raised: f64 = raises.iter().map(|&raise| weight(raise)).sum();
        let even = 1.0 / raises.len().max(1) as f64;
        let share = even.midpoint(weight(position) / raised.max(f64::MIN_POSITIVE));
        let parts: Vec<Cursor> = after(position).filter(|part| !part.range.is_empty()).collect();
        Self {
            values: values(compiled, &parts, self.gifts.len()),
            parts,
            gifts: self.gifts.iter().map(|gift| share * gift).collect(),
            slack: share * self.slack,
        }
    }

    /// Turns half of the slack into gifts, and returns how much that is.
    pub fn borrow(&mut self) -> f64 {
        self.slack /= 2.0;
        self.gifts.iter_mut().for_each(|gift| *gift += self.slack);
        self.slack
    }

    /// How much of the slack may be spent now, on hands that leave the plan.
    pub fn spare(&self) -> f64 {
        self.slack / 2.0
    }

    pub fn spend(&mut self, weight: f64) {
        self.slack -= weight;
    }

    /// The most that each of the opponent's counterfactual values may become.
    pub fn limits(&self) -> impl Iterator<Item = f64> {
        self.values.iter().zip(&self.gifts).map(|(value, gift)| value + gift)
    }

    /// Verifies a new plan for the rest of the round, whose range includes mine.
    pub fn weigh(&self, compiled: &Compiled, cursor: Cursor) -> NewPlan {
        let values = cursor.counterfactual_values(compiled);
        let bearable = |&(hand, _): &(usize, f64)| {
            let (rise, gift) = (values[hand] - self.values[hand], self.gifts[hand]);
            if rise > gift { gift / rise } else { 1.0 }
        };
        let share = compiled.deal(1 - cursor.seat).iter().map(bearable).fold(1.0, f64::min);
        NewPlan { cursor, values, share }
    }

    /// Plays the new plan as often as is safe, and the old ones otherwise. A best response to the
    /// blend wins no more than the blend of the best responses.
    pub fn accept(&mut self, NewPlan { mut cursor, values, share }: NewPlan) {
        let scale =
            |cursor: &mut Cursor, by: f64| cursor.range.iter_mut().for_each(|(_, w)| *w *= by);
        self.parts.iter_mut().for_each(|part| scale(part, 1.0 - share));
        scale(&mut cursor, share);
        self.parts.push(cursor);
        self.parts.retain(|part| part.weight() > 0.0);
        for ((old, gift), new) in self.values.iter_mut().zip(&mut self.gifts).zip(values) {
            let rise = share * (new - *old);
            (*old, *gift) = (*old + rise, (*gift - rise).max(0.0));
        }
    }
}

/// A new plan, as the verifier finds it.
pub(super) struct NewPlan {
    cursor: Cursor,
    /// What each of the opponent's hands wins against it.
    pub values: Vec<f64>,
    /// How often it can be played, with no value passing its limit.
    pub share: f64,
}
