//! The chance that I lose after a raise has passed, from Monte Carlo rollouts with common random numbers.

use foldhash::HashMap;

use super::outlook::{Outlook, Reception};
use crate::opponents::Turn;
use crate::rules::{Action, BidState, Random};

/// The fewest and the most deals for a raise that is sure to pass.
const DEALS: (f64, f64) = (16.0, 512.0);
/// Rounds times faces: the most to spend on all the raises of one turn.
const WORK: f64 = 90_000.0;
/// At a later turn, what the bids in between add to the chance that the last is true.
const CREDIT: f64 = 0.12;
/// At a later turn, the rough chance of losing after a raise has passed.
const LATER: f64 = 0.1;

/// The other cups, and the random numbers of the turns to come. Every raise is tried on the same deals, so
/// that the differences between raises are more exact than their figures.
struct Deal {
    /// In the order of play after me, each a place in its cup.
    hands: Vec<usize>,
    random: Random,
}

pub(crate) struct Rollouts<'a, 'b> {
    outlook: &'b mut Outlook<'a>,
    deals: Vec<Deal>,
    /// By number of dice.
    turns: HashMap<(usize, BidState), Turn<'a>>,
    answers: HashMap<BidState, Action>,
}

impl<'a, 'b> Rollouts<'a, 'b> {
    /// `passing` is the sum of the chances that the raises to be tried will pass.
    pub fn new(outlook: &'b mut Outlook<'a>, passing: f64) -> Self {
        let faces = outlook.bayes.game().kinds().count() as f64;
        let cumulative = |(_, weights): &(usize, Vec<f64>)| -> Vec<f64> {
            let add = |sum: &mut f64, weight: &f64| Some(std::mem::replace(sum, *sum + weight));
            weights.iter().scan(0.0, add).collect()
        };
        let cups: Vec<Vec<f64>> = outlook.others.iter().map(cumulative).collect();
        let deal = |number: u64| {
            let mut random = Random::new(0, number);
            let hand = |below: &Vec<f64>| {
                let draw = random.draw();
                below.partition_point(|&sum| sum <= draw) - 1
            };
            Deal { hands: cups.iter().map(hand).collect(), random }
        };
        let deals = (0..(WORK / (passing * faces)).clamp(DEALS.0, DEALS.1) as u64).map(deal);
        Self {
            deals: deals.collect(),
            outlook,
            turns: HashMap::default(),
            answers: HashMap::default(),
        }
    }

    /// The chance that I do not lose if I make this bid. Its own challenge needs no sampling.
    pub fn win(&mut self, mine: BidState, Reception { challenged, caught }: Reception) -> f64 {
        let (passes, deals) = (1.0 - challenged, std::mem::take(&mut self.deals));
        let forecast = self.outlook.bayes.forecast(self.outlook.others[0].0, mine);
        let (mut lost, mut all) = (0.0, f64::MIN_POSITIVE);
        for deal in deals.iter().take((passes.sqrt() * deals.len() as f64).ceil() as usize) {
            let weight = 1.0 - f64::from(forecast.challenges[deal.hands[0]]);
            all += weight;
            lost += if passes > 0.0 && self.loses(mine, deal) { weight } else { 0.0 };
        }
        self.deals = deals;
        1.0 - caught - passes * lost / all
    }

    /// Whether I lose the round in which the next player raises my bid.
    fn loses(&mut self, mine: BidState, deal: &Deal) -> bool {
        let (bayes, game) = (self.outlook.bayes, self.outlook.bayes.game());
        let (mut last, mut random) = (mine, deal.random.clone());
        loop {
            for (after, (&hand, habits)) in deal.hands.iter().zip(&bayes.opponents).enumerate() {
                let seat = self.outlook.others[after].0;
                let turn = self.turns.entry((game.cups()[seat], last));
                let turn = turn.or_insert_with(|| Turn::new(&bayes.unseen, seat, Some(last)));
                match turn.draw(bayes.cup(seat), hand, habits, last == mine, &mut random) {
                    Action::Bid(bid) => last = game.step(Some(last), bid),
                    _ => return after == 0 && !self.is_true(last, deal),
                }
            }
            match self.answer(last) {
                Action::Bid(bid) => last = game.step(Some(last), bid),
                _ => return self.is_true(last, deal),
            }
        }
    }

    fn is_true(&self, state: BidState, deal: &Deal) -> bool {
        let Outlook { bayes, hand, others, .. } = &*self.outlook;
        let tally = bayes.game().tally(state);
        let held =
            |(&(seat, _), &hand): (&(usize, _), &usize)| bayes.cup(seat).matches(tally)[hand];
        let theirs: usize = others.iter().zip(&deal.hands).map(held).map(usize::from).sum();
        theirs + bayes.game().matches(tally, hand) >= state.bid.count()
    }

    /// What I do if the turn comes round again: whichever of a challenge and the lowest raises is
    /// least likely to lose at once, by what I know now.
    fn answer(&mut self, theirs: BidState) -> Action {
        let outlook = &mut *self.outlook;
        *self.answers.entry(theirs).or_insert_with(|| {
            let game = outlook.bayes.game();
            let mut best = (Action::Challenge, outlook.truth(theirs) + CREDIT);
            for bid in game.lowest_raises(Some(theirs)) {
                let met = outlook.reception(game.step(Some(theirs), bid));
                let loss = met.caught + LATER * (1.0 - met.challenged);
                if loss < best.1 {
                    best = (Action::Bid(bid), loss);
                }
            }
            best.0
        })
    }
}
