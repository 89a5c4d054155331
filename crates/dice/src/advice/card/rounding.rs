//! Rounds the end of a descent to a few sixths, by a double oracle.
//!
//! With its gradient, each response so far predicts what any nearby card loses to it. So candidate cards
//! and responses make a matrix game. Its solution gives the next card, and the best response to that card
//! joins the game.

use base::Budget;

use super::descent::{Descent, Part};
use super::moves::{ByMove, Case, MOVES, Sixths};
use crate::error::Result;

/// The most chances that a card prints. Its sentences and labels take up to 12 numbers more, which makes 30.
const MOST_PRINTED: usize = 18;
/// The loss that it is worth to print one chance fewer.
const PRICE: f64 = 1e-4;

/// A case with other sixths.
type Change = (usize, [u8; MOVES.len()]);

/// The game between cards and the responses that have been found.
pub(super) struct Rounding<'a> {
    descent: Descent<'a>,
    /// Each response, as the intercept and the gradient of the loss that it predicts from a card's chances.
    responses: Vec<Part>,
    /// Sampled rounds are too noisy to tell two cards apart, so their mean gradient stands for them.
    typical: ByMove,
    /// The cards that have met their own best response, each with its loss.
    tried: Vec<(Sixths, f64)>,
    first: Sixths,
}

impl<'a> Rounding<'a> {
    /// Starts from the later half of the descent.
    pub fn new(descent: Descent<'a>) -> Self {
        let typical = descent.mean(|sample| &sample.to_typical.by_move);
        let responses = descent
            .settled()
            .iter()
            .map(|sample| tangent(sample.to_response, &sample.chances))
            .collect();
        let first = Sixths::nearest(&descent.mean(|sample| &sample.chances));
        let mut rounding = Self { descent, responses, typical, tried: Vec::new(), first };
        rounding.first = rounding.simplified(first);
        rounding
    }

    /// The card with the least loss so far.
    pub fn best(&self) -> Sixths {
        self.tried.iter().min_by(|a, b| a.1.total_cmp(&b.1)).map_or(self.first, |best| best.0)
    }

    /// Tries one more card against its best response.
    pub fn step(&mut self, budget: &Budget) -> Result<()> {
        let card = if self.tried.is_empty() { self.first } else { self.next_card()? };
        let response = self.descent.respond(&card.chances(), true, budget)?.unwrap_or_default();
        let response = tangent(response, &card.chances());
        self.tried.push((card, self.loss(&card, &response)));
        self.responses.push(response);
        Ok(())
    }

    /// The loss that one response predicts for a card, with the price of its numbers.
    fn loss(&self, card: &Sixths, response: &Part) -> f64 {
        let chances = card.chances();
        let predicted = response.loss + response.by_move.dot(&chances) + self.typical.dot(&chances);
        predicted + PRICE * card.printed() as f64
    }

    fn worst(&self, card: &Sixths) -> f64 {
        self.responses.iter().map(|response| self.loss(card, response)).fold(f64::MIN, f64::max)
    }

    /// The one of these cards whose worst loss is least.
    fn safest(&self, cards: impl Iterator<Item = Sixths>) -> Option<Sixths> {
        cards
            .map(|card| (card, self.worst(&card)))
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|best| best.0)
    }

    /// Takes moves out of a card while it prints too many chances, or loses less without them.
    fn simplified(&self, mut card: Sixths) -> Sixths {
        loop {
            let cards = changes(&card).into_iter().map(|change| changed(card, change));
            match self.safest(cards.filter(|other| other.printed() < card.printed())) {
                Some(simpler)
                    if card.printed() > MOST_PRINTED
                        || self.worst(&simpler) <= self.worst(&card) =>
                {
                    card = simpler
                }
                _ => return card,
            }
        }
    }

    /// Solves the game between the responses and the cards that differ from the best in one case. The
    /// changes that its solution plays do better together than alone, so they are added one by one, the
    /// likeliest first. The safest new card among all those is the next.
    fn next_card(&self) -> Result<Sixths> {
        let (best, changes) = (self.best(), changes(&self.best()));
        let gains = |&change: &Change| {
            let card = changed(best, change);
            Vec::from_iter(self.responses.iter().map(|response| -self.loss(&card, response)))
        };
        let mix =
            zerosum::Game::from_rows(&Vec::from_iter(changes.iter().map(gains)))?.solve()?.row;
        let mut played = Vec::from_iter(changes.iter().zip(mix).filter(|(_, share)| *share > 0.0));
        played.sort_by(|a, b| b.1.total_cmp(&a.1));
        let joined = played.into_iter().scan(best, |card, (&change, _)| {
            if card.0[change.0] == best.0[change.0] {
                *card = changed(*card, change);
            }
            Some(*card)
        });
        let cards = joined.chain(changes.iter().map(|&change| changed(best, change)));
        let is_new = |card: &Sixths| self.tried.iter().all(|tried| tried.0 != *card);
        Ok(self
            .safest(cards.filter(|card| card.printed() <= MOST_PRINTED && is_new(card)))
            .unwrap_or(best))
    }
}

/// The plane that touches a loss at these chances.
fn tangent(part: Part, chances: &ByMove) -> Part {
    Part { loss: part.loss - part.by_move.dot(chances), ..part }
}

fn changed(mut card: Sixths, (case, sixths): Change) -> Sixths {
    card.0[case] = sixths;
    card
}

/// Every way to give one of a move's sixths, or all of them, to another move of its case.
fn changes(card: &Sixths) -> Vec<Change> {
    let mut changes = Vec::new();
    for case in Case::all() {
        for (from, held) in card.of(case) {
            for &to in case.moves().iter().filter(|&&to| to != from) {
                for given in (1..=held).filter(|&given| given == 1 || given == held) {
                    let mut sixths = card.0[case.index()];
                    sixths[from as usize] -= given;
                    sixths[to as usize] += given;
                    changes.push((case.index(), sixths));
                }
            }
        }
    }
    changes
}
