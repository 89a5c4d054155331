//! What a raise wins against one opponent: an expectimax search over their replies and my answers.

use std::array::from_fn;
use std::iter::zip;
use std::rc::Rc;

use foldhash::HashMap;

use super::model::Bayes;
use crate::rules::{BidState, Hand};

/// A reply rarer than this is left out.
const RARE_REPLY: f32 = 1e-3;

/// My chance against each hand that the next player may hold.
type Wins = Rc<[f32]>;

/// The search for one turn of mine.
pub(crate) struct Lookahead<'a> {
    bayes: &'a Bayes,
    /// The seat after mine.
    next: usize,
    hand: &'a Hand,
    /// The chance of each hand in that seat.
    reach: Vec<f32>,
    bids: HashMap<BidState, Wins>,
    /// For each bid of theirs, each answer of mine.
    answers: HashMap<BidState, Vec<Wins>>,
}

impl<'a> Lookahead<'a> {
    pub fn new(bayes: &'a Bayes, next: usize, hand: &'a Hand, weights: &[f64]) -> Self {
        let reach = weights.iter().map(|&weight| weight as f32).collect();
        Self { bayes, next, hand, reach, bids: HashMap::default(), answers: HashMap::default() }
    }

    /// The chance that I win if I make this bid.
    pub fn win(&mut self, mine: BidState) -> f64 {
        let wins = self.bidding(mine);
        dot(&self.reach, &wins).into()
    }

    /// My chance against each of their hands if I make this bid.
    ///
    /// I give the best answer to each reply, judged on the real bids and that reply, but not on the imagined
    /// bids between. So a bid has one value however it is reached, and the search is
    /// one pass over the bids.
    fn bidding(&mut self, mine: BidState) -> Wins {
        if let Some(known) = self.bids.get(&mine) {
            return Rc::clone(known);
        }
        let bayes = self.bayes;
        let forecast = bayes.forecast(self.next, mine);
        let mut wins = self.truths(mine, |count, held| f32::from(held >= count));
        let mut followed = forecast.challenges.clone();
        wins.iter_mut().zip(&followed).for_each(|(win, challenge)| *win *= challenge);
        let mut reach = Vec::with_capacity(wins.len());
        for (bid, chances) in bayes.replies(self.next, mine, &forecast) {
            if dot(&self.reach, chances) >= RARE_REPLY {
                reach.clear();
                reach.extend(product(&self.reach, chances));
                let answers = self.answers(bayes.game().step(Some(mine), *bid));
                let valued = answers.iter().map(|answer| (dot(&reach, answer), answer));
                let (_, best) = valued.max_by(|a, b| a.0.total_cmp(&b.0)).expect("I can challenge");
                wins.iter_mut().zip(product(chances, best)).for_each(|(win, won)| *win += won);
                followed.iter_mut().zip(chances).for_each(|(sum, chance)| *sum += chance);
            }
        }
        wins.iter_mut().zip(followed).for_each(|(win, followed)| *win /= followed);
        Rc::clone(self.bids.entry(mine).or_insert(wins.into()))
    }

    /// A challenge of `theirs`, and the lowest raise on each face.
    fn answers(&mut self, theirs: BidState) -> &[Wins] {
        if !self.answers.contains_key(&theirs) {
            let game = self.bayes.game();
            let challenge = self.truths(theirs, |count, held| f32::from(held < count)).into();
            let raises = game.lowest_raises(Some(theirs));
            let answers = raises.map(|bid| self.bidding(game.step(Some(theirs), bid)));
            let answers = answers.chain([challenge]).collect();
            self.answers.insert(theirs, answers);
        }
        &self.answers[&theirs]
    }

    /// For each hand of the next player, `judge` of the bid's count and what we two hold of it.
    fn truths(&self, state: BidState, judge: impl Fn(usize, usize) -> f32) -> Vec<f32> {
        let tally = self.bayes.game().tally(state);
        let mine = self.bayes.game().matches(tally, self.hand);
        let theirs = self.bayes.cup(self.next).matches(tally).iter();
        theirs.map(|&held| judge(state.bid.count(), mine + usize::from(held))).collect()
    }
}

fn product(a: &[f32], b: &[f32]) -> impl Iterator<Item = f32> {
    a.iter().zip(b).map(|(a, b)| a * b)
}

/// Eight sums are kept apart, so that they run on vectors and none is reordered.
fn dot(a: &[f32], b: &[f32]) -> f32 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<8>(), b.as_chunks::<8>());
    let sums = zip(a, b).fold([0.0; 8], |sums, (a, b)| from_fn(|i| sums[i] + a[i] * b[i]));
    sums.into_iter().chain(product(a_rest, b_rest)).sum()
}
