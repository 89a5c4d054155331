//! What a raise will meet: a challenge, or a reply that I must answer in turn.

use std::collections::HashMap;
use std::rc::Rc;

use super::bayes::Bayes;
use crate::odds::Tail;
use crate::rules::{Hand, Standing};

/// My chance in a line of play that is not followed.
const EVEN: f32 = 0.5;
/// A reply rarer than this is not followed.
const RARE_REPLY: f32 = 1e-3;
/// Each further player lets a bid pass less often than the next one does, as the bids rise: the
/// chance of passing is raised to this power for each of them.
const ESCALATION: f64 = 3.0;
/// Sums kept apart, so that the compiler may use vectors without reordering any one of them.
const LANES: usize = 8;

/// My chance against each hand that the next player may hold.
type Wins = Rc<[f32]>;

/// The search for one turn of mine.
pub(super) struct Lookahead<'a> {
    bayes: &'a Bayes,
    /// The seat after mine.
    next: usize,
    hand: &'a Hand,
    /// The chance of each hand in that seat.
    reach: Vec<f32>,
    bids: HashMap<Standing, Wins>,
    /// For each bid of theirs, each answer of mine.
    answers: HashMap<Standing, Vec<Wins>>,
}

impl<'a> Lookahead<'a> {
    pub fn new(bayes: &'a Bayes, next: usize, hand: &'a Hand, weights: &[f64]) -> Self {
        let reach = weights.iter().map(|&weight| weight as f32).collect();
        Self { bayes, next, hand, reach, bids: HashMap::new(), answers: HashMap::new() }
    }

    /// The chances that my bid is challenged and that I do not lose, when the cups beyond the
    /// next player's have the tail `beyond`.
    pub fn table(&self, mine: Standing, beyond: &Tail) -> (f64, f64) {
        let forecast = self.bayes.forecast(self.next, mine);
        let truths = self.truths(mine, |count, held| beyond.reaches(count, held) as f32);
        let caught: Vec<f32> = product(&self.reach, &forecast.challenges).collect();
        let challenged = f64::from(caught.iter().sum::<f32>()).min(1.0);
        let passed = 1.0 - challenged;
        // Once the bid has passed, I can lose only if the turn comes round again.
        let returns = passed.powf(ESCALATION * (self.bayes.game().players() - 2) as f64);
        let win = f64::from(dot(&caught, &truths)) + passed * (1.0 - f64::from(EVEN) * returns);
        (challenged, win.clamp(0.0, 1.0))
    }

    /// The same for two players, following the replies and my answers to the end of the round.
    pub fn duel(&mut self, mine: Standing) -> (f64, f64) {
        let challenged = dot(&self.reach, &self.bayes.forecast(self.next, mine).challenges);
        let wins = self.bidding(mine);
        (f64::from(challenged).min(1.0), f64::from(dot(&self.reach, &wins)).clamp(0.0, 1.0))
    }

    /// My chance against each of their hands if I make this bid.
    ///
    /// Each answer of mine is chosen on the real bids and the reply that it answers, but not on
    /// the imagined bids between. So a bid has one value however it is reached, and the search is
    /// one pass over the bids.
    fn bidding(&mut self, mine: Standing) -> Wins {
        if let Some(known) = self.bids.get(&mine) {
            return Rc::clone(known);
        }
        let bayes = self.bayes;
        let forecast = bayes.forecast(self.next, mine);
        let mut wins = self.truths(mine, |count, held| f32::from(held >= count));
        for (win, challenge) in wins.iter_mut().zip(&forecast.challenges) {
            *win = challenge * *win + (1.0 - challenge) * EVEN;
        }
        let mut reach = Vec::with_capacity(wins.len());
        for (bid, chances) in bayes.replies(self.next, mine, &forecast) {
            if dot(&self.reach, chances) >= RARE_REPLY {
                reach.clear();
                reach.extend(product(&self.reach, chances));
                let answers = self.answers(bayes.game().step(Some(mine), *bid));
                let scored = answers.iter().map(|wins| (dot(&reach, wins), wins));
                let Some((_, best)) = scored.max_by(|a, b| a.0.total_cmp(&b.0)) else { continue };
                for (win, (chance, best)) in wins.iter_mut().zip(chances.iter().zip(best.iter())) {
                    *win += chance * (best - EVEN);
                }
            }
        }
        Rc::clone(self.bids.entry(mine).or_insert(wins.into()))
    }

    /// A challenge of `theirs`, and the lowest raise on each face.
    fn answers(&mut self, theirs: Standing) -> &[Wins] {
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
    fn truths(&self, standing: Standing, judge: impl Fn(usize, usize) -> f32) -> Vec<f32> {
        let tally = self.bayes.game().tally(standing);
        let mine = self.bayes.game().matches(tally, self.hand);
        let theirs = self.bayes.cup(self.next).matches(tally).iter();
        theirs.map(|&held| judge(standing.bid.count(), mine + usize::from(held))).collect()
    }
}

fn product(a: &[f32], b: &[f32]) -> impl Iterator<Item = f32> {
    a.iter().zip(b).map(|(a, b)| a * b)
}

fn dot(a: &[f32], b: &[f32]) -> f32 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<LANES>(), b.as_chunks::<LANES>());
    let mut sums = [0.0; LANES];
    for (a, b) in a.iter().zip(b) {
        for lane in 0..LANES {
            sums[lane] += a[lane] * b[lane];
        }
    }
    sums.into_iter().chain(product(a_rest, b_rest)).sum()
}
