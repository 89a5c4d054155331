//! The posterior over each opponent's cup, and the forecast of the next player's reply to a bid.

use std::hash::Hash;
use std::sync::{Arc, OnceLock, PoisonError, RwLock};

use foldhash::HashMap;

use crate::advice::Belief;
use crate::odds::Unseen;
use crate::opponents::{Cup, Habits, Turn};
use crate::rules::{Action, Bid, BidState, Game, Round, Tally};

/// Hands times sides. This lists every hand of up to ten ordinary dice, and samples larger cups.
const CUP_CELLS: usize = 3003 * 6;
/// A row of hands costs as much as this many, however short it is.
pub(crate) const ROW_OVERHEAD: usize = 64;
/// The most numbers to keep of each kind. An arena would otherwise gather them without end.
const KEPT_CELLS: usize = 20_000_000;
/// A bid that the habits make with this probability is half believed.
const DOUBTFUL: f64 = 0.002;

/// The model, for one table.
pub(crate) struct Bayes {
    pub unseen: Arc<Unseen>,
    /// In the order of play after me.
    pub opponents: Vec<Habits>,
    /// What my risk takes off the chance of a challenge.
    pub lean: f64,
    /// By number of dice.
    cups: HashMap<usize, Cup>,
    forecasts: Memo<(usize, BidState), Forecast>,
}

/// What the player after me does with each hand, when facing one bid of mine.
pub(crate) struct Forecast {
    pub challenges: Vec<f32>,
    replies: OnceLock<Vec<(Bid, Vec<f32>)>>,
}

/// The values that have been computed already, by key.
struct Memo<K, V>(RwLock<HashMap<K, Arc<V>>>);

impl<K: Clone + Eq + Hash, V> Memo<K, V> {
    /// The value of a key, which holds about so many `cells`.
    fn get(&self, key: &K, cells: usize, make: impl FnOnce() -> V) -> Arc<V> {
        if let Some(known) = self.0.read().unwrap_or_else(PoisonError::into_inner).get(key) {
            return Arc::clone(known);
        }
        let value = Arc::new(make());
        let mut kept = self.0.write().unwrap_or_else(PoisonError::into_inner);
        if kept.len() * cells.max(ROW_OVERHEAD) > KEPT_CELLS {
            kept.clear();
        }
        kept.insert(key.clone(), Arc::clone(&value));
        value
    }
}

impl Bayes {
    pub fn new(unseen: Arc<Unseen>, opponents: Vec<Habits>, lean: f64) -> Self {
        let (game, mut cups) = (&unseen.game, HashMap::default());
        for &dice in game.cups() {
            cups.entry(dice).or_insert_with(|| Cup::every(game, dice, CUP_CELLS / game.sides()));
        }
        Self { unseen, opponents, lean, cups, forecasts: Memo(RwLock::default()) }
    }

    pub fn game(&self) -> &Game {
        &self.unseen.game
    }

    pub fn cup(&self, seat: usize) -> &Cup {
        &self.cups[&self.game().cups()[seat]]
    }

    /// What the bids tell the player in seat `me`: P(hand | bids) ∝ P(hand) · Π P(bid | hand).
    pub fn read<'a>(&'a self, round: &'a Round, me: usize) -> Posterior<'a> {
        let players = self.game().players();
        let posterior = |(after, habits): (usize, &Habits)| {
            let seat = (me + 1 + after) % players;
            let mut weights = self.cup(seat).prior.clone();
            for (place, &bid) in round.bids().iter().enumerate().skip(seat).step_by(players) {
                let turn = Turn::new(&self.unseen, seat, round.state_after(place));
                let clues = turn.clues(self.cup(seat), Action::Bid(bid));
                update(&mut weights, clues.iter().map(|clue| clue.chance(habits)).collect());
            }
            (seat, weights)
        };
        Posterior {
            bayes: self,
            round,
            others: self.opponents.iter().enumerate().map(posterior).collect(),
        }
    }

    /// What the player in `seat`, who follows me, does when facing `state`.
    pub fn forecast(&self, seat: usize, state: BidState) -> Arc<Forecast> {
        self.forecasts.get(&(seat, state), self.cup(seat).len(), || {
            let turn = Turn::new(&self.unseen, seat, Some(state));
            let challenges = turn.challenges(self.cup(seat), &self.opponents[0]);
            Forecast { challenges, replies: OnceLock::new() }
        })
    }

    /// The raises of that forecast, each with each hand's chance of making it.
    pub fn replies<'f>(
        &self,
        seat: usize,
        state: BidState,
        forecast: &'f Forecast,
    ) -> &'f [(Bid, Vec<f32>)] {
        forecast.replies.get_or_init(|| {
            Turn::new(&self.unseen, seat, Some(state)).bids(self.cup(seat), &self.opponents[0])
        })
    }
}

/// The other cups, as the bids of a round show them.
pub(crate) struct Posterior<'a> {
    pub bayes: &'a Bayes,
    pub round: &'a Round,
    /// Each opponent's seat and the weights of their hands, in the order of play after me.
    pub others: Vec<(usize, Vec<f64>)>,
}

impl Posterior<'_> {
    /// The chance of each number that an opponent's cup may count.
    pub fn histogram(&self, seat: usize, tally: Tally) -> Option<Vec<f64>> {
        let (_, weights) = self.others.iter().find(|known| known.0 == seat)?;
        Some(self.bayes.cup(seat).histogram(tally, weights))
    }

    pub fn beliefs(&self) -> Vec<Belief> {
        let (game, zhai) = (self.bayes.game(), self.round.last().is_some_and(Bid::is_zhai));
        let belief = |&(seat, ref weights): &(usize, Vec<f64>)| {
            let expected = |face: usize| {
                let tally =
                    game.tally(game.step(self.round.state(), Bid::new(1, face).with_zhai(zhai)));
                let matches = self.bayes.cup(seat).matches(tally).iter();
                matches.zip(weights).map(|(&held, weight)| f64::from(held) * weight).sum()
            };
            Belief { seat, expected: (1..=game.sides()).map(expected).collect() }
        };
        self.others.iter().map(belief).collect()
    }
}

/// Weighs a cup's hands by their `chances` of making a bid.
///
/// A bid that the habits can hardly explain is more likely a sign that they are wrong than of a rare
/// cup. So one whose chance is m is believed m² / (m² + d²), and otherwise says nothing.
fn update(weights: &mut [f64], chances: Vec<f64>) {
    let chance: f64 = weights.iter().zip(&chances).map(|(weight, chance)| weight * chance).sum();
    let believed = 1.0 / (1.0 + (DOUBTFUL / chance).powi(2));
    for (weight, own) in weights.iter_mut().zip(chances) {
        *weight *= 1.0 - believed + believed * own / chance;
    }
}
