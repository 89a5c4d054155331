//! The chance that a bid is true, and that the next player challenges it, given my hand and the posterior.

use foldhash::HashMap;

use super::model::{Bayes, Posterior};
use crate::odds::Tail;
use crate::rules::{BidState, Hand, Round, Tally};

/// What a raise meets from the next player.
#[derive(Clone, Copy)]
pub(crate) struct Reception {
    pub challenged: f64,
    /// The chance that it is challenged and false.
    pub caught: f64,
}

pub(crate) struct Outlook<'a> {
    pub bayes: &'a Bayes,
    pub round: &'a Round,
    pub hand: &'a Hand,
    pub others: &'a [(usize, Vec<f64>)],
    /// For each tally: of all the other cups, and of those beyond the next player's.
    tails: HashMap<Tally, [Tail; 2]>,
}

impl<'a> Outlook<'a> {
    pub fn new(Posterior { bayes, round, others }: &'a Posterior, hand: &'a Hand) -> Self {
        Self { bayes, round, hand, others, tails: HashMap::default() }
    }

    /// What I hold of a tally. It also computes the tally's tails, if they are not known yet.
    fn count(&mut self, tally: Tally) -> usize {
        let histogram =
            |(seat, weights): &(usize, Vec<f64>)| self.bayes.cup(*seat).histogram(tally, weights);
        let tail = |skip: usize| Tail::of_sum(self.others[skip..].iter().map(histogram));
        self.tails.entry(tally).or_insert_with(|| [0, 1].map(tail));
        self.bayes.game().matches(tally, self.hand)
    }

    /// The chance that a bid is true.
    pub fn truth(&mut self, state: BidState) -> f64 {
        let tally = self.bayes.game().tally(state);
        let held = self.count(tally);
        self.tails[&tally][0].reaches(state.bid.count(), held)
    }

    pub fn reception(&mut self, mine: BidState) -> Reception {
        let tally = self.bayes.game().tally(mine);
        let held = self.count(tally);
        let ((next, weights), beyond) = (&self.others[0], &self.tails[&tally][1]);
        let forecast = self.bayes.forecast(*next, mine);
        let challengers: Vec<f64> =
            weights.iter().zip(&forecast.challenges).map(|(w, &c)| w * f64::from(c)).collect();
        let by_held = self.bayes.cup(*next).histogram(tally, &challengers);
        let caught = |(theirs, weight): (usize, &f64)| {
            weight * (1.0 - beyond.reaches(mine.bid.count(), held + theirs))
        };
        let challenged = by_held.iter().sum::<f64>().min(1.0);
        Reception { challenged, caught: by_held.iter().enumerate().map(caught).sum() }
    }
}
