//! Locks, which limit what the seats may do at given histories, and the verifier's best response under them.
//!
//! Poker solvers call this node locking. Only the locked histories are handled here. Everything below them
//! is left to the ordinary best response.

use std::collections::BTreeMap;
use std::sync::Arc;

use fixedbitset::FixedBitSet;

use super::cursor::Cursor;
use super::plan::probability;
use crate::policy::dot;
use crate::rules::{Compiled, Game};

/// The position of a raise, or `None` for the challenge.
pub(crate) type Move = Option<usize>;

/// The locks of a solve, which fix what the seats may do at given histories.
#[derive(Clone)]
pub struct Locks {
    /// The game that they were read for.
    pub(crate) game: Game,
    /// The text of their file.
    pub(crate) text: String,
    pub(crate) root: Arc<Lock>,
}

/// The locks at one history, and at those that follow it.
#[derive(Clone, Default)]
pub(crate) struct Lock {
    /// For each hand of the seat to act. It is empty where only later histories are locked.
    pub rules: Vec<HandLock>,
    /// By the next bid.
    pub next: BTreeMap<usize, Arc<Lock>>,
}

/// What one hand may do.
#[derive(Clone, Default)]
pub(crate) struct HandLock {
    barred: FixedBitSet,
    /// Its whole mix, in a plan's shares. It is empty where the hand may choose.
    pub fixed: Vec<(Move, u32)>,
}

fn bit(action: Move) -> usize {
    action.map_or(0, |position| position + 1)
}

impl HandLock {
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

    /// The most that the hand can get, given the value of each legal action.
    pub fn best_value(&self, actions: impl Iterator<Item = (Move, f64)>) -> f64 {
        let allowed = actions.filter(|&(action, _)| self.allows(action));
        match self.fixed.is_empty() {
            true => allowed.fold(0.0, |best, (_, value)| value.max(best)),
            false => allowed.map(|(action, value)| probability(self.share(action)) * value).sum(),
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

    /// What the best response that keeps to the locks wins against a plan. It is `None` if the
    /// plan itself breaks a lock.
    pub fn best_response_value(&self, compiled: &Compiled, start: &Cursor) -> Option<f64> {
        let chances = &compiled.seats[1 - start.seat].probabilities;
        Some(dot(&self.values(compiled, start)?, chances))
    }

    /// The counterfactual value of each of the responder's hands.
    fn values(&self, compiled: &Compiled, cursor: &Cursor) -> Option<Vec<f64>> {
        if cursor.range.is_empty() {
            return Some(vec![0.0; compiled.seats[1 - cursor.seat].hands.len()]);
        }
        let below = |(&bid, next): (&usize, &Arc<Self>)| {
            Some((bid, next.values(compiled, &cursor.after(bid))?))
        };
        let below: BTreeMap<usize, Vec<f64>> =
            self.next.iter().map(below).collect::<Option<_>>()?;
        let (free, weight) = (HandLock::default(), cursor.weight());
        let rule = |hand: usize| self.rules.get(hand).unwrap_or(&free);
        if cursor.turn != cursor.seat {
            let best = |(hand, wins): (usize, Vec<f64>)| {
                let locked = |action: Move| Some(below.get(&action?)?[hand]);
                let value =
                    |(action, win): (Move, f64)| (action, locked(action).unwrap_or(win * weight));
                rule(hand).best_value(compiled.actions(cursor.last).zip(wins).map(value))
            };
            return Some(cursor.wins(compiled).into_iter().enumerate().map(best).collect());
        }

        let mut values = cursor.counterfactual_values(compiled);
        for (&bid, locked) in &below {
            let changes = locked.iter().zip(cursor.after(bid).counterfactual_values(compiled));
            values
                .iter_mut()
                .zip(changes)
                .for_each(|(value, (locked, free))| *value += locked - free);
        }
        let obeys = |&(hand, _): &(usize, f64)| rule(hand).is_kept_by(&cursor.mix(hand));
        cursor.range.iter().all(obeys).then_some(values)
    }
}
