//! The Bayesian model: infers each opponent's cup from all their bids, then asks what each of my
//! actions would meet.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock, PoisonError, RwLock};

use super::lookahead::Lookahead;
use super::{Belief, Choice, Reason, challenge, raise};
use crate::odds::{Tail, Unseen};
use crate::opponents::{Cup, Habits, Turn};
use crate::rules::{Action, Bid, Game, Hand, Round, Standing, Tally};

/// Hands times sides. This lists every hand of up to ten ordinary dice, and samples larger cups.
const CUP_CELLS: usize = 3003 * 6;
/// Hands times faces times bids: the most to spend on forecasting challenges in one turn.
const FORECAST_CELLS: usize = 4_000_000;
/// Hands times bids squared: the largest duel whose replies are followed.
const DUEL_CELLS: usize = 12_000_000;
/// A row of hands costs as much as this many, however short it is.
const ROW_OVERHEAD: usize = 64;
/// The most hands to keep forecasts for, over all standings. An arena at a large table would
/// otherwise gather them without end.
const KEPT_CELLS: usize = 20_000_000;
/// Where there are too many bids to forecast, those about this likely to be true are the ones.
const TELLING_TRUTH: f64 = 0.65;

/// The model, for one table.
pub(super) struct Bayes {
    unseen: Arc<Unseen>,
    /// In the order of play after me.
    opponents: Vec<Habits>,
    /// By number of dice.
    cups: HashMap<usize, Cup>,
    forecasts: RwLock<HashMap<(usize, Standing), Arc<Forecast>>>,
}

/// What the player after me does with each hand, when facing one bid of mine.
pub(super) struct Forecast {
    pub challenges: Vec<f32>,
    replies: OnceLock<Vec<(Bid, Vec<f32>)>>,
}

impl Bayes {
    pub fn new(unseen: Arc<Unseen>, opponents: Vec<Habits>) -> Self {
        let (game, mut cups) = (&unseen.game, HashMap::new());
        for &dice in game.cups() {
            cups.entry(dice).or_insert_with(|| Cup::every(game, dice, CUP_CELLS / game.sides()));
        }
        Self { unseen, opponents, cups, forecasts: RwLock::default() }
    }

    pub fn game(&self) -> &Game {
        &self.unseen.game
    }

    pub fn cup(&self, seat: usize) -> &Cup {
        &self.cups[&self.game().cups()[seat]]
    }

    /// Each opponent's seat and the weights of their hands: P(hand | bids) ∝ P(hand) · Π P(bid | hand).
    fn posteriors(&self, round: &Round) -> Vec<(usize, Vec<f64>)> {
        let players = self.game().players();
        let posterior = |(after, habits): (usize, &Habits)| {
            let seat = (self.game().turn(round) + 1 + after) % players;
            let mut weights = self.cup(seat).prior.clone();
            for (place, &bid) in round.bids().iter().enumerate().skip(seat).step_by(players) {
                let turn = Turn::new(&self.unseen, seat, round.standing_after(place));
                let clues = turn.clues(self.cup(seat), Action::Bid(bid));
                weights.iter_mut().zip(clues).for_each(|(w, clue)| *w *= clue.chance(habits));
                let total: f64 = weights.iter().sum();
                weights.iter_mut().for_each(|weight| *weight /= total);
            }
            (seat, weights)
        };
        self.opponents.iter().enumerate().map(posterior).collect()
    }

    pub fn beliefs(&self, round: &Round) -> Vec<Belief> {
        let belief = |(seat, weights): (usize, Vec<f64>)| {
            let expected = |face: usize| {
                let zhai = round.last().is_some_and(Bid::is_zhai);
                let tally = self
                    .game()
                    .tally(self.game().step(round.standing(), Bid::new(1, face).with_zhai(zhai)));
                let matches = self.cup(seat).matches(tally).iter();
                matches.zip(&weights).map(|(&held, weight)| f64::from(held) * weight).sum()
            };
            Belief { seat, expected: (1..=self.game().sides()).map(expected).collect() }
        };
        self.posteriors(round).into_iter().map(belief).collect()
    }

    /// Every legal action with its figures, the lowest bid first.
    pub fn choices(&self, round: &Round, hand: &Hand) -> Vec<Choice> {
        let (game, last) = (self.game(), round.standing());
        let posteriors = self.posteriors(round);
        let (next, weights) = &posteriors[0];
        let tail = |cups: &[(usize, Vec<f64>)], tally: Tally| {
            Tail::of_sum(
                cups.iter().map(|(seat, weights)| self.cup(*seat).histogram(tally, weights)),
            )
        };
        // Each tally's tails: of all the other cups, and of those beyond the next player's.
        let mut tails: HashMap<Tally, [Tail; 2]> = HashMap::new();
        let mut truth = |standing: Standing| {
            let tally = game.tally(standing);
            let [all, _] = tails
                .entry(tally)
                .or_insert_with(|| [0, 1].map(|skip| tail(&posteriors[skip..], tally)));
            all.reaches(standing.bid.count(), game.matches(tally, hand))
        };
        let raises = game.raises(round);
        let mut choices: Vec<Choice> = (raises.iter())
            .map(|&bid| {
                let standing = game.step(last, bid);
                let (held, chance) = (game.matches(game.tally(standing), hand), truth(standing));
                Choice::new(Action::Bid(bid), chance, Reason::Odds { bid, held, chance })
            })
            .collect();
        let doubt = last.map(|last| challenge(last.bid, 1.0 - truth(last), raises.is_empty()));

        let bids = game.kinds().count() * game.max_count();
        let duel = game.players() == 2
            && weights.len().max(ROW_OVERHEAD).saturating_mul(bids.saturating_pow(2)) <= DUEL_CELLS;
        let mut lookahead = Lookahead::new(self, *next, hand, weights);
        for index in self.shortlist(&choices, weights.len()) {
            let (choice, bid) = (&mut choices[index], raises[index]);
            let standing = game.step(last, bid);
            let (challenged, win) = if duel {
                lookahead.duel(standing)
            } else {
                lookahead.table(standing, &tails[&game.tally(standing)][1])
            };
            *choice = Choice { win: Some(win), ..raise(bid, choice.probability, challenged) };
        }
        choices.extend(doubt.map(|doubt| Choice { win: Some(doubt.probability), ..doubt }));
        choices
    }

    /// The raises to forecast: all of them, unless the table is very large.
    fn shortlist(&self, raises: &[Choice], hands: usize) -> Vec<usize> {
        let distance = |index: usize| (raises[index].probability - TELLING_TRUTH).abs();
        let faces = self.game().kinds().count();
        let mut indices: Vec<usize> = (0..raises.len()).collect();
        // The lowest raises are the safe way to pass the turn on, so they always stay.
        indices[faces.min(raises.len())..].sort_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        indices.truncate(faces + FORECAST_CELLS / (hands * faces));
        indices
    }

    /// What the player in `seat`, who follows me, does when facing `standing`.
    pub fn forecast(&self, seat: usize, standing: Standing) -> Arc<Forecast> {
        let key = (seat, standing);
        if let Some(known) = self.forecasts.read().unwrap_or_else(PoisonError::into_inner).get(&key)
        {
            return Arc::clone(known);
        }
        let turn = Turn::new(&self.unseen, seat, Some(standing));
        let challenges = turn.challenges(self.cup(seat), &self.opponents[0]);
        let forecast = Arc::new(Forecast { challenges, replies: OnceLock::new() });
        let mut forecasts = self.forecasts.write().unwrap_or_else(PoisonError::into_inner);
        if forecasts.len() * forecast.challenges.len().max(ROW_OVERHEAD) < KEPT_CELLS {
            forecasts.insert(key, Arc::clone(&forecast));
        }
        forecast
    }

    /// The raises of that forecast, each with each hand's chance of making it.
    pub fn replies<'f>(
        &self,
        seat: usize,
        standing: Standing,
        forecast: &'f Forecast,
    ) -> &'f [(Bid, Vec<f32>)] {
        forecast.replies.get_or_init(|| {
            Turn::new(&self.unseen, seat, Some(standing)).bids(self.cup(seat), &self.opponents[0])
        })
    }
}
