//! The safety margins of re-solving.
//!
//! A seat's guarantee is 1 minus the opponent's best-response value, which is a weighted sum of the
//! counterfactual values of the opponent's hands. So the guarantee holds for any new plan under which none of
//! those values rises. A value may rise by what the opponent gave up in coming here, which Brown and Sandholm
//! call a *gift*, and by a share of the [`TOLERANCE`].

use std::collections::BTreeSet;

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
    /// How my mixes on this turn differ from the plans', if they do.
    factors: Option<Factors>,
}

/// What each hand's probability of each action is multiplied by. Each mix still sums to 1.
pub(super) struct Factors {
    pub actions: Vec<Move>,
    /// `[hand][action]`.
    pub rows: Vec<Vec<f64>>,
}

impl Factors {
    fn scale(&self, cursor: &mut Cursor, action: Move) {
        if let Some(at) = self.actions.iter().position(|&legal| legal == action) {
            cursor.range.iter_mut().for_each(|(hand, weight)| *weight *= self.rows[*hand][at]);
            cursor.range.retain(|(_, weight)| *weight > 0.0);
        }
    }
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
        Self {
            parts: vec![cursor],
            gifts: vec![0.0; values.len()],
            values,
            slack: TOLERANCE,
            factors: None,
        }
    }

    pub fn weight(&self) -> f64 {
        self.parts.iter().map(Cursor::weight).sum()
    }

    pub fn reach(&self, hand: usize) -> f64 {
        self.parts.iter().map(|part| part.reach(hand)).sum()
    }

    /// On my turn, a hand's probability of each legal action. All are 0 if the hand does not come here.
    pub fn shares(&self, hand: usize, actions: &[Move]) -> Vec<f64> {
        let (mut shares, reach) = (vec![0.0; actions.len()], self.reach(hand));
        for part in self.parts.iter().filter(|part| part.reach(hand) > 0.0) {
            for (action, probability) in part.mix(hand) {
                let at = actions
                    .iter()
                    .position(|&legal| legal == action)
                    .expect("a plan's actions are legal");
                let factor = self.factors.as_ref().map_or(1.0, |factors| factors.rows[hand][at]);
                shares[at] += part.reach(hand) / reach * probability * factor;
            }
        }
        shares
    }

    /// The parts of my range that take this action on my turn.
    fn taking(&self, action: Move, factors: Option<&Factors>) -> Vec<Cursor> {
        let taking = self.parts.iter().map(|part| {
            let mut next = action.map_or_else(|| part.challenging(), |raise| part.after(raise));
            factors.inspect(|factors| factors.scale(&mut next, action));
            next
        });
        taking.filter(|part| !part.range.is_empty()).collect()
    }

    /// Changes my mixes on this turn by these factors, if the gifts and the spare slack cover what the opponent's
    /// hands could gain. Says whether they do.
    pub fn reweigh(&mut self, compiled: &Compiled, factors: Factors) -> bool {
        let taken = factors.actions.iter().flat_map(|&action| self.taking(action, Some(&factors)));
        let values = values(compiled, &Vec::from_iter(taken), self.gifts.len());
        let excess = values
            .iter()
            .zip(self.limits())
            .map(|(value, limit)| value - limit)
            .fold(0.0, f64::max);
        if excess > self.spare() {
            return false;
        }
        self.spend(excess);
        self.gifts = self
            .limits()
            .zip(&values)
            .map(|(limit, value)| (limit + excess - value).max(0.0))
            .collect();
        (self.values, self.factors) = (values, Some(factors));
        true
    }

    /// The margins after the opponent's bid. What it gives up by that bid is a gift.
    pub fn after_theirs(&self, compiled: &Compiled, position: usize) -> Self {
        let parts: Vec<Cursor> = self.parts.iter().map(|part| part.after(position)).collect();
        let values = values(compiled, &parts, self.gifts.len());
        let given = self.values.iter().zip(&values).map(|(before, now)| (before - now).max(0.0));
        let gifts = self.gifts.iter().zip(given).map(|(gift, given)| gift + given).collect();
        Self { parts, values, gifts, slack: self.slack, factors: None }
    }

    /// The margins after my bid. A value sums over all my raises, so they share the gifts and the slack: half
    /// evenly, and half by how often each raise is made.
    pub fn after_mine(&self, compiled: &Compiled, position: usize) -> Self {
        let after = |raise| self.taking(Some(raise), self.factors.as_ref());
        let weight = |parts: &[Cursor]| parts.iter().map(Cursor::weight).sum::<f64>();
        let raises = BTreeSet::from_iter(self.parts.iter().flat_map(Cursor::raises));
        let weights = raises.into_iter().map(|raise| weight(&after(raise)));
        let weights = Vec::from_iter(weights.filter(|&weight| weight > 0.0));
        let (even, raised) = (1.0 / weights.len().max(1) as f64, weights.iter().sum::<f64>());
        let parts = after(position);
        let share = even.midpoint(weight(&parts) / raised.max(f64::MIN_POSITIVE));
        Self {
            values: values(compiled, &parts, self.gifts.len()),
            parts,
            gifts: self.gifts.iter().map(|gift| share * gift).collect(),
            slack: share * self.slack,
            factors: None,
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
