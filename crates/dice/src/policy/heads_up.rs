//! Asks a policy about a whole range of hands at once, in a game of two players.
//!
//! A seat's *range* gives, for each of its hands, the chance that the hand is dealt and makes that seat's
//! bids so far. A hand's *counterfactual value* is the part of the other seat's range that it beats.

use std::sync::Arc;

use base::Budget;

use super::{Policy, check_mix};
use crate::error::{Error, Result};
use crate::rules::{Action, Compiled, Game, Hand, Round};

/// The bids so far, and the position of the last.
#[derive(Clone, Default)]
pub(crate) struct History {
    pub round: Round,
    pub last: Option<usize>,
}

/// How a range divides among the actions on its turn.
pub(crate) struct RangeSplit {
    pub challengers: Vec<f64>,
    /// The positions that some hand bids, in rising order.
    pub raises: Vec<(usize, Vec<f64>)>,
}

/// A game of two players, with its compiled rules.
#[derive(Clone, Copy)]
pub(crate) struct HeadsUp<'a> {
    pub game: &'a Game,
    pub compiled: &'a Arc<Compiled>,
}

impl<'a> HeadsUp<'a> {
    /// The range of a seat that has not bid yet.
    pub fn deal(&self, seat: usize) -> &'a [f64] {
        &self.compiled.seats[seat].probabilities
    }

    pub fn after(&self, history: &History, position: usize) -> History {
        let mut round = history.round.clone();
        let next = self.game.step(round.state(), self.compiled.positions[position].bid);
        round.push(next);
        History { round, last: Some(position) }
    }

    /// What `policy` does with `range` on its turn. It is asked only about the hands that come.
    pub fn ask(
        &self,
        policy: &dyn Policy,
        history: &History,
        range: &[f64],
        budget: &Budget,
    ) -> Result<RangeSplit> {
        let (round, cup) = (&history.round, &self.compiled.seats[self.game.turn(&history.round)]);
        let present: Vec<usize> = (0..range.len()).filter(|&hand| range[hand] > 0.0).collect();
        let hands: Vec<Hand> = present.iter().map(|&hand| cup.hands[hand].clone()).collect();
        budget.check()?;
        let mixes = policy.mixes(round, &hands, budget)?;
        if mixes.len() != hands.len() {
            let (when, given, asked) = (round.when(), mixes.len(), hands.len());
            return Err(Error::Player(
                format!("{when} it gave {given} mixes for {asked} hands").into(),
            ));
        }

        let legal = self.compiled.legal(history.last);
        let mut columns = vec![None; self.column(Action::Challenge) + 1];
        for (at, &position) in legal.iter().enumerate() {
            columns[self.column(Action::Bid(self.compiled.positions[position].bid))] = Some(at);
        }
        columns[self.column(Action::Challenge)] = history.last.map(|_| legal.len());
        let mut parts = vec![Vec::new(); legal.len() + 1];
        for (&hand, mix) in present.iter().zip(mixes) {
            let weight = range[hand] / check_mix(&mix, round, &cup.hands[hand])?;
            for (action, share) in mix.into_iter().filter(|part| part.1 > 0.0) {
                let Some(at) = columns[self.column(action)] else {
                    let (when, hand) = (round.when(), &cup.hands[hand]);
                    let fault = format!("{when} it plays {action} with {hand}");
                    return Err(Error::Player(
                        format!("{fault}, which the rules do not allow there").into(),
                    ));
                };
                parts[at].resize(range.len(), 0.0);
                parts[at][hand] += weight * share;
            }
        }
        let mut challengers = parts.pop().unwrap_or_default();
        challengers.resize(range.len(), 0.0);
        let raises = legal.iter().copied().zip(parts).filter(|(_, part)| !part.is_empty());
        Ok(RangeSplit { challengers, raises: raises.collect() })
    }

    /// A number for each action. The challenge has the highest, and those that no round has get 0.
    fn column(&self, action: Action) -> usize {
        let (counts, sides) = (self.game.max_count(), self.game.sides());
        let Action::Bid(bid) = action else {
            return usize::from(action == Action::Challenge) * 2 * (counts + 1) * sides;
        };
        if bid.count() > counts || !(1..=sides).contains(&bid.face()) {
            return 0;
        }
        2 * (bid.count() * sides + bid.face() - 1) + usize::from(self.game.spelt(bid).is_zhai())
    }

    /// Adds the counterfactual value of each hand of `seat` against the other's `range`, when the last
    /// bid of `history` is challenged.
    pub fn add_showdown(&self, history: &History, seat: usize, range: &[f64], values: &mut [f64]) {
        let Some(last) = history.last else { return };
        let claim = &self.compiled.positions[last];
        let at_least = self.at_least(1 - seat, claim.tally, range);
        let challenges = self.game.turn(&history.round) == seat;
        for (value, &held) in values.iter_mut().zip(&self.compiled.seats[seat].matches[claim.tally])
        {
            let need = claim.count.saturating_sub(held.into());
            let enough = at_least.get(need).copied().unwrap_or(0.0);
            *value += if challenges { at_least[0] - enough } else { enough };
        }
    }

    /// For each number, the part of the range of `seat` that counts at least so many.
    pub fn at_least(&self, seat: usize, tally: usize, range: &[f64]) -> Vec<f64> {
        // 豹子 counts two more than its dice.
        let mut parts = vec![0.0; self.game.cups()[seat] + 3];
        for (&held, weight) in self.compiled.seats[seat].matches[tally].iter().zip(range) {
            parts[usize::from(held)] += weight;
        }
        for held in (1..parts.len()).rev() {
            parts[held - 1] += parts[held];
        }
        parts
    }
}

pub(crate) fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
