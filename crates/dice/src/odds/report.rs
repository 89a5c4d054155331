//! The odds of a round's last bid and of every other, with their exact fractions.

use serde::Serialize;

use super::exact::{Rolls, Share, hand_share};
use super::unseen::{cups_without, tail_without};
use crate::error::Result;
use crate::rules::{Bid, Game, Hand, Round};

/// Past this many unknown dice, the whole distribution as fractions would run to megabytes.
const MAX_DICE_IN_FRACTIONS: usize = 100;

/// What the unknown dice may hold. Each float is its exact fraction, correctly rounded.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Odds {
    /// The bids so far.
    pub bids: Round,
    /// My hand, unless the odds are blind.
    pub hand: Option<Hand>,
    /// The chance of being dealt that hand.
    pub hand_probability: Option<f64>,
    /// The same, as a fraction.
    pub hand_exact: Option<String>,
    /// How many dice I cannot see.
    pub unknown: usize,
    /// The face that is wild for the last bid (without bids, for an ordinary face).
    pub wild: Option<usize>,
    /// What my hand counts towards the last bid.
    pub held: Option<usize>,
    /// The chance that exactly `k` of the unknown dice match, bonuses included.
    pub pmf: Vec<f64>,
    /// The chance that at most `k` of them match.
    pub cdf: Vec<f64>,
    /// `pmf` as fractions, for up to 100 unknown dice.
    pub pmf_exact: Option<Vec<String>>,
    /// `cdf` as fractions, for up to 100 unknown dice.
    pub cdf_exact: Option<Vec<String>>,
    /// The chance that the last bid is true.
    pub probability: Option<f64>,
    /// The same, as a fraction.
    pub exact: Option<String>,
    /// The chance that the last bid is exactly right, as Perudo's calza needs.
    pub calza: Option<f64>,
    /// The same, as a fraction.
    pub calza_exact: Option<String>,
    /// The chance of every count on every face, as the wilds now stand.
    pub grid: Vec<FaceOdds>,
}

/// The odds of the bids on one face.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct FaceOdds {
    /// The face.
    pub face: usize,
    /// Whether these are the 斋 bids.
    pub zhai: bool,
    /// What my hand counts towards them.
    pub held: usize,
    /// The chance that a bid is true, indexed by its count, from 0.
    pub at_least: Vec<f64>,
}

impl Game {
    /// The odds of the round's last bid, to the player with that seat and hand, or else blind.
    pub fn odds(&self, round: &Round, mine: Option<(usize, &Hand)>) -> Result<Odds> {
        self.check_round(round)?;
        let (seat, hand) = mine.unzip();
        if let Some((seat, hand)) = mine {
            self.check_hand(seat, hand)?;
        }
        let wild = round.state().map_or(self.wild_face(), |last| self.tally(last).wild);
        let rolls = Rolls::of(self, cups_without(self, seat), wild.is_some());
        let unknown: usize = cups_without(self, seat).sum();
        let held = hand.and_then(|hand| self.matching(round, hand));
        let total = |k: usize| k + held.unwrap_or(0);
        let truth = round.last().map(|bid| rolls.share(|k| total(k) >= bid.count()));
        let calza = round.last().map(|bid| rolls.share(|k| total(k) == bid.count()));
        let dealt = hand.map(|hand| hand_share(self, hand));
        let (pmf, cdf) = (rolls.exactly(), rolls.at_most());
        let fractions = |shares: &[Share]| {
            (unknown <= MAX_DICE_IN_FRACTIONS).then(|| shares.iter().map(Share::fraction).collect())
        };
        Ok(Odds {
            bids: round.clone(),
            hand: hand.cloned(),
            hand_probability: dealt.as_ref().map(Share::float),
            hand_exact: dealt.as_ref().map(Share::fraction),
            unknown,
            wild,
            held,
            pmf: pmf.iter().map(Share::float).collect(),
            cdf: cdf.iter().map(Share::float).collect(),
            pmf_exact: fractions(&pmf),
            cdf_exact: fractions(&cdf),
            probability: truth.as_ref().map(Share::float),
            exact: truth.as_ref().map(Share::fraction),
            calza: calza.as_ref().map(Share::float),
            calza_exact: calza.as_ref().map(Share::fraction),
            grid: grid(self, round, mine),
        })
    }
}

fn grid(game: &Game, round: &Round, mine: Option<(usize, &Hand)>) -> Vec<FaceOdds> {
    let tails = [false, true].map(|wild| tail_without(game, mine.map(|(seat, _)| seat), wild));
    let column = |kind: Bid| {
        let tally = game.tally(game.step(round.state(), kind));
        let held = mine.map_or(0, |(_, hand)| game.matches(tally, hand));
        let tail = &tails[usize::from(tally.wild.is_some())];
        let at_least = (0..=game.max_count()).map(|count| tail.reaches(count, held)).collect();
        FaceOdds { face: kind.face(), zhai: kind.is_zhai(), held, at_least }
    };
    game.kinds().map(column).collect()
}
