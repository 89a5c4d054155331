//! A table of the counts that are safe to bid, and those to challenge, by the odds alone.

use serde::Serialize;

use super::options::checked_risk;
use crate::error::Result;
use crate::odds::{EVEN_RISK, Tail, Unseen, tail_without};
use crate::rules::{Bid, Game, Hand};

/// The counts to bid and to challenge, by how many matching dice I hold.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct OddsTable {
    /// The risk that the table is for.
    pub risk: f64,
    /// How many dice I cannot see.
    pub unknown: usize,
    /// One section for bids that wilds help, if the rules have any, and one for the others.
    pub sections: Vec<OddsSection>,
    /// My hand, if it was given.
    pub hand: Option<Hand>,
    /// The table's row for each face of that hand.
    pub faces: Vec<HandRow>,
    /// That hand's critical bid: probably true, while every raise on it is probably false.
    pub critical: Option<Bid>,
}

/// The thresholds for one way of counting.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct OddsSection {
    /// The face that is wild for these bids.
    pub wild: Option<usize>,
    /// The lowest count that such a bid may open with.
    pub opening: usize,
    /// The thresholds before I look at my cup.
    pub blind: OddsRow,
    /// The thresholds for each number that my cup can count, from 0.
    pub rows: Vec<OddsRow>,
}

/// The thresholds for one holding.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct OddsRow {
    /// What my cup counts, with wilds and bonuses.
    pub held: usize,
    /// The highest count whose chance of being false is within my risk. It may be 0.
    pub safe: usize,
    /// The chance that this count is true.
    pub safe_probability: f64,
    /// The lowest count to challenge, unless the table cannot bid so high.
    pub challenge: Option<usize>,
    /// The chance that this count is false.
    pub challenge_probability: Option<f64>,
    /// The count that is probably true, while one more is probably false.
    pub critical: usize,
}

/// The thresholds for one face of my hand.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct HandRow {
    /// The face.
    pub face: usize,
    /// Whether the row is for 斋 bids.
    pub zhai: bool,
    /// Its thresholds.
    #[serde(flatten)]
    pub row: OddsRow,
}

impl Game {
    /// The table of the player in `seat`, at a risk from 0 to 1 (½ unless given).
    pub fn odds_table(
        &self,
        seat: usize,
        hand: Option<&Hand>,
        risk: Option<f64>,
    ) -> Result<OddsTable> {
        let risk = checked_risk(risk.unwrap_or(EVEN_RISK))?;
        let (unseen, dice) = (Unseen::new(self), self.cup(seat)?);
        hand.map_or(Ok(()), |hand| self.check_hand(seat, hand))?;
        let most = dice + if self.rules().baozi { 2 } else { 0 };
        let section = |wild: Option<usize>| {
            // A cup that matches throughout always earns a bonus, and only wilds give the smaller.
            let possible = |&held: &usize| {
                !self.rules().baozi || held < dice || held == most || held > dice && wild.is_some()
            };
            let others = unseen.others(seat, wild.is_some());
            let rows = (0..=most).filter(possible).map(|held| odds_row(self, others, held, risk));
            let blind = odds_row(self, &tail_without(self, None, wild.is_some()), 0, risk);
            let kinds = self.kinds().filter(|&kind| self.tally(self.step(None, kind)).wild == wild);
            let opening = kinds
                .filter_map(|kind| Some(self.lowest_like(None, kind)?.count()))
                .min()
                .unwrap_or(1);
            OddsSection { wild, opening, blind, rows: rows.collect() }
        };
        let face = |hand: &Hand, kind: Bid| {
            let tally = self.tally(self.step(None, kind));
            let others = unseen.others(seat, tally.wild.is_some());
            let row = odds_row(self, others, self.matches(tally, hand), risk);
            HandRow { face: kind.face(), zhai: kind.is_zhai(), row }
        };
        let faces = hand.map(|hand| self.kinds().map(|kind| face(hand, kind)).collect());
        Ok(OddsTable {
            risk,
            unknown: self.cups().iter().sum::<usize>() - dice,
            sections: self.wild_face().map(Some).into_iter().chain([None]).map(section).collect(),
            hand: hand.cloned(),
            faces: faces.unwrap_or_default(),
            critical: hand.and_then(|hand| unseen.critical_bid(seat, hand)),
        })
    }
}

fn odds_row(game: &Game, others: &Tail, held: usize, risk: f64) -> OddsRow {
    let safe = (held + others.dependable(risk)).min(game.max_count());
    let challenge = Some(safe + 1).filter(|&count| count <= game.max_count());
    OddsRow {
        held,
        safe,
        safe_probability: others.reaches(safe, held),
        challenge,
        challenge_probability: challenge.map(|count| 1.0 - others.reaches(count, held)),
        critical: held + others.dependable(EVEN_RISK),
    }
}
