//! Limits on what the seats may do at given histories, and what a plan proves under them.

use std::collections::BTreeMap;
use std::sync::Arc;

use fixedbitset::FixedBitSet;

use super::plan::probability;
use super::track::Track;
use crate::policy::duel::dot;
use crate::rules::Compiled;

/// The position of a raise, or `None` for the challenge.
pub(crate) type Move = Option<usize>;

/// The locks at one history, and at those that follow it.
#[derive(Clone, Default)]
pub(crate) struct Lock {
    /// For each hand of the seat to act. It is empty where only later histories are locked.
    pub rules: Vec<Rule>,
    /// By the next bid.
    pub next: BTreeMap<usize, Arc<Lock>>,
}

/// What one hand may do.
#[derive(Clone, Default)]
pub(crate) struct Rule {
    barred: FixedBitSet,
    /// Its whole mix, in a plan's shares. It is empty where the hand may choose.
    pub fixed: Vec<(Move, u32)>,
}

fn bit(action: Move) -> usize {
    action.map_or(0, |position| position + 1)
}

impl Rule {
    pub fn bar(&mut self, action: Move) {
        self.barred.grow_and_insert(bit(action));
    }

    pub fn allows(&self, action: Move) -> bool {
        !self.barred.contains(bit(action))
    }

    pub fn is_free(&self) -> bool {
        self.barred.is_clear() && self.fixed.is_empty()
    }

    pub fn share(&self, action: Move) -> u32 {
        self.fixed.iter().find(|part| part.0 == action).map_or(0, |part| part.1)
    }

    /// The most that the hand can get, given what each legal action is worth.
    pub fn worth(&self, actions: impl Iterator<Item = (Move, f64)>) -> f64 {
        let allowed = actions.filter(|&(action, _)| self.allows(action));
        match self.fixed.is_empty() {
            true => allowed.fold(0.0, |best, (_, worth)| worth.max(best)),
            false => allowed.map(|(action, worth)| probability(self.share(action)) * worth).sum(),
        }
    }

    fn is_kept_by(&self, mix: &[(Move, f64)]) -> bool {
        let is_due =
            |action, share| self.fixed.is_empty() || probability(self.share(action)) == share;
        mix.iter().all(|&(action, share)| self.allows(action) && is_due(action, share))
    }
}

impl Lock {
    /// The lock after one more bid, which is added if it is missing.
    pub fn after(&mut self, position: usize) -> &mut Self {
        Arc::make_mut(self.next.entry(position).or_default())
    }

    /// What the best response that keeps to the locks wins against a plan. A plan that does not
    /// keep to them itself has no figure.
    pub fn exposure(&self, compiled: &Compiled, start: &Track) -> Option<f64> {
        let chances = &compiled.seats[1 - start.seat].probabilities;
        Some(dot(&self.values(compiled, start)?, chances))
    }

    /// For each hand of the response, the part of the plan's range that it beats.
    fn values(&self, compiled: &Compiled, track: &Track) -> Option<Vec<f64>> {
        if track.range.is_empty() {
            return Some(vec![0.0; compiled.seats[1 - track.seat].hands.len()]);
        }
        let below = |(&bid, next): (&usize, &Arc<Self>)| {
            Some((bid, next.values(compiled, &track.after(bid))?))
        };
        let below: BTreeMap<usize, Vec<f64>> =
            self.next.iter().map(below).collect::<Option<_>>()?;
        let (free, weight) = (Rule::default(), track.weight());
        let rule = |hand: usize| self.rules.get(hand).unwrap_or(&free);
        if track.turn != track.seat {
            let best = |(hand, wins): (usize, Vec<f64>)| {
                let locked = |action: Move| Some(below.get(&action?)?[hand]);
                let worth =
                    |(action, win): (Move, f64)| (action, locked(action).unwrap_or(win * weight));
                rule(hand).worth(compiled.actions(track.last).zip(wins).map(worth))
            };
            return Some(track.wins(compiled).into_iter().enumerate().map(best).collect());
        }

        let mut values = track.worth(compiled);
        for (&bid, locked) in &below {
            let changes = locked.iter().zip(track.after(bid).worth(compiled));
            values
                .iter_mut()
                .zip(changes)
                .for_each(|(value, (locked, free))| *value += locked - free);
        }
        let obeys = |&(hand, _): &(usize, f64)| rule(hand).is_kept_by(&track.mix(hand));
        track.range.iter().all(obeys).then_some(values)
    }
}
