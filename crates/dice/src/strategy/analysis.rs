//! What a strategy does after a history, and what each action would win there.

use base::Budget;
use serde::Serialize;

use super::{Cursor, Move, Strategy};
use crate::error::{Result, RulesError};
use crate::policy::{self, Mix, Policy, dot, only_mix};
use crate::rules::{Action, Hand, Round};

/// A solve leaves a trace of every early guess. So a hand counts as ruled out if its reach is this much
/// below the greatest.
const TRACE: f64 = 1e-3;

/// Every hand's mix of actions after one history.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Mixes {
    /// The hands of the seat to act, in rising order.
    pub hands: Vec<Hand>,
    /// The actions that some hand takes.
    pub actions: Vec<Action>,
    /// `[hand][action]`. Each row sums to 1.
    pub probabilities: Vec<Vec<f64>>,
}

/// One history in full: the hands that reach it, their mixes, and what each legal action would win.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Analysis {
    /// The seat to act; 0 opens.
    pub seat: usize,
    /// Its hands, in rising order.
    pub hands: Vec<Hand>,
    /// For each hand, the probability that the strategy makes this seat's bids so far. Where that
    /// is 0 the history rules the hand out, and the guarantee does not cover it.
    pub reach: Vec<f64>,
    /// The probability that the other seat's strategy makes its bids so far.
    pub opponent_reach: f64,
    /// Every legal action: the bids, then the challenge.
    pub actions: Vec<Action>,
    /// `[hand][action]`. Each row sums to 1.
    pub probabilities: Vec<Vec<f64>>,
    /// `[hand][action]`: the win probability against the other seat's strategy, playing best
    /// afterwards. There is none where that strategy never makes these bids.
    pub values: Option<Vec<Vec<f64>>>,
    /// For each hand, the chance that the seat holds it, given the bids. All are 0 if none comes.
    pub shares: Vec<f64>,
    /// For each hand, whether the seat's own bids all but rule it out.
    pub ruled_out: Vec<bool>,
    /// For each hand, what its mix wins, where the actions have values.
    pub wins: Option<Vec<f64>>,
    /// For each action, how often it is taken, over all hands.
    pub frequencies: Vec<f64>,
}

impl Strategy {
    /// Every hand's mix after `round`. A hand that would not have come here challenges.
    pub fn policy(&self, round: &Round) -> Result<Mixes> {
        let [mine, _] = self.cursors(round)?;
        Ok(self.tabulate(&mine, |hand| mine.mix(hand)).taken())
    }

    /// The mix of the seat to act when it holds `hand`. It is `None` where the strategy would not have made
    /// that seat's bids with this hand.
    pub fn mix_on_path(&self, round: &Round, hand: &Hand) -> Result<Option<Mix>> {
        let [mine, _] = self.cursors(round)?;
        let hand = self.index(mine.seat, hand)?;
        Ok((mine.reach(hand) > 0.0).then(|| self.named(mine.mix(hand))))
    }

    /// Every hand's mix after `round`, with what each action wins.
    ///
    /// It searches all that can follow, which at the opening is half the work of a verification.
    pub fn analyse(&self, round: &Round) -> Result<Analysis> {
        let [mine, theirs] = self.cursors(round)?;
        let dealt = &self.compiled().seats[mine.seat].probabilities;
        let mut reach = vec![0.0; dealt.len()];
        mine.range.iter().for_each(|&(hand, weight)| reach[hand] = weight / dealt[hand]);
        let values = (theirs.weight() > 0.0).then(|| theirs.wins(self.compiled()));
        Ok(self.analysis(&theirs, self.tabulate(&mine, |hand| mine.mix(hand)), reach, values))
    }

    /// Where `round` leads in the plan of the seat to act, and in the other's.
    pub(crate) fn cursors(&self, round: &Round) -> Result<[Cursor; 2]> {
        let mut cursors = [0, 1].map(|seat| self.cursor(seat));
        for &bid in round.bids() {
            let [mine, theirs] = cursors;
            let position = self.compiled().after(mine.last, bid).ok_or(RulesError::ForeignRound)?;
            cursors = [theirs.after(position), mine.after(position)];
        }
        Ok(cursors)
    }

    /// A hand's place among those of its seat.
    pub(crate) fn index(&self, seat: usize, hand: &Hand) -> Result<usize> {
        Ok(self.compiled().seats[seat]
            .hands
            .binary_search(hand)
            .map_err(|_| RulesError::ForeignRound)?)
    }

    fn action(&self, raise: Move) -> Action {
        raise.map_or(Action::Challenge, |raise| Action::Bid(self.compiled().positions[raise].bid))
    }

    /// A mix of positions, as a mix of actions.
    pub(crate) fn named(&self, mix: Vec<(Move, f64)>) -> Mix {
        mix.into_iter().map(|(raise, probability)| (self.action(raise), probability)).collect()
    }

    /// The `mix` of each hand of the seat to act at this history, with a column for every legal action.
    pub(crate) fn tabulate(&self, at: &Cursor, mix: impl Fn(usize) -> Vec<(Move, f64)>) -> Mixes {
        let (compiled, hands) = (self.compiled(), self.compiled().seats[at.turn].hands.clone());
        let row = |hand: usize| {
            let mut mix = mix(hand).into_iter().peekable();
            let take = |action| mix.next_if(|&(next, _)| next == action).map_or(0.0, |(_, p)| p);
            compiled.actions(at.last).map(take).collect()
        };
        let actions = compiled.actions(at.last).map(|raise| self.action(raise)).collect();
        Mixes { probabilities: (0..hands.len()).map(row).collect(), hands, actions }
    }

    /// Completes the analysis of the seat that answers `theirs`.
    pub(crate) fn analysis(
        &self,
        theirs: &Cursor,
        mixes: Mixes,
        reach: Vec<f64>,
        values: Option<Vec<Vec<f64>>>,
    ) -> Analysis {
        let (seat, Mixes { hands, actions, probabilities }) = (theirs.turn, mixes);
        let dealt = &self.compiled().seats[seat].probabilities;
        // Bayes: P(hand | bids) = P(hand) · reach / Σ P(hand) · reach.
        let total = dot(dealt, &reach).max(f64::MIN_POSITIVE);
        let shares: Vec<f64> =
            dealt.iter().zip(&reach).map(|(p, reach)| p * reach / total).collect();
        let greatest = reach.iter().copied().fold(0.0, f64::max);
        let frequency =
            |at: usize| probabilities.iter().zip(&shares).map(|(mix, share)| share * mix[at]).sum();
        let wins = |values: &Vec<Vec<f64>>| {
            values.iter().zip(&probabilities).map(|(values, mix)| dot(values, mix)).collect()
        };
        Analysis {
            ruled_out: reach.iter().map(|&reach| reach <= TRACE * greatest).collect(),
            wins: values.as_ref().map(wins),
            frequencies: (0..actions.len()).map(frequency).collect(),
            opponent_reach: theirs.weight(),
            seat,
            hands,
            reach,
            actions,
            probabilities,
            values,
            shares,
        }
    }
}

impl Mixes {
    /// The same without the actions that no hand takes.
    pub(crate) fn taken(self) -> Self {
        let Self { hands, actions, probabilities: rows } = self;
        let taken: Vec<usize> =
            (0..actions.len()).filter(|&at| rows.iter().any(|row| row[at] > 0.0)).collect();
        let probabilities =
            rows.iter().map(|row| taken.iter().map(|&at| row[at]).collect()).collect();
        Self { hands, actions: taken.iter().map(|&at| actions[at]).collect(), probabilities }
    }
}

/// Plays it as it is stored, without re-solving.
impl Policy for Strategy {
    fn mix(&self, round: &Round, hand: &Hand) -> Result<Mix, policy::Error> {
        only_mix(self, round, hand)
    }

    fn mixes(&self, round: &Round, hands: &[Hand], _: &Budget) -> Result<Vec<Mix>, policy::Error> {
        let [mine, _] = self.cursors(round)?;
        hands.iter().map(|hand| Ok(self.named(mine.mix(self.index(mine.seat, hand)?)))).collect()
    }
}
