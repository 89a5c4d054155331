//! What calza, 劈 and a call out of turn cost, and where they rank among the other actions.
//!
//! An action's *cost* is what I expect to pay, less my share of whatever the table pays beyond the
//! usual one die or drink. For a bid or a challenge, that is just my chance of losing.

use std::iter::zip;

use super::choice::{challenge, sort_by_score};
use super::{Choice, Reason};
use crate::odds::{TIE, Tail, Unseen};
use crate::policy::InfoSet;
use crate::rules::{Action, BidState, Penalty};

/// How a player is assumed to answer a doubling. A row is for those whose chance of being right is below its
/// first number, and says how often they give in, open the cups, and double again.
const ANSWERS: [(f64, [f64; 3]); 3] =
    [(0.25, [0.7, 0.2, 0.1]), (0.75, [0.05, 0.8, 0.15]), (f64::INFINITY, [0.0, 0.3, 0.7])];
/// The rough chance of losing once the turn has come round to me.
const AT_MY_TURN: f64 = 1.0 / 3.0;

/// Sums over the other cups, weighted by their chances.
#[derive(Clone, Copy, Default)]
struct Expectation {
    cost: f64,
    pays: f64,
    lost: f64,
}

impl std::iter::Sum for Expectation {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), |a, b| Self {
            cost: a.cost + b.cost,
            pays: a.pays + b.pays,
            lost: a.lost + b.lost,
        })
    }
}

/// Works out the costs of the calls on the last bid. My *rival* is its bidder, or whoever has doubled mine.
pub(super) struct CallCosts<'a> {
    unseen: &'a Unseen,
    at: InfoSet<'a>,
    last: BidState,
    rival: usize,
    is_my_bid: bool,
    /// What my cup counts.
    held: usize,
    /// The chance of each number that the rival's may count.
    theirs: Vec<f64>,
    /// What the remaining cups count.
    beyond: Tail,
}

impl<'a> CallCosts<'a> {
    /// `pmf` gives what a seat's cup counts towards the `last` bid.
    pub fn new(
        unseen: &'a Unseen,
        at: InfoSet<'a>,
        last: BidState,
        pmf: impl Fn(usize) -> Vec<f64>,
    ) -> Self {
        let game = &unseen.game;
        let is_my_bid = at.seat == game.bidder(at.round);
        let rival = at.round.doubler().filter(|_| is_my_bid).unwrap_or(game.bidder(at.round));
        let others = (0..game.players()).filter(|&seat| seat != at.seat && seat != rival);
        let (held, beyond) =
            (game.matches(game.tally(last), at.hand), Tail::of_sum(others.map(&pmf)));
        let mut costs =
            Self { unseen, at, last, rival, is_my_bid, held, theirs: pmf(rival), beyond };
        // It is my turn to answer, so the last doubling and every second one before it were theirs.
        for _ in 0..at.round.stake().ilog2().div_ceil(2) {
            costs.theirs = costs.answering(&costs.theirs, 2);
        }
        let total: f64 = costs.theirs.iter().sum();
        costs.theirs.iter_mut().for_each(|chance| *chance /= total);
        costs
    }

    /// Gives the ranked `choices` their costs, and puts each call that they lack before the first
    /// that costs more. The cheapest call takes over the mix of whatever costs more than it does.
    pub fn rank(&self, choices: &mut Vec<Choice>, has_forecasts: bool) {
        let calls = self.unseen.game.calls(self.at.round, self.at.seat).into_iter();
        let calls = calls.filter(|&call| choices.iter().all(|choice| choice.action != call));
        let mut calls: Vec<Choice> = calls.map(|call| self.choice(call, has_forecasts)).collect();
        sort_by_score(&mut calls, |call| -call.expected_cost());
        if let Some(best) = calls.first_mut().filter(|_| has_forecasts) {
            let mut taken = f64::from(choices.is_empty());
            for choice in choices
                .iter_mut()
                .filter(|choice| choice.expected_cost() > best.expected_cost() + TIE)
            {
                taken += choice.mix.replace(0.0).unwrap_or(0.0);
            }
            best.mix = Some(taken);
        }
        for call in calls {
            let place = choices
                .iter()
                .position(|choice| choice.expected_cost() > call.expected_cost() + TIE);
            choices.insert(place.unwrap_or(choices.len()), call);
        }
    }

    fn choice(&self, call: Action, has_forecasts: bool) -> Choice {
        let (bid, stake, game) = (self.last.bid, self.at.round.stake(), &self.unseen.game);
        let reaches = |count| {
            self.theirs
                .iter()
                .enumerate()
                .map(|(theirs, w)| w * self.beyond.reaches(count, self.held + theirs))
                .sum()
        };
        let (truth, above): (f64, f64) = (reaches(bid.count()), reaches(bid.count() + 1));
        let chance = if self.is_my_bid { truth } else { 1.0 - truth }.clamp(0.0, 1.0);
        let staked = |stake| Choice::new(call, chance, Reason::Stake { chance, stake });
        let (choice, expected) = match call {
            Action::Pi | Action::Fanpi => {
                (staked(2 * stake), self.doubled(&self.theirs, 2 * stake))
            }
            Action::Open => (staked(stake), self.opened(&self.theirs, stake)),
            Action::GiveIn => (
                Choice::new(call, 1.0 - chance, Reason::GiveIn { stake: stake / 2 }),
                self.settled(true, stake / 2, 1.0),
            ),
            Action::Calza => {
                let chance = (truth - above).clamp(0.0, 1.0);
                let regained = f64::from(game.cups()[self.at.seat] < self.at.full_cup);
                let right = self.paying(-regained, -regained, chance);
                (
                    Choice::new(call, chance, Reason::Exact { bid, chance }),
                    [right, self.settled(true, 1, 1.0 - chance)].into_iter().sum(),
                )
            }
            Action::Wait => {
                // Each player before me passes the bid on about as often as it is true.
                let before_me =
                    (self.at.seat + game.players() - game.turn(self.at.round)) % game.players();
                let lost = AT_MY_TURN * truth.powi(before_me as i32);
                (
                    Choice::new(call, truth.clamp(0.0, 1.0), Reason::Wait),
                    Expectation { cost: lost, pays: lost, lost },
                )
            }
            _ => (challenge(bid, chance, false), self.opened(&self.theirs, 1)),
        };
        let [win, mix] = [(1.0 - expected.lost).clamp(0.0, 1.0), 0.0]
            .map(|figure| has_forecasts.then_some(figure));
        Choice { win, mix, cost: Some(expected.cost), pays: Some(expected.pays), ..choice }
    }

    /// With this chance, I pay `mine` of the table's `total`.
    fn paying(&self, mine: f64, total: f64, chance: f64) -> Expectation {
        let share = (total - 1.0) / self.unseen.game.players() as f64;
        Expectation {
            cost: chance * (mine - share),
            pays: chance * mine,
            lost: chance * f64::from(mine > 0.0),
        }
    }

    fn settled(&self, is_lost: bool, stake: usize, chance: f64) -> Expectation {
        let game = &self.unseen.game;
        let (winner, loser) =
            if is_lost { (self.rival, self.at.seat) } else { (self.at.seat, self.rival) };
        let paid = match game.rules().penalty {
            Penalty::LoseDie => stake.min(game.cups()[loser]),
            Penalty::ShedDie => stake.min(game.cups()[winner]),
            Penalty::Drink => stake,
        } as f64;
        self.paying(if is_lost { paid } else { 0.0 }, paid, chance)
    }

    /// The cups are lifted, on a rival who counts each number with these `weights`.
    fn opened(&self, weights: &[f64], stake: usize) -> Expectation {
        let both = weights.iter().enumerate().flat_map(|(theirs, weight)| {
            let truth = self.beyond.reaches(self.last.bid.count(), self.held + theirs);
            [
                self.settled(!self.is_my_bid, stake, weight * truth),
                self.settled(self.is_my_bid, stake, weight * (1.0 - truth)),
            ]
        });
        both.sum()
    }

    /// I have doubled to `stake`, and will make the cheapest answer if they double again.
    fn doubled(&self, weights: &[f64], stake: usize) -> Expectation {
        let [yielding, opening, doubling] = [0, 1, 2].map(|answer| self.answering(weights, answer));
        let cap = self.unseen.game.rules().pi_cap;
        let again = if stake < cap {
            let answers = [
                self.opened(&doubling, 2 * stake),
                self.settled(true, stake, doubling.iter().sum()),
            ];
            let answers = answers
                .into_iter()
                .chain((2 * stake < cap).then(|| self.doubled(&doubling, 4 * stake)));
            answers.min_by(|a, b| a.cost.total_cmp(&b.cost)).unwrap_or_default()
        } else {
            self.opened(&doubling, stake)
        };
        [self.settled(false, stake / 2, yielding.iter().sum()), self.opened(&opening, stake), again]
            .into_iter()
            .sum()
    }

    /// The part of `weights` that gives this answer of [`ANSWERS`].
    fn answering(&self, weights: &[f64], answer: usize) -> Vec<f64> {
        let others =
            self.unseen.others(self.rival, self.unseen.game.tally(self.last).wild.is_some());
        let part = |(theirs, weight): (usize, &f64)| {
            let truth = others.reaches(self.last.bid.count(), theirs);
            let chance = if self.is_my_bid { 1.0 - truth } else { truth };
            weight * ANSWERS[ANSWERS.partition_point(|row| row.0 <= chance)].1[answer]
        };
        zip(0.., weights).map(part).collect()
    }
}
